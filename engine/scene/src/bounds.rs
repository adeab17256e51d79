//! Boxes along the world's axes.

use glam::{Mat3, Quat, Vec3};

use crate::Ray;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3,
    /// Its highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box that reaches `half` each way from `center`.
    #[inline]
    pub fn around(center: Vec3, half: Vec3) -> Self {
        Self { min: center - half, max: center + half }
    }

    /// The box that holds one of `size_m` which is turned about its `center`.
    pub fn of_turned_box(center: Vec3, rotation: Quat, size_m: Vec3) -> Self {
        Self::around(center, Mat3::from_quat(rotation).abs() * (size_m / 2.0))
    }

    /// The smallest box that holds `points`, if there are any.
    pub fn of_points(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Half its size.
    #[inline]
    pub fn half(&self) -> Vec3 {
        (self.max - self.min) / 2.0
    }

    /// Its eight corners.
    pub fn corners(&self) -> [Vec3; 8] {
        let is_high = |corner: usize| [1, 2, 4].map(|bit| corner & bit != 0).into();
        std::array::from_fn(|corner| Vec3::select(is_high(corner), self.max, self.min))
    }

    /// How far `point` is from it. Inside, that is 0.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        (self.min - point).max(point - self.max).max(Vec3::ZERO).length()
    }

    /// How far `other` is from it. If they touch, that is 0.
    pub fn gap(&self, other: &Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec3::ZERO).length()
    }

    /// The box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box, larger by `margin` on every side.
    pub fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two touch.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The distances at which a ray enters and leaves it.
    pub fn span(&self, ray: Ray) -> Option<(f32, f32)> {
        let (mut enters_m, mut leaves_m) = (0.0_f32, ray.length_m);
        for axis in 0..3 {
            let (low, high) =
                (self.min[axis] - ray.origin[axis], self.max[axis] - ray.origin[axis]);
            if ray.direction[axis] != 0.0 {
                let (a, b) = (low / ray.direction[axis], high / ray.direction[axis]);
                enters_m = enters_m.max(a.min(b));
                leaves_m = leaves_m.min(a.max(b));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enters_m <= leaves_m).then_some((enters_m, leaves_m))
    }
}
