//! Light as the shaders take it.

use glam::Vec3;
use nightjar_core::Color;

/// As in frame.wgsl.
pub(super) const MAX_POINT_LIGHTS: usize = 48;

/// Linear red, green and blue.
pub(super) fn light(color: Color, brightness: f64) -> Vec3 {
    Vec3::from(color.linear()) * brightness as f32
}
