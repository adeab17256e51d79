//! What the copies of a solid or a model have in common on their way to the GPU.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use nightjar_core::Color;

/// Nearer than this, a thing is drawn before the ground, which it is likely to hide some of.
const NEAR_M: f32 = 12.0;

/// See `Instance` in instance.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Instance {
    center: Vec3,
    pub(super) glow: f32,
    rotation: [f32; 4],
    size_m: Vec3,
    pub(super) material: f32,
    color: [u8; 3],
    role: u8,
}

/// How an instance is set off from the others. The shader reads it as a number from 0 to 1.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Ordinary = 0,
    Held = 128,
    Selected = 255,
}

impl Instance {
    /// A plain one, with no light of its own.
    pub(super) fn new(
        center: Vec3,
        rotation: Quat,
        size_m: Vec3,
        color: Color,
        role: Role,
    ) -> Self {
        let ([color @ .., _], size_m) = (color.0, size_m.abs().max(Vec3::splat(1e-6)));
        Self {
            center,
            glow: 0.0,
            rotation: rotation.to_array(),
            size_m,
            material: 0.0,
            color,
            role: role as u8,
        }
    }
}

/// The part of a frame that something is drawn in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum View {
    Held,
    Near,
    /// Likely to be hidden by the ground.
    Far,
    /// The shadow view at this index.
    Light(usize),
}

impl View {
    pub(super) fn at(distance_m: f32) -> Self {
        if distance_m < NEAR_M { Self::Near } else { Self::Far }
    }
}
