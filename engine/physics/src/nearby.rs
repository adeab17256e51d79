//! A character against the few colliders near it: everything that is asked of rapier's shapes.

use std::cell::Cell;

use glam::Vec3;
use nightjar_scene::Bounds;
use rapier3d::{
    control::{CharacterLength, KinematicCharacterController},
    math::Pose,
    parry::{
        bounding_volume::BoundingVolume,
        partitioning::{Bvh, BvhBuildStrategy},
        query::{self, DefaultQueryDispatcher, ShapeCastOptions},
    },
    prelude::{
        ColliderBuilder, ColliderSet, QueryFilter, QueryPipeline, RigidBodySet, SharedShape,
    },
};

use crate::{Capsule, Collider, MeshCollider, mesh::box_of};

/// The gap that the controller keeps between a character and a collider.
pub(crate) const SKIN_M: f32 = 0.01;
/// A character stands a little higher than that, so that walking does not scrape the floor.
const HOVER_M: f32 = 1.5 * SKIN_M;
/// An overlap up to this is rounding or a graze, and is fixed sideways.
const GRAZE_M: f32 = 0.05;
/// A move that heads into a surface by less than this share of its length runs along it.
const BRUSHING: f32 = 0.05;

/// One question takes at most this many triangles, the nearest. That bounds a step on a dense scan.
const MAX_TRIANGLES: usize = 192;
/// A sweep over triangles looks this far at first, and then twice as far each time.
const FIRST_SWEEP_M: f32 = 0.01;

/// What is further than this from a character's way is not asked about. It is well beyond `HOVER_M`.
const CLEAR_M: f32 = 0.04;

pub(crate) struct Nearby<'a> {
    pub(crate) capsule: Capsule,
    pub(crate) colliders: Vec<Obstacle<'a>>,
    pub(crate) meshes: Vec<&'a MeshCollider>,
}

/// One convex shape: a collider, or a triangle of a mesh.
pub(crate) struct Obstacle<'a> {
    source: ObstacleSource<'a>,
    pose: Pose,
    shape: SharedShape,
}

