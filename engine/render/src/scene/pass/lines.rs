//! An editor's lines, drawn after tone mapping so that they keep their colours and stay sharp.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::vertex_attr_array;

use super::{
    layers::Layers,
    recorder::{Buffers, Pass},
};
use crate::{
    Gpu, Line, Scene,
    buffer::{self, Stream},
    shader::{Pipeline, Program},
};

pub(super) const PROGRAM: Program =
    &["shaders/frame.wgsl", "shaders/post.wgsl", "shaders/line.wgsl"];

const INSTANCES: Buffers = &[buffer::per_instance::<Instance>(
    &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4],
)];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    from: Vec3,
    width_px: f32,
    to: Vec3,
    hidden_opacity: f32,
    color: [u8; 4],
}

pub(super) struct Lines {
    instances: Vec<Instance>,
    stream: Stream,
}

impl Lines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { instances: Vec::new(), stream: Stream::of_vertices(gpu) }
    }

    pub(super) fn update(&mut self, gpu: &Gpu, scene: &Scene) {
        let instance = |&Line { from, to, color, width_px, hidden_opacity }| Instance {
            from,
            width_px,
            to,
            hidden_opacity,
            color: color.0,
        };
        self.instances.clear();
        self.instances.extend(scene.lines.iter().map(instance));
        self.stream.write(gpu, &self.instances);
    }

    pub(super) fn draw(&self, pass: &mut Pass, layers: &Layers) {
        if self.instances.is_empty() {
            return;
        }
        let pipeline = Pipeline {
            buffers: INSTANCES,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..pass.post(("line_vertex", "line_fragment"))
        };
        pass.use_pipeline(PROGRAM, &pipeline);
        pass.inner.set_bind_group(2, &layers.hdr_source, &[]);
        pass.inner.set_vertex_buffer(0, self.stream.slice());
        pass.draw(0..4, 0..self.instances.len() as u32);
    }
}
