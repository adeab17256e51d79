//! A match in progress.

mod avatar;
mod ball;
mod control;
mod deadline;
mod event;
mod input;
mod loose;
mod paint;
mod player;
mod seats;
mod step;
mod trail;

use nightjar_core::{Rng, Seat};
use nightjar_physics::Bodies;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::{World, data::Level};

pub use avatar::Avatar;
pub use ball::{Ball, BallId};
pub use control::Control;
pub use deadline::Deadline;
pub use event::{Event, Struck};
pub use input::{Aim, Controls, Input, Keys, Moment};
pub use paint::{Paint, Splat};
pub use player::{Figure, Player, Score};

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
    /// Bots that there is no place for just now, the last to leave last. They keep their scores.
    bench: Vec<Player>,
    rng: Rng,
}

/// The two parts of the cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The clock runs.
    Fight,
    /// The match is over, and nobody moves until the next.
    Scoreboard,
}

/// A player's or host's choices. Each that is `None` follows `rules.toml`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Bots join until there are this many players. With 0 there are no bots.
    pub places: Option<u8>,
    /// How well they play.
    pub skill: Option<Level>,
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

    /// What can be seen of each player.
    pub fn figures(&self, world: &World) -> Vec<Figure> {
        self.players.iter().map(|player| player.figure(world)).collect()
    }

    /// Ticks until the phase ends.
    pub fn ticks_left(&self, world: &World) -> u32 {
        self.fitted_deadline(world).ticks().saturating_sub(self.phase_ticks)
    }

    fn fitted_deadline(&self, world: &World) -> Deadline {
        self.deadline.fitted(self.phase, self.phase_ticks, world)
    }
}
