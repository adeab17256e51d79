//! Many questions about one small part of the world, such as where its floors are.
//!
//! Each is a cast or a distance, so none depends on what shape a collider has.

use std::cell::OnceCell;

use glam::Vec3;
use nightjar_scene::{Bounds, Ray};
use rapier3d::{
    math::Pose,
    parry::{
        query::{self, ClosestPoints},
        shape::Segment,
    },
    prelude::SharedShape,
};

use crate::{Collider, CollisionWorld, Hit};

/// A ray goes on from this far past a surface.
const PAST_M: f32 = 0.01;
/// Bounds the casts of one ray through one collider.
const MAX_SURFACES_EACH: usize = 16;

/// The colliders in one box of a world. It knows nothing of those outside, nor of the terrain.
pub struct Probe<'a> {
    members: Vec<Member<'a>>,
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
        Probe { members: self.colliders_near(around).map(member).collect() }
    }
}

impl Probe<'_> {
    /// How many colliders it holds, which each question takes time in proportion to.
    pub fn colliders(&self) -> usize {
        self.members.len()
    }

    /// The first collider that a ray meets.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        let hits = self.near(span(ray)).filter_map(|member| member.collider.cast(ray));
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
        hits
    }

    /// From the nearest point of any collider to the upright line that rises `length_m` from `foot`,
    /// if that is within `reach_m`. It is zero if the line is inside a collider.
    pub fn clearance(&self, foot: Vec3, length_m: f32, reach_m: f32) -> Option<Vec3> {
        let line = Segment::new(Vec3::ZERO, Vec3::Y * length_m);
        let around = Bounds { min: foot, max: foot + line.b }.grown(Vec3::splat(reach_m));
        let mut nearest: Option<Vec3> = None;
        for Member { collider, shape, .. } in self.near(around) {
            let shape = shape.get_or_init(|| collider.shape());
            // Round the origin, where `f32` is finest.
            let pose = Collider { center: collider.center - foot, ..**collider }.pose();
            let within_m = nearest.map_or(reach_m, Vec3::length);
            match query::closest_points(&Pose::IDENTITY, &line, &pose, &**shape, within_m) {
                Ok(ClosestPoints::Intersecting) => return Some(Vec3::ZERO),
                Ok(ClosestPoints::WithinMargin(on_line, on_collider)) => {
                    let away = on_line - on_collider;
                    nearest = Some(away).filter(|away| away.length() < within_m).or(nearest);
                }
                Ok(ClosestPoints::Disjoint) | Err(_) => {}
            }
        }
        nearest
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
