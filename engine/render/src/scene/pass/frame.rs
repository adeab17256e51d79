//! What every shader knows about the frame: the camera, the environment and the point lights.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};
use nightjar_scene::{Bounds, Environment};
use wgpu::BindingResource;

use super::{
    eye::Eye,
    lamp_grid::LampGrid,
    layouts::Layouts,
    light::{MAX_POINT_LIGHTS, light},
    noise,
    shadows::Shadows,
};
use crate::{Gpu, PointLight, Scene, SpotLight, buffer, texture};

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

/// See `Details` in details.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct DetailsUniform {
    cover: Vec3,
    has_cover: f32,
    glitter: f32,
    mottling: f32,
    padding: Vec2,
}

impl From<&Environment> for DetailsUniform {
    fn from(environment: &Environment) -> Self {
        Self {
            cover: environment.cover.map_or(Vec3::ZERO, |color| light(color, 1.0)),
            has_cover: environment.cover.is_some().into(),
            glitter: environment.ground.glitters.into(),
            mottling: environment.sun.mottled.into(),
            padding: Vec2::ZERO,
        }
    }
}

pub(super) struct Frame {
    uniform: wgpu::Buffer,
    /// Apart from the rest, so that a project's own copy of `frame.wgsl` need not know of it.
    point_px: wgpu::Buffer,
    /// Likewise.
    details: wgpu::Buffer,
    lamp_grid: wgpu::Buffer,
    noise: wgpu::TextureView,
}

impl Frame {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let noise = texture::upload(gpu, noise::image(), texture::Texels::Data);
        Self {
            uniform: buffer::uniform::<FrameUniform>(gpu),
            point_px: buffer::uniform::<f32>(gpu),
            details: buffer::uniform::<DetailsUniform>(gpu),
            lamp_grid: buffer::uniform::<LampGrid>(gpu),
            noise,
        }
    }

    /// The group that every pass in colour has first. It holds the maps of `shadows`.
    pub(super) fn group(&self, gpu: &Gpu, layouts: &Layouts, shadows: &Shadows) -> wgpu::BindGroup {
        let repeat = wgpu::AddressMode::Repeat;
        let tiling = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: repeat,
            address_mode_v: repeat,
            ..buffer::smooth_sampler()
        });
        let resources = [
            self.uniform.as_entire_binding(),
            BindingResource::TextureView(&self.noise),
            BindingResource::Sampler(&tiling),
            BindingResource::TextureView(&shadows.sun.whole),
            BindingResource::Sampler(&shadows.sampler),
            self.point_px.as_entire_binding(),
            self.details.as_entire_binding(),
            shadows.uniform.as_entire_binding(),
            BindingResource::TextureView(&shadows.lamps.maps.all),
            BindingResource::TextureView(&shadows.sun.near.all),
            BindingResource::TextureView(&shadows.sun.sky),
            self.lamp_grid.as_entire_binding(),
        ];
        buffer::group(gpu, &layouts.frame, &resources)
    }

    /// `lamps` are those [in view](lamps_in_view).
    pub(super) fn update(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        eye: &Eye,
        lamps: &[PointLight],
        shadows: &Shadows,
    ) {
        // A spot light that has no shadow map is a lamp with a cone. It comes before the furthest lamps.
        let spots =
            shadows.spots.unshadowed().iter().take(MAX_POINT_LIGHTS / 2).map(LightUniform::from);
        let lamps = lamps.iter().take(MAX_POINT_LIGHTS - spots.len()).map(LightUniform::from);
        let point_lights: Vec<_> = lamps.chain(spots).collect();
        let Environment { sky, sun, ground, bloom, stars, aurora, .. } = scene.environment;
        let rotation = eye.camera.rotation();
        let fog_start_m = eye.fog.map_or(0.0, |fog| fog.start_m.min(fog.end_m * 0.99));
        let mut frame = FrameUniform {
            clip_from_world: eye.clip_from_world,
            moon_from_world: shadows.sun.clip_from_world,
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
            zenith: light(sky.zenith_color, 1.0),
            fog_start_m: fog_start_m as f32,
            horizon: light(sky.horizon_color, 1.0),
            fog_per_m: eye.fog.map_or(0.0, |fog| (fog.end_m - fog_start_m).recip() as f32),
            ambient: light(sky.ambient_color, sky.ambient),
            star_brightness: stars.map_or(0.0, |stars| stars.brightness as f32),
            to_moon: shadows.sun.toward,
            moon_radius: (sun.size_deg.to_radians() / 2.0).tan() as f32,
            moonlight: light(sun.color, sun.light),
            moon_texel_m: shadows.sun.texel_m,
            moon_disc: light(sun.color, sun.brightness),
            bloom: bloom.strength as f32,
            snow: light(ground.color, 1.0),
            marked_below_y: scene.mark_slopes_above_rad.map_or(-1.0, f32::cos),
            rock: light(ground.slope_color, 1.0),
            rock_below_y: ground.slope_deg.to_radians().cos() as f32,
            aurora_hem: aurora.map_or(Vec3::ZERO, |it| light(it.color, it.brightness)),
            aurora_yaw: aurora.map_or(0.0, |it| it.yaw_deg.to_radians() as f32),
            aurora_top: aurora.map_or(Vec3::ZERO, |it| light(it.top_color, it.brightness)),
            lamp_count: point_lights.len() as u32,
            point_lights: Zeroable::zeroed(),
        };
        frame.point_lights[..point_lights.len()].copy_from_slice(&point_lights);
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&frame));
        let reaches = point_lights.iter().map(|it| (it.position, it.per_range2.sqrt().recip()));
        let lamp_grid = LampGrid::new(&reaches.collect::<Vec<_>>());
        gpu.queue.write_buffer(&self.lamp_grid, 0, bytemuck::bytes_of(&lamp_grid));
        let point_px = (scene.pixels_per_point * eye.render_px.y / eye.target_px.y).max(1.0);
        gpu.queue.write_buffer(&self.point_px, 0, bytemuck::bytes_of(&point_px));
        let details = DetailsUniform::from(&scene.environment);
        gpu.queue.write_buffer(&self.details, 0, bytemuck::bytes_of(&details));
    }
}

/// The nearest point lights that shine on something in view, in order of distance.
pub(super) fn lamps_in_view(scene: &Scene, eye: &Eye) -> Vec<PointLight> {
    let in_view = |lamp: &&PointLight| {
        lamp.range_m > 0.0
            && eye.frustum.may_hold(&Bounds::around(lamp.position, Vec3::splat(lamp.range_m)))
    };
    let distance =
        |lamp: &PointLight| lamp.position.distance_squared(eye.camera.position).to_bits();
    let mut lamps: Vec<_> = scene.point_lights.iter().filter(in_view).copied().collect();
    if lamps.len() > MAX_POINT_LIGHTS {
        lamps.select_nth_unstable_by_key(MAX_POINT_LIGHTS, distance);
        lamps.truncate(MAX_POINT_LIGHTS);
    }
    lamps.sort_unstable_by_key(distance);
    lamps
}
