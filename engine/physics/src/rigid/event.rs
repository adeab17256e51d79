//! What happens to bodies in a step.

use glam::Vec3;

use super::BodyId;

/// Something that a step of [`Bodies`](super::Bodies) saw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BodyEvent {
    /// A body ran into something at [`LEAST_CONTACT_M_PER_S`](Self::LEAST_CONTACT_M_PER_S) or more.
    Contact {
        /// The body. Two that meet make one event.
        body: BodyId,
        /// What it met.
        other: Touched,
        /// Where.
        point: Vec3,
        /// How fast the two were closing.
        speed_m_per_s: f32,
    },
    /// A body came into a trigger volume.
    Entered {
        /// The body.
        body: BodyId,
        /// The volume's tag.
        trigger: u32,
    },
    /// A body went out of a trigger volume.
    Left {
        /// The body.
        body: BodyId,
        /// The volume's tag.
        trigger: u32,
    },
    /// A body fell off the world, and is gone.
    Lost(BodyId),
}

impl BodyEvent {
    /// Anything slower is resting, rolling or sliding, and makes no event.
    pub const LEAST_CONTACT_M_PER_S: f32 = 0.8;
}

/// What a body can run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touched {
    /// The terrain.
    Ground,
    /// The collider or the mesh with this tag.
    Solid(u32),
    /// The kinematic body with this tag.
    Kinematic(u32),
    /// Another body.
    Body(BodyId),
}