impl<'a> Obstacle<'a> {
    pub(crate) fn of(collider: &'a Collider) -> Self {
        Self {
            source: ObstacleSource::Collider(collider),
            pose: collider.pose(),
            shape: collider.shape(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ObstacleSource<'a> {
    Collider(&'a Collider),
    Mesh(&'a MeshCollider),
}

impl ObstacleSource<'_> {
    pub(crate) fn tag(self) -> u32 {
        match self {
            Self::Collider(collider) => collider.tag,
            Self::Mesh(mesh) => mesh.tag,
        }
    }
}

pub(crate) struct Overlap<'a> {
    pub(crate) source: ObstacleSource<'a>,
    /// The shortest move that ends it.
    pub(crate) way_out: Vec3,
}

impl Overlap<'_> {
    pub(crate) fn is_deep(&self) -> bool {
        self.way_out.length() > GRAZE_M + SKIN_M
    }
}

/// Where a straight move was stopped.
pub(crate) struct Stop {
    pub(crate) distance_m: f32,
    pub(crate) normal: Vec3,
}

impl<'a> Nearby<'a> {
    /// Whether a character that goes straight from `feet` by `travel` may come near `obstacle`.
    fn may_reach(&self, obstacle: &Obstacle<'_>, feet: Vec3, travel: Vec3) -> bool {
        let ObstacleSource::Collider(collider) = obstacle.source else { return true };
        let axis = Bounds::around(self.capsule.center(feet), Vec3::Y * self.capsule.half_height_m);
        let swept = Bounds {
            min: axis.min + travel.min(Vec3::ZERO),
            max: axis.max + travel.max(Vec3::ZERO),
        };
        collider.least_distance_m(&swept) < self.capsule.radius_m + CLEAR_M
    }

    pub(crate) fn deepest(&self, feet: Vec3) -> Option<Overlap<'a>> {
        let (pose, capsule) = (self.capsule.pose(feet), self.capsule.shape());
        let triangles = self.triangles(feet, Bounds::default(), f32::MIN, 0.0);
        let touched = self.colliders.iter().chain(&triangles).filter(|it| {
            self.may_reach(it, feet, Vec3::ZERO)
                && query::intersection_test(&it.pose, &*it.shape, &pose, &capsule)
                    .is_ok_and(|test| test.intersecting)
        });
        let overlaps = touched.map(|it| {
            let contact = query::contact(&it.pose, &*it.shape, &pose, &capsule, SKIN_M);
            // Rapier finds no contact between shapes that are exactly concentric.
            let way_out = (contact.ok().flatten())
                .map_or(Vec3::Y, |contact| contact.normal1 * (SKIN_M - contact.dist));
            Overlap { source: it.source, way_out }
        });
        overlaps.max_by(|a, b| a.way_out.length_squared().total_cmp(&b.way_out.length_squared()))
    }

    /// The height at which a character over `feet` rests on `collider`.
    pub(crate) fn perch(&self, collider: &Collider, feet: Vec3) -> f32 {
        let above = feet.with_y(collider.bounds().max.y + 2.0 * HOVER_M);
        let stop = self.first_stop(&[Obstacle::of(collider)], above, Vec3::NEG_Y, above.y - feet.y);
        above.y - stop.map_or(0.0, |stop| stop.distance_m)
    }

    /// What stops a move straight up, or down if `rise_m` is negative.
    pub(crate) fn sweep(&self, feet: Vec3, rise_m: f32) -> Option<Stop> {
        let direction = Vec3::Y * rise_m.signum();
        let collider = self.first_stop(&self.colliders, feet, direction, rise_m.abs());
        let length_m = collider.as_ref().map_or(rise_m.abs(), |stop| stop.distance_m);
        // Most sweeps end at once, on the floor, and need not gather what lies beyond that.
        let mut done_m = 0.0_f32;
        while done_m < length_m && !self.meshes.is_empty() {
            let reach_m = (2.0 * done_m).max(FIRST_SWEEP_M).min(length_m);
            let (from, travel) = (feet + direction * done_m, direction * (reach_m - done_m));
            let swept = Bounds { min: travel.min(Vec3::ZERO), max: travel.max(Vec3::ZERO) };
            let triangles = self.triangles(from, swept, f32::MIN, HOVER_M);
            if let Some(stop) = self.first_stop(&triangles, feet, direction, reach_m) {
                return Some(stop);
            }
            done_m = reach_m;
        }
        collider
    }

    /// The triangles that rise above `lowest_m`, and that may come within `gap_m` of a character
    /// which moves from `feet` by anything in `travel`.
    fn triangles(
        &self,
        feet: Vec3,
        travel: Bounds,
        lowest_m: f32,
        gap_m: f32,
    ) -> Vec<Obstacle<'a>> {
        let Capsule { half_height_m, radius_m } = self.capsule;
        let axis = Bounds::around(self.capsule.center(feet), Vec3::Y * half_height_m);
        let swept = Bounds { min: axis.min + travel.min, max: axis.max + travel.max };
        // Once there are enough, only what is nearer than the furthest of them is looked at.
        let furthest_m = Cell::new(f32::INFINITY);
        let keep_nearest = |found: &mut Vec<(f32, _, _)>| {
            if found.len() > MAX_TRIANGLES {
                found.sort_by(|a, b| a.0.total_cmp(&b.0));
                found.truncate(MAX_TRIANGLES);
                furthest_m.set(found[MAX_TRIANGLES - 1].0);
            }
        };
        let is_near = |bounds: &Bounds| {
            bounds.max.y > lowest_m
                && bounds.gap(&swept) <= radius_m + gap_m + 1e-3
                && bounds.gap(&axis) < furthest_m.get()
        };
        let mut found = Vec::new();
        for &mesh in &self.meshes {
            mesh.visit(is_near, |corners| {
                found.push((box_of(corners).gap(&axis), mesh, corners));
                if found.len() == 2 * MAX_TRIANGLES {
                    keep_nearest(&mut found);
                }
            });
        }
        keep_nearest(&mut found);
        let obstacle = |(_, mesh, corners): (f32, _, [Vec3; 3])| {
            let [a, b, c] = corners.map(|corner| corner - feet);
            let (pose, shape) = (Pose::from_translation(feet), SharedShape::triangle(a, b, c));
            Obstacle { source: ObstacleSource::Mesh(mesh), pose, shape }
        };
        found.into_iter().map(obstacle).collect()
    }

