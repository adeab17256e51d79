//! Records a frame's passes: finds each draw's pipeline, binds what all share, and counts the draws.

use std::ops::Range;

use wgpu::{CompareFunction, LoadOp, StoreOp, TextureFormat, TextureView};

use super::{
    frame::{DetailsUniform, FrameUniform},
    ground_paint::PaintUniform,
    layers::Layers,
    shadows::{self, Shadows, SpotLightSet},
};
use crate::{
    Gpu, Quality,
    buffer::{self, DEPTH_SAMPLER, DEPTH_TEXTURE, SAMPLER, TEXTURE, uniform_binding},
    shader::{Pipeline, Program, Shader},
    texture,
};

/// Red, green and blue in linear light. Alpha holds the depth in metres, for beams and lines.
pub(super) const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(super) const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);

pub(super) type Buffers = &'static [Option<wgpu::VertexBufferLayout<'static>>];
pub(super) type EntryPoints = (&'static str, &'static str);

pub(super) struct Layouts {
    pub(super) frame: wgpu::BindGroupLayout,
    pub(super) spot_lights: wgpu::BindGroupLayout,
    pub(super) sources: wgpu::BindGroupLayout,
    pub(super) light_view: wgpu::BindGroupLayout,
    pub(super) paint: wgpu::BindGroupLayout,
    pub(super) painted: wgpu::PipelineLayout,
    scene: wgpu::PipelineLayout,
    post: wgpu::PipelineLayout,
    shadow: wgpu::PipelineLayout,
}

impl Layouts {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let frame = [
            uniform_binding::<FrameUniform>(),
            TEXTURE,
            SAMPLER,
            DEPTH_TEXTURE,
            DEPTH_SAMPLER,
            uniform_binding::<f32>(),
            uniform_binding::<DetailsUniform>(),
        ];
        let spot_lights = [
            uniform_binding::<shadows::SpotLightUniforms>(),
            DEPTH_TEXTURE,
            DEPTH_TEXTURE,
            DEPTH_TEXTURE,
        ];
        let (frame, spot_lights) =
            (buffer::group_layout(gpu, &frame), buffer::group_layout(gpu, &spot_lights));
        let sources = buffer::group_layout(gpu, &[TEXTURE, TEXTURE, SAMPLER]);
        let light_view = buffer::group_layout(gpu, &[uniform_binding::<glam::Mat4>()]);
        let paint =
            buffer::group_layout(gpu, &[uniform_binding::<PaintUniform>(), TEXTURE, SAMPLER]);
        Self {
            painted: buffer::pipeline_layout(gpu, &[&frame, &spot_lights, &paint]),
            paint,
            scene: buffer::pipeline_layout(gpu, &[&frame, &spot_lights]),
            post: buffer::pipeline_layout(gpu, &[&frame, &spot_lights, &sources]),
            shadow: buffer::pipeline_layout(gpu, &[&light_view]),
            frame,
            spot_lights,
            sources,
            light_view,
        }
    }
}

pub(super) struct Recorder<'a> {
    encoder: wgpu::CommandEncoder,
    pub(super) shared: Shared<'a>,
}

pub(super) struct Shared<'a> {
    gpu: &'a Gpu,
    shaders: &'a mut [Shader],
    pub(super) layouts: &'a Layouts,
    pub(super) shadows: &'a Shadows,
    samples: u32,
    calls: u32,
}

impl Shared<'_> {
    fn shader(&mut self, program: Program) -> &mut Shader {
        let found = self.shaders.iter_mut().find(|shader| shader.program() == program);
        found.expect("every program is listed")
    }
}

impl<'a> Recorder<'a> {
    pub(super) fn new(
        gpu: &'a Gpu,
        shaders: &'a mut [Shader],
        layouts: &'a Layouts,
        shadows: &'a Shadows,
        quality: Quality,
    ) -> Self {
        let shared =
            Shared { gpu, shaders, layouts, shadows, samples: quality.samples(), calls: 0 };
        Self { encoder: gpu.device.create_command_encoder(&Default::default()), shared }
    }

    pub(super) fn shadow_pass(
        &mut self,
        map: &TextureView,
        view: &wgpu::BindGroup,
    ) -> Pass<'_, 'a> {
        let mut pass = self.begin("shadow", None, Some((map, StoreOp::Store)));
        pass.inner.set_bind_group(0, view, &[]);
        // The map's rim is left empty, so that all beyond it is lit.
        let inside = map.texture().width().saturating_sub(2);
        pass.inner.set_scissor_rect(1, 1, inside, inside);
        pass
    }

    pub(super) fn scene_pass(&mut self, layers: &Layers) -> Pass<'_, 'a> {
        // The sky covers whatever the world does not, so there is nothing to clear.
        let mut color = texture::attach(&layers.hdr, LoadOp::Load);
        if let Some(multisampled) = &layers.multisampled {
            color.view = multisampled;
            color.resolve_target = Some(&layers.hdr);
            color.ops = wgpu::Operations { load: CLEAR, store: StoreOp::Discard };
        }
        self.begin("scene", Some(color), Some((&layers.depth, StoreOp::Discard)))
    }

