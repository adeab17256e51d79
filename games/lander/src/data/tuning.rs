//! `rules.toml`: the numbers that every stage shares, and the stages' order.

use nightjar_core::DataFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Autopilot, HumanPilot};

/// The rules' numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tuning {
    /// What falling speed gains in each tick.
    #[schemars(range(min = 0.0, max = 0.5), extend("unit" = "px/tick²"))]
    pub gravity: f64,
    /// What speed gains in each tick of thrust, along the head's up.
    #[schemars(range(min = 0.0, max = 2.0), extend("unit" = "px/tick²"))]
    pub thrust: f64,
    /// What spin gains in each tick of Left or Right.
    #[schemars(range(min = 0.0, max = 0.05), extend("unit" = "rad/tick²"))]
    pub turn: f64,
    /// The most that a tick of thrust adds to spin at random, either way.
    #[schemars(range(min = 0.0, max = 0.02), extend("unit" = "rad/tick²"))]
    pub wobble: f64,
    /// What the angle is multiplied by in each tick of thrust. Above 1, a lean gets worse.
    #[schemars(range(min = 0.8, max = 1.2))]
    pub topple: f64,
    /// What speed and spin are multiplied by in each tick.
    #[schemars(range(min = 0.8, max = 1.0))]
    pub drag: f64,
    /// Fuel at each try. A tick of thrust costs 1, and so does a tick of turning.
    #[schemars(range(min = 0, max = 10_000), extend("at_start" = true))]
    pub fuel: u32,
    /// Crashes that end a run.
    #[schemars(range(min = 1, max = 99), extend("at_start" = true))]
    pub lives: u32,
    /// The head's collision circle.
    #[schemars(range(min = 5.0, max = 300.0))]
    pub head_radius_px: f64,
    /// Ticks in a second. Speeds are per tick, so this sets the pace of the whole game.
    #[schemars(range(min = 10, max = 240))]
    pub tick_rate_hz: u32,
    /// What the menu says of a stage that is picked by itself.
    #[serde(default = "usual_practice_about")]
    #[schemars(length(max = 200))]
    pub practice_about: String,
    /// What the four lamps allow at a docking.
    pub limits: Limits,
    /// What a docking is worth, beside the fuel left.
    pub scoring: Scoring,
    /// The true body and the decoys.
    pub bodies: Bodies,
    /// The world's size, and what a fair stage looks like.
    pub arena: Arena,
    /// The waits between flights.
    pub pauses: Pauses,
    /// How the autopilot flies.
    pub autopilot: Autopilot,
    /// The pilots with human reactions, which Balance flies beside the autopilot.
    #[serde(default = "HumanPilot::usual")]
    #[schemars(length(max = 8))]
    pub pilots: Vec<HumanPilot>,
    /// The kinds of rival head.
    #[schemars(length(max = 64))]
    pub rivals: Vec<RivalKind>,
    /// The runs that the menu offers. A stage in no set is offered by itself.
    #[schemars(length(max = 64))]
    pub sets: Vec<Set>,
}

fn usual_practice_about() -> String {
    "Practice, against your best.".into()
}

impl DataFile for Tuning {
    const PATH: &'static str = "assets/lander/rules.toml";
}

impl Tuning {
    /// The kind of rival called `name`.
    pub fn rival(&self, name: &str) -> Option<&RivalKind> {
        self.rivals.iter().find(|kind| kind.name == name)
    }
}

/// What the four lamps allow at a docking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    /// The most speed to either side.
    #[schemars(range(min = 0.0, max = 50.0), extend("unit" = "px/tick"))]
    pub drift: f64,
    /// The most speed upward.
    #[schemars(range(min = 0.0, max = 50.0), extend("unit" = "px/tick"))]
    pub rise: f64,
    /// The most speed downward.
    #[schemars(range(min = 0.0, max = 50.0), extend("unit" = "px/tick"))]
    pub fall: f64,
    /// The most spin either way.
    #[schemars(range(min = 0.0, max = 1.0), extend("unit" = "rad/tick"))]
    pub spin: f64,
    /// The most lean either way.
    #[schemars(range(min = 0.0, max = 3.2))]
    pub tilt_rad: f64,
}

