//! Draws a [`Canvas`].

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use nightjar_core::{Files, Problem};
use wgpu::vertex_attr_array;

use super::{Canvas, Corner, Quad, Sort, sprites::Sprites};
use crate::{
    Camera2d, Gpu, Target,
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
        self.sprites.reload(gpu, files);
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
        self.sprites.next_frame();

        let [r, g, b, _] = canvas.background.0.map(|channel| f64::from(channel) / 255.0);
        let background = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("canvas"),
            color_attachments: &[Some(texture::attach(target.view(), background))],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_group, &[]);
        for batch in &canvas.batches {
            let (pipeline, buffer, vertices, instances) = match &batch.sort {
                Sort::Shapes => (&self.shape_pipeline, &self.quads, 0..4, batch.items.clone()),
                Sort::Triangles => {
                    (&self.triangle_pipeline, &self.corners, batch.items.clone(), 0..1)
                }
                Sort::Sprites { path, has_hard_pixels } => {
                    pass.set_bind_group(
                        1,
                        &self.sprites.groups(gpu, &canvas.paths[path.clone()])
                            [usize::from(*has_hard_pixels)],
                        &[],
                    );
                    (&self.sprite_pipeline, &self.quads, 0..4, batch.items.clone())
                }
            };
            pass.set_pipeline(&self.shader.pipeline(gpu, pipeline));
            pass.set_vertex_buffer(0, buffer.slice());
            pass.draw(vertices, instances);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        canvas.batches.len() as u32
    }
}
