//! The lights that cast shadows: the nearest spot lights every frame, and the sun when the world changes.

use bytemuck::{Pod, Zeroable};
use glam::{
    Mat4, UVec2, Vec3,
    camera::rh::{proj::directx, view::look_to_mat4},
};
use nightjar_scene::Bounds;
use wgpu::{BindGroup, BindingResource, TextureView};

use super::{
    cull::Frustum,
    frame::{Eye, Frame, light},
    recorder::{DEPTH, Layouts},
};
use crate::{Camera3d, Gpu, Quality, Scene, SpotLight, buffer, shader::Program, texture};

pub(super) const PROGRAM: Program = &["shaders/instance.wgsl", "shaders/shadow.wgsl"];

/// How many spot lights cast shadows.
pub(super) const TORCHES: usize = 3;
/// The sun's place among the lights, after the spot lights.
pub(super) const SUN: usize = TORCHES;
/// As in spot light.wgsl.
const TORCH_NEAR_M: f32 = 0.05;
/// One shadow map cannot cover a wider cone.
const WIDEST_RAD: f32 = 1.35;

/// Some of the shadowed spot lights, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SpotLightSet(u8);

impl SpotLightSet {
    pub(super) fn only(spot_light: usize) -> Self {
        Self(1 << spot_light)
    }

    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(super) fn members(self) -> impl Iterator<Item = usize> {
        (0..TORCHES).filter(move |&spot_light| self.0 >> spot_light & 1 == 1)
    }
}

/// See `SpotLight` in spot light.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SpotLightUniform {
    position: Vec3,
    range_m: f32,
    right: Vec3,
    per_rim2: f32,
    down: Vec3,
    beam: f32,
    forward: Vec3,
    texel_per_m: f32,
    color: Vec3,
    falloff_m2: f32,
}

pub(super) type SpotLightUniforms = [SpotLightUniform; TORCHES];

impl SpotLight {
    /// A spot light's light is `intensity * GAIN / (FALLOFF_M2 + distance²)`, so a near wall is not burnt out.
    pub(super) const FALLOFF_M2: f32 = 45.0;
    const GAIN: f32 = 3.6;

    pub(super) fn light(&self) -> Vec3 {
        light(self.color, (self.intensity * Self::GAIN).into())
    }
}

/// A spot light, and the pyramid that holds its cone.
pub(super) struct AimedSpotLight {
    pub(super) spot_light: SpotLight,
    pub(super) corners: [Vec3; 5],
    frustum: Frustum,
    clip_from_world: Mat4,
    uniform: SpotLightUniform,
}

impl AimedSpotLight {
    fn new(spot_light: &SpotLight, shadow_px: u32) -> Self {
        let SpotLight { position, range_m, beam, .. } = *spot_light;
        let forward = spot_light.direction.normalize_or(Vec3::NEG_Z);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let up = right.cross(forward);
        let outer_rad = spot_light.outer_rad.clamp(0.01, WIDEST_RAD);
        let spread = outer_rad.tan();
        let clip_from_view =
            directx::perspective_infinite_reverse(2.0 * outer_rad, 1.0, TORCH_NEAR_M);
        let clip_from_world = clip_from_view * look_to_mat4(position, forward, up);
        let corner = |across: Vec3| position + (forward + across * spread) * range_m;
        let uniform = SpotLightUniform {
            position,
            range_m,
            right: right / spread,
            per_rim2: 1.0
                / (1.0 - (spot_light.inner_rad.min(outer_rad * 0.99).tan() / spread).powi(2)),
            down: -up / spread,
            beam,
            forward,
            texel_per_m: 2.0 * spread / shadow_px as f32,
            color: spot_light.light(),
            falloff_m2: SpotLight::FALLOFF_M2,
        };
        let corners = [
            position,
            corner(right + up),
            corner(right - up),
            corner(-right + up),
            corner(-right - up),
        ];
        let frustum = Frustum::new(clip_from_world, position, range_m);
        Self { spot_light: *spot_light, corners, frustum, clip_from_world, uniform }
    }
}

