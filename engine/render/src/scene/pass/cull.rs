//! The volumes that a camera or a light sees.

use glam::{Mat4, Vec3, Vec4};
use nightjar_scene::Bounds;

pub(super) const EVERYWHERE: Bounds = Bounds { min: Vec3::splat(-1e9), max: Vec3::splat(1e9) };

/// The four sides of a view, cut off at a distance from its eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frustum {
    planes: [Vec4; 4],
    eye: Vec3,
    reach_m: f32,
}

impl Frustum {
    pub(super) fn new(clip_from_world: Mat4, eye: Vec3, reach_m: f32) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        Self { planes: [w + x, w - x, w + y, w - y], eye, reach_m }
    }

    /// False only if no part of `bounds` is inside.
    #[inline]
    pub(super) fn may_hold(&self, bounds: &Bounds) -> bool {
        let (center, half) = (bounds.center(), bounds.half());
        let reaches = |plane: &Vec4| {
            let normal = plane.truncate();
            normal.dot(center) + normal.abs().dot(half) + plane.w >= 0.0
        };
        bounds.distance(self.eye) <= self.reach_m && self.planes.iter().all(reaches)
    }
}

/// The box that holds all of `parts`, if there are any.
pub(super) fn union(parts: impl IntoIterator<Item = Bounds>) -> Option<Bounds> {
    parts.into_iter().reduce(Bounds::union)
}
