//! The nearest spot lights, whose shadow maps are kept for as long as nothing in them moves.

use bytemuck::{Pod, Zeroable};
use glam::{
    Mat4, UVec2, Vec2, Vec3,
    camera::rh::{proj::directx, view::look_to_mat4},
};
use nightjar_scene::Bounds;
use wgpu::{BindGroup, BindingResource, TextureView};

use super::view::{Casters, Light, ShadowView};
use crate::{
    Gpu, Scene, SpotLight, buffer,
    scene::pass::{cull::Frustum, eye::Eye, formats::DEPTH, layouts::Layouts, light::light},
    texture,
};

/// How many spot lights cast shadows.
pub(crate) const TORCHES: usize = 3;
/// As in torch.wgsl.
const TORCH_NEAR_M: f32 = 0.05;
/// One shadow map cannot cover a wider cone.
const WIDEST_RAD: f32 = 1.35;
/// A map holds things at the detail that the eye sees, so it is drawn again once the eye has come this far.
const KEPT_WITHIN_M: f32 = 0.5;

/// Some of the shadowed spot lights, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SpotLightSet(u8);

impl SpotLightSet {
    pub(crate) fn only(spot_light: usize) -> Self {
        Self(1 << spot_light)
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn members(self) -> impl Iterator<Item = usize> {
        (0..TORCHES).filter(move |&spot_light| self.0 >> spot_light & 1 == 1)
    }
}

/// See `Torch` in torch.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct SpotLightUniform {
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

pub(crate) type SpotLightUniforms = [SpotLightUniform; TORCHES];

impl SpotLight {
    /// A spot light's light is `intensity * GAIN / (FALLOFF_M2 + distance²)`, so a near wall is not burnt out.
    pub(crate) const FALLOFF_M2: f32 = 45.0;
    const GAIN: f32 = 3.6;

    pub(crate) fn light(&self) -> Vec3 {
        light(self.color, (self.intensity * Self::GAIN).into())
    }
}

/// A spot light, and the pyramid that holds its cone.
pub(crate) struct AimedSpotLight {
    pub(crate) spot_light: SpotLight,
    pub(crate) corners: [Vec3; 5],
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

    /// False only if no part of `bounds` is in its cone.
    fn may_light(&self, bounds: &Bounds) -> bool {
        let SpotLightUniform { position, forward, right, down, .. } = self.uniform;
        // The cone is convex, so a plane that touches it has all of it on one side. The one that faces `bounds` is tried.
        let offset = bounds.center() - position;
        let across = Vec2::new(offset.dot(right), offset.dot(down)).normalize_or_zero();
        let outward = right * across.x + down * across.y - forward;
        let is_beside = outward.dot(offset) > outward.abs().dot(bounds.half());
        !is_beside && self.frustum.may_hold(bounds)
    }
}

/// What a map with no figure in it was drawn for.
#[derive(Clone, Copy)]
struct KeptMap {
    clip_from_world: Mat4,
    range_m: f32,
    eye: Vec3,
    pixel_m: f32,
}

impl KeptMap {
    fn new(aimed: &AimedSpotLight, eye: &Eye) -> Self {
        let (clip_from_world, range_m) = (aimed.clip_from_world, aimed.spot_light.range_m);
        Self { clip_from_world, range_m, eye: eye.camera.position, pixel_m: eye.pixel_m(1.0) }
    }

