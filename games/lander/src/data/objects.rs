//! What a stage may have beside its ground and rivals: rocks, winds and fuel cans.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most rocks in a stage. It is also the most winds, and the most fuel cans.
pub const MAX_OBJECTS: usize = 32;
/// The most corners that a rock has.
pub const MAX_CORNERS: usize = 32;
/// How long a new walk or travel takes, there and back.
pub const USUAL_PERIOD_TICKS: u32 = 720;

fn usual_period_ticks() -> u32 {
    USUAL_PERIOD_TICKS
}

/// A rock that floats. Touching it is a crash, and a body can stand on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rock {
    /// Where it is, as x and y.
    #[schemars(inner(range(min = -10_000.0, max = 10_000.0)))]
    pub at_px: [f64; 2],
    /// Its corners in order round it, as x and y from where it is.
    #[schemars(length(min = 3, max = MAX_CORNERS))]
    #[schemars(inner(inner(range(min = -2000.0, max = 2000.0))))]
    pub corners_px: Vec<[f64; 2]>,
    /// Makes it glide to and fro, with any body that stands on it.
    pub travel: Option<Travel>,
}

/// A rock's way there and back. It slows down towards each end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Travel {
    /// The far end, as x and y from where the rock starts.
    #[schemars(inner(range(min = -2000.0, max = 2000.0)))]
    pub by_px: [f64; 2],
    /// How long it takes there and back.
    #[serde(default = "usual_period_ticks")]
    #[schemars(range(min = 120, max = 36_000))]
    pub period_ticks: u32,
}

/// A body's way there and back. It slows down towards each end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Walk {
    /// How far it walks to the right, or to the left if this is negative.
    #[schemars(range(min = -2000.0, max = 2000.0))]
    pub by_px: f64,
    /// How long it takes there and back.
    #[serde(default = "usual_period_ticks")]
    #[schemars(range(min = 120, max = 36_000))]
    pub period_ticks: u32,
}

/// A box of moving air, which pushes the head while its centre is inside. Winds that overlap add up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Wind {
    /// The box's centre, as x and y.
    #[schemars(inner(range(min = -10_000.0, max = 10_000.0)))]
    pub at_px: [f64; 2],
    /// The box's width and height.
    #[schemars(inner(range(min = 20.0, max = 10_000.0)))]
    pub size_px: [f64; 2],
    /// What the head's velocity gains in each tick, as x and y. Compare it with gravity.
    #[schemars(inner(range(min = -0.5, max = 0.5)), extend("unit" = "px/tick²"))]
    pub push: [f64; 2],
    /// Makes it gust: it swells from calm to its whole push and dies down again in this time.
    #[schemars(range(min = 30, max = 36_000))]
    pub gust_ticks: Option<u32>,
}

/// Fuel to pick up, once in each try.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FuelCan {
    /// What a try knows it by, so that it stays empty when others are added or deleted.
    #[schemars(length(min = 1, max = 32))]
    pub name: String,
    /// Where it floats, as x and y.
    #[schemars(inner(range(min = -10_000.0, max = 10_000.0)))]
    pub at_px: [f64; 2],
    /// What it adds to the tank, which has no limit.
    #[schemars(range(min = 1, max = 10_000))]
    pub fuel: u32,
    /// The circle that the head must touch.
    #[serde(default = "FuelCan::usual_radius_px")]
    #[schemars(range(min = 5.0, max = 300.0))]
    pub radius_px: f64,
    /// A picture in place of the plain can: a PNG file in `sprites/`, without its extension.
    #[schemars(length(min = 1, max = 64))]
    pub sprite: Option<String>,
}

impl FuelCan {
    /// A plain can of the usual size.
    pub fn new(name: &str, at_px: [f64; 2], fuel: u32) -> Self {
        Self { name: name.into(), at_px, fuel, radius_px: Self::usual_radius_px(), sprite: None }
    }

    fn usual_radius_px() -> f64 {
        45.0
    }
}
