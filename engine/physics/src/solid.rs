//! The static shapes that stand on the terrain.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Mat3, Quat, Vec3};
use rapier3d::{
    math::Pose,
    parry::{query, shape::ConvexPolyhedron},
    prelude::SharedShape,
};

use crate::{Hit, Ray, Surface};

/// Sides of the hull that stands in for an oval cylinder or cone, which rapier does not have.
const OVAL_SIDES: usize = 24;

/// A shape that fills the cube from -0.5 to 0.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// The whole cube.
    Box,
    /// Upright.
    Cylinder,
    /// A ramp that rises toward -Z.
    Wedge,
    /// Its tip is up.
    Cone,
}

impl Primitive {
    const ALL: [Self; 4] = [Self::Box, Self::Cylinder, Self::Wedge, Self::Cone];

    fn unit_shape(self) -> &'static SharedShape {
        static SHAPES: LazyLock<[SharedShape; 4]> =
            LazyLock::new(|| Primitive::ALL.map(|primitive| primitive.shape(Vec3::ONE)));
        &SHAPES[self as usize]
    }

    /// A collider of this size. It is made for each use, since a crowded map's would fill memory.
    pub(crate) fn shape(self, size_m: Vec3) -> SharedShape {
        static HULLS: LazyLock<[Option<ConvexPolyhedron>; 4]> =
            LazyLock::new(|| Primitive::ALL.map(Primitive::hull));
        let half = size_m / 2.0;
        match self {
            Self::Cylinder if half.x == half.z => SharedShape::cylinder(half.y, half.x),
            Self::Cone if half.x == half.z => SharedShape::cone(half.y, half.x),
            _ => (HULLS[self as usize].clone().and_then(|hull| hull.scaled(half)))
                .map_or_else(|| SharedShape::cuboid(half.x, half.y, half.z), SharedShape::new),
        }
    }

    /// Its hull in the cube from -1 to 1. A box needs none.
    fn hull(self) -> Option<ConvexPolyhedron> {
        let ring = |y: f32| {
            (0..OVAL_SIDES).map(move |side| {
                let (sin, cos) = libm::sincosf(TAU * side as f32 / OVAL_SIDES as f32);
                Vec3::new(cos, y, sin)
            })
        };
        let corners: Vec<Vec3> = match self {
            Self::Box => return None,
            Self::Cylinder => ring(-1.0).chain(ring(1.0)).collect(),
            Self::Cone => ring(-1.0).chain([Vec3::Y]).collect(),
            Self::Wedge => {
                let side = |x| [[x, -1.0, 1.0], [x, -1.0, -1.0], [x, 1.0, -1.0]].map(Vec3::from);
                [side(-1.0), side(1.0)].concat()
            }
        };
        ConvexPolyhedron::from_convex_hull(&corners)
    }

    /// Where a ray meets the unit shape, and the normal there.
    fn cast(self, origin: Vec3, travel: Vec3, limit: f32) -> Option<(f32, Vec3)> {
        // Rapier's iterative casts want a direction of length 1.
        let (direction, stretch) = travel.normalize_and_length();
        let ray = query::Ray::new(origin, direction);
        let hit = self.unit_shape().cast_local_ray_and_get_normal(&ray, limit * stretch, true)?;
        Some((hit.time_of_impact / stretch, hit.normal))
    }
}

/// A shape at its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Its shape.
    pub primitive: Primitive,
    /// The middle of the box that the shape fills.
    pub center: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Its full size along its own axes.
    pub size_m: Vec3,
    /// The caller's name for it, which a [`Hit`] gives back.
    pub tag: u32,
}

impl Solid {
    /// The upright box that holds it.
    pub fn bounds(&self) -> Bounds {
        let reach = Mat3::from_quat(self.rotation).abs() * (self.size_m / 2.0);
        Bounds { min: self.center - reach, max: self.center + reach }
    }

    /// Whether the turned box that it fills may meet `bounds`. A long solid that lies aslant has
    /// upright [`bounds`](Self::bounds) of its own that say almost nothing.
    pub(crate) fn may_meet(&self, bounds: &Bounds) -> bool {
        let own_from_world = Mat3::from_quat(self.rotation).transpose();
        let middle = own_from_world * (bounds.min.midpoint(bounds.max) - self.center);
        let reach = own_from_world.abs() * (bounds.max - bounds.min) / 2.0;
        middle.abs().cmple(self.size_m / 2.0 + reach).all()
    }

    /// Where a ray first meets it.
    ///
    /// The ray is taken into the unit shape's space, so no collider has to be built.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        let to_unit = |vector: Vec3| self.rotation.inverse() * vector / self.size_m;
        let (origin, travel) = (to_unit(ray.origin - self.center), to_unit(ray.direction));
        // Starting close to the shape keeps the cast precise, however far away the ray began.
        let around = Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE };
        let (near_m, far_m) = around.span(Ray { origin, direction: travel, ..ray })?;
        let (further_m, normal) =
            self.primitive.cast(origin + travel * near_m, travel, far_m - near_m)?;
        let normal = (self.rotation * (normal / self.size_m)).normalize_or(-ray.direction);
        Some(ray.hit(near_m + further_m, normal, Surface::Solid(self.tag)))
    }

    pub(crate) fn pose(&self) -> Pose {
        Pose::from_parts(self.center, self.rotation)
    }
}

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3,
    /// Its highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box, larger by `margin` on every side.
    pub fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two touch.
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
                (enters_m, leaves_m) = (enters_m.max(a.min(b)), leaves_m.min(a.max(b)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enters_m <= leaves_m).then_some((enters_m, leaves_m))
    }
}
