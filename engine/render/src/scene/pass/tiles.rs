//! An editor's tiles, drawn after tone mapping so that their colours match a legend's.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::vertex_attr_array;

use super::{
    layers::Layers,
    recorder::{Buffers, Pass},
};
use crate::{
    Gpu, Scene, Tile, Tiles,
    buffer::{self, Stream},
    shader::{Pipeline, Program},
};

pub(super) const PROGRAM: Program =
    &["shaders/frame.wgsl", "shaders/post.wgsl", "shaders/tile.wgsl"];

const INSTANCES: Buffers = &[buffer::per_instance::<Instance>(
    &vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x2, 3 => Unorm8x4],
)];
/// A steeper tile is drawn at about this slope, since an upright one would be endless.
const LEAST_NORMAL_Y: f32 = 0.1;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    center: Vec3,
    size_m: Vec2,
    /// Its rise for each metre along x and z.
    grade: Vec2,
    color: [u8; 4],
}

pub(super) struct TilePass {
    /// What `stream` holds.
    uploaded: Vec<Tiles>,
    below_m: Option<f32>,
    count: u32,
    stream: Stream,
}

impl TilePass {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { uploaded: Vec::new(), below_m: None, count: 0, stream: Stream::of_vertices(gpu) }
    }

    pub(super) fn update(&mut self, gpu: &Gpu, scene: &Scene) {
        if self.uploaded == scene.tiles && self.below_m == scene.tiles_below_m {
            return;
        }
        let instance = |&Tile { center, normal, size_m, color }| Instance {
            center,
            size_m,
            grade: -normal.xz() / normal.y.max(LEAST_NORMAL_Y),
            color: color.0,
        };
        let tiles = scene.tiles.iter().flat_map(|tiles| tiles.iter());
        let shown = tiles.filter(|tile| scene.tiles_below_m.is_none_or(|y_m| tile.center.y < y_m));
        let instances: Vec<_> = shown.map(instance).collect();
        self.stream.write(gpu, &instances);
        self.count = instances.len() as u32;
        self.below_m = scene.tiles_below_m;
        self.uploaded.clone_from(&scene.tiles);
    }

    pub(super) fn draw(&self, pass: &mut Pass, layers: &Layers) {
        if self.count == 0 {
            return;
        }
        let pipeline = Pipeline {
            buffers: INSTANCES,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..pass.post(("tile_vertex", "tile_fragment"))
        };
        pass.use_pipeline(PROGRAM, &pipeline);
        pass.inner.set_bind_group(2, &layers.hdr_source, &[]);
        pass.inner.set_vertex_buffer(0, self.stream.slice());
        pass.draw(0..4, 0..self.count);
    }
}
