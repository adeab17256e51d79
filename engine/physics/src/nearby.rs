//! A character against the few colliders near it: everything that is asked of rapier's shapes.

use glam::Vec3;
use rapier3d::{
    control::KinematicCharacterController,
    parry::{
        bounding_volume::BoundingVolume,
        partitioning::{Bvh, BvhBuildStrategy},
        query::{self, DefaultQueryDispatcher, ShapeCastOptions},
    },
    prelude::{
        ColliderBuilder, ColliderSet, QueryFilter, QueryPipeline, RigidBodySet, SharedShape,
    },
};

use crate::{Capsule, Collider};

/// The gap that the controller keeps between a character and a collider.
pub(crate) const SKIN_M: f32 = 0.01;
/// A character stands a little higher than that, so that walking does not scrape the floor.
const HOVER_M: f32 = 1.5 * SKIN_M;
/// An overlap up to this is rounding or a graze, and is fixed sideways.
const GRAZE_M: f32 = 0.05;
/// A move that heads into a surface by less than this share of its length runs along it.
const BRUSHING: f32 = 0.05;

pub(crate) struct Nearby<'a> {
    pub(crate) capsule: Capsule,
    pub(crate) colliders: Vec<(&'a Collider, SharedShape)>,
}

pub(crate) struct Overlap<'a> {
    pub(crate) collider: &'a Collider,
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
    pub(crate) fn any_touched(&self, feet: Vec3) -> Option<&'a Collider> {
        self.touched(feet).next().map(|&(collider, _)| collider)
    }

    pub(crate) fn deepest(&self, feet: Vec3) -> Option<Overlap<'a>> {
        let (pose, capsule) = (self.capsule.pose(feet), self.capsule.shape());
        let overlaps = self.touched(feet).map(|&(collider, ref shape)| {
            let contact = query::contact(&collider.pose(), &**shape, &pose, &capsule, SKIN_M);
            // Rapier finds no contact between shapes that are exactly concentric.
            let way_out = (contact.ok().flatten())
                .map_or(Vec3::Y, |contact| contact.normal1 * (SKIN_M - contact.dist));
            Overlap { collider, way_out }
        });
        overlaps.max_by(|a, b| a.way_out.length_squared().total_cmp(&b.way_out.length_squared()))
    }

    /// The height at which a character over `feet` rests on `collider`.
    pub(crate) fn perch(&self, collider: &Collider, feet: Vec3) -> f32 {
        let above = feet.with_y(collider.bounds().max.y + 2.0 * HOVER_M);
        let alone = self.colliders.iter().filter(|(other, _)| std::ptr::eq(*other, collider));
        let stop = self.first_stop(alone, above, Vec3::NEG_Y, above.y - feet.y);
        above.y - stop.map_or(0.0, |stop| stop.distance_m)
    }

    /// What stops a move straight up, or down if `rise_m` is negative.
    pub(crate) fn sweep(&self, feet: Vec3, rise_m: f32) -> Option<Stop> {
        self.first_stop(self.colliders.iter(), feet, Vec3::Y * rise_m.signum(), rise_m.abs())
    }

    /// Where rapier's character controller takes a character that tries to move by `travel`.
    pub(crate) fn slide(
        &self,
        controller: &KinematicCharacterController,
        feet: Vec3,
        travel: Vec3,
    ) -> Vec3 {
        if self.colliders.is_empty() || travel == Vec3::ZERO {
            return feet + travel;
        }
        // The controller works round the origin, where `f32` is finest.
        let mut colliders = ColliderSet::with_capacity(self.colliders.len());
        let mut boxes = Vec::with_capacity(self.colliders.len());
        for &(collider, ref shape) in &self.colliders {
            let pose = Collider { center: collider.center - feet, ..*collider }.pose();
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

    fn touched(&self, feet: Vec3) -> impl Iterator<Item = &(&'a Collider, SharedShape)> {
        let (pose, capsule) = (self.capsule.pose(feet), self.capsule.shape());
        self.colliders.iter().filter(move |&&(collider, ref shape)| {
            query::intersection_test(&collider.pose(), &**shape, &pose, &capsule)
                .is_ok_and(|test| test.intersecting)
        })
    }

    fn first_stop<'s>(
        &self,
        colliders: impl Iterator<Item = &'s (&'s Collider, SharedShape)>,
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
        let stops = colliders.filter_map(|&(collider, ref shape)| {
            let at = collider.pose();
            let hit =
                query::cast_shapes(&at, Vec3::ZERO, &**shape, &pose, direction, &capsule, options);
            let hit = hit.ok()??;
            let normal = collider.rotation * hit.normal1;
            // A wall that the character is brushing does not stop a move along it.
            let stop = Stop { distance_m: hit.time_of_impact, normal };
            (normal.dot(direction) < -BRUSHING).then_some(stop)
        });
        stops.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
    }
}