/// What a docking is worth, beside the fuel left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scoring {
    /// Points for landing dead centre.
    #[schemars(range(min = 0, max = 100_000))]
    pub centred: u32,
    /// Each such distance off centre halves them.
    #[schemars(range(min = 0.1, max = 1000.0))]
    pub centred_half_px: f64,
    /// Points for landing dead upright.
    #[schemars(range(min = 0, max = 100_000))]
    pub upright: u32,
    /// Each such lean halves them.
    #[schemars(range(min = 0.001, max = 10.0))]
    pub upright_half_rad: f64,
}

/// The true body and the decoys. Each stands on the ground, so its centre is its radius above it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bodies {
    /// The true body's collision circle.
    #[schemars(range(min = 5.0, max = 300.0))]
    pub radius_px: f64,
    /// The circle round a hidden decoy that reveals it.
    #[schemars(range(min = 5.0, max = 1000.0))]
    pub reveal_radius_px: f64,
    /// A revealed decoy's collision circle.
    #[schemars(range(min = 5.0, max = 300.0))]
    pub decoy_radius_px: f64,
}

/// The world's size, and what a fair stage looks like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Arena {
    /// The distance after which x wraps round.
    #[schemars(range(min = 500.0, max = 10_000.0))]
    pub width_px: f64,
    /// The height of the picture. The head can fly above it.
    #[schemars(range(min = 500.0, max = 10_000.0))]
    pub height_px: f64,
    /// The y at which rivals bounce down.
    #[schemars(range(min = -10_000.0, max = 10_000.0))]
    pub rivals_top_px: f64,
    /// The y at which rivals bounce up.
    #[schemars(range(min = -10_000.0, max = 10_000.0))]
    pub rivals_bottom_px: f64,
    /// A rival that starts with less room than this between it and the head gets a warning.
    #[schemars(range(min = 0.0, max = 2000.0))]
    pub fair_gap_px: f64,
    /// A slot on ground steeper than this gets a warning.
    #[schemars(range(min = 0.0, max = 1.6))]
    pub steepest_slot_rad: f64,
}

/// The waits between flights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pauses {
    /// How long everything holds still before a try. Any of the three keys ends it. A run's first try
    /// waits for a key, unless this is 0.
    #[schemars(range(min = 0, max = 3600))]
    pub ready_ticks: u32,
    /// How long a crash is shown.
    #[schemars(range(min = 1, max = 3600))]
    pub crash_ticks: u32,
    /// How long a docking and its score are shown.
    #[schemars(range(min = 1, max = 3600))]
    pub docked_ticks: u32,
}

/// A kind of rival head.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RivalKind {
    /// What stages call it.
    #[schemars(length(min = 1, max = 32), extend("name_of" = "rivals"))]
    pub name: String,
    /// What players see when they hit it.
    #[schemars(length(max = 32))]
    pub title: String,
    /// How fast it flies.
    #[schemars(range(min = 0.0, max = 50.0), extend("unit" = "px/tick"))]
    pub speed: f64,
    /// Its collision circle.
    #[schemars(range(min = 5.0, max = 300.0))]
    pub radius_px: f64,
    /// Its picture: a PNG file in `sprites/`, without its extension.
    #[schemars(length(min = 1, max = 64))]
    pub sprite: String,
}

/// A run of stages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Set {
    /// What `--map` takes, and what its best scores are kept under.
    #[schemars(length(min = 1, max = 32))]
    pub name: String,
    /// What the menu shows.
    #[schemars(length(max = 40))]
    pub title: String,
    /// A line about how it plays.
    #[schemars(length(max = 200))]
    pub about: String,
    /// Its stages' file names, in the order of play.
    #[schemars(length(max = 256), extend("names" = "stages"))]
    pub stages: Vec<String>,
}
