//! Where a map's objects stand.

use glam::{Mat3, Quat, Vec3};

use crate::{Bounds, Ray, Solid};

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
    /// At the origin, as it is.
    pub const ORIGIN: Self =
        Self { model: None, foot: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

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

    /// The upright box that holds one of the model's.
    pub fn bounds_in_world(&self, own: &Bounds) -> Bounds {
        let size_m = (own.max - own.min) * self.scale.abs();
        Bounds::of_turned_box(self.world_from_model(own.center()), self.rotation, size_m)
    }

    /// The box along the model's axes that holds one of the world's.
    pub fn bounds_in_model(&self, world: &Bounds) -> Bounds {
        let back = self.rotation.inverse();
        let turned =
            Bounds::of_turned_box(back * (world.center() - self.foot), back, world.max - world.min);
        Bounds::around(turned.center() / self.scale, turned.half() / self.scale.abs())
    }

    /// A ray of the world in the model's space. Distances along it stay those of the world.
    pub fn ray_in_model(&self, ray: Ray) -> Ray {
        let back = |vector: Vec3| self.rotation.inverse() * vector / self.scale;
        Ray { origin: back(ray.origin - self.foot), direction: back(ray.direction), ..ray }
    }

    /// Where a point of the model is in the world.
    pub fn world_from_model(&self, point: Vec3) -> Vec3 {
        self.foot + self.rotation * (point * self.scale)
    }
}
