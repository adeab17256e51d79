//! `looks.toml`: colours, splats, sprays and sounds.

use nightjar_core::{Color, DataFile, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sounds;

/// What is only for the eye and the ear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Looks {
    /// The paint that stays where a ball lands.
    pub splats: Splats,
    /// The spray where a ball lands.
    pub impact: Burst,
    /// The spray when a player is knocked out.
    pub knockout: Burst,
    /// The puff at the muzzle of a marker that fires.
    pub muzzle: Burst,
    /// How far sounds carry, and when the clock is heard.
    #[serde(default)]
    pub sounds: Sounds,
    /// Each seat's colour, and the name of the bot that takes it.
    #[schemars(length(min = 8, max = 8))]
    pub seats: Vec<Colors>,
}

impl DataFile for Looks {
    const PATH: &'static str = "assets/paintball/looks.toml";
}

impl Looks {
    /// The colour and bot's name of a seat.
    pub fn seat(&self, seat: Seat) -> &Colors {
        &self.seats[usize::from(seat.0) % self.seats.len()]
    }
}

/// The paint that stays where a ball lands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Splats {
    /// Beyond this many, each new splat replaces the oldest.
    #[schemars(range(min = 0, max = 256))]
    pub count: u32,
    /// The width of a splat.
    #[schemars(range(min = 0.02, max = 5))]
    pub size_m: f64,
}

/// A spray of particles in a player's colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Burst {
    /// Particles in the spray.
    #[schemars(range(min = 0, max = 1000))]
    pub count: u32,
    /// The width of the cone that they leave in. 360 is all round.
    #[schemars(range(min = 0, max = 360))]
    pub spread_deg: f64,
    /// Their speed at first.
    #[schemars(range(min = 0, max = 100))]
    pub speed_m_per_s: f64,
    /// How fast they fall.
    #[schemars(range(min = -100, max = 100))]
    pub gravity_m_per_s2: f64,
    /// How quickly they slow down.
    #[schemars(range(min = 0, max = 50))]
    pub drag_per_s: f64,
    /// Their size at first.
    #[schemars(range(min = 0, max = 2))]
    pub radius_m: f64,
    /// How long they last.
    #[schemars(range(min = 0.01, max = 10))]
    pub life_s: f64,
    /// How far a particle's speed, size and life may fall short.
    #[schemars(range(min = 0, max = 100))]
    pub variation_percent: f64,
}

/// What marks out one seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Colors {
    /// The name of the bot that takes this seat.
    #[schemars(length(min = 1, max = 24))]
    pub name: String,
    /// The colour of its suit and its paint.
    pub color: Color,
}
