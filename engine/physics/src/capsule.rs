//! The shape of a character.

use glam::Vec3;
use nightjar_scene::{Bounds, Ray};
use rapier3d::{
    math::Pose,
    parry::{
        query::{self, RayCast},
        shape,
    },
};

/// An upright capsule. It is placed by its feet, which are its lowest point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// Half the length of its straight part.
    pub half_height_m: f32,
    /// Its radius.
    pub radius_m: f32,
}

impl Capsule {
    /// From its feet to its top.
    pub fn height_m(self) -> f32 {
        2.0 * (self.half_height_m + self.radius_m)
    }

    /// Its middle.
    pub fn center(self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * (self.half_height_m + self.radius_m)
    }

    /// How far along `ray` a ball of `ball_radius_m` first touches it.
    pub fn cast(self, feet: Vec3, ray: Ray, ball_radius_m: f32) -> Option<f32> {
        self.bounds(feet).grown(Vec3::splat(ball_radius_m)).span(ray)?;
        let swollen = Self { radius_m: self.radius_m + ball_radius_m, ..self };
        let local = query::Ray::new(ray.origin - self.center(feet), ray.direction);
        swollen.shape().cast_local_ray(&local, ray.length_m, true)
    }

    pub(crate) fn bounds(self, feet: Vec3) -> Bounds {
        let sides = Vec3::new(self.radius_m, 0.0, self.radius_m);
        Bounds { min: feet - sides, max: feet + sides + Vec3::Y * self.height_m() }
    }

    pub(crate) fn shape(self) -> shape::Capsule {
        shape::Capsule::new_y(self.half_height_m, self.radius_m)
    }

    pub(crate) fn pose(self, feet: Vec3) -> Pose {
        Pose::from_translation(self.center(feet))
    }
}
