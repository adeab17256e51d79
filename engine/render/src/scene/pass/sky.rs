//! The sky, its stars, the aurora and the sun. The shader makes all their vertices, and they are
//! drawn after the world, only where it has left the sky open.

use super::{eye::Eye, recorder::Pass};
use crate::{
    Scene,
    shader::{Pipeline, Program},
};

pub(super) const PROGRAM: Program =
    &["shaders/frame.wgsl", "shaders/details.wgsl", "shaders/sky.wgsl"];

/// As in sky.wgsl.
const AURORA_SEGMENTS: u32 = 48;
const AURORA_CURTAINS: u32 = 2;

/// As in frame.wgsl.
const SKY_M: f64 = 10_000.0;

/// What the scene holds under the horizon, where the sky has one colour and need not be drawn.
pub(super) fn below_horizon(scene: &Scene) -> wgpu::Color {
    let [r, g, b] = scene.environment.sky.horizon_color.linear().map(f64::from);
    wgpu::Color { r, g, b, a: SKY_M }
}

pub(super) fn draw(pass: &mut Pass, scene: &Scene, eye: &Eye) {
    pass.use_pipeline(PROGRAM, &pass.opaque(("sky_vertex", "sky_fragment"), &[]));
    pass.draw(0..3, 0..1);
    if !eye.is_perspective {
        return;
    }
    let environment = &scene.environment;
    if let Some(stars) = environment.stars.filter(|stars| stars.count > 0) {
        pass.use_pipeline(PROGRAM, &pass.blended(("star_vertex", "star_fragment"), &[]));
        pass.draw(0..stars.count.saturating_mul(3), 0..1);
    }
    let mut draw_strips = |entry_points, vertices, count| {
        let blended = pass.blended(entry_points, &[]);
        pass.use_pipeline(
            PROGRAM,
            &Pipeline { topology: wgpu::PrimitiveTopology::TriangleStrip, ..blended },
        );
        pass.draw(0..vertices, 0..count);
    };
    if environment.sun.size_deg > 0.0 {
        draw_strips(("moon_vertex", "moon_fragment"), 4, 1);
    }
    if environment.aurora.is_some_and(|aurora| aurora.brightness > 0.0) {
        draw_strips(
            ("aurora_vertex", "aurora_fragment"),
            2 * (AURORA_SEGMENTS + 1),
            AURORA_CURTAINS,
        );
    }
}
