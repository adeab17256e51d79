//! The textures that a frame passes through on its way to the target.

use glam::{UVec2, Vec2};
use wgpu::{BindGroup, BindingResource, TextureView};

use super::{
    formats::{DEPTH, HDR},
    layouts::Layouts,
};
use crate::{Gpu, Quality, Target, buffer, texture};

/// The bloom chain halves until a level is no taller than this, so a halo keeps its size on any screen.
const SMALLEST_LEVEL_PX: u32 = 12;

/// A texture, and the group through which the next pass reads it.
pub(super) struct Layer {
    pub(super) view: TextureView,
    pub(super) source: BindGroup,
}

pub(super) struct Layers {
    pub(super) quality: Quality,
    pub(super) target_px: Vec2,
    pub(super) render_px: Vec2,
    pub(super) glow_px: Vec2,
    pub(super) multisampled: Option<TextureView>,
    pub(super) depth: TextureView,
    pub(super) hdr: TextureView,
    pub(super) hdr_source: BindGroup,
    pub(super) hdr_and_glow: BindGroup,
    /// The bloom chain. The first level ends up holding all the light that is added to the picture.
    pub(super) glow: Vec<Layer>,
    pub(super) beams: Layer,
    /// The tone-mapped picture, if it is smaller than the target.
    pub(super) small: Option<Layer>,
}

impl Layers {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts, target: &Target, quality: Quality) -> Self {
        let scaled = |scale: f32| {
            (target.size().as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, target.size())
        };
        let (render_px, glow_px) = (scaled(quality.render_scale), scaled(quality.glow_scale));
        let sampler = gpu.device.create_sampler(&buffer::smooth_sampler());
        let sources = |first: &TextureView, second: &TextureView| {
            let [first, second] = [first, second].map(BindingResource::TextureView);
            buffer::group(
                gpu,
                &layouts.sources,
                &[first, second, BindingResource::Sampler(&sampler)],
            )
        };
        let layer = |label, size, format| {
            let view = texture::layer(gpu, label, size, format);
            Layer { source: sources(&view, &view), view }
        };
        let attachment = |label, format| {
            // Nothing reads these after their pass, so a tiled GPU need give them no memory.
            let usage =
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TRANSIENT_ATTACHMENT;
            let plain = texture::describe(label, render_px, format, usage);
            let descriptor = wgpu::TextureDescriptor { sample_count: quality.samples(), ..plain };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let halved = |size: &UVec2| (size.y > SMALLEST_LEVEL_PX).then(|| (*size + 1) / 2);
        let glow: Vec<_> = std::iter::successors(Some(glow_px), halved)
            .map(|size| layer("glow", size, HDR))
            .collect();
        let hdr = layer("scene", render_px, HDR);
        Self {
            quality,
            target_px: target.size().as_vec2(),
            render_px: render_px.as_vec2(),
            glow_px: glow_px.as_vec2(),
            multisampled: quality.msaa.then(|| attachment("multisampled scene", HDR)),
            depth: attachment("depth", DEPTH),
            hdr_and_glow: sources(&hdr.view, &glow[0].view),
            hdr: hdr.view,
            hdr_source: hdr.source,
            glow,
            beams: layer("beams", glow_px, HDR),
            small: (render_px != target.size())
                .then(|| layer("small picture", render_px, Target::FORMAT)),
        }
    }

    pub(super) fn fit(&self, target: &Target, quality: Quality) -> bool {
        (self.target_px, self.quality) == (target.size().as_vec2(), quality)
    }
}