#[derive(Default)]
pub(super) struct SunView {
    pub(super) toward: Vec3,
    pub(super) clip_from_world: Mat4,
    pub(super) texel_m: f32,
    /// Whether its map is to be drawn in this frame.
    pub(super) is_stale: bool,
}

struct ShadowMap {
    depth: TextureView,
    view: wgpu::Buffer,
    view_group: BindGroup,
}

pub(super) struct Shadows {
    shadow_px: u32,
    has_sunlight: bool,
    maps: [ShadowMap; TORCHES + 1],
    /// For each set of spot lights, a group that lists them from its first binding on.
    sets: [(wgpu::Buffer, BindGroup); 1 << TORCHES],
    in_view: Vec<SpotLight>,
    pub(super) spot_lights: Vec<AimedSpotLight>,
    pub(super) sun: SunView,
    /// Holds the sun's map, so it lives as long as that does.
    pub(super) frame_group: BindGroup,
}

impl Shadows {
    pub(super) fn new(
        gpu: &Gpu,
        layouts: &Layouts,
        frame: &Frame,
        scene: &Scene,
        quality: Quality,
    ) -> Self {
        let has_sunlight = has_sunlight(scene);
        let maps: [_; TORCHES + 1] = std::array::from_fn(|light| {
            let side = quality.shadow_px.clamp(1, gpu.device.limits().max_texture_dimension_2d / 2);
            let side = match (light, has_sunlight) {
                (SUN, true) => 2 * side,
                (SUN, false) => 1,
                _ => side,
            };
            let view = buffer::uniform::<Mat4>(gpu);
            let view_group = buffer::group(gpu, &layouts.light_view, &[view.as_entire_binding()]);
            ShadowMap {
                depth: texture::layer(gpu, "shadow map", UVec2::splat(side), DEPTH),
                view,
                view_group,
            }
        });
        let sets = std::array::from_fn(|bits| {
            let uniform = buffer::uniform::<SpotLightUniforms>(gpu);
            let listed =
                SpotLightSet(bits as u8).members().chain(std::iter::repeat(0)).take(TORCHES);
            let mut resources = vec![uniform.as_entire_binding()];
            resources.extend(
                listed.map(|spot_light| BindingResource::TextureView(&maps[spot_light].depth)),
            );
            let group = buffer::group(gpu, &layouts.spot_lights, &resources);
            (uniform, group)
        });
        let (repeat, compare) =
            (wgpu::AddressMode::Repeat, Some(wgpu::CompareFunction::GreaterEqual));
        let tiling = wgpu::SamplerDescriptor {
            address_mode_u: repeat,
            address_mode_v: repeat,
            ..buffer::smooth_sampler()
        };
        let comparing = wgpu::SamplerDescriptor { compare, ..buffer::smooth_sampler() };
        let [tiling, comparing] =
            [tiling, comparing].map(|sampler| gpu.device.create_sampler(&sampler));
        let resources = [
            frame.uniform.as_entire_binding(),
            BindingResource::TextureView(&frame.noise),
            BindingResource::Sampler(&tiling),
            BindingResource::TextureView(&maps[SUN].depth),
            BindingResource::Sampler(&comparing),
            frame.point_px.as_entire_binding(),
            frame.details.as_entire_binding(),
        ];
        let frame_group = buffer::group(gpu, &layouts.frame, &resources);
        let (shadow_px, sun) = (quality.shadow_px, SunView::default());
        Self {
            shadow_px,
            has_sunlight,
            maps,
            sets,
            in_view: Vec::new(),
            spot_lights: Vec::new(),
            sun,
            frame_group,
        }
    }

    pub(super) fn fit(&self, scene: &Scene, quality: Quality) -> bool {
        (self.shadow_px, self.has_sunlight) == (quality.shadow_px, has_sunlight(scene))
    }

