//! Models that are solid where their triangles are.
//!
//! Rapier's own triangle mesh would have to be built again for each scale and each edit. Instead
//! all copies share one tree of boxes, and rapier is given only the triangles that a question reaches.

use std::{f32::consts::TAU, sync::Arc};

use glam::{Affine3A, Vec3};
use nightjar_scene::{Bounds, Crossing, Placement, Ray, TriangleMesh};
use rapier3d::parry::transformation::try_convex_hull;

use crate::{Hit, Surface};

/// A hull of more points than this is made from the outermost in as many directions.
const MAX_HULL_POINTS: usize = 160;

/// Triangles at their place in the world. Both of their sides are solid.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshCollider {
    /// The triangles, about their own origin.
    pub shape: Arc<TriangleMesh>,
    /// Where they are. Its scale is above zero.
    pub placement: Placement,
    /// The caller's name for it, which a [`Hit`] gives back.
    pub tag: u32,
}

impl MeshCollider {
    /// The upright box that holds it.
    pub fn bounds(&self) -> Bounds {
        self.placement.bounds_in_world(&self.shape.bounds())
    }

    /// Whether `other` is the same triangles in the same place, whatever it is called.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.shape == other.shape
            && self.placement == Placement { model: self.placement.model, ..other.placement }
    }

    /// Where a ray first meets it. The normal faces the ray, whichever side that comes from.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        Some(self.hit(ray, self.shape.cast(self.placement.ray_in_model(ray))?))
    }

    /// Everywhere that a ray meets it, nearest first, each with whether that was from behind.
    pub fn hits(&self, ray: Ray) -> impl Iterator<Item = (Hit, bool)> {
        let own = self.placement.ray_in_model(ray);
        let crossings = self.shape.crossings(own).into_iter();
        crossings.map(move |it| (self.hit(ray, it), it.front.dot(own.direction) > 0.0))
    }

    /// Visits those of its triangles whose upright boxes in the world `is_near` accepts. It must
    /// accept any box that holds one which it accepts.
    pub fn visit(&self, is_near: impl Fn(&Bounds) -> bool, mut visit: impl FnMut([Vec3; 3])) {
        let Placement { foot, rotation, scale, .. } = self.placement;
        let world_from_model = Affine3A::from_scale_rotation_translation(scale, rotation, foot);
        let spread = world_from_model.matrix3.abs();
        let in_world = |own: &Bounds| {
            Bounds::around(world_from_model.transform_point3(own.center()), spread * own.half())
        };
        self.shape.visit(
            |own| is_near(&in_world(own)),
            |own| {
                let [a, b, c] = own.map(|corner| world_from_model.transform_point3(corner));
                if is_near(&box_of([a, b, c])) && (b - a).cross(c - a) != Vec3::ZERO {
                    visit([a, b, c]);
                }
            },
        );
    }

    fn hit(&self, ray: Ray, crossing: Crossing) -> Hit {
        let Placement { rotation, scale, .. } = self.placement;
        let front = (rotation * (crossing.front / scale)).normalize_or(-ray.direction);
        let normal = if front.dot(ray.direction) > 0.0 { -front } else { front };
        Hit::new(ray, crossing.distance_m, normal, Surface::Collider(self.tag))
    }
}

pub(crate) fn box_of([a, b, c]: [Vec3; 3]) -> Bounds {
    Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
}

/// The convex hull of `shape`, with few triangles. One that is flat is its own.
pub fn hull_of(shape: &Arc<TriangleMesh>) -> Arc<TriangleMesh> {
    let mut is_used = vec![false; shape.vertices().len()];
    shape.indices().as_flattened().iter().for_each(|&index| is_used[index as usize] = true);
    let used = shape.vertices().iter().zip(is_used).filter(|(_, is_used)| *is_used);
    let mut points: Vec<Vec3> = used.map(|(point, _)| *point).collect();
    if points.len() > MAX_HULL_POINTS {
        // Directions are spread evenly over the box's proportions, and take in its six sides.
        let half = shape.bounds().half().max(Vec3::splat(1e-6));
        let sides = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let outermost = |toward: Vec3| {
            let further = |best: (f32, Vec3), &point: &Vec3| {
                if point.dot(toward) > best.0 { (point.dot(toward), point) } else { best }
            };
            points.iter().fold((f32::MIN, Vec3::ZERO), further).1
        };
        points = sides.chain(spiral().map(|way| way / half)).map(outermost).collect();
    }
    match try_convex_hull(&points) {
        Ok((corners, triangles)) if corners.len() > 3 && !triangles.is_empty() => {
            Arc::new(TriangleMesh::new(corners, triangles))
        }
        _ => shape.clone(),
    }
}

/// Directions all round, along a Fibonacci spiral.
fn spiral() -> impl Iterator<Item = Vec3> {
    const GOLDEN_TURN: f32 = 0.381_966;
    (0..MAX_HULL_POINTS).map(|index| {
        let y = 1.0 - 2.0 * (index as f32 + 0.5) / MAX_HULL_POINTS as f32;
        let (sin, cos) = libm::sincosf(TAU * GOLDEN_TURN * index as f32);
        let across = (1.0 - y * y).sqrt();
        Vec3::new(cos * across, y, sin * across)
    })
}
