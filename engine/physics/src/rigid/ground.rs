//! Contacts between a body and the terrain.
//!
//! Rapier would test each triangle under a body against it, which is some thirty tests for a barrel, and
//! more on a finer grid. Instead points of the body ask the terrain's sampler how high they
//! are. That ground has no underside, so nothing falls through it.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec3, Vec3Swizzles};
use nightjar_scene::Ray;
use rapier3d::{
    math::Pose,
    parry::shape::{Cylinder, RoundShape, Shape, TypedShape},
};

use super::patch::Touch;
use crate::{Hit, Terrain};

/// The points along an edge or across a face are at most this far apart, so that a bump between two
/// corners is felt.
const SPACING_M: f32 = 0.7;
const MAX_GAPS: f32 = 10.0;
/// Two slopes are one if the cosine of the angle between them is above this.
const SAME_SLOPE: f32 = 0.98;
/// A point that is deeper than this may have gone in through a cliff, and not from above.
const DEEP_M: f32 = 0.15;
/// A cylinder whose axis is nearer upright than this cosine is on its end, and not rolling.
const ON_END: f32 = 0.8;
/// Eight level directions, as x and z.
const COMPASS: [[f32; 2]; 8] = {
    let half = FRAC_1_SQRT_2;
    [
        [1.0, 0.0],
        [0.0, 1.0],
        [-1.0, 0.0],
        [0.0, -1.0],
        [half, half],
        [-half, half],
        [-half, -half],
        [half, -half],
    ]
};

/// The points of `shape` that are in the ground, or less than `ahead_m` from it as it goes at `velocity`.
pub(super) fn touches(
    terrain: &Terrain,
    shape: &dyn Shape,
    pose: &Pose,
    velocity: Vec3,
    ahead_m: f32,
) -> Vec<Touch> {
    let own = shape.compute_local_aabb();
    let (middle, way) = (*pose * own.center(), velocity.normalize_or_zero());
    let is_under = |point: Vec3| point.y < terrain.height_m(point.xz());
    let is_steeper = |hit: &Hit| hit.normal.dot(terrain.ground(middle.xz()).normal) < SAME_SLOPE;
    let course =
        Ray { origin: middle, direction: way, length_m: ahead_m + own.half_extents().length() };
    let cliff =
        (ahead_m > DEEP_M && is_under(course.at(course.length_m))).then(|| terrain.cast(course));
    let cliff = cliff.flatten().filter(|hit| hit.distance_m > 0.0 && is_steeper(hit));

    let (ground, mut touches) = (GroundSampler { terrain, cliff }, Vec::with_capacity(16));
    ground.feel(shape, pose, &mut |point| {
        let ahead = cliff.filter(|_| is_under(point + way * ahead_m)).map(
            |Hit { point: on, normal, .. }| Touch {
                point,
                normal,
                gap_m: (point - on).dot(normal).max(0.0),
            },
        );
        touches.extend(ground.touch(middle, point, ahead_m));
        touches.extend(ahead.filter(|it| it.gap_m < ahead_m));
    });
    touches
}

struct GroundSampler<'a> {
    terrain: &'a Terrain,
    /// The rise that a fast body is heading into, of which the heights under it tell nothing.
    cliff: Option<Hit>,
}

