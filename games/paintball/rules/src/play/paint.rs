//! The splats of a match. They are state, so that a rewound match shows the paint of that moment.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Aim, BallId, Event, Struck};
use crate::World;

/// Paint where a ball landed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splat {
    /// The ball.
    pub ball: BallId,
    /// Where.
    pub position: Vec3,
    /// The way that the surface faces.
    pub normal: Aim,
}

/// The latest splats, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Paint(VecDeque<Splat>);

impl Paint {
    /// Follows an event. A network client keeps its own paint this way.
    pub fn note(&mut self, event: &Event, world: &World) {
        match *event {
            Event::Ended { ball, at, struck: Struck::Scenery(normal) } => {
                self.0.push_back(Splat { ball, position: at, normal });
                // One for one, so that a count that a drag passes through wipes nothing.
                if self.0.len() > world.looks.splats.count as usize {
                    self.0.pop_front();
                }
            }
            Event::MatchBegan => self.0.clear(),
            _ => {}
        }
    }

    /// The splats that `world` shows: the latest, oldest first.
    pub fn shown(&self, world: &World) -> impl Iterator<Item = &Splat> {
        self.0.iter().skip(self.0.len().saturating_sub(world.looks.splats.count as usize))
    }

    /// The splats, oldest first.
    pub fn splats(&self) -> impl ExactSizeIterator<Item = &Splat> {
        self.0.iter()
    }
}
