//! Models, as a data file holds them.

use glam::{DVec3, EulerRot, Quat};
use nightjar_core::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AssetPath, Material, Primitive, Solid, Tiling};

/// A kind of thing to place. Its origin is its foot, and it faces -Z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Model {
    /// What maps call it.
    #[schemars(length(min = 1, max = 40), extend("name_of" = "models"))]
    pub name: String,
    /// The shapes that it is made of.
    #[schemars(length(min = 1, max = 48))]
    pub parts: Vec<Part>,
}

/// One shape of a model, or one block of a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// Its shape.
    pub shape: Primitive,
    /// Its full width, height and depth.
    #[schemars(inner(range(min = Part::SIZE_M.0, max = Part::SIZE_M.1)))]
    pub size_m: [f64; 3],
    /// Where its middle is, from the model's foot or the map's middle.
    #[schemars(inner(range(min = Part::AT_M.0, max = Part::AT_M.1)))]
    pub at_m: [f64; 3],
    /// How it is turned about x, y and z: z first, then x, then y.
    #[serde(default)]
    #[schemars(inner(range(min = -360, max = 360)))]
    pub turn_deg: [f64; 3],
    /// Its colour.
    pub color: Color,
    /// What it is made of.
    #[serde(default)]
    pub finish: Material,
    /// A PNG or JPEG in place of its pattern, from the game's folder. Its colour multiplies that.
    #[serde(default)]
    #[schemars(extend("names" = "textures"))]
    pub texture: Option<AssetPath>,
    /// The size of one repeat of that texture.
    #[serde(default)]
    #[schemars(range(min = 0.05, max = 200), extend("absent" = Tiling::USUAL_M))]
    pub texture_size_m: Option<f64>,
    /// How brightly it shines by itself.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1000))]
    pub glow: f64,
    /// Whether it is only for the eye, so that things pass through it.
    #[serde(default)]
    pub trim: bool,
}

impl Part {
    /// The range of its size along each axis.
    pub const SIZE_M: (f64, f64) = (0.005, 200.0);
    /// The range of its place along each axis.
    pub const AT_M: (f64, f64) = (-1000.0, 1000.0);

    /// A plain, upright, solid one.
    pub fn new(shape: Primitive, size_m: [f64; 3], at_m: [f64; 3], color: Color) -> Self {
        Self {
            shape,
            size_m,
            at_m,
            turn_deg: [0.0; 3],
            color,
            finish: Material::Plain,
            texture: None,
            texture_size_m: None,
            glow: 0.0,
            trim: false,
        }
    }

    /// Its texture, if it has one.
    pub fn tiling(&self) -> Option<Tiling> {
        Tiling::of(self.texture, self.texture_size_m)
    }

    /// How it is drawn, about the foot of its model.
    pub fn solid(&self) -> Solid {
        let [x, y, z] = self.turn_deg.map(|angle| angle.to_radians() as f32);
        let [center, size_m] = [self.at_m, self.size_m].map(|it| DVec3::from(it).as_vec3());
        Solid {
            rotation: Quat::from_euler(EulerRot::YXZ, y, x, z),
            material: self.finish,
            texture: self.tiling(),
            glow: self.glow as f32,
            ..Solid::new(self.shape, center, size_m, self.color)
        }
    }
}
