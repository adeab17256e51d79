//! The camera of one frame.

use glam::{Mat4, Vec2};
use nightjar_scene::Fog;

use super::{cull::Frustum, layers::Layers};
use crate::{Camera3d, Projection, Scene};

/// The camera, with what follows from it in this frame.
pub(crate) struct Eye {
    pub(super) camera: Camera3d,
    pub(super) clip_from_world: Mat4,
    pub(super) frustum: Frustum,
    pub(super) is_perspective: bool,
    pub(super) fog: Option<Fog>,
    pub(super) target_px: Vec2,
    pub(super) render_px: Vec2,
    pub(super) pixel_step: f32,
    lod_bias: f32,
}

impl Eye {
    pub(super) fn new(scene: &Scene, camera: &Camera3d, layers: &Layers) -> Self {
        let Layers { target_px, render_px, .. } = *layers;
        let is_perspective = matches!(camera.projection, Projection::Perspective { .. });
        let fog = scene.environment.fog.filter(|_| is_perspective);
        let clip_from_world = camera.clip_from_world(target_px);
        let reach_m = fog.map_or(f32::INFINITY, |fog| fog.end_m as f32);
        let frustum = Frustum::new(clip_from_world, camera.position, reach_m);
        let pixel_step = camera.pixel_step(render_px);
        Self {
            camera: *camera,
            clip_from_world,
            frustum,
            is_perspective,
            fog,
            target_px,
            render_px,
            pixel_step,
            lod_bias: layers.quality.lod_bias,
        }
    }

    /// The size of the detail that is worth drawing at a distance: that of a pixel, times the bias.
    pub(super) fn pixel_m(&self, distance_m: f32) -> f32 {
        self.lod_bias * self.pixel_step * if self.is_perspective { distance_m } else { 1.0 }
    }
}
