//! A match in progress.

mod avatar;
mod ball;
mod clocks;
mod control;
mod deadline;
mod evening;
mod event;
mod input;
mod lantern;
mod loose;
mod paint;
mod player;
mod seats;
mod step;
mod teams;
mod trail;

use std::sync::Arc;

use nightjar_core::{Rng, Seat};
use nightjar_physics::Bodies;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::{
    World,
    data::{Level, Mode, PerTeam},
};

pub use avatar::Avatar;
pub use ball::{Ball, BallId};
pub use control::Control;
pub use deadline::Deadline;
pub use evening::{Attendee, Evening};
pub use event::{Event, LanternEvent, Struck};
pub use input::{Aim, Controls, Input, Keys, Moment, Request};
pub use lantern::Lantern;
pub use paint::{Paint, Splat};
pub use player::{Figure, Player, Score};
pub use teams::{TeamScore, Winner};

/// The most players in a match.
pub const MAX_SEATS: u8 = 8;

/// Everything that changes in play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    /// Ticks since the start. It wraps.
    pub tick: u32,
    /// Whether a match is on.
    pub phase: Phase,
    /// Ticks since the phase began.
    pub phase_ticks: u32,
    /// When the phase ends.
    pub deadline: Deadline,
    /// The players, in order of seat.
    pub players: Vec<Player>,
    /// The balls in the air.
    pub balls: Vec<Ball>,
    /// Where balls have landed.
    pub paint: Paint,
    /// Where the loose props are.
    #[serde(default)]
    pub loose: Bodies,
    /// How many play, and how well the bots do.
    pub setup: Setup,
    /// The editor's test controls.
    pub aids: Aids,
    /// How each team has done in this match, with what players who have left did for it.
    #[serde(default)]
    pub teams: PerTeam<TeamScore>,
    /// Where the lantern is, in the mode that has one.
    #[serde(default)]
    pub lantern: Lantern,
    /// Whether a warm-up's countdown waits.
    #[serde(default)]
    pub is_held: bool,
    /// The room's people and their tally. Only a client's copy has it, and no rule reads it.
    #[serde(skip)]
    pub evening: Option<Arc<Evening>>,
    /// The setup's mode when this match began. A later choice waits for the next.
    #[serde(default)]
    pub(crate) chosen_mode: Option<Mode>,
    /// Bots that there is no place for just now, the last to leave last. They keep their scores.
    bench: Vec<Player>,
    rng: Rng,
}

/// The parts of the cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The clock runs.
    Fight,
    /// The match is over, and nobody moves until the next.
    Scoreboard,
    /// Online, before a match: everyone plays and nothing counts, until they are ready.
    WarmUp,
}

impl Phase {
    /// Whether players move and fire.
    pub fn is_played(self) -> bool {
        self != Self::Scoreboard
    }
}

/// A player's or host's choices. Each that is `None` follows `rules.toml`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Bots join until there are this many players. With 0 there are no bots.
    pub places: Option<u8>,
    /// How well they play.
    pub skill: Option<Level>,
    /// What is played.
    #[serde(default)]
    pub mode: Option<Mode>,
}

/// Help for someone who is testing a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aids {
    /// Bots stand still and hold their fire.
    pub frozen_bots: bool,
    /// People take no damage.
    pub invulnerable: bool,
    /// A bot plays for each person.
    pub autopilot: bool,
}

impl State {
    /// A new match with only bots in it. People [`join`](Self::join).
    pub fn new(world: &World, seed: u64, setup: Setup) -> Self {
        let mut state = Self {
            tick: 0,
            phase: Phase::Fight,
            phase_ticks: 0,
            deadline: Deadline::of(Phase::Fight, world),
            bench: Vec::new(),
            players: Vec::new(),
            balls: Vec::new(),
            paint: Paint::default(),
            loose: Bodies::default(),
            setup,
            aids: Aids::default(),
            teams: PerTeam::default(),
            lantern: Lantern::default(),
            is_held: false,
            evening: None,
            chosen_mode: setup.mode,
            rng: Rng::seed_from_u64(seed),
        };
        state.fill(world);
        state
    }

    /// The player in a seat.
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }

    /// The player in a seat, to change.
    pub fn player_mut(&mut self, seat: Seat) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.seat == seat)
    }

    /// What is being played.
    pub fn mode(&self, world: &World) -> Mode {
        self.chosen_mode.unwrap_or(world.tuning.r#match.mode)
    }

    /// What can be seen of one of its players.
    pub fn figure(&self, player: &Player, world: &World) -> Figure {
        Figure {
            safe: player.is_safe(world),
            out: player.out_ticks.is_some(),
            team: self.mode(world).has_teams().then_some(player.team),
            ..Figure::of(player.seat, &player.avatar)
        }
    }

    /// What can be seen of each player who is not [hidden](Player::is_hidden).
    pub fn figures(&self, world: &World) -> Vec<Figure> {
        self.players
            .iter()
            .filter(|player| !player.is_hidden)
            .map(|player| self.figure(player, world))
            .collect()
    }

    /// Ticks until the phase ends.
    pub fn ticks_left(&self, world: &World) -> u32 {
        self.fitted_deadline(world).ticks().saturating_sub(self.phase_ticks)
    }

    fn fitted_deadline(&self, world: &World) -> Deadline {
        self.deadline.fitted(self.phase, self.phase_ticks, world)
    }
}
