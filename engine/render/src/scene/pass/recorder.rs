//! Records a frame's passes: finds each draw's pipeline, binds what all share, and counts the draws.

use std::ops::Range;

use wgpu::{CompareFunction, LoadOp, Operations, StoreOp, TextureFormat, TextureView};

use super::{
    formats::DEPTH,
    layers::Layers,
    layouts::Layouts,
    shadows::{self, Area, ShadowView, Shadows, SpotLightSet, TexelRect},
    timer::PassTimer,
};
use crate::{
    Gpu, Quality, Target,
    shader::{Pipeline, Program, Shader},
    texture,
};

pub(super) const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);
const CLEAR_DEPTH: LoadOp<f32> = LoadOp::Clear(0.0);

pub(super) type Buffers = &'static [Option<wgpu::VertexBufferLayout<'static>>];
pub(super) type EntryPoints = (&'static str, &'static str);

/// Where light is worked out. The numbers are those of `LIGHTING` in lighting.wgsl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lighting {
    AtVertices,
    WithPlainShadows,
    InFull,
}

/// Which faces of a caster are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Faces {
    /// Those turned from the light. Lit faces then need no depth bias, and most of the ground, which
    /// would fill half of a spot light's map, is never rasterised.
    Backs,
    /// Those turned to it, so that a soft shadow lets no light in at the foot of a wall.
    Fronts,
    /// Both, for what may have no thickness.
    All,
}

pub(super) struct Recorder<'a> {
    encoder: wgpu::CommandEncoder,
    timer: Option<&'a mut PassTimer>,
    pub(super) shared: Shared<'a>,
}

pub(super) struct Shared<'a> {
    gpu: &'a Gpu,
    shaders: &'a mut [Shader],
    pub(super) layouts: &'a Layouts,
    pub(super) shadows: &'a Shadows,
    frame_group: &'a wgpu::BindGroup,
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
        (shadows, frame_group): (&'a Shadows, &'a wgpu::BindGroup),
        quality: Quality,
        mut timer: Option<&'a mut PassTimer>,
    ) -> Self {
        let shared = Shared {
            gpu,
            shaders,
            layouts,
            shadows,
            frame_group,
            samples: quality.samples(),
            calls: 0,
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if let Some(timer) = &mut timer {
            timer.begin(&mut encoder);
        }
        Self { encoder, timer, shared }
    }

    /// Names the passes since the last step, for a benchmark that times them.
    pub(super) fn end_step(&mut self, step: &'static str) {
        if let Some(timer) = &mut self.timer {
            timer.end_step(&mut self.encoder, step);
        }
    }

    /// Draws each of the frame's shadow views, by calling `draw` with its index.
    pub(super) fn shadow_passes(&mut self, mut draw: impl FnMut(&mut Pass, usize)) {
        let shadows = self.shared.shadows;
        let mut indices = 0..;
        for views in shadows.views.chunk_by(|a, b| a.map == b.map) {
            let load = if views[0].area == Area::Whole { CLEAR_DEPTH } else { LoadOp::Load };
            let ops = Operations { load, store: StoreOp::Store };
            let mut pass = self.begin("shadow", None, Some((&views[0].map, ops)));
            for (view, index) in views.iter().zip(&mut indices) {
                pass.inner.set_bind_group(0, shadows.matrix(index), &[]);
                pass.begin_shadow(view);
                draw(&mut pass, index);
            }
        }
    }

    pub(super) fn scene_pass(&mut self, layers: &Layers, empty: wgpu::Color) -> Pass<'_, 'a> {
        let mut color = texture::attach(&layers.hdr, LoadOp::Clear(empty));
        if let Some(multisampled) = &layers.multisampled {
            color.view = multisampled;
            color.resolve_target = Some(&layers.hdr);
            color.ops.store = StoreOp::Discard;
        }
        let ops = Operations { load: CLEAR_DEPTH, store: StoreOp::Discard };
        self.begin("scene", Some(color), Some((&layers.depth, ops)))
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
        depth: Option<(&TextureView, Operations<f32>)>,
    ) -> Pass<'_, 'a> {
        let format = color.as_ref().map(|color| color.view.texture().format());
        let colors = [color];
        let inner = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &colors[..usize::from(format.is_some())],
            depth_stencil_attachment: depth.map(|(view, ops)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(ops),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        });
        let mut pass =
            Pass { inner, shared: &mut self.shared, format: format.unwrap_or(Target::FORMAT) };
        if format.is_some() {
            pass.inner.set_bind_group(0, pass.shared.frame_group, &[]);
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
        let plain = Pipeline::new(&self.shared.layouts.scene, entry_points, self.format);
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

    /// Triangles in a shadow pass.
    pub(super) fn caster(&self, vertex: &'static str, buffers: Buffers, faces: Faces) -> Pipeline {
        let mut depth = depth(true);
        // A lit face is pushed from the light, and more if it is aslant, so that it does not shade itself.
        if faces != Faces::Backs {
            depth.bias = wgpu::DepthBiasState { constant: -64, slope_scale: -1.5, clamp: 0.0 };
        }
        let cull = match faces {
            Faces::Backs => Some(wgpu::Face::Front),
            Faces::Fronts => Some(wgpu::Face::Back),
            Faces::All => None,
        };
        let plain = Pipeline::new(&self.shared.layouts.shadow, (vertex, ""), self.format);
        Pipeline { fragment: None, format: None, buffers, depth: Some(depth), cull, ..plain }
    }

    /// Confines the draws that follow to the area of `view`, and sees that it is empty.
    fn begin_shadow(&mut self, view: &ShadowView) {
        let TexelRect { corner, size } = match view.area {
            Area::Whole => TexelRect::inside(&view.map),
            Area::Tile(rect) | Area::Patch(rect) => rect,
        };
        self.inner.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        if let Area::Tile(_) = view.area {
            let (corner, size) = (corner.as_vec2(), size.as_vec2());
            self.inner.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        }
        if view.area != Area::Whole {
            let depth_compare = Some(CompareFunction::Always);
            let depth = Some(wgpu::DepthStencilState { depth_compare, ..depth(true) });
            let pipeline = Pipeline { depth, ..self.caster("erase_vertex", &[], Faces::All) };
            self.use_pipeline(shadows::ERASE_PROGRAM, &pipeline);
            self.draw(0..3, 0..1);
        }
    }

    /// How the preset lights most things.
    pub(super) fn lighting(&self) -> Lighting {
        if self.shared.shadows.per_pixel { Lighting::InFull } else { Lighting::AtVertices }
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
        self.use_lit_as(self.lighting(), program, pipeline, spot_lights);
    }

    /// The same, with other lighting than the preset's.
    pub(super) fn use_lit_as(
        &mut self,
        lighting: Lighting,
        program: Program,
        pipeline: &Pipeline,
        spot_lights: SpotLightSet,
    ) {
        let lit = pipeline.clone().with("LIGHTING", lighting as u32);
        let lit = lit.with("MOONLIT", self.shared.shadows.has_sunlight);
        let lit_by = |count: u32| lit.clone().with("TORCHES", count);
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
        self.inner.set_bind_group(1, self.shared.shadows.spots.group(spot_lights), &[]);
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
