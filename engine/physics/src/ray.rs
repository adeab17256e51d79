//! What rays hit.

use glam::Vec3;
use nightjar_scene::Ray;

/// Where a ray ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far along the ray. It is 0 for a ray that starts inside something.
    pub distance_m: f32,
    /// The place.
    pub point: Vec3,
    /// The way the surface faces there.
    pub normal: Vec3,
    /// What was hit.
    pub surface: Surface,
}

impl Hit {
    pub(crate) fn new(ray: Ray, distance_m: f32, normal: Vec3, surface: Surface) -> Self {
        Self { distance_m, point: ray.at(distance_m), normal, surface }
    }
}

/// What a ray can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// The terrain.
    TerrainSample,
    /// The collider with this [`tag`](crate::Collider::tag).
    Collider(u32),
}
