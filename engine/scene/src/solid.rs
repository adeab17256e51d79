//! The shapes that things are drawn from.

use glam::{Quat, Vec3};
use nightjar_core::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AssetPath, Bounds};

/// A shape that fills the cube from -0.5 to 0.5.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Primitive {
    /// A box.
    Box,
    /// An upright cylinder.
    Cylinder,
    /// A ramp that rises toward -Z.
    Wedge,
    /// A cone with its tip up.
    Cone,
    /// A ball.
    Sphere,
    /// Steps that rise toward -Z. They collide as a ramp, so walking up them is smooth.
    Stair,
}

/// What a surface is made of.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    /// Smooth. No [cover](crate::Environment::cover) lies on it.
    #[default]
    Plain,
    /// Wooden boards.
    Planks,
    /// Boards in a braced frame.
    Crate,
    /// Courses of stone blocks.
    Masonry,
    /// Uneven natural stone.
    Rock,
    /// Leaves or needles. A cone becomes drooping boughs, in tiers if it is tall.
    Foliage,
}

/// An image that is repeated over a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    /// A PNG or a JPEG. The surface's colour multiplies it.
    pub image: AssetPath,
    /// The width and height of one repeat.
    pub size_m: f32,
}

impl Tiling {
    /// The size of a repeat where data gives none.
    pub const USUAL_M: f64 = 2.0;

    /// From the keys `texture` and `texture_size_m`. An empty path is no texture.
    pub(crate) fn of(texture: Option<AssetPath>, texture_size_m: Option<f64>) -> Option<Self> {
        let image = texture.filter(|path| !path.as_str().is_empty())?;
        Some(Self { image, size_m: texture_size_m.unwrap_or(Self::USUAL_M) as f32 })
    }
}

/// One lit, opaque shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Its shape.
    pub primitive: Primitive,
    /// The middle of its box.
    pub center: Vec3,
    /// How it is turned about that middle.
    pub rotation: Quat,
    /// Its full size along its own axes.
    pub size_m: Vec3,
    /// Alpha is ignored.
    pub color: Color,
    /// Its pattern.
    pub material: Material,
    /// An image in place of that pattern.
    pub texture: Option<Tiling>,
    /// Light of its own, in its colour: 0.1 reads in the dark, 8 is a lamp's bulb.
    pub glow: f32,
    /// Tints it, as an editor does with its selection.
    pub selected: bool,
}

impl Solid {
    /// Upright and plain.
    pub fn new(primitive: Primitive, center: Vec3, size_m: Vec3, color: Color) -> Self {
        let (rotation, material) = (Quat::IDENTITY, Material::Plain);
        Self {
            primitive,
            center,
            rotation,
            size_m,
            color,
            material,
            texture: None,
            glow: 0.0,
            selected: false,
        }
    }

    /// The upright box that holds it.
    pub fn bounds(&self) -> Bounds {
        Bounds::of_turned_box(self.center, self.rotation, self.size_m)
    }

    /// This solid with its colour multiplied by `tint`.
    pub fn tinted(mut self, Color(tint): Color) -> Self {
        for (channel, tint) in self.color.0.iter_mut().zip(tint).take(3) {
            *channel = (u16::from(*channel) * u16::from(tint) / 255) as u8;
        }
        self
    }

    /// What is left of it below the height `y_m`. Upright boxes and cylinders are shortened, and any
    /// other shape stays or goes whole.
    pub fn cut_at(self, y_m: f32) -> Option<Self> {
        let Bounds { min, max } = self.bounds();
        if max.y <= y_m || min.y >= y_m {
            return (min.y < y_m).then_some(self);
        }
        let is_upright = |&axis: &usize| (self.rotation * Vec3::AXES[axis]).y.abs() > 0.9999;
        let upright = match self.primitive {
            Primitive::Box => (0..3).find(is_upright),
            Primitive::Cylinder => Some(1).filter(is_upright),
            Primitive::Stair => return Some(self),
            Primitive::Wedge | Primitive::Cone | Primitive::Sphere => None,
        };
        let Some(axis) = upright else { return (self.center.y < y_m).then_some(self) };
        let mut cut = Self { center: self.center.with_y(min.y.midpoint(y_m)), ..self };
        cut.size_m[axis] = y_m - min.y;
        Some(cut)
    }

    /// This solid as a part of something that stands at `position`, turned by `rotation`.
    pub fn placed(self, position: Vec3, rotation: Quat) -> Self {
        Self {
            center: position + rotation * self.center,
            rotation: rotation * self.rotation,
            ..self
        }
    }
}
