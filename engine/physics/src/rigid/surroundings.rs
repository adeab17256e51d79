//! What the bodies move among.

use crate::{Collider, CollisionWorld, Kinematic};

/// All that a step of [`Bodies`](super::Bodies) needs beside the bodies.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings<'a> {
    /// The ground, and what stands still on it.
    pub collision: &'a CollisionWorld,
    /// The length of a tick.
    pub tick_s: f32,
    /// How fast bodies fall.
    pub gravity_m_per_s2: f32,
    /// The solids that the game moves.
    pub kinematics: &'a [Kinematic],
    /// Volumes that stop nothing, and tell when a body goes in or out. One that is crossed between two
    /// ticks is missed.
    pub triggers: &'a [Collider],
    /// Whether still bodies sleep. Turn it off only to test the solver.
    pub allows_sleep: bool,
}

impl<'a> Surroundings<'a> {
    /// On Earth, with no kinematic bodies and no triggers.
    pub fn new(collision: &'a CollisionWorld, tick_s: f32) -> Self {
        Self {
            collision,
            tick_s,
            gravity_m_per_s2: 9.81,
            kinematics: &[],
            triggers: &[],
            allows_sleep: true,
        }
    }
}
