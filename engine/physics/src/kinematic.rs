//! Solids that a game moves itself.

use glam::Vec3;
use nightjar_scene::Bounds;

use crate::{Collider, Pose};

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

    pub(crate) fn now(&self) -> Pose {
        Pose { position: self.collider.center, rotation: self.collider.rotation }
    }

    pub(crate) fn earlier(&self) -> Collider {
        Collider { center: self.was.position, rotation: self.was.rotation, ..self.collider }
    }
}
