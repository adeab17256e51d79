//! What ground can be painted with.

use nightjar_core::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AssetPath, Tiling};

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
    /// A PNG or JPEG in place of its pattern, from the game's folder. Its colour multiplies that.
    #[serde(default)]
    #[schemars(extend("names" = "textures"))]
    pub texture: Option<AssetPath>,
    /// The size of one repeat of that texture.
    #[serde(default)]
    #[schemars(range(min = 0.05, max = 200), extend("absent" = Tiling::USUAL_M))]
    pub texture_size_m: Option<f64>,
}

impl GroundMaterial {
    /// One with no texture.
    pub fn new(name: &str, color: Color, look: GroundPattern) -> Self {
        Self { name: name.to_owned(), color, look, texture: None, texture_size_m: None }
    }

    /// Its texture, if it has one.
    pub fn tiling(&self) -> Option<Tiling> {
        Tiling::of(self.texture, self.texture_size_m)
    }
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
