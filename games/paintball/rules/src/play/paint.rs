//! The splats of a match. They are state, so that a rewound match shows the paint of that moment.

use glam::Vec3;
use nightjar_physics::BodyId;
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
    /// The loose prop that it is on. Its position and its normal are then in that one's own space.
    #[serde(default)]
    pub on: Option<BodyId>,
}

impl Splat {
    /// The event that makes it.
    pub(crate) fn event(&self) -> Event {
        let Self { ball, position: at, normal, on } = *self;
        let struck = on.map_or(Struck::Scenery(normal), |body| Struck::Loose { body, at, normal });
        Event::Ended { ball, at, struck }
    }
}

/// The latest splats, oldest first. They are copied every tick, which a `Vec` does in one move.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Paint(Vec<Splat>);

impl Paint {
    /// Follows an event. A network client keeps its own paint this way.
    pub fn note(&mut self, event: &Event, world: &World) {
        let splat = match *event {
            Event::Ended { ball, at, struck: Struck::Scenery(normal) } => {
                Splat { ball, position: at, normal, on: None }
            }
            Event::Ended { ball, struck: Struck::Loose { body, at, normal }, .. } => {
                Splat { ball, position: at, normal, on: Some(body) }
            }
            Event::MatchBegan => return self.0.clear(),
            _ => return,
        };
        self.0.push(splat);
        // One for one, so that a count that a drag passes through wipes nothing.
        if self.0.len() > world.looks.splats.count as usize {
            self.0.remove(0);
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
