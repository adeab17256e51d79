//! One stage's file.

use nightjar_core::{Color, DataFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FuelCan, MAX_OBJECTS, Rock, Walk, Wind};

/// The most slots in a stage.
pub const MAX_SLOTS: usize = 64;
/// The most rivals in a stage.
pub const MAX_RIVALS: usize = 64;
/// The most points in a stage's ground, and in its ceiling.
pub const MAX_GROUND_POINTS: usize = 256;

/// One stage: where everything starts, and the ground under it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stage {
    /// What players see as it starts.
    #[schemars(length(max = 40))]
    pub title: String,
    /// A line of advice under the title. The first try at a stage that has one waits for a key.
    #[schemars(length(max = 120))]
    pub hint: Option<String>,
    /// Where the head starts, as x and y. It applies at the next try.
    #[schemars(inner(range(min = -10_000.0, max = 10_000.0)), extend("at_start" = true))]
    pub start_px: [f64; 2],
    /// This stage's fuel, in place of the rules'.
    #[schemars(range(min = 0, max = 10_000), extend("at_start" = true))]
    pub fuel: Option<u32>,
    /// This stage's gravity, in place of the rules'.
    #[schemars(range(min = 0.0, max = 0.5), extend("unit" = "px/tick²"))]
    pub gravity: Option<f64>,
    /// How many false bodies stand beside the true one.
    #[schemars(range(min = 0, max = MAX_SLOTS - 1))]
    pub decoys: u32,
    /// The places where a body can stand. Bodies take distinct ones at random.
    #[schemars(length(min = 1, max = MAX_SLOTS))]
    pub slots: Vec<Slot>,
    /// The ground's points as x and y, left to right. The last joins the first across the seam.
    #[schemars(length(min = 1, max = MAX_GROUND_POINTS))]
    #[schemars(inner(inner(range(min = 0.0, max = 10_000.0))))]
    pub ground_px: Vec<[f64; 2]>,
    /// The points of a ceiling, given as the ground's are. With none, the sky is open.
    #[serde(default)]
    #[schemars(length(max = MAX_GROUND_POINTS))]
    #[schemars(inner(inner(range(min = 0.0, max = 10_000.0))))]
    pub ceiling_px: Vec<[f64; 2]>,
    /// The colour of the edge of the ground, the ceiling and the rocks. Inside they are a darker shade of it.
    pub ground_color: Color,
    /// The picture behind everything: a PNG file in `sprites/`, without its extension.
    #[schemars(length(min = 1, max = 64))]
    pub backdrop: String,
    /// The rival heads. Changes apply at the next try.
    #[serde(default)]
    #[schemars(length(max = MAX_RIVALS))]
    pub rivals: Vec<RivalStart>,
    /// Floating rocks.
    #[serde(default)]
    #[schemars(length(max = MAX_OBJECTS))]
    pub rocks: Vec<Rock>,
    /// Boxes of moving air.
    #[serde(default)]
    #[schemars(length(max = MAX_OBJECTS))]
    pub winds: Vec<Wind>,
    /// Fuel to pick up.
    #[serde(default)]
    #[schemars(length(max = MAX_OBJECTS))]
    pub cans: Vec<FuelCan>,
}

impl Stage {
    /// Whether it has a ceiling or a rock.
    pub fn has_obstacles(&self) -> bool {
        !self.ceiling_px.is_empty() || !self.rocks.is_empty()
    }

    /// Whether the true body takes the same slot at every try.
    pub fn has_fixed_body(&self) -> bool {
        self.slots.len() == 1 || self.slots.iter().filter(|slot| slot.pinned).count() == 1
    }
}

impl DataFile for Stage {
    const PATH: &'static str = "assets/lander/stages/*.toml";
}

/// A place where a body can stand, on the ground or on a rock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Slot {
    /// How far across the world it is.
    #[schemars(range(min = 0.0, max = 10_000.0))]
    pub x_px: f64,
    /// Makes the body stand on the first rock at or below this y, and not on the ground.
    #[schemars(range(min = -10_000.0, max = 10_000.0))]
    pub y_px: Option<f64>,
    /// Whether the true body stands here. Of several pinned slots, it takes one at random.
    #[serde(default)]
    pub pinned: bool,
    /// Makes the body walk to and fro.
    pub walk: Option<Walk>,
}

impl Slot {
    /// A slot on the ground that is not pinned, and whose body stands still.
    pub fn at(x_px: f64) -> Self {
        Self { x_px, y_px: None, pinned: false, walk: None }
    }
}

/// A rival head, as a try begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RivalStart {
    /// Which of the rules' rivals it is.
    #[schemars(length(min = 1, max = 32), extend("names" = "rivals", "at_start" = true))]
    pub kind: String,
    /// Where it starts, as x and y.
    #[schemars(inner(range(min = -10_000.0, max = 10_000.0)), extend("at_start" = true))]
    pub start_px: [f64; 2],
    /// The way it flies, clockwise from straight up. Random at each try if not set.
    #[schemars(range(min = -6.3, max = 6.3), extend("at_start" = true))]
    pub heading_rad: Option<f64>,
}