    /// Where rapier's character controller takes a character that tries to move by `travel`.
    pub(crate) fn slide(
        &self,
        controller: &KinematicCharacterController,
        feet: Vec3,
        travel: Vec3,
    ) -> Vec3 {
        // It may be turned any way, and be lifted by a slope or a step. The floor is not in its way.
        let length_m = travel.length();
        let [ahead_m, step_m] = match controller.autostep.map(|it| [it.min_width, it.max_height]) {
            Some([CharacterLength::Absolute(ahead_m), CharacterLength::Absolute(up_m)]) => {
                [ahead_m, up_m]
            }
            _ => [0.0; 2],
        };
        let across = Vec3::new(1.0, 0.0, 1.0) * (length_m + ahead_m);
        let fall_m = travel.y.min(0.0);
        let reach =
            Bounds { min: Vec3::Y * fall_m - across, max: across + Vec3::Y * (length_m + step_m) };
        let lowest_m = feet.y + if fall_m < 0.0 { fall_m - HOVER_M } else { -SKIN_M };
        let triangles = self.triangles(feet, reach, lowest_m, 2.0 * SKIN_M);
        let count = self.colliders.len() + triangles.len();
        // The controller makes no move that is next to nothing.
        let is_clear = length_m > SKIN_M
            && triangles.is_empty()
            && !self.colliders.iter().any(|it| self.may_reach(it, feet, travel));
        if count == 0 || travel == Vec3::ZERO || is_clear {
            return feet + travel;
        }
        // The controller works round the origin, where `f32` is finest.
        let (mut colliders, mut boxes) =
            (ColliderSet::with_capacity(count), Vec::with_capacity(count));
        for Obstacle { pose, shape, .. } in self.colliders.iter().chain(&triangles) {
            let pose = Pose::from_parts(pose.translation - feet, pose.rotation);
            boxes.push(shape.compute_aabb(&pose).loosened(SKIN_M));
            colliders.insert(ColliderBuilder::new(shape.clone()).position(pose));
        }
        let queries = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            bodies: &RigidBodySet::new(),
            colliders: &colliders,
            filter: QueryFilter::default(),
        };
        let (shape, pose) = (self.capsule.shape(), self.capsule.pose(Vec3::ZERO));
        // The time step only matters on moving platforms.
        let moved = controller.move_shape(0.0, &queries, &shape, &pose, travel, |_| {}).translation;
        if moved.is_finite() { feet + moved } else { feet }
    }

    fn first_stop(
        &self,
        obstacles: &[Obstacle<'_>],
        feet: Vec3,
        direction: Vec3,
        length_m: f32,
    ) -> Option<Stop> {
        let (pose, capsule) = (self.capsule.pose(feet), self.capsule.shape());
        let options = ShapeCastOptions {
            max_time_of_impact: length_m,
            target_distance: HOVER_M,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let near = obstacles.iter().filter(|it| self.may_reach(it, feet, direction * length_m));
        let stops = near.filter_map(|Obstacle { pose: at, shape, .. }| {
            let hit =
                query::cast_shapes(at, Vec3::ZERO, &**shape, &pose, direction, &capsule, options);
            let hit = hit.ok()??;
            let normal = at.rotation * hit.normal1;
            // A wall that the character is brushing does not stop a move along it.
            let stop = Stop { distance_m: hit.time_of_impact, normal };
            (normal.dot(direction) < -BRUSHING).then_some(stop)
        });
        stops.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
    }
}
