//! `look.toml`: what only the picture uses.

use nightjar_core::{Color, DataFile};
use nightjar_render::Emitter;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the game looks. Nothing here changes how it plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Look {
    /// The colour above and beside the backdrop.
    pub sky_color: Color,
    /// What is laid over the copies of the world that show beyond its seam.
    pub margin_color: Color,
    /// The head looks alarmed when it is this near a rival, or near the ground with a red lamp.
    #[schemars(range(min = 0.0, max = 1000.0))]
    pub alarm_px: f64,
    /// The share of a full tank below which the dial turns red.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub low_fuel: f64,
    /// The share of its speed that a crashed head keeps at each bounce.
    #[schemars(range(min = 0.0, max = 0.95))]
    pub bounce: f64,
    /// How far a crash shakes the picture.
    #[schemars(range(min = 0.0, max = 100.0))]
    pub shake_px: f64,
    /// The flame, while Up is held.
    pub exhaust: Emitter,
    /// What the flame leaves behind, and what rises from a wreck.
    pub smoke: Emitter,
    /// The side jets, while Left or Right is held.
    pub jet: Emitter,
    /// The puff in which a decoy drops its disguise.
    pub reveal: Emitter,
    /// A crash.
    pub sparks: Emitter,
    /// What else flies off in a crash.
    pub screws: Emitter,
    /// A docking.
    pub rays: Emitter,
}

impl DataFile for Look {
    const PATH: &'static str = "assets/lander/look.toml";
}
