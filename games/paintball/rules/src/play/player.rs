//! A person or a bot in a match.

use glam::Vec3;
use nightjar_core::Seat;
use nightjar_physics::Body;
use nightjar_scene::Ray;
use serde::{Deserialize, Serialize};

use super::{Aim, Avatar, Moment, trail::Trail};
use crate::{Bot, World, data::Team};

/// A person or a bot in a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    /// Their place, which gives their colour in a free-for-all.
    pub seat: Seat,
    /// A person's nickname, which is empty offline. A bot has none.
    pub nickname: Option<String>,
    /// Movement, weapon and torch.
    pub avatar: Avatar,
    /// Health lost in this life. Counting the loss lets full health change in the middle of a match.
    pub damage: u32,
    /// Ticks since they were knocked out, while they are.
    pub out_ticks: Option<u32>,
    /// Ticks since they entered, until their safe time ends.
    pub fresh_ticks: Option<u32>,
    /// How they have done in this match.
    pub score: Score,
    /// Their team. They keep it through a free-for-all, in which it counts for nothing.
    #[serde(default)]
    pub team: Team,
    /// In a client's copy: the server does not say where they are, so their avatar means nothing.
    #[serde(skip)]
    pub is_hidden: bool,
    pub(super) bot: Bot,
    pub(crate) trail: Trail,
}

/// How a player has done in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Players whom they knocked out. The most wins.
    pub knockouts: u32,
    /// Times that they were knocked out.
    pub outs: u32,
    /// Balls fired.
    pub shots: u32,
    /// Balls that hurt someone.
    pub hits: u32,
    /// Times that they carried the lantern home.
    #[serde(default)]
    pub captures: u32,
}

/// What others can see of a player. Bots and pictures work from these alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Whose it is.
    pub seat: Seat,
    /// Where they stand.
    pub feet: Vec3,
    /// Where they look.
    pub aim: Aim,
    /// Whether their torch is on.
    pub torch: bool,
    /// Whether they are on the ground.
    pub grounded: bool,
    /// Whether they have just fired.
    pub firing: bool,
    /// Whether they cannot be hurt yet.
    pub safe: bool,
    /// Whether they are knocked out.
    pub out: bool,
    /// Their [`Avatar::life`]. Figures of different lives must not be blended.
    pub life: u8,
    /// Whether they crouch.
    pub crouched: bool,
    /// Whether they have the lantern.
    pub carries: bool,
    /// Their team, in a match of teams.
    pub team: Option<Team>,
}

impl Figure {
    /// What an avatar shows, for a player who is neither safe nor out, and has no team.
    pub fn of(seat: Seat, avatar: &Avatar) -> Self {
        Self {
            seat,
            feet: avatar.body.feet,
            aim: avatar.aim,
            torch: avatar.torch,
            grounded: avatar.body.grounded,
            firing: avatar.cooldown_ticks > 0.0,
            safe: false,
            out: false,
            life: avatar.life,
            crouched: avatar.crouched,
            carries: avatar.carries,
            team: None,
        }
    }

    /// Where they look from.
    pub fn eye(&self, world: &World) -> Vec3 {
        world.eye(self.feet, self.crouched)
    }

    /// Their middle.
    pub fn chest(&self, world: &World) -> Vec3 {
        world.capsule(self.crouched).center(self.feet)
    }

    /// Whether `other` is this player, or on their team.
    pub fn is_with(&self, other: &Self) -> bool {
        self.seat == other.seat || self.team.is_some() && self.team == other.team
    }

    /// This figure as it was `share` of the way here from `earlier`.
    pub fn blended_from(self, earlier: &Self, share: f32) -> Self {
        if earlier.life != self.life {
            return self;
        }
        Self {
            feet: earlier.feet.lerp(self.feet, share),
            aim: earlier.aim.blend(self.aim, share),
            ..self
        }
    }
}

impl Player {
    pub(crate) fn new(seat: Seat, nickname: Option<String>, bot: Bot) -> Self {
        Self {
            seat,
            nickname,
            avatar: Avatar { torch: true, ..Avatar::default() },
            damage: 0,
            out_ticks: None,
            fresh_ticks: None,
            score: Score::default(),
            team: Team::default(),
            is_hidden: false,
            bot,
            trail: Trail::default(),
        }
    }

    /// Whether no person has this seat.
    pub fn is_bot(&self) -> bool {
        self.nickname.is_none()
    }

    /// Their nickname, or the name of this seat's bot.
    pub fn name<'a>(&'a self, world: &'a World) -> &'a str {
        self.nickname.as_deref().unwrap_or(&world.looks.seat(self.seat).name)
    }

    /// Their name as a run's marks give it. Someone who plays offline has no nickname.
    pub(crate) fn name_on_record<'a>(&'a self, world: &'a World) -> &'a str {
        Some(self.name(world)).filter(|name| !name.is_empty()).unwrap_or("Player")
    }

    /// Their health, which is 0 only while they are out.
    pub fn hp(&self, world: &World) -> u32 {
        let left = world.tuning.r#match.hp.saturating_sub(self.damage).max(1);
        if self.out_ticks.is_some() { 0 } else { left }
    }

    /// Ticks until they return, if they are out.
    pub fn ticks_to_return(&self, world: &World) -> Option<u32> {
        Some(world.ticks(world.tuning.r#match.respawn_s).saturating_sub(self.out_ticks?))
    }

    /// Whether they cannot be hurt yet.
    pub fn is_safe(&self, world: &World) -> bool {
        self.fresh_ticks.is_some_and(|ticks| ticks < world.ticks(world.tuning.r#match.safe_s))
    }

    /// Starts a new life at a place, or above it if it is covered. A person's torch stays as it is.
    pub fn enter(&mut self, world: &World, feet: Vec3, aim: Aim) {
        let body = Body::at(world.collision.unburied(world.move_params.capsule, feet));
        let torch = self.avatar.torch || self.is_bot();
        self.avatar =
            Avatar { body, aim, torch, cooldown_ticks: 0.0, crouched: false, ..self.avatar };
        self.avatar.set_in_play(true);
        self.damage = 0;
        self.out_ticks = None;
        self.fresh_ticks = Some(0);
        self.bot.forget();
        self.trail.forget();
    }

    /// How far along `way` a ball meets them, as they were `lag` parts of a tick ago.
    pub(super) fn cast(&self, world: &World, way: Ray, lag: u16) -> Option<f32> {
        let feet = self.trail.feet_before(lag).unwrap_or(self.avatar.body.feet);
        let is_crouched = self.trail.crouched_before(lag).unwrap_or(self.avatar.crouched);
        world.capsule(is_crouched).cast(feet, way, world.tuning.marker.ball_radius_m as f32)
    }
}

/// The greatest [`Ball::lag`](super::Ball::lag).
pub(super) fn max_lag(world: &World) -> u16 {
    world.ticks(world.tuning.marker.max_rewind_ms / 1000.0 * f64::from(Moment::PARTS)) as u16
}
