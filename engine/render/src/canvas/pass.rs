//! Draws a [`Canvas`].

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use nightjar_core::{Files, Problem};
use wgpu::vertex_attr_array;

use super::{Canvas, Corner, PlacedSprite, Quad, Sort, sprites::Sprites};
use crate::{
    Animation, Camera2d, Gpu, Target,
    buffer::{self, Stream},
    shader::{Pipeline, Program, Shader},
    texture,
};

pub(crate) const PROGRAM: Program = &["shaders/canvas.wgsl"];

const QUADS: &[Option<wgpu::VertexBufferLayout>] = &[buffer::per_instance::<Quad>(
    &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Unorm8x4, 4 => Float32],
)];
const CORNERS: &[Option<wgpu::VertexBufferLayout>] =
    &[buffer::per_vertex::<Corner>(&vertex_attr_array![0 => Float32x2, 1 => Unorm8x4])];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct View {
    center: Vec2,
    clip_per_unit: Vec2,
    pixels_per_unit: f32,
    padding: [f32; 3],
}

pub(crate) struct CanvasPass {
    shader: Shader,
    sprites: Sprites,
    view: wgpu::Buffer,
    view_group: wgpu::BindGroup,
    quads: Stream,
    corners: Stream,
    /// This frame's sprites, and the texture of each.
    sprite_quads: (Vec<Quad>, Stream),
    sprite_textures: Vec<wgpu::BindGroup>,
    shape_pipeline: Pipeline,
    triangle_pipeline: Pipeline,
    sprite_pipeline: Pipeline,
}

impl CanvasPass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let sprites = Sprites::new(gpu);
        let view = buffer::uniform::<View>(gpu);
        let view_layout = buffer::group_layout(gpu, &[buffer::uniform_binding::<View>()]);
        let quads = |groups: &[_], entry_points| Pipeline {
            buffers: QUADS,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..Pipeline::new(&buffer::pipeline_layout(gpu, groups), entry_points, Target::FORMAT)
        };
        Self {
            shader: Shader::new(PROGRAM),
            view_group: buffer::group(gpu, &view_layout, &[view.as_entire_binding()]),
            quads: Stream::of_vertices(gpu),
            corners: Stream::of_vertices(gpu),
            sprite_quads: (Vec::new(), Stream::of_vertices(gpu)),
            sprite_textures: Vec::new(),
            shape_pipeline: quads(&[&view_layout], ("shape_vertex", "shape_fragment")),
            sprite_pipeline: quads(
                &[&view_layout, &sprites.layout],
                ("sprite_vertex", "sprite_fragment"),
            ),
            triangle_pipeline: Pipeline {
                buffers: CORNERS,
                topology: wgpu::PrimitiveTopology::TriangleList,
                ..quads(&[&view_layout], ("triangle_vertex", "triangle_fragment"))
            },
            sprites,
            view,
        }
    }

    pub(crate) fn reload(&mut self, gpu: &Gpu, files: &Files) {
        self.shader.reload(gpu, files);
        self.sprites.reload(files);
    }

    pub(crate) fn set_host_files(&mut self, files: &Files) {
        self.sprites.set_host_files(files);
    }

    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.shader.problem().into_iter().chain(self.sprites.problems())
    }

    /// Returns the number of draw calls.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        target: &Target,
        canvas: &Canvas,
        camera: &Camera2d,
    ) -> u32 {
        let Camera2d { center, pixels_per_unit } = *camera;
        let clip_per_unit = Vec2::new(2.0, -2.0) * pixels_per_unit / target.size().as_vec2();
        let view = View { center, clip_per_unit, pixels_per_unit, padding: [0.0; 3] };
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));
        self.quads.write(gpu, &canvas.quads);
        self.corners.write(gpu, &canvas.corners);
        self.place_sprites(gpu, canvas);

        let [r, g, b, _] = canvas.background.0.map(|channel| f64::from(channel) / 255.0);
        let background = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("canvas"),
            color_attachments: &[Some(texture::attach(target.view(), background))],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_group, &[]);
        let mut calls = 0;
        for batch in &canvas.batches {
            let (pipeline, buffer) = match batch.sort {
                Sort::Shapes => (&self.shape_pipeline, &self.quads),
                Sort::Triangles => (&self.triangle_pipeline, &self.corners),
                Sort::Sprites => (&self.sprite_pipeline, &self.sprite_quads.1),
            };
            pass.set_pipeline(&self.shader.pipeline(gpu, pipeline));
            pass.set_vertex_buffer(0, buffer.slice());
            calls += match batch.sort {
                Sort::Shapes => {
                    pass.draw(0..4, batch.items.clone());
                    1
                }
                Sort::Triangles => {
                    pass.draw(batch.items.clone(), 0..1);
                    1
                }
                Sort::Sprites => self.draw_sprites(&mut pass, batch.items.clone()),
            };
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        calls
    }

    fn place_sprites(&mut self, gpu: &Gpu, canvas: &Canvas) {
        let (quads, stream) = &mut self.sprite_quads;
        quads.clear();
        self.sprite_textures.clear();
        self.sprites.next_frame();
        for PlacedSprite { sprite, path, tag, time_s, interruption } in
            canvas.sprites.iter().cloned()
        {
            let animation = Animation { tag: &canvas.names[tag], time_s, interruption };
            let (texture, size) =
                self.sprites.prepare(gpu, &canvas.names[path], &sprite, &animation);
            quads.push(Quad::new(sprite.center, size / 2.0, [0.0; 4], sprite.style));
            self.sprite_textures.push(texture.clone());
        }
        stream.write(gpu, quads);
    }

    /// Returns the number of draw calls: one for each run of sprites with one texture.
    fn draw_sprites(&self, pass: &mut wgpu::RenderPass<'_>, items: Range<u32>) -> u32 {
        let (mut start, mut calls) = (items.start, 0);
        for run in
            self.sprite_textures[items.start as usize..items.end as usize].chunk_by(PartialEq::eq)
        {
            pass.set_bind_group(1, &run[0], &[]);
            pass.draw(0..4, start..start + run.len() as u32);
            start += run.len() as u32;
            calls += 1;
        }
        calls
    }
}