    fn serves(&self, wanted: &Self) -> bool {
        self.clip_from_world == wanted.clip_from_world
            && (self.range_m, self.pixel_m) == (wanted.range_m, wanted.pixel_m)
            && self.eye.distance(wanted.eye) < KEPT_WITHIN_M
    }
}

pub(crate) struct SpotShadows {
    side_px: u32,
    maps: [TextureView; TORCHES],
    kept: [Option<KeptMap>; TORCHES],
    /// For each set of spot lights, a group that lists them from its first binding on.
    sets: [(wgpu::Buffer, BindGroup); 1 << TORCHES],
    /// All that shine in view, the nearest first.
    in_view: Vec<SpotLight>,
    /// Those of them that have a map.
    pub(crate) aimed: Vec<AimedSpotLight>,
}

impl SpotShadows {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts, side_px: u32, sampler: &wgpu::Sampler) -> Self {
        let maps = [(); TORCHES]
            .map(|()| texture::layer(gpu, "spot light's shadows", UVec2::splat(side_px), DEPTH));
        let sets = std::array::from_fn(|bits| {
            let uniform = buffer::uniform::<SpotLightUniforms>(gpu);
            let listed =
                SpotLightSet(bits as u8).members().chain(std::iter::repeat(0)).take(TORCHES);
            let mut resources = vec![uniform.as_entire_binding()];
            resources
                .extend(listed.map(|spot_light| BindingResource::TextureView(&maps[spot_light])));
            resources.push(BindingResource::Sampler(sampler));
            let group = buffer::group(gpu, &layouts.spot_lights, &resources);
            (uniform, group)
        });
        Self { side_px, maps, kept: [None; TORCHES], sets, in_view: Vec::new(), aimed: Vec::new() }
    }

    pub(super) fn aim(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        eye: &Eye,
        casters: &Casters<'_>,
        views: &mut Vec<ShadowView>,
    ) {
        let shines_in_view = |spot_light: &&SpotLight| {
            let bounds = Bounds::of_points(AimedSpotLight::new(spot_light, self.side_px).corners);
            spot_light.intensity > 0.0
                && spot_light.range_m > 0.0
                && bounds.is_some_and(|it| eye.frustum.may_hold(&it))
        };
        let distance =
            |spot_light: &SpotLight| spot_light.position.distance_squared(eye.camera.position);
        self.in_view.clear();
        self.in_view.extend(scene.spot_lights.iter().filter(shines_in_view));
        self.in_view.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.aimed.clear();
        self.aimed.extend(
            self.in_view.iter().take(TORCHES).map(|it| AimedSpotLight::new(it, self.side_px)),
        );

        self.kept[self.aimed.len()..].fill(None);
        for ((aimed, map), kept) in self.aimed.iter().zip(&self.maps).zip(&mut self.kept) {
            let (wanted, frustum) = (KeptMap::new(aimed, eye), aimed.frustum);
            let has_figure = (casters.has_figure)(&frustum);
            let is_changed = casters.changed.is_some_and(|changed| frustum.may_hold(&changed));
            if has_figure || is_changed || !kept.is_some_and(|kept| kept.serves(&wanted)) {
                *kept = (!has_figure).then_some(wanted);
                let light = Light::Spot(aimed.spot_light.position);
                views.push(ShadowView::new(light, aimed.clip_from_world, frustum, map));
            }
        }
        for (bits, (buffer, _)) in self.sets.iter().enumerate().take(1 << self.aimed.len()).skip(1)
        {
            let mut uniforms = SpotLightUniforms::zeroed();
            for (uniform, spot_light) in uniforms.iter_mut().zip(SpotLightSet(bits as u8).members())
            {
                *uniform = self.aimed[spot_light].uniform;
            }
            gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&uniforms));
        }
    }

    pub(crate) fn unshadowed(&self) -> &[SpotLight] {
        &self.in_view[self.aimed.len()..]
    }

    pub(crate) fn all(&self) -> SpotLightSet {
        SpotLightSet((1 << self.aimed.len()) - 1)
    }

    /// Those that may light `bounds`.
    pub(super) fn reaching(&self, bounds: &Bounds) -> SpotLightSet {
        let bit =
            |(index, aimed): (usize, &AimedSpotLight)| u8::from(aimed.may_light(bounds)) << index;
        SpotLightSet(self.aimed.iter().enumerate().map(bit).sum())
    }

    pub(crate) fn group(&self, spot_lights: SpotLightSet) -> &BindGroup {
        &self.sets[usize::from(spot_lights.0)].1
    }
}
