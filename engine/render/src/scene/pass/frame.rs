//! What every shader knows about the frame: the camera, the night and the point lights.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};
use nightjar_core::Color;

use super::{
    cull::{Bounds, Frustum},
    layers::Layers,
    noise,
    shadows::Shadows,
};
use crate::{Camera3d, Gpu, PointLight, Projection, Scene, SpotLight, buffer, texture};

/// As in frame.wgsl.
const MAX_POINT_LIGHTS: usize = 48;

/// The work light, in linear light.
const DAY_ZENITH: Vec3 = Vec3::new(0.1, 0.22, 0.6);
const DAY_HORIZON: Vec3 = Vec3::new(0.42, 0.55, 0.75);
const DAY_AMBIENT: Vec3 = Vec3::new(0.17, 0.24, 0.4);
const SUNLIGHT: Vec3 = Vec3::new(1.75, 1.62, 1.42);

/// The camera, with what follows from it in this frame.
pub(super) struct Eye {
    pub(super) camera: Camera3d,
    pub(super) clip_from_world: Mat4,
    pub(super) frustum: Frustum,
    pub(super) is_perspective: bool,
    pub(super) has_fog: bool,
    target_px: Vec2,
    render_px: Vec2,
    pixel_step: f32,
}

impl Eye {
    pub(super) fn new(scene: &Scene, camera: &Camera3d, layers: &Layers) -> Self {
        let Layers { target_px, render_px, .. } = *layers;
        let is_perspective = matches!(camera.projection, Projection::Perspective { .. });
        let has_fog = is_perspective && !scene.work_light;
        let clip_from_world = camera.clip_from_world(target_px);
        let reach_m = if has_fog { scene.night.fog.end_m as f32 } else { f32::INFINITY };
        let frustum = Frustum::new(clip_from_world, camera.position, reach_m);
        let pixel_step = camera.pixel_step(render_px);
        Self {
            camera: *camera,
            clip_from_world,
            frustum,
            is_perspective,
            has_fog,
            target_px,
            render_px,
            pixel_step,
        }
    }

    /// The size that covers one drawn pixel at a distance.
    pub(super) fn pixel_m(&self, distance_m: f32) -> f32 {
        self.pixel_step * if self.is_perspective { distance_m } else { 1.0 }
    }
}

