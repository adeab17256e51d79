//! The shadow maps, and the views of them that are to be drawn in this frame.

mod lamps;
mod layers;
mod spot;
mod sun;
mod view;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec4};
use lamps::LampShadows;
use nightjar_scene::Bounds;
use spot::SpotShadows;
pub(super) use spot::{SpotLightSet, SpotLightUniforms, TORCHES};
use sun::SunShadows;
pub(super) use view::{Area, Caster, Casters, Light, ShadowView, TexelRect};
use wgpu::BindGroup;

use super::{eye::Eye, layouts::Layouts, light::MAX_POINT_LIGHTS};
use crate::{Gpu, PointLight, Quality, Scene, buffer, shader::Program};

pub(super) const PROGRAM: Program = &["shaders/instance.wgsl", "shaders/shadow.wgsl"];
pub(super) const ERASE_PROGRAM: Program = &["shaders/shadow_erase.wgsl"];

/// The side of a lamp's face is a quarter of a spot light's map, up to this.
const MAX_LAMP_FACE_PX: u32 = 384;

/// See `ShadowViews` in lighting.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ShadowViewsUniform {
    near_from_world: [Mat4; 2],
    sky_from_world: Mat4,
    near_texel_m: Vec2,
    lamp_face_share: f32,
    lamp_texel_per_m: f32,
    lamp_layers: [Vec4; MAX_POINT_LIGHTS],
}

pub(super) struct Shadows {
    shadow_px: u32,
    pub(super) has_sunlight: bool,
    pub(super) per_pixel: bool,
    pub(super) spots: SpotShadows,
    pub(super) sun: SunShadows,
    pub(super) lamps: LampShadows,
    /// Those that share a map follow each other.
    pub(super) views: Vec<ShadowView>,
    /// The matrix of each of those, for its pass.
    matrices: Vec<(wgpu::Buffer, BindGroup)>,
    pub(super) uniform: wgpu::Buffer,
    pub(super) sampler: wgpu::Sampler,
}

impl Shadows {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts, scene: &Scene, quality: Quality) -> Self {
        let Quality { shadow_px, per_pixel, .. } = quality;
        let side_px = shadow_px.clamp(1, gpu.device.limits().max_texture_dimension_2d / 2);
        let sun = SunShadows::new(gpu, side_px, has_sunlight(scene), per_pixel);
        let lamps = if per_pixel { scene.point_lights.len() } else { 0 };
        let lamps = LampShadows::new(gpu, (side_px / 4).clamp(1, MAX_LAMP_FACE_PX), lamps);
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        let [smooth, hard] = [buffer::smooth_sampler(), Default::default()]
            .map(|plain| gpu.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..plain }));
        // A spot light's texels are about as small as a pixel, and a software driver pays for each that it blends.
        let spots =
            SpotShadows::new(gpu, layouts, side_px, if per_pixel { &smooth } else { &hard });
        Self {
            shadow_px,
            has_sunlight: has_sunlight(scene),
            per_pixel,
            spots,
            sun,
            lamps,
            views: Vec::new(),
            matrices: Vec::new(),
            uniform: buffer::uniform::<ShadowViewsUniform>(gpu),
            sampler: smooth,
        }
    }

    pub(super) fn fit(&self, scene: &Scene, quality: Quality) -> bool {
        (self.shadow_px, self.per_pixel) == (quality.shadow_px, quality.per_pixel)
            && self.has_sunlight == has_sunlight(scene)
            && (!self.per_pixel || self.lamps.has_room_for(scene.point_lights.len()))
    }

    /// Decides what is drawn in this frame. `lamps` are those in view, the nearest first.
    pub(super) fn aim(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        scene: &Scene,
        eye: &Eye,
        lamps: &[PointLight],
        casters: &Casters<'_>,
    ) {
        self.views.clear();
        self.spots.aim(gpu, scene, eye, casters, &mut self.views);
        self.sun.aim(scene, eye, casters.world, casters.changed, &mut self.views);
        let layers = self.lamps.aim(lamps, casters, &mut self.views);
        let uniform = ShadowViewsUniform {
            near_from_world: self.sun.near_from_world,
            sky_from_world: self.sun.sky_from_world,
            near_texel_m: self.sun.near_texel_m,
            lamp_face_share: self.lamps.face_share(),
            lamp_texel_per_m: self.lamps.texel_per_m(),
            lamp_layers: std::array::from_fn(|lamp| {
                Vec4::splat(layers.get(lamp).map_or(-1.0, |&it| it as f32))
            }),
        };
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
        self.matrices.resize_with(self.views.len().max(self.matrices.len()), || {
            let matrix = buffer::uniform::<Mat4>(gpu);
            let group = buffer::group(gpu, &layouts.light_view, &[matrix.as_entire_binding()]);
            (matrix, group)
        });
        for (view, (matrix, _)) in self.views.iter().zip(&self.matrices) {
            gpu.queue.write_buffer(matrix, 0, bytemuck::bytes_of(&view.clip_from_world));
        }
    }

    /// The spot lights to draw something at `bounds` with. Where each pixel is lit, one pipeline serves all.
    pub(super) fn lighting(&self, bounds: &Bounds) -> SpotLightSet {
        if self.per_pixel { self.spots.all() } else { self.spots.reaching(bounds) }
    }

    /// The group that holds the matrix of the view at `index`.
    pub(super) fn matrix(&self, index: usize) -> &BindGroup {
        &self.matrices[index].1
    }
}

fn has_sunlight(scene: &Scene) -> bool {
    scene.environment.sun.light > 0.0
}
