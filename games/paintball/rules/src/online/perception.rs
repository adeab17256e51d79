//! Whom a player could see or hear. The server tells them of nobody else, so that a changed client
//! cannot look through walls.
//!
//! It errs toward telling. A client runs ahead of the server by its round trip, so sight is tried
//! from wherever its player may have got to by the time that a snapshot is shown.

use std::{cell::OnceCell, f32::consts::TAU};

use glam::Vec3;
use nightjar_core::Seat;
use nightjar_scene::Ray;

use crate::{Event, MAX_SEATS, Phase, Player, State, Struck, World};

/// Beyond the round trip: the wait for a snapshot, a lost one, and the time that others are drawn in the past.
const LEAD_S: f32 = 0.3;
/// On a worse link than this, a player would be told of everyone.
const MAX_ROUND_TRIP_S: f32 = 0.5;
/// Someone who has been noticed is told of for this long, with no more rays cast.
const LINGER_S: f64 = 1.0;
/// How far a figure's marker, stride and shadow reach beyond its capsule.
const OUTLINE_M: f32 = 0.6;
/// The ways, round the compass, in which a player is taken to have moved.
const WAYS: u8 = 8;
/// An eye is kept this far from a wall that stops it.
const CLEARANCE_M: f32 = 0.2;

/// What one player has lately noticed.
#[derive(Default)]
pub(super) struct Perception {
    /// For each seat, the tick at which its player was last noticed, and their life then.
    noticed: [Option<(u32, u8)>; MAX_SEATS as usize],
}

impl Perception {
    /// Those whom `me` is to be told of.
    pub(super) fn others<'a>(
        &mut self,
        (state, world): (&'a State, &World),
        (me, round_trip_s): (&Player, f32),
        (moving, news): (Moving, &[(u8, Event)]),
    ) -> Vec<&'a Player> {
        let lead_s = round_trip_s.min(MAX_ROUND_TRIP_S) + LEAD_S;
        let margin_m = world.move_params.speed_m_per_s * lead_s;
        let viewer = Viewer { world, me, margin_m, eyes: OnceCell::new() };
        let own_team = state.team_of(me.seat, world);
        let linger = world.ticks(LINGER_S);
        let is_told = |other: &&Player| {
            let noticed = &mut self.noticed[usize::from(other.seat.0)];
            let in_this_life = noticed.filter(|&(_, life)| life == other.avatar.life);
            let age = in_this_life.map_or(u32::MAX, |(tick, _)| state.tick.wrapping_sub(tick));
            let is_plain = state.phase == Phase::Scoreboard
                || Some(other.team) == own_team
                || other.avatar.torch
                || other.avatar.carries
                || other.avatar.cooldown_ticks > 0.0
                || news.iter().any(|(_, event)| gives_away(event, other.seat));
            // Looking again before the time is up leaves no gap.
            let looks = age >= linger / 2;
            if is_plain || (looks && (viewer.hears(other, moving) || viewer.sees(other))) {
                *noticed = Some((state.tick, other.avatar.life));
                return true;
            }
            age < linger
        };
        state.players.iter().filter(|other| other.seat != me.seat).filter(is_told).collect()
    }
}

/// Which players have moved since the last snapshot.
#[derive(Clone, Copy, Default)]
pub(super) struct Moving([(Vec3, bool); MAX_SEATS as usize]);

impl Moving {
    /// Catches up with `state`.
    pub(super) fn update(&mut self, state: &State) {
        const STILL_M: f32 = 0.01;
        for player in &state.players {
            let (feet, entry) = (player.avatar.body.feet, &mut self.0[usize::from(player.seat.0)]);
            *entry = (feet, feet.distance(entry.0) > STILL_M);
        }
    }
}

/// Whether everyone is shown where this player is, by a ball that they fire or that strikes them.
fn gives_away(event: &Event, seat: Seat) -> bool {
    match *event {
        Event::Launched { ball, .. } => ball.owner == seat,
        Event::Ended { struck, .. } => struck == Struck::Player(seat),
        Event::Hit { .. }
        | Event::Knock { .. }
        | Event::Returned(_)
        | Event::MatchOver
        | Event::MatchBegan
        | Event::Lantern(_) => false,
    }
}

struct Viewer<'a> {
    world: &'a World,
    me: &'a Player,
    /// How far they may be from where the server has them.
    margin_m: f32,
    eyes: OnceCell<Vec<Vec3>>,
}

