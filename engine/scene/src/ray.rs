//! Rays.

use glam::Vec3;

/// A straight line of limited length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes, of length 1.
    pub direction: Vec3,
    /// How far it goes.
    pub length_m: f32,
}

impl Ray {
    /// The ray from one point to another.
    pub fn between(from: Vec3, to: Vec3) -> Self {
        let direction = (to - from).normalize_or(Vec3::NEG_Y);
        Self { origin: from, direction, length_m: from.distance(to) }
    }

    /// The ray straight down from a point.
    pub fn down(origin: Vec3, length_m: f32) -> Self {
        Self { origin, direction: Vec3::NEG_Y, length_m }
    }

    /// The point at a distance along it.
    pub fn at(&self, distance_m: f32) -> Vec3 {
        self.origin + self.direction * distance_m
    }
}
