//! `looks.toml`: colours, splats, sprays and sounds.

use nightjar_core::{Color, DataFile, Seat};
use nightjar_scene::AssetPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LanternLooks, PerTeam, Sounds, TeamLooks};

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
    /// Each team's name and colour.
    #[serde(default = "TeamLooks::usual")]
    pub teams: PerTeam<TeamLooks>,
    /// How the lantern looks and sounds.
    #[serde(default)]
    pub lantern: LanternLooks,
    /// A model for the players, in place of the figure in a parka.
    #[serde(default)]
    pub player: Option<PlayerModel>,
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

/// A model for the players. It is scaled to their height, and changes nothing of how they are hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlayerModel {
    /// A glTF model, from the game's folder. It faces +Z, which in Blender is -Y.
    #[schemars(extend("names" = "models"))]
    pub model: AssetPath,
    /// How much of its seat's colour it takes.
    #[serde(default = "usual_tint_percent")]
    #[schemars(range(min = 0, max = 100))]
    pub tint_percent: f64,
    /// The clip for standing.
    #[serde(default)]
    #[schemars(length(max = 120), extend("names" = "clips"))]
    pub idle: Option<String>,
    /// The clip for moving over the ground.
    #[serde(default)]
    #[schemars(length(max = 120), extend("names" = "clips"))]
    pub run: Option<String>,
    /// The clip that is played once in the air.
    #[serde(default)]
    #[schemars(length(max = 120), extend("names" = "clips"))]
    pub jump: Option<String>,
    /// The clip for crouching. Without it, the model is squashed to a crouch's height.
    #[serde(default)]
    #[schemars(length(max = 120), extend("names" = "clips"))]
    pub crouch: Option<String>,
    /// The clip for firing on the spot.
    #[serde(default)]
    #[schemars(length(max = 120), extend("names" = "clips"))]
    pub shoot: Option<String>,
    /// The clip that is played once on being knocked out. Without it, the model falls over.
    #[serde(default)]
    #[schemars(length(max = 120), extend("names" = "clips"))]
    pub out: Option<String>,
}

fn usual_tint_percent() -> f64 {
    70.0
}

impl PlayerModel {
    /// The clips that it names, each with its key.
    pub(super) fn clips(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let Self { idle, run, jump, crouch, shoot, out, .. } = self;
        let all = [
            ("idle", idle),
            ("run", run),
            ("jump", jump),
            ("crouch", crouch),
            ("shoot", shoot),
            ("out", out),
        ];
        all.into_iter().filter_map(|(key, clip)| Some((key, clip.as_ref()?)))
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