    pub(super) fn aim_torches(&mut self, gpu: &Gpu, scene: &Scene, eye: &Eye) {
        let shines_in_view = |spot_light: &&SpotLight| {
            let corners = AimedSpotLight::new(spot_light, self.shadow_px)
                .corners
                .map(|corner| Bounds::around(corner, Vec3::splat(0.0)));
            let bounds = corners.into_iter().fold(corners[0], Bounds::union);
            spot_light.intensity > 0.0 && spot_light.range_m > 0.0 && eye.frustum.may_hold(&bounds)
        };
        let distance =
            |spot_light: &SpotLight| spot_light.position.distance_squared(eye.camera.position);
        self.in_view.clear();
        self.in_view.extend(scene.spot_lights.iter().filter(shines_in_view));
        self.in_view.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.spot_lights.clear();
        self.spot_lights.extend(
            self.in_view
                .iter()
                .take(TORCHES)
                .map(|spot_light| AimedSpotLight::new(spot_light, self.shadow_px)),
        );

        for (spot_light, map) in self.spot_lights.iter().zip(&self.maps) {
            gpu.queue.write_buffer(&map.view, 0, bytemuck::bytes_of(&spot_light.clip_from_world));
        }
        for (bits, (buffer, _)) in
            self.sets.iter().enumerate().take(1 << self.spot_lights.len()).skip(1)
        {
            let mut uniforms = SpotLightUniforms::zeroed();
            for (uniform, spot_light) in uniforms.iter_mut().zip(SpotLightSet(bits as u8).members())
            {
                *uniform = self.spot_lights[spot_light].uniform;
            }
            gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&uniforms));
        }
    }

    pub(super) fn aim_sun(&mut self, gpu: &Gpu, scene: &Scene, world: Bounds, world_changed: bool) {
        let [yaw, pitch] = [scene.environment.sun.yaw_deg, scene.environment.sun.elevation_deg]
            .map(|deg| deg.to_radians() as f32);
        let toward = Camera3d::perspective(Vec3::ZERO, yaw, pitch, 1.0).forward();
        self.sun.is_stale = world_changed || toward != self.sun.toward;
        if !self.sun.is_stale {
            return;
        }
        let up = toward.cross(Vec3::Y).normalize_or(Vec3::X).cross(toward);
        let view_from_world = look_to_mat4(world.center(), -toward, up);
        let corners = world.corners().map(|corner| view_from_world.transform_point3(corner).abs());
        let half = corners.into_iter().fold(Vec3::ONE, Vec3::max);
        let clip_from_world =
            directx::orthographic(-half.x, half.x, -half.y, half.y, half.z, -half.z)
                * view_from_world;
        let texel_m = 2.0 * half.y / self.maps[SUN].depth.texture().height() as f32;
        gpu.queue.write_buffer(&self.maps[SUN].view, 0, bytemuck::bytes_of(&clip_from_world));
        self.sun = SunView { toward, clip_from_world, texel_m, is_stale: true };
    }

    pub(super) fn unshadowed_spot_lights(&self) -> &[SpotLight] {
        &self.in_view[self.spot_lights.len()..]
    }

    pub(super) fn all_spot_lights(&self) -> SpotLightSet {
        SpotLightSet((1 << self.spot_lights.len()) - 1)
    }

    /// The spot lights that may light `bounds`, and so those that it may shade.
    pub(super) fn reaching(&self, bounds: &Bounds) -> SpotLightSet {
        let bit = |(index, spot_light): (usize, &AimedSpotLight)| {
            u8::from(spot_light.frustum.may_hold(bounds)) << index
        };
        SpotLightSet(self.spot_lights.iter().enumerate().map(bit).sum())
    }

    pub(super) fn group(&self, spot_lights: SpotLightSet) -> &BindGroup {
        &self.sets[usize::from(spot_lights.0)].1
    }

    /// The lights whose maps are drawn in this frame, each with its map and its view.
    pub(super) fn to_draw(&self) -> impl Iterator<Item = (usize, &TextureView, &BindGroup)> {
        let lights = (0..self.spot_lights.len()).chain(self.sun.is_stale.then_some(SUN));
        lights.map(|light| (light, &self.maps[light].depth, &self.maps[light].view_group))
    }
}

fn has_sunlight(scene: &Scene) -> bool {
    scene.environment.sun.light > 0.0
}
