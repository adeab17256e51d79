//! The materials that are painted on the terrain, blended over the triangles that have any.
//!
//! As a layer of its own, paint costs bare ground nothing, and lies as well on a project's own ground shader.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use nightjar_scene::{Region, WeightMap};
use wgpu::BindingResource;

use super::{
    assets::Assets,
    ground::{TerrainPass, VERTICES},
    layouts::Layouts,
    painted_cells::PaintedCells,
    recorder::Pass,
};
use crate::{
    Gpu, Scene, TerrainPaint, buffer,
    shader::{Pipeline, Program},
    texture,
};

pub(super) const PROGRAM: Program = &[
    "shaders/frame.wgsl",
    "shaders/torch.wgsl",
    "shaders/surface.wgsl",
    "shaders/lighting.wgsl",
    "shaders/ground_paint.wgsl",
];

/// Two shaders need not give one vertex quite the same depth. This is in a float's smallest steps.
const DEPTH_BIAS: i32 = 16;

/// The look of a material with a texture, as in ground_paint.wgsl.
const TEXTURE_LOOK: u32 = 6;

/// See `Paint` in ground_paint.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct PaintUniform {
    /// The materials' reds, greens and blues.
    channels: [[f32; WeightMap::MATERIALS]; 3],
    repeats_per_m: [f32; WeightMap::MATERIALS],
    uv_per_m: Vec2,
    looks: u32,
    padding: u32,
}

impl PaintUniform {
    fn new(paint: &TerrainPaint, size_m: Vec2) -> Self {
        let pixels = Vec2::from(paint.weights.size().map(|side| side as f32));
        // The middles of the corner pixels lie on the terrain's corners.
        let mut uniform = Self { uv_per_m: (pixels - 1.0) / pixels / size_m, ..Self::zeroed() };
        for (index, material) in paint.materials.iter().take(WeightMap::MATERIALS).enumerate() {
            for (channel, value) in uniform.channels.iter_mut().zip(material.color.linear()) {
                channel[index] = value;
            }
            let tiling = material.tiling();
            uniform.repeats_per_m[index] = tiling.map_or(0.0, |tiling| tiling.size_m.recip());
            uniform.looks |=
                tiling.map_or(material.look as u32 + 1, |_| TEXTURE_LOOK) << (8 * index);
        }
        uniform
    }
}

pub(super) struct PaintPass {
    uniform: wgpu::Buffer,
    texture: wgpu::Texture,
    /// It is made again when any of the materials' textures is another.
    group: Option<(wgpu::BindGroup, [wgpu::TextureView; WeightMap::MATERIALS])>,
    is_textured: bool,
    /// What the texture holds.
    uploaded: WeightMap,
    cells: PaintedCells,
    /// The painted triangles of each of the ground's chunks in view.
    visible: Vec<Range<u32>>,
}

impl PaintPass {
    /// Makes `pass` that of the scene's paint, or none.
    pub(super) fn update(
        pass: &mut Option<Self>,
        gpu: &Gpu,
        layouts: &Layouts,
        scene: &Scene,
        assets: &Assets,
    ) {
        let points = scene.terrain.points;
        let Some(paint) = scene.terrain_paint.as_ref().filter(|_| !points.contains(&0)) else {
            *pass = None;
            return;
        };
        let (weights, size) = (&paint.weights, paint.weights.size());
        pass.take_if(|pass| pass.uploaded.size() != size || pass.cells.points != points);
        let pass = pass.get_or_insert_with(|| Self::bare(gpu, size, points));
        let path = |index: usize| Some(paint.materials.get(index)?.tiling()?.image);
        let textures = std::array::from_fn(|index| assets.texture_view(path(index)).clone());
        pass.is_textured = (0..WeightMap::MATERIALS).any(|index| path(index).is_some());
        if pass.group.as_ref().is_none_or(|(_, bound)| *bound != textures) {
            pass.group =
                Some((pass.bind(gpu, layouts, &textures, assets.tiling_sampler()), textures));
        }
        let uniform = PaintUniform::new(paint, scene.terrain.size_m);
        gpu.queue.write_buffer(&pass.uniform, 0, bytemuck::bytes_of(&uniform));
        if let Some(Region { x, z }) = weights.difference(&pass.uploaded) {
            let changed = Region { x: x.start..x.end.min(size[0]), z: z.start..z.end.min(size[1]) };
            pass.uploaded = weights.clone();
            pass.upload(gpu, &changed);
            pass.cells.update(weights, &changed);
        }
    }

    fn bare(gpu: &Gpu, size: [usize; 2], points: [usize; 2]) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let (size_px, format) = (size.map(|side| side as u32), wgpu::TextureFormat::Rgba8Unorm);
        let descriptor = texture::describe("ground paint", UVec2::from(size_px), format, usage);
        let texture = gpu.device.create_texture(&descriptor);
        let (uniform, uploaded) = (buffer::uniform::<PaintUniform>(gpu), WeightMap::bare(size));
        let (cells, visible) = (PaintedCells::bare(gpu, points), Vec::new());
        Self { uniform, texture, group: None, is_textured: false, uploaded, cells, visible }
    }

    fn bind(
        &self,
        gpu: &Gpu,
        layouts: &Layouts,
        textures: &[wgpu::TextureView],
        tiling: &wgpu::Sampler,
    ) -> wgpu::BindGroup {
        let weights = self.texture.create_view(&Default::default());
        let sampler = gpu.device.create_sampler(&buffer::smooth_sampler());
        let mut resources = vec![
            self.uniform.as_entire_binding(),
            BindingResource::TextureView(&weights),
            BindingResource::Sampler(&sampler),
        ];
        resources.extend(textures.iter().map(BindingResource::TextureView));
        resources.push(BindingResource::Sampler(tiling));
        buffer::group(gpu, &layouts.paint, &resources)
    }

    fn upload(&self, gpu: &Gpu, region: &Region) {
        let pixels: Vec<_> = pixels(region).map(|(x, z)| self.uploaded.get(x, z)).collect();
        let (width, height) = (region.x.len() as u32, region.z.len() as u32);
        let origin = wgpu::Origin3d { x: region.x.start as u32, y: region.z.start as u32, z: 0 };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            pixels.as_flattened(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * 4), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    pub(super) fn cull(&mut self, gpu: &Gpu, ground: &TerrainPass) {
        self.visible = self.cells.upload(gpu, ground.visible());
    }

    pub(super) fn draw(&self, pass: &mut Pass, ground: &TerrainPass) {
        let mut pipeline = Pipeline {
            layout: pass.shared.layouts.painted.clone(),
            cull: Some(wgpu::Face::Back),
            ..pass.blended(("paint_vertex", "paint_fragment"), VERTICES)
        };
        if let Some(depth) = &mut pipeline.depth {
            depth.bias.constant = DEPTH_BIAS;
        }
        pass.inner.set_bind_group(2, self.group.as_ref().map(|(group, _)| group), &[]);
        let pipeline = pipeline.with("TEXTURED", self.is_textured);
        ground.draw_visible(
            pass,
            PROGRAM,
            &pipeline,
            &self.cells.stream,
            self.visible.iter().cloned(),
        );
    }
}

/// Each column and row of `region`, row by row.
fn pixels(region: &Region) -> impl Iterator<Item = (usize, usize)> {
    region.z.clone().flat_map(|z| region.x.clone().map(move |x| (x, z)))
}
