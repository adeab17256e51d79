//! Getting a character out of whatever has come to cover it.
//!
//! A mesh has no inside: a boulder may lack a bottom, and a house of single walls has the same backs
//! as a boulder. What tells them apart is the door. So a character counts as buried where it sees the
//! backs of triangles all round, with no gap that it could pass.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use nightjar_scene::Ray;

use crate::{Capsule, CollisionWorld, MeshCollider, nearby::ObstacleSource};

/// The tallest stack of separate colliders that a character is lifted through, one at a time.
const MAX_LIFTS: usize = 64;
/// The level rays that look for a gap. They find a door 1 m wide from 20 m.
const LOOKS: usize = 128;
/// The heights that are tried over a character in a mesh, and the rings of places round it.
const LIFTS: usize = 48;
const RINGS: usize = 24;
const PLACES_IN_A_RING: usize = 8;
/// This many rings are tried before any height, so that a new wall moves it aside and not to the roof.
const NEAR_RINGS: usize = 3;

impl CollisionWorld {
    /// The tag of a collider that a character here would be inside, by more than a touch.
    pub fn covering(&self, capsule: Capsule, feet: Vec3) -> Option<u32> {
        let nearby = self.nearby(capsule, feet, Vec3::ZERO);
        let deep = nearby.deepest(feet).filter(|overlap| overlap.is_deep());
        deep.map(|overlap| overlap.source.tag()).or_else(|| Some(self.burying(capsule, feet)?.tag))
    }

    /// Whether a character here could grow `rise_m` taller and meet nothing, as when it stands up.
    pub fn has_headroom(&self, capsule: Capsule, feet: Vec3, rise_m: f32) -> bool {
        rise_m <= 0.0 || self.nearby(capsule, feet, Vec3::Y * rise_m).sweep(feet, rise_m).is_none()
    }

    /// The place at or near `feet` where a character touches neither the ground nor any collider.
    /// Every step starts with this.
    pub fn freed(&self, capsule: Capsule, feet: Vec3) -> Vec3 {
        let mut feet = self.fenced(capsule, feet);
        for _ in 0..MAX_LIFTS {
            feet.y = feet.y.max(self.terrain().height_m(feet.xz()));
            let nearby = self.nearby(capsule, feet, Vec3::ZERO);
            feet = match nearby.deepest(feet) {
                None => break,
                Some(overlap) if !overlap.is_deep() => self.fenced(capsule, feet + overlap.way_out),
                Some(overlap) => match overlap.source {
                    ObstacleSource::Collider(collider) => feet.with_y(nearby.perch(collider, feet)),
                    ObstacleSource::Mesh(mesh) => self.out_of(mesh, capsule, feet),
                },
            };
        }
        feet.with_y(feet.y.max(self.terrain().height_m(feet.xz())))
    }

    /// As [`freed`](Self::freed), and also out of a mesh that is all round a character and does not
    /// touch it. That takes many rays, so call it only as a character enters.
    pub fn unburied(&self, capsule: Capsule, feet: Vec3) -> Vec3 {
        let feet = self.freed(capsule, feet);
        self.burying(capsule, feet)
            .map_or(feet, |mesh| self.freed(capsule, self.out_of(mesh, capsule, feet)))
    }

    /// Where a character goes as this world takes the place of `old`: out of a mesh that has come
    /// to bury it, or else nowhere. Call it from `Rules::adapt`.
    pub fn unburied_since(&self, old: &Self, capsule: Capsule, feet: Vec3) -> Vec3 {
        let around = capsule.bounds(feet);
        let is_new = |mesh| !old.meshes_near(&around).any(|known| known.is_like(mesh));
        let is_newly_buried = self.meshes_near(&around).any(is_new)
            && self.burying(capsule, feet).is_some()
            && old.burying(capsule, feet).is_none();
        if is_newly_buried { self.unburied(capsule, feet) } else { feet }
    }