/// See `Frame` in frame.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct FrameUniform {
    clip_from_world: Mat4,
    moon_from_world: Mat4,
    eye: Vec3,
    perspective: f32,
    right: Vec3,
    pixel_step: f32,
    up: Vec3,
    time_s: f32,
    forward: Vec3,
    exposure: f32,
    render_px: Vec2,
    target_px: Vec2,
    zenith: Vec3,
    fog_start_m: f32,
    horizon: Vec3,
    fog_per_m: f32,
    ambient: Vec3,
    star_brightness: f32,
    to_moon: Vec3,
    moon_radius: f32,
    moonlight: Vec3,
    moon_texel_m: f32,
    moon_disc: Vec3,
    bloom: f32,
    snow: Vec3,
    marked_below_y: f32,
    rock: Vec3,
    rock_below_y: f32,
    aurora_hem: Vec3,
    aurora_yaw: f32,
    aurora_top: Vec3,
    lamp_count: u32,
    point_lights: [LightUniform; MAX_POINT_LIGHTS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LightUniform {
    position: Vec3,
    per_range2: f32,
    color: Vec3,
    cone_offset: f32,
    cone_axis: Vec3,
    falloff_m2: f32,
}

impl From<&PointLight> for LightUniform {
    fn from(point_light: &PointLight) -> Self {
        let (per_range2, color) =
            (point_light.range_m.powi(-2), light(point_light.color, point_light.intensity.into()));
        Self {
            position: point_light.position,
            per_range2,
            color,
            cone_offset: 1.0,
            cone_axis: Vec3::ZERO,
            falloff_m2: 1.0,
        }
    }
}

impl From<&SpotLight> for LightUniform {
    fn from(spot_light: &SpotLight) -> Self {
        let (inner, outer) = (spot_light.inner_rad.cos(), spot_light.outer_rad.cos());
        let steepness = 1.0 / (inner - outer).max(1e-3);
        Self {
            position: spot_light.position,
            per_range2: spot_light.range_m.powi(-2),
            color: spot_light.light(),
            cone_offset: -outer * steepness,
            cone_axis: spot_light.direction.normalize_or_zero() * steepness,
            falloff_m2: SpotLight::FALLOFF_M2,
        }
    }
}

pub(super) fn light(color: Color, brightness: f64) -> Vec3 {
    Vec3::from(color.linear()) * brightness as f32
}

pub(super) struct Frame {
    pub(super) uniform: wgpu::Buffer,
    /// Apart from the rest, so that a project's own copy of `frame.wgsl` need not know of it.
    pub(super) point_px: wgpu::Buffer,
    pub(super) noise: wgpu::TextureView,
    point_lights: Vec<LightUniform>,
}

impl Frame {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let noise = texture::upload(gpu, noise::image());
        Self {
            uniform: buffer::uniform::<FrameUniform>(gpu),
            point_px: buffer::uniform::<f32>(gpu),
            noise,
            point_lights: Vec::new(),
        }
    }

    pub(super) fn update(&mut self, gpu: &Gpu, scene: &Scene, eye: &Eye, shadows: &Shadows) {
        self.choose_point_lights(scene, eye, shadows);
        let (night, rotation) = (&scene.night, eye.camera.rotation());
        let fog_start_m = night.fog.start_m.min(night.fog.end_m * 0.99);
        let mut frame = FrameUniform {
            clip_from_world: eye.clip_from_world,
            moon_from_world: shadows.moon.clip_from_world,
            eye: eye.camera.position,
            perspective: eye.is_perspective.into(),
            right: rotation * Vec3::X,
            pixel_step: eye.pixel_step,
            up: rotation * Vec3::Y,
            time_s: scene.time_s,
            forward: rotation * Vec3::NEG_Z,
            exposure: scene.exposure,
            render_px: eye.render_px,
            target_px: eye.target_px,
            zenith: light(night.sky.zenith_color, 1.0),
            fog_start_m: fog_start_m as f32,
            horizon: light(night.sky.horizon_color, 1.0),
            fog_per_m: if eye.has_fog {
                (night.fog.end_m - fog_start_m).recip() as f32
            } else {
                0.0
            },
            ambient: light(night.sky.ambient_color, night.sky.ambient),
            star_brightness: night.stars.brightness as f32,
            to_moon: shadows.moon.toward,
            moon_radius: (night.moon.size_deg.to_radians() / 2.0).tan() as f32,
            moonlight: light(night.moon.color, night.moon.light),
            moon_texel_m: shadows.moon.texel_m,
            moon_disc: light(night.moon.color, night.moon.brightness),
            bloom: night.bloom.strength as f32,
            snow: light(night.ground.snow_color, 1.0),
            marked_below_y: scene.mark_slopes_above_rad.map_or(-1.0, f32::cos),
            rock: light(night.ground.rock_color, 1.0),
            rock_below_y: night.ground.rock_slope_deg.to_radians().cos() as f32,
            aurora_hem: light(night.aurora.color, night.aurora.brightness),
            aurora_yaw: night.aurora.yaw_deg.to_radians() as f32,
            aurora_top: light(night.aurora.top_color, night.aurora.brightness),
            lamp_count: self.point_lights.len() as u32,
            point_lights: Zeroable::zeroed(),
        };
        frame.point_lights[..self.point_lights.len()].copy_from_slice(&self.point_lights);
        if scene.work_light {
            (frame.zenith, frame.horizon) = (DAY_ZENITH, DAY_HORIZON);
            (frame.ambient, frame.moonlight, frame.star_brightness) = (DAY_AMBIENT, SUNLIGHT, 0.0);
        }
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&frame));
        let point_px = (scene.pixels_per_point * eye.render_px.y / eye.target_px.y).max(1.0);
        gpu.queue.write_buffer(&self.point_px, 0, bytemuck::bytes_of(&point_px));
    }

    /// The nearest point lights in view. A spot light that has no shadow map is a lamp with a cone.
    fn choose_point_lights(&mut self, scene: &Scene, eye: &Eye, shadows: &Shadows) {
        let in_view = |point_light: &&PointLight| {
            point_light.range_m > 0.0
                && eye.frustum.may_hold(&Bounds::ball(point_light.position, point_light.range_m))
        };
        self.point_lights.clear();
        self.point_lights.extend(scene.point_lights.iter().filter(in_view).map(LightUniform::from));
        self.point_lights.extend(shadows.unshadowed_spot_lights().iter().map(LightUniform::from));
        if self.point_lights.len() > MAX_POINT_LIGHTS {
            let distance = |point_light: &LightUniform| {
                point_light.position.distance_squared(eye.camera.position)
            };
            self.point_lights.select_nth_unstable_by(MAX_POINT_LIGHTS, |a, b| {
                distance(a).total_cmp(&distance(b))
            });
            self.point_lights.truncate(MAX_POINT_LIGHTS);
        }
    }
}
