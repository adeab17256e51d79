//! Many questions about one small part of the world, such as where its floors are.
//!
//! Each is a cast or a distance, so none depends on what shape a collider has.

use std::cell::{Cell, OnceCell};

use glam::Vec3;
use nightjar_scene::{Bounds, Ray};
use rapier3d::{
    math::Pose,
    parry::{
        query::{self, ClosestPoints},
        shape::{Segment, Shape, Triangle},
    },
    prelude::SharedShape,
};

use crate::{Collider, CollisionWorld, Hit, MeshCollider};

/// A ray goes on from this far past a surface.
const PAST_M: f32 = 0.01;
/// Surfaces of a mesh that are nearer in height than this are one floor.
const SAME_FLOOR_M: f32 = 0.5;
/// Bounds the casts of one ray through one collider.
const MAX_SURFACES_EACH: usize = 16;

/// The colliders in one box of a world. It knows nothing of those outside, nor of the terrain.
pub struct Probe<'a> {
    members: Vec<Member<'a>>,
    meshes: Vec<&'a MeshCollider>,
}

struct Member<'a> {
    collider: &'a Collider,
    bounds: Bounds,
    shape: OnceCell<SharedShape>,
}

impl CollisionWorld {
    /// Gathers the colliders that may meet `around`.
    pub fn probe(&self, around: &Bounds) -> Probe<'_> {
        let member = |collider| Member {
            collider,
            bounds: Collider::bounds(collider),
            shape: OnceCell::new(),
        };
        let members = self.colliders_near(around).map(member).collect();
        Probe { members, meshes: self.meshes_near(around).collect() }
    }
}

impl Probe<'_> {
    /// How many colliders it holds, which each question takes time in proportion to.
    pub fn colliders(&self) -> usize {
        self.members.len() + self.meshes.len()
    }

    /// The first collider that a ray meets.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        let hits = self.near(span(ray)).filter_map(|member| member.collider.cast(ray));
        let hits = hits.chain(self.meshes.iter().filter_map(|mesh| mesh.cast(ray)));
        hits.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
    }

    /// Every surface that a vertical line through `at` enters from above, in no order. A collider that
    /// the line misses is tried again at each of `offsets` from it, until one hits.
    pub fn tops(&self, at: Vec3, offsets: &[Vec3]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for Member { collider, bounds, .. } in &self.members {
            let before = hits.len();
            for &offset in std::iter::once(&Vec3::ZERO).chain(offsets) {
                let from = |y: f32| Ray::down((at + offset).with_y(y), y - bounds.min.y);
                let mut ray = from(bounds.max.y + PAST_M);
                while hits.len() < before + MAX_SURFACES_EACH
                    && bounds.meets(&span(ray))
                    && let Some(hit) = collider.cast(ray).filter(|hit| hit.distance_m > 0.0)
                {
                    ray = from(hit.point.y - PAST_M);
                    hits.push(hit);
                }
                if hits.len() > before {
                    break;
                }
            }
        }
        for mesh in &self.meshes {
            let Bounds { min, max } = mesh.bounds().grown(Vec3::splat(PAST_M));
            let down =
                |offset: Vec3| mesh.hits(Ray::down((at + offset).with_y(max.y), max.y - min.y));
            let before = hits.len();
            hits.extend(down(Vec3::ZERO).map(|(hit, _)| hit));
            // The line may have fallen between two planks of one floor, and hit another.
            for (hit, _) in offsets.iter().flat_map(|&offset| down(offset)) {
                if hits[before..]
                    .iter()
                    .all(|known| (known.point.y - hit.point.y).abs() > SAME_FLOOR_M)
                {
                    hits.push(hit);
                }
            }
        }
        hits
    }

    /// From the nearest point of any collider to the upright line that rises `length_m` from `foot`,
    /// if that is within `reach_m`. It is zero if the line is inside a collider, or crosses a mesh.
    pub fn clearance(&self, foot: Vec3, length_m: f32, reach_m: f32) -> Option<Vec3> {
        let line = Segment::new(Vec3::ZERO, Vec3::Y * length_m);
        let around = Bounds { min: foot, max: foot + line.b }.grown(Vec3::splat(reach_m));
        let nearest = Cell::new(None::<Vec3>);
        let within_m = || nearest.get().map_or(reach_m, Vec3::length);
        let try_shape = |pose: &Pose, shape: &dyn Shape| match query::closest_points(
            &Pose::IDENTITY,
            &line,
            pose,
            shape,
            within_m(),
        ) {
            Ok(ClosestPoints::Intersecting) => nearest.set(Some(Vec3::ZERO)),
            Ok(ClosestPoints::WithinMargin(on_line, on_collider)) => {
                let away = Some(on_line - on_collider).filter(|away| away.length() < within_m());
                nearest.set(away.or(nearest.get()));
            }
            Ok(ClosestPoints::Disjoint) | Err(_) => {}
        };
        // Round the origin, where `f32` is finest.
        for Member { collider, shape, .. } in self.near(around).take_while(|_| within_m() > 0.0) {
            let pose = Collider { center: collider.center - foot, ..**collider }.pose();
            try_shape(&pose, &**shape.get_or_init(|| collider.shape()));
        }
        let axis = Bounds { min: foot, max: foot + line.b };
        for mesh in &self.meshes {
            mesh.visit(
                |bounds| bounds.gap(&axis) < within_m(),
                |[a, b, c]| {
                    try_shape(&Pose::IDENTITY, &Triangle::new(a - foot, b - foot, c - foot))
                },
            );
        }
        nearest.get()
    }

    fn near(&self, around: Bounds) -> impl Iterator<Item = &Member<'_>> {
        let members = self.members.iter();
        members.filter(move |it| it.bounds.meets(&around) && it.collider.may_meet(&around))
    }
}

fn span(ray: Ray) -> Bounds {
    let end = ray.at(ray.length_m);
    Bounds { min: ray.origin.min(end), max: ray.origin.max(end) }
}