    fn burying(&self, capsule: Capsule, feet: Vec3) -> Option<&MeshCollider> {
        self.meshes_near(&capsule.bounds(feet)).find(|mesh| buries(mesh, capsule, feet))
    }

    /// The nearest place that is free: close beside a character, on top of `mesh`, or further off.
    fn out_of(&self, mesh: &MeshCollider, capsule: Capsule, feet: Vec3) -> Vec3 {
        let (bounds, radius_m) = (mesh.bounds(), capsule.radius_m);
        let top_m = bounds.max.y + radius_m;
        // A character that is let down from `height_m` over `place`, if it comes to rest in the clear.
        let settled = |place: Vec3, height_m: f32| {
            let ground_m = self.terrain().height_m(place.xz());
            let (low_m, from) =
                (place.y.max(ground_m), place.with_y(place.y.max(ground_m) + height_m));
            let nearby = self.nearby(capsule, from, Vec3::Y * height_m);
            nearby.deepest(from).is_none().then_some(())?;
            let fall = nearby.sweep(from, -height_m);
            let rest = fall.map_or(from.with_y(low_m), |stop| from - Vec3::Y * stop.distance_m);
            self.burying(capsule, rest).is_none().then_some(rest)
        };
        let ring = |distance_m: f32| {
            let places = (0..PLACES_IN_A_RING)
                .map(move |index| feet + level(index, PLACES_IN_A_RING) * distance_m);
            places.filter_map(|place| settled(self.fenced(capsule, place), radius_m))
        };
        let lift_m = ((top_m - feet.y) / LIFTS as f32).max(radius_m);
        let ring_m = (2.0 * (bounds.half().xz().length() + radius_m) / RINGS as f32).max(radius_m);
        let heights_m = (1..=LIFTS)
            .map(|lift| lift as f32 * lift_m)
            .take_while(|it| feet.y + it < top_m + lift_m);
        settled(feet, 2.0 * radius_m)
            .or_else(|| {
                (1..=NEAR_RINGS).flat_map(|index| ring(index as f32 * 1.1 * radius_m)).next()
            })
            .or_else(|| heights_m.filter_map(|height_m| settled(feet, height_m)).next())
            .or_else(|| (1..=RINGS).flat_map(|index| ring(index as f32 * ring_m)).next())
            .unwrap_or(feet.with_y(top_m))
    }
}

/// The level direction that is `index` of `count` round a circle.
fn level(index: usize, count: usize) -> Vec3 {
    let (sin, cos) = libm::sincosf(TAU * index as f32 / count as f32);
    Vec3::new(cos, 0.0, sin)
}

fn buries(mesh: &MeshCollider, capsule: Capsule, feet: Vec3) -> bool {
    let origin = capsule.center(feet);
    // Where a look is first stopped, if it leaves more of the mesh's parts than it enters.
    let wall = |index: usize| {
        let ray = Ray { origin, direction: level(index, LOOKS), length_m: f32::MAX };
        let hits: Vec<_> = mesh.hits(ray).collect();
        let backs = hits.iter().filter(|(_, is_from_behind)| *is_from_behind).count();
        (2 * backs > hits.len()).then(|| hits[0].0.point)
    };
    // A place in the open is told by two looks, at right angles.
    if wall(0).is_none() && wall(LOOKS / 4).is_none() {
        return false;
    }
    let walls: Vec<_> = (0..LOOKS).filter_map(|index| Some((index, wall(index)?))).collect();
    let is_door = |(&(from, a), &(to, b)): (&(usize, Vec3), &(usize, Vec3))| {
        let missed = (to + LOOKS - from - 1) % LOOKS;
        missed > LOOKS / 2 || (missed > 0 && a.distance(b) >= 2.0 * capsule.radius_m)
    };
    !walls.iter().zip(walls.iter().cycle().skip(1)).any(is_door)
}
