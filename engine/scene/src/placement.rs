//! Where a map's objects stand.

use glam::{Mat3, Quat, Vec3};

use crate::Solid;

/// An object of a map, by its place in the map's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectRef {
    /// The key of its list.
    pub list: &'static str,
    /// Its index there.
    pub index: usize,
}

/// A model at its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The index of its model, if there is one of the name that the map gives.
    pub model: Option<usize>,
    /// Its foot.
    pub foot: Vec3,
    /// How it is turned about its foot.
    pub rotation: Quat,
    /// Its scale along its own axes.
    pub scale: Vec3,
}

impl Placement {
    /// Upright, and turned to the left by `yaw_deg`.
    pub fn new(model: Option<usize>, foot: Vec3, yaw_deg: f64, scale: Vec3) -> Self {
        let rotation = Quat::from_rotation_y(yaw_deg.to_radians() as f32);
        Self { model, foot, rotation, scale }
    }

    /// This placement, leaning by angles about its own x and z.
    pub fn tilted(self, tilt_deg: [f64; 2]) -> Self {
        if tilt_deg == [0.0; 2] {
            return self;
        }
        let [x, z] = tilt_deg.map(|angle| angle.to_radians() as f32);
        Self {
            rotation: self.rotation * Quat::from_rotation_x(x) * Quat::from_rotation_z(z),
            ..self
        }
    }

    /// Puts one of the model's parts in the world.
    ///
    /// A turned part stays square: it grows as much as each of its own axes does.
    pub fn place(&self, part: &Solid) -> Solid {
        let growth = if part.rotation == Quat::IDENTITY || self.scale == Vec3::splat(self.scale.x) {
            self.scale
        } else {
            let axes = Mat3::from_quat(part.rotation);
            Vec3::from(
                [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| (axis * self.scale).length()),
            )
        };
        Solid {
            center: self.world_from_model(part.center),
            rotation: self.rotation * part.rotation,
            size_m: part.size_m * growth,
            ..*part
        }
    }

    /// Where a point of the model is in the world.
    pub fn world_from_model(&self, point: Vec3) -> Vec3 {
        self.foot + self.rotation * (point * self.scale)
    }
}