impl GroundSampler<'_> {
    /// Visits the points of `shape` that can be the first to touch the ground.
    fn feel(&self, shape: &dyn Shape, pose: &Pose, visit: &mut impl FnMut(Vec3)) {
        match shape.as_typed_shape() {
            TypedShape::Compound(compound) => {
                for (offset, part) in compound.shapes() {
                    self.feel(&**part, &(*pose * *offset), visit);
                }
            }
            TypedShape::Ball(ball) => {
                self.slopes(pose.translation, ball.radius, |normal| {
                    visit(pose.translation - normal * ball.radius)
                });
            }
            TypedShape::RoundCylinder(RoundShape { inner_shape, border_radius }) => {
                let cylinder = Cylinder::new(
                    inner_shape.half_height + border_radius,
                    inner_shape.radius + border_radius,
                );
                for y_m in spread(cylinder.half_height) {
                    self.feel_disc(
                        pose,
                        y_m,
                        cylinder.radius,
                        y_m.abs() == cylinder.half_height,
                        visit,
                    );
                }
            }
            TypedShape::Cone(cone) => {
                self.feel_disc(pose, -cone.half_height, cone.radius, true, visit);
                visit(*pose * (Vec3::Y * cone.half_height));
            }
            TypedShape::Cuboid(cuboid) => {
                let half = cuboid.half_extents;
                for x in spread(half.x) {
                    for y in spread(half.y) {
                        let points = spread(half.z).map(|z| Vec3::new(x, y, z));
                        points
                            .filter(|it| it.abs().cmpeq(half).any())
                            .for_each(|it| visit(*pose * it));
                    }
                }
            }
            TypedShape::ConvexPolyhedron(hull) => {
                hull.points().iter().for_each(|&point| visit(*pose * point));
                for edge in hull.edges() {
                    let [from, to] = edge.vertices.map(|index| hull.points()[index as usize]);
                    let gaps = gaps(from.distance(to));
                    (1..gaps)
                        .for_each(|nth| visit(*pose * from.lerp(to, nth as f32 / gaps as f32)));
                }
            }
            _ => unreachable!("a body is made of primitives and hulls"),
        }
    }

    /// The same for a slice across a cylinder or a cone, at `y_m` along its axis.
    fn feel_disc(
        &self,
        pose: &Pose,
        y_m: f32,
        radius_m: f32,
        is_end: bool,
        visit: &mut impl FnMut(Vec3),
    ) {
        let (middle, axis) = (*pose * (Vec3::Y * y_m), pose.rotation * Vec3::Y);
        let is_on_end = axis.dot(self.terrain.ground(middle.xz()).normal).abs() > ON_END;
        if is_end && is_on_end {
            visit(middle);
            for [x, z] in COMPASS {
                visit(*pose * Vec3::new(x * radius_m, y_m, z * radius_m));
            }
        }
        if is_end || !is_on_end {
            self.slopes(middle, radius_m, |normal| {
                let across = normal.reject_from_normalized(axis);
                // Level, every point of its rim is as low as any other.
                if across.length() > 0.05 {
                    visit(middle - across.normalize() * radius_m);
                }
            });
        }
    }

    /// Visits the normal of the ground under `middle`, and each other slope within `radius_m` of that.
    fn slopes(&self, middle: Vec3, radius_m: f32, mut visit: impl FnMut(Vec3)) {
        let normal_at = |point: Vec3| self.terrain.ground(point.xz()).normal;
        let first = normal_at(middle - normal_at(middle) * radius_m);
        visit(first);
        if let Some(cliff) = self.cliff {
            visit(cliff.normal);
        }
        for [x, z] in &COMPASS[..4] {
            let normal = normal_at(middle + Vec3::new(*x, 0.0, *z) * radius_m);
            if normal.dot(first) < SAME_SLOPE {
                visit(normal);
            }
        }
    }

    /// How `point` lies, of a body whose middle is `middle`, if it is within `ahead_m` of the ground.
    fn touch(&self, middle: Vec3, point: Vec3, ahead_m: f32) -> Option<Touch> {
        let ground = self.terrain.ground_near(point, ahead_m)?;
        let gap_m = (point.y - ground.height_m) * ground.normal.y;
        if gap_m > -DEEP_M {
            return Some(Touch { point, normal: ground.normal, gap_m });
        }
        // A body that is falling past the edge is not lifted back.
        self.terrain.spans(middle).then_some(())?;
        Some(
            match self.terrain.cast(Ray::between(middle, point)).filter(|hit| hit.distance_m > 0.0)
            {
                Some(hit) => {
                    Touch { point, normal: hit.normal, gap_m: (point - hit.point).dot(hit.normal) }
                }
                None => Touch { point, normal: ground.normal, gap_m },
            },
        )
    }
}

/// How many gaps there are between the points along a length.
fn gaps(length_m: f32) -> u32 {
    (length_m / SPACING_M).ceil().clamp(1.0, MAX_GAPS) as u32
}

/// Even places from `-half_m` to `half_m`, those two exactly.
fn spread(half_m: f32) -> impl Iterator<Item = f32> {
    let gaps = gaps(2.0 * half_m);
    (0..=gaps).map(move |nth| half_m * ((2 * nth) as f32 / gaps as f32 - 1.0))
}
