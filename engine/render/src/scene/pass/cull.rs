//! Boxes, and the volumes that a camera or a light sees.

use glam::{Mat4, Vec3, Vec4};

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bounds {
    pub(super) center: Vec3,
    pub(super) half: Vec3,
}

impl Bounds {
    pub(super) const EVERYWHERE: Self = Self { center: Vec3::ZERO, half: Vec3::splat(1e9) };

    pub(super) fn between(min: Vec3, max: Vec3) -> Self {
        Self { center: min.midpoint(max), half: (max - min) / 2.0 }
    }

    pub(super) fn ball(center: Vec3, radius_m: f32) -> Self {
        Self { center, half: Vec3::splat(radius_m) }
    }

    pub(super) fn union(self, other: Self) -> Self {
        let min = (self.center - self.half).min(other.center - other.half);
        Self::between(min, (self.center + self.half).max(other.center + other.half))
    }

    pub(super) fn distance(&self, point: Vec3) -> f32 {
        ((point - self.center).abs() - self.half).max(Vec3::ZERO).length()
    }

    pub(super) fn is_within(&self, reach_m: f32, point: Vec3) -> bool {
        (point - self.center).abs().cmplt(self.half + reach_m).all()
    }

    pub(super) fn corners(self) -> [Vec3; 8] {
        let side = |corner: usize, bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
        std::array::from_fn(|at| {
            self.center + self.half * Vec3::new(side(at, 1), side(at, 2), side(at, 4))
        })
    }
}

/// The four sides of a view, cut off at a distance from its eye.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frustum {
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
    pub(super) fn may_hold(&self, bounds: &Bounds) -> bool {
        let reaches = |plane: &Vec4| {
            let normal = plane.truncate();
            normal.dot(bounds.center) + normal.abs().dot(bounds.half) + plane.w >= 0.0
        };
        self.planes.iter().all(reaches) && bounds.distance(self.eye) <= self.reach_m
    }
}

/// The box that holds all of `parts`, if there are any.
pub(super) fn union(parts: impl IntoIterator<Item = Bounds>) -> Option<Bounds> {
    parts.into_iter().reduce(Bounds::union)
}
