//! A primitive shape at its place: a solid, a part of a body, or a trigger volume.

use std::{
    f32::consts::{PI, TAU},
    sync::LazyLock,
};

use glam::{Mat3, Quat, Vec3};
use nightjar_scene::{Bounds, Primitive, Ray, Solid};
use rapier3d::{
    math::Pose,
    parry::{query, shape::ConvexPolyhedron},
    prelude::SharedShape,
};

use crate::{Capsule, Hit, Surface};

/// Sides of the hull that stands in for an oval cylinder or cone, which rapier does not have.
const OVAL_SIDES: usize = 24;

/// Rings of the hull that stands in for a squashed sphere.
const OVAL_RINGS: usize = 7;
/// In the order of their discriminants.
const PRIMITIVES: [Primitive; 6] = [
    Primitive::Box,
    Primitive::Cylinder,
    Primitive::Wedge,
    Primitive::Cone,
    Primitive::Sphere,
    Primitive::Stair,
];

/// Rapier's shape of this size. It is made for each use, since a crowded map's would fill memory.
fn shape(primitive: Primitive, size_m: Vec3) -> SharedShape {
    static HULLS: LazyLock<[Option<ConvexPolyhedron>; 6]> = LazyLock::new(|| PRIMITIVES.map(hull));
    let half = size_m / 2.0;
    match primitive {
        Primitive::Cylinder if half.x == half.z => SharedShape::cylinder(half.y, half.x),
        Primitive::Cone if half.x == half.z => SharedShape::cone(half.y, half.x),
        Primitive::Sphere if half == Vec3::splat(half.x) => SharedShape::ball(half.x),
        _ => (HULLS[primitive as usize].clone().and_then(|hull| hull.scaled(half)))
            .map_or_else(|| SharedShape::cuboid(half.x, half.y, half.z), SharedShape::new),
    }
}

/// A primitive's hull in the cube from -1 to 1. A box needs none.
fn hull(primitive: Primitive) -> Option<ConvexPolyhedron> {
    let ring = |y: f32, radius: f32| {
        (0..OVAL_SIDES).map(move |side| {
            let (sin, cos) = libm::sincosf(TAU * side as f32 / OVAL_SIDES as f32);
            Vec3::new(cos * radius, y, sin * radius)
        })
    };
    let corners: Vec<Vec3> = match primitive {
        Primitive::Box => return None,
        Primitive::Cylinder => ring(-1.0, 1.0).chain(ring(1.0, 1.0)).collect(),
        Primitive::Cone => ring(-1.0, 1.0).chain([Vec3::Y]).collect(),
        Primitive::Wedge | Primitive::Stair => {
            let side = |x| [[x, -1.0, 1.0], [x, -1.0, -1.0], [x, 1.0, -1.0]].map(Vec3::from);
            [side(-1.0), side(1.0)].concat()
        }
        Primitive::Sphere => {
            let latitude = |index: usize| {
                let (radius, y) = libm::sincosf(PI * index as f32 / (OVAL_RINGS + 1) as f32);
                ring(y, radius)
            };
            (1..=OVAL_RINGS).flat_map(latitude).chain([Vec3::Y, Vec3::NEG_Y]).collect()
        }
    };
    ConvexPolyhedron::from_convex_hull(&corners)
}

/// Where a ray meets a primitive of unit size, and the normal there.
fn cast_unit(primitive: Primitive, origin: Vec3, travel: Vec3, limit: f32) -> Option<(f32, Vec3)> {
    static SHAPES: LazyLock<[SharedShape; 6]> =
        LazyLock::new(|| PRIMITIVES.map(|primitive| shape(primitive, Vec3::ONE)));
    // Rapier's iterative casts want a direction of length 1.
    let (direction, stretch) = travel.normalize_and_length();
    let ray = query::Ray::new(origin, direction);
    let hit =
        SHAPES[primitive as usize].cast_local_ray_and_get_normal(&ray, limit * stretch, true)?;
    Some((hit.time_of_impact / stretch, hit.normal))
}

/// A shape at its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider {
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

impl Collider {
    /// One in the shape of `solid`.
    pub fn of(solid: &Solid, tag: u32) -> Self {
        let Solid { primitive, center, rotation, size_m, .. } = *solid;
        Self { primitive, center, rotation, size_m, tag }
    }

    /// The upright box that holds it.
    pub fn bounds(&self) -> Bounds {
        Bounds::of_turned_box(self.center, self.rotation, self.size_m)
    }

    /// Whether the turned box that it fills may meet `bounds`. A long collider that lies aslant has
    /// upright [`bounds`](Self::bounds) of its own that say almost nothing.
    pub(crate) fn may_meet(&self, bounds: &Bounds) -> bool {
        let (middle, reach) = self.in_own_space(bounds);
        middle.abs().cmple(self.size_m / 2.0 + reach).all()
    }

    /// No part of it is nearer than this to `bounds`. It takes a fraction of the time of an exact answer.
    pub(crate) fn least_distance_m(&self, bounds: &Bounds) -> f32 {
        let ((middle, reach), half) = (self.in_own_space(bounds), self.size_m / 2.0);
        let gaps = (middle.abs() - reach - half).max(Vec3::ZERO);
        let radius_m = half.x.max(half.z);
        let from_axis_m = (middle.abs() - reach).max(Vec3::ZERO).with_y(0.0).length();
        let from_side_m = match self.primitive {
            Primitive::Cylinder | Primitive::Sphere => from_axis_m - radius_m,
            Primitive::Cone => {
                let below_tip_m = half.y - (middle.y - reach.y);
                let slant_m = libm::hypotf(self.size_m.y, radius_m);
                (from_axis_m * self.size_m.y - below_tip_m * radius_m) / slant_m
            }
            Primitive::Box | Primitive::Wedge | Primitive::Stair => 0.0,
        };
        gaps.length().max(from_side_m)
    }

    /// The middle and the half size of a box along its own axes that holds `bounds`.
    fn in_own_space(&self, bounds: &Bounds) -> (Vec3, Vec3) {
        let own_from_world = Mat3::from_quat(self.rotation).transpose();
        let middle = own_from_world * (bounds.min.midpoint(bounds.max) - self.center);
        (middle, own_from_world.abs() * (bounds.max - bounds.min) / 2.0)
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
            cast_unit(self.primitive, origin + travel * near_m, travel, far_m - near_m)?;
        let normal = (self.rotation * (normal / self.size_m)).normalize_or(-ray.direction);
        Some(Hit::new(ray, near_m + further_m, normal, Surface::Collider(self.tag)))
    }

    /// Whether a character with these feet is partly in it, which is how a trigger volume is asked.
    pub fn touches(&self, capsule: Capsule, feet: Vec3) -> bool {
        self.may_meet(&capsule.bounds(feet))
            && query::intersection_test(
                &self.pose(),
                &*self.shape(),
                &capsule.pose(feet),
                &capsule.shape(),
            )
            .is_ok_and(|test| test.intersecting)
    }

    pub(crate) fn shape(&self) -> SharedShape {
        shape(self.primitive, self.size_m)
    }

    pub(crate) fn pose(&self) -> Pose {
        Pose::from_parts(self.center, self.rotation)
    }
}
