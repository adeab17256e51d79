//! Draws egui's meshes with the textures that egui-wgpu keeps.
//!
//! egui-wgpu's own shader has a branch for reproducible filtering. A software rasteriser runs it for
//! every pixel whether it is on or not, which alone takes 30 ms for a window of 1280 by 720.

use std::ops::Range;

use egui::{
    ClippedPrimitive, Pos2, Rect, TextureId,
    epaint::{Mesh, Primitive, Vertex, WHITE_UV},
    vec2,
};
use glam::UVec2;
use nightjar_render::{Gpu, internal::Stream};

/// An untextured triangle of this many square points, such as a panel's, is worth a draw call of
/// its own that reads no texture.
const LARGE_AREA: f32 = 4000.0;

struct Draw {
    /// The index of the mesh that it is a part of.
    mesh: usize,
    scissor_px: Rect,
    texture: TextureId,
    is_plain: bool,
    indices: Range<u32>,
}

pub(super) struct Meshes {
    textured: wgpu::RenderPipeline,
    plain: wgpu::RenderPipeline,
    vertices: (Vec<Vertex>, Stream),
    indices: (Vec<u32>, Stream),
    draws: Vec<Draw>,
}

impl Meshes {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("meshes.wgsl"));
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&texture_layout(gpu))],
            ..Default::default()
        });
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        })];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..format.into() })];
        let [textured, plain] = [Some("textured"), Some("plain")].map(|entry_point| {
            let (vertex_options, compilation_options) = Default::default();
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: entry_point,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: vertex_options,
                    buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point,
                    compilation_options,
                    targets,
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        });
        let vertices = (Vec::new(), Stream::of_vertices(gpu));
        let indices = (Vec::new(), Stream::of_indices(gpu));
        Self { textured, plain, vertices, indices, draws: Vec::new() }
    }

    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        primitives: &[ClippedPrimitive],
        size_px: UVec2,
        pixels_per_point: f32,
    ) {
        let ((vertices, vertex_stream), (indices, index_stream)) =
            (&mut self.vertices, &mut self.indices);
        vertices.clear();
        indices.clear();
        self.draws.clear();
        let screen_px = Rect::from_min_size(Pos2::ZERO, vec2(size_px.x as f32, size_px.y as f32));
        let clip_per_point = vec2(2.0, -2.0) * pixels_per_point / screen_px.size();
        for (index, ClippedPrimitive { clip_rect, primitive }) in primitives.iter().enumerate() {
            let Rect { min, max } = *clip_rect * pixels_per_point;
            let scissor_px = Rect { min: min.round(), max: max.round() }.intersect(screen_px);
            let (Primitive::Mesh(mesh), true) = (primitive, scissor_px.is_positive()) else {
                continue;
            };
            let (first_vertex, mut start) = (vertices.len() as u32, indices.len() as u32);
            let in_clip_space = |vertex: &Vertex| Vertex {
                pos: Pos2::new(-1.0, 1.0) + vertex.pos.to_vec2() * clip_per_point,
                ..*vertex
            };
            vertices.extend(mesh.vertices.iter().map(in_clip_space));
            indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            runs(mesh, |is_plain, count| {
                self.draws.push(Draw {
                    mesh: index,
                    scissor_px,
                    texture: mesh.texture_id,
                    is_plain,
                    indices: start..start + count,
                });
                start += count;
            });
        }
        vertex_stream.write(gpu, vertices);
        index_stream.write(gpu, indices);
    }

    /// Draws the uploaded meshes whose indices are in `meshes`, and returns the number of draw calls.
    pub(super) fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        textures: &egui_wgpu::Renderer,
        view: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        meshes: Range<usize>,
    ) -> u32 {
        let first_of = |mesh| self.draws.partition_point(|draw| draw.mesh < mesh);
        let draws = &self.draws[first_of(meshes.start)..first_of(meshes.end)];
        if draws.is_empty() && load == wgpu::LoadOp::Load {
            return 0;
        }
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            ..Default::default()
        });
        pass.set_vertex_buffer(0, self.vertices.1.slice());
        pass.set_index_buffer(self.indices.1.slice(), wgpu::IndexFormat::Uint32);
        for Draw { scissor_px, texture, is_plain, indices, .. } in draws {
            let Some(texture) = textures.texture(texture) else { continue };
            let (corner, size) = (scissor_px.min, scissor_px.size());
            pass.set_scissor_rect(corner.x as u32, corner.y as u32, size.x as u32, size.y as u32);
            pass.set_pipeline(if *is_plain { &self.plain } else { &self.textured });
            pass.set_bind_group(0, &texture.bind_group, &[]);
            pass.draw_indexed(indices.clone(), 0, 0..1);
        }
        draws.len() as u32
    }
}

/// Splits a mesh into runs of indices, telling `found` each one's length and whether it needs no texture.
fn runs(mesh: &Mesh, mut found: impl FnMut(bool, u32)) {
    let (mut is_plain, mut count) = (false, 0);
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| &mesh.vertices[index as usize]);
        let is_white =
            mesh.texture_id == TextureId::default() && [a.uv, b.uv, c.uv] == [WHITE_UV; 3];
        let is_large = || (b.pos - a.pos).dot((c.pos - a.pos).rot90()).abs() > 2.0 * LARGE_AREA;
        if is_plain != (is_white && (is_plain || is_large())) {
            if count > 0 {
                found(is_plain, count);
            }
            is_plain = !is_plain;
            count = 0;
        }
        count += 3;
    }
    found(is_plain, count);
}

/// The layout of egui-wgpu's bind groups: a texture, its sampler, and flags that only its shader reads.
fn texture_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let types = [
        wgpu::BindingType::Texture {
            multisampled: false,
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
        },
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(16),
        },
    ];
    let visibility = wgpu::ShaderStages::FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}
