//! How kinematic solids carry and push a character.

use glam::Vec3;

use super::{Body, MoveParams};
use crate::{
    CollisionWorld, Kinematic,
    nearby::{Nearby, Obstacle},
};

/// A character whose feet are this near the top of one stands on it.
const STANDING_M: f32 = 0.05;
/// The most that push a character in one step.
const MAX_PUSHES: usize = 4;

impl Body {
    /// Moves it with the kinematic body that it stands on, and out of those that have run into it.
    pub(super) fn ride(
        &mut self,
        params: &MoveParams,
        collision: &CollisionWorld,
        kinematics: &[Kinematic],
    ) {
        let capsule = params.capsule;
        let around = capsule.bounds(self.feet).grown(Vec3::splat(STANDING_M));
        let near = || kinematics.iter().filter(|it| it.swept().meets(&around));
        let among = |colliders| Nearby { capsule, colliders, meshes: Vec::new() };
        let is_underfoot = |kinematic: &&Kinematic| {
            let earlier = kinematic.earlier();
            let alone =
                Nearby { capsule, colliders: vec![Obstacle::of(&earlier)], meshes: Vec::new() };
            alone.sweep(self.feet, -STANDING_M).is_some()
        };
        let slide = |feet: Vec3, travel: Vec3| {
            let nearby = collision.nearby(capsule, feet, Vec3::splat(travel.length()));
            nearby.slide(&params.controller(false), feet, travel)
        };
        if let Some(floor) = near().filter(|_| self.grounded).find(is_underfoot) {
            let carried = floor.now().world_from_own(floor.was.own_from_world(self.feet));
            self.feet = slide(self.feet, carried - self.feet);
        }
        let pushers = among(near().map(|it| Obstacle::of(&it.collider)).collect());
        for _ in 0..MAX_PUSHES {
            let Some(overlap) = pushers.deepest(self.feet) else { break };
            self.feet = slide(self.feet, overlap.way_out);
        }
    }
}
