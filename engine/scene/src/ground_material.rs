//! What ground can be painted with.

use nightjar_core::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something to paint the ground with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroundMaterial {
    /// What the editor calls it.
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    /// Its colour.
    pub color: Color,
    /// Its grain and its bumps.
    #[serde(default)]
    pub look: GroundPattern,
}

/// The grain and the bumps of painted ground. The order is that of the shader's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GroundPattern {
    /// Trodden soil with grit in it.
    #[default]
    Earth,
    /// Cobbles with dark joints.
    Stone,
    /// Tufts, lush in some places and dry in others.
    Grass,
    /// A smooth sheet with pale cracks.
    Ice,
    /// Soft drifts that sparkle. In another colour, it is sand.
    Snow,
}
