//! From a prop's parts to their places in the world.

use glam::{DVec3, EulerRot, Mat3, Quat, Vec3};
use nightjar_physics::{Primitive, Solid, Terrain};

use super::{Lamp, standing};
use crate::data::{Light, Object, Part, Prop, Shape};

/// A prop's parts about its own foot.
#[derive(Debug)]
pub(super) struct Template {
    pub(super) all: Vec<Solid>,
    /// Those that are not trim.
    pub(super) solid: Vec<Solid>,
}

impl Template {
    pub(super) fn new(prop: &Prop) -> Self {
        Self {
            all: prop.parts.iter().map(Part::solid).collect(),
            solid: prop.parts.iter().filter(|part| !part.trim).map(Part::solid).collect(),
        }
    }
}

impl Part {
    /// Its shape, about the foot of its prop.
    pub fn solid(&self) -> Solid {
        let [x, y, z] = self.turn_deg.map(|angle| angle.to_radians() as f32);
        let primitive = match self.shape {
            Shape::Box => Primitive::Box,
            Shape::Cylinder => Primitive::Cylinder,
            Shape::Wedge => Primitive::Wedge,
            Shape::Cone => Primitive::Cone,
        };
        let rotation = Quat::from_euler(EulerRot::YXZ, y, x, z);
        Solid {
            primitive,
            center: vector(self.at_m),
            rotation,
            size_m: vector(self.size_m),
            tag: 0,
        }
    }
}

/// Where an object stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The index of its prop, if there is one of that name.
    pub kind: Option<usize>,
    /// Its foot.
    pub foot: Vec3,
    /// Its yaw.
    pub rotation: Quat,
    /// Its scale along its own axes.
    pub scale: Vec3,
}

impl Placement {
    /// Where `object` would stand on `terrain`.
    pub fn new(object: &Object, kind: Option<usize>, terrain: &Terrain) -> Self {
        Self {
            kind,
            foot: standing(terrain, object.at_m, object.above_m),
            rotation: Quat::from_rotation_y(object.yaw_deg.to_radians() as f32),
            scale: vector(object.scale),
        }
    }

    /// Puts one of the prop's parts in the world.
    ///
    /// A turned part stays square: it grows as much as each of its own axes does.
    pub fn place(&self, part: &Solid, tag: u32) -> Solid {
        let growth = if part.rotation == Quat::IDENTITY || self.scale == Vec3::splat(self.scale.x) {
            self.scale
        } else {
            let axes = Mat3::from_quat(part.rotation);
            Vec3::from(
                [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| (axis * self.scale).length()),
            )
        };
        Solid {
            primitive: part.primitive,
            center: self.point(part.center),
            rotation: self.rotation * part.rotation,
            size_m: part.size_m * growth,
            tag,
        }
    }

    pub(super) fn lamp(&self, light: &Light, object: u32) -> Lamp {
        let (intensity, range_m) = (light.intensity as f32, light.range_m as f32);
        Lamp {
            position: self.point(vector(light.at_m)),
            color: light.color,
            intensity,
            range_m,
            flicker: (light.flicker_percent / 100.0) as f32,
            object,
        }
    }

    fn point(&self, local: Vec3) -> Vec3 {
        self.foot + self.rotation * (local * self.scale)
    }
}

fn vector(values: [f64; 3]) -> Vec3 {
    DVec3::from(values).as_vec3()
}
