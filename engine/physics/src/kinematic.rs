//! Solids that a game moves itself, and how they carry and push a character.

use glam::Vec3;
use nightjar_scene::Bounds;

use crate::{
    Body, Collider, CollisionWorld, MoveParams, Pose,
    nearby::{Nearby, Obstacle},
};

/// A character whose feet are this near the top of one stands on it.
const STANDING_M: f32 = 0.05;
/// The most that push a character in one step.
const MAX_PUSHES: usize = 4;

/// A solid that the game moves, such as a lift. It carries what is on it and pushes what is in its
/// way, and nothing stops it. Work it out from the state at each tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kinematic {
    /// Its shape, where it is at the end of the tick.
    pub collider: Collider,
    /// Where its middle was at the start of the tick.
    pub was: Pose,
}

impl Kinematic {
    /// One that has come to where `collider` is by moving `travel_m`, without turning.
    pub fn moved_by(collider: Collider, travel_m: Vec3) -> Self {
        let was = Pose { position: collider.center - travel_m, rotation: collider.rotation };
        Self { collider, was }
    }

    /// Where it is when `share` of the tick has gone.
    pub(crate) fn pose(&self, share: f32) -> Pose {
        self.was.blend(self.now(), share)
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.was != self.now()
    }

    /// The upright box that holds it at both ends of the tick.
    pub(crate) fn swept(&self) -> Bounds {
        self.collider.bounds().union(self.earlier().bounds())
    }

    fn now(&self) -> Pose {
        Pose { position: self.collider.center, rotation: self.collider.rotation }
    }

    fn earlier(&self) -> Collider {
        Collider { center: self.was.position, rotation: self.was.rotation, ..self.collider }
    }
}

impl Body {
    /// Moves it with the kinematic body that it stands on, and out of those that have run into it.
    pub(crate) fn ride(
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