    /// A pass that reads the textures in `sources`, and draws on `output`.
    pub(super) fn post_pass(
        &mut self,
        sources: &wgpu::BindGroup,
        output: &TextureView,
        load: LoadOp<wgpu::Color>,
    ) -> Pass<'_, 'a> {
        let mut pass = self.begin("post", Some(texture::attach(output, load)), None);
        pass.inner.set_bind_group(2, sources, &[]);
        pass
    }

    /// Returns the number of draw calls.
    pub(super) fn submit(self) -> u32 {
        self.shared.gpu.queue.submit([self.encoder.finish()]);
        self.shared.calls
    }

    fn begin(
        &mut self,
        label: &str,
        color: Option<wgpu::RenderPassColorAttachment>,
        depth: Option<(&TextureView, StoreOp)>,
    ) -> Pass<'_, 'a> {
        let format = color.as_ref().map(|color| color.view.texture().format());
        let colors = [color];
        let inner = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &colors[..usize::from(format.is_some())],
            depth_stencil_attachment: depth.map(|(view, store)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations { load: LoadOp::Clear(0.0), store }),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        });
        let mut pass = Pass { inner, shared: &mut self.shared, format: format.unwrap_or(HDR) };
        if format.is_some() {
            pass.inner.set_bind_group(0, &pass.shared.shadows.frame_group, &[]);
            pass.bind_torches(SpotLightSet::default());
        }
        pass
    }
}

/// One render pass.
pub(super) struct Pass<'p, 'a> {
    pub(super) inner: wgpu::RenderPass<'p>,
    pub(super) shared: &'p mut Shared<'a>,
    format: TextureFormat,
}

impl Pass<'_, '_> {
    /// Opaque triangles in the scene pass.
    pub(super) fn opaque(&self, entry_points: EntryPoints, buffers: Buffers) -> Pipeline {
        let plain = Pipeline::new(&self.shared.layouts.scene, entry_points, HDR);
        Pipeline {
            buffers,
            depth: Some(depth(true)),
            cull: Some(wgpu::Face::Back),
            samples: self.shared.samples,
            ..plain
        }
    }

    /// Premultiplied triangles in the scene pass, which leave depth as it is.
    pub(super) fn blended(&self, entry_points: EntryPoints, buffers: Buffers) -> Pipeline {
        Pipeline {
            depth: Some(depth(false)),
            cull: None,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            writes: wgpu::ColorWrites::COLOR,
            ..self.opaque(entry_points, buffers)
        }
    }

    /// Triangles in a post pass.
    pub(super) fn post(&self, entry_points: EntryPoints) -> Pipeline {
        Pipeline::new(&self.shared.layouts.post, entry_points, self.format)
    }

    /// Readies a shadow pass for casters.
    ///
    /// Only faces turned from the light are drawn. Lit faces then need no depth bias, and most of the
    /// ground, which would fill half of a spot light's map, is never rasterised.
    pub(super) fn use_caster(&mut self, vertex: &'static str, buffers: Buffers) {
        let plain = Pipeline::new(&self.shared.layouts.shadow, (vertex, ""), HDR);
        let pipeline = Pipeline {
            fragment: None,
            buffers,
            depth: Some(depth(true)),
            cull: Some(wgpu::Face::Front),
            ..plain
        };
        self.use_pipeline(shadows::PROGRAM, &pipeline);
    }

    pub(super) fn use_pipeline(&mut self, program: Program, pipeline: &Pipeline) {
        let gpu = self.shared.gpu;
        self.inner.set_pipeline(&self.shared.shader(program).pipeline(gpu, pipeline));
    }

    /// Uses the form of `pipeline` that is lit by `spot_lights` and spends nothing on the others.
    pub(super) fn use_lit(
        &mut self,
        program: Program,
        pipeline: &Pipeline,
        spot_lights: SpotLightSet,
    ) {
        let lit_by =
            |count: u32| Pipeline { constant: Some(("TORCHES", count.into())), ..pipeline.clone() };
        let (gpu, shader) = (self.shared.gpu, self.shared.shader(program));
        // A GPU's driver compiles now, which is better than in mid-fight. A software one waits for the draw.
        if !shader.has(&lit_by(spot_lights.count())) && !gpu.is_software() {
            (0..=shadows::TORCHES as u32)
                .for_each(|count| drop(shader.pipeline(gpu, &lit_by(count))));
        }
        self.use_pipeline(program, &lit_by(spot_lights.count()));
        self.bind_torches(spot_lights);
    }

    pub(super) fn bind_torches(&mut self, spot_lights: SpotLightSet) {
        self.inner.set_bind_group(1, self.shared.shadows.group(spot_lights), &[]);
    }

    pub(super) fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        self.inner.draw(vertices, instances);
        self.shared.calls += 1;
    }

    pub(super) fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        self.inner.draw_indexed(indices, 0, instances);
        self.shared.calls += 1;
    }
}

fn depth(write: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(write),
        depth_compare: Some(CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
