//! Where a rigid thing is.

use glam::{Quat, Vec3};
use nightjar_scene::{Bounds, Placement, Ray};
use serde::{Deserialize, Serialize};

/// A place and a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned about that.
    pub rotation: Quat,
}

impl Pose {
    /// At `position`, and not turned.
    pub fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    /// That of a placement's foot.
    pub fn of(placement: &Placement) -> Self {
        Self { position: placement.foot, rotation: placement.rotation }
    }

    /// `placement` in this pose, with its own model and scale.
    pub fn applied_to(self, placement: &Placement) -> Placement {
        Placement { foot: self.position, rotation: self.rotation, ..*placement }
    }

    /// Where one of its own points is in the world.
    pub fn world_from_own(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// Which of its own points is at one of the world's.
    pub fn own_from_world(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }

    /// The pose that is `share` of the way from this one to `next`.
    pub fn blend(self, next: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(next.position, share),
            rotation: self.rotation.lerp(next.rotation, share),
        }
    }

    /// The furthest that a corner of the box `own` goes between this pose and `other`.
    pub(crate) fn travel_m(self, other: Self, own: &Bounds) -> f32 {
        let travel_m = |corner| self.world_from_own(corner).distance(other.world_from_own(corner));
        own.corners().map(travel_m).into_iter().fold(0.0, f32::max)
    }

    /// The upright box that holds one of its own.
    pub(crate) fn bounds_in_world(self, own: &Bounds) -> Bounds {
        Bounds::of_turned_box(self.world_from_own(own.center()), self.rotation, own.max - own.min)
    }

    pub(crate) fn own_ray(self, ray: Ray) -> Ray {
        self.applied_to(&Placement::ORIGIN).ray_in_model(ray)
    }

    pub(crate) fn to_rapier(self) -> rapier3d::math::Pose {
        rapier3d::math::Pose::from_parts(self.position, self.rotation)
    }
}