impl Viewer<'_> {
    fn distance_m(&self, other: &Player) -> f32 {
        self.me.avatar.body.feet.distance(other.avatar.body.feet) - self.margin_m
    }

    /// Whether the footsteps of `other` could reach them, or the jump pad that has thrown `other`.
    fn hears(&self, other: &Player, moving: Moving) -> bool {
        let (sounds, avatar) = (&self.world.looks.sounds, &other.avatar);
        let hush = if avatar.crouched { sounds.crouched_percent / 100.0 } else { 1.0 };
        let is_thrown = avatar.body.rise_m_per_s > self.world.move_params.jump_m_per_s;
        let percent =
            if is_thrown { sounds.splat_reach_percent } else { sounds.foot_reach_percent * hush };
        let reach_m = percent / 100.0 * self.world.tuning.bots.hearing_m;
        moving.0[usize::from(other.seat.0)].1 && self.distance_m(other) < reach_m as f32
    }

    /// Whether any of `other` could be in their line of sight. However dark it is, a figure shows a little.
    fn sees(&self, other: &Player) -> bool {
        if self.distance_m(other) > self.world.map.view_m() as f32 {
            return false;
        }
        let (feet, capsule) = (other.avatar.body.feet, self.world.capsule(other.avatar.crouched));
        let middle = capsule.center(feet);
        let across = (feet - self.me.avatar.body.feet).cross(Vec3::Y).normalize_or(Vec3::X);
        let aside = across * (capsule.radius_m + OUTLINE_M);
        let up = Vec3::Y * capsule.height_m() / 2.0;
        let outline =
            [up + Vec3::Y * OUTLINE_M / 2.0, aside + up / 2.0, up / 2.0 - aside, -up * 0.8];
        let points = outline.map(|offset| self.as_far_as(middle, offset));
        let eyes = self.eyes.get_or_init(|| self.eyes());
        eyes.iter()
            .any(|&eye| [middle].iter().chain(&points).any(|&it| self.cast(eye, it).is_none()))
    }

    /// Where their eye may be: as it is, after a jump, and after a run each way.
    fn eyes(&self) -> Vec<Vec3> {
        /// Someone who is knocked out watches from up to this far behind.
        const WATCHING_M: f32 = 4.5;
        let (params, body) = (&self.world.move_params, &self.me.avatar.body);
        let eye = self.world.eye(body.feet, self.me.avatar.crouched);
        let pad_m_per_s =
            self.world.pad_under(body.feet).and_then(|it| self.world.launch_m_per_s(it));
        let rise_m_per_s =
            params.jump_m_per_s.max(body.rise_m_per_s).max(pad_m_per_s.unwrap_or(0.0));
        let jump_m = rise_m_per_s * rise_m_per_s / (2.0 * params.gravity_m_per_s2.max(1.0));
        let top = self.as_far_as(eye, self.world.eye(body.feet, false) - eye + Vec3::Y * jump_m);
        let reach_m = if self.me.out_ticks.is_some() { WATCHING_M } else { self.margin_m };
        let runs = (0..WAYS).map(|way| {
            let (sin, cos) = libm::sincosf(f32::from(way) * TAU / f32::from(WAYS));
            self.as_far_as(eye, Vec3::new(sin, 0.0, cos) * reach_m)
        });
        let leaps = (0..WAYS).step_by(2).map(|way| {
            let (sin, cos) = libm::sincosf((f32::from(way) + 0.5) * TAU / f32::from(WAYS));
            self.as_far_as(top, Vec3::new(sin, 0.0, cos) * reach_m)
        });
        [eye, top].into_iter().chain(runs).chain(leaps).collect()
    }

    /// `from` moved by `offset`, or as far that way as there is room.
    fn as_far_as(&self, from: Vec3, offset: Vec3) -> Vec3 {
        let free_m = self.cast(from, from + offset).map(|it| (it - CLEARANCE_M).max(0.0));
        from + free_m.map_or(offset, |free_m| offset.clamp_length_max(free_m))
    }

    /// How far along the way between two points something blocks sight. Loose props never do.
    fn cast(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let hides = |tag| self.world.is_opaque(tag);
        Some(self.world.collision.cast_among(Ray::between(from, to), hides)?.distance_m)
    }
}
