//! A pipeline as a plain value, so that it can be looked up, and built again from a new shader.

use crate::Gpu;

#[derive(Clone, PartialEq)]
pub(crate) struct Pipeline {
    pub(crate) layout: wgpu::PipelineLayout,
    pub(crate) vertex: &'static str,
    pub(crate) fragment: Option<&'static str>,
    pub(crate) buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub(crate) topology: wgpu::PrimitiveTopology,
    pub(crate) cull: Option<wgpu::Face>,
    /// `None` for a shadow map, which has depth alone.
    pub(crate) format: Option<wgpu::TextureFormat>,
    pub(crate) blend: Option<wgpu::BlendState>,
    pub(crate) depth: Option<wgpu::DepthStencilState>,
    pub(crate) samples: u32,
    /// The values of its `override`s.
    pub(crate) constants: Vec<(&'static str, f64)>,
    pub(crate) writes: wgpu::ColorWrites,
}

impl Pipeline {
    /// Opaque triangles with no buffers and no depth.
    pub(crate) fn new(
        layout: &wgpu::PipelineLayout,
        (vertex, fragment): (&'static str, &'static str),
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            layout: layout.clone(),
            vertex,
            fragment: Some(fragment),
            buffers: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            cull: None,
            format: Some(format),
            blend: None,
            depth: None,
            samples: 1,
            constants: Vec::new(),
            writes: wgpu::ColorWrites::ALL,
        }
    }

    /// This pipeline with one more `override` set.
    pub(crate) fn with(mut self, name: &'static str, value: impl Into<u32>) -> Self {
        self.constants.push((name, value.into().into()));
        self
    }

    pub(super) fn build(&self, gpu: &Gpu, module: &wgpu::ShaderModule) -> wgpu::RenderPipeline {
        let target = |format| {
            Some(wgpu::ColorTargetState { format, blend: self.blend, write_mask: self.writes })
        };
        let targets = self.format.map(target);
        let constants = self.constants.as_slice();
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment.unwrap_or(self.vertex)),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|fragment| wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options.clone(),
                targets: targets.as_slice(),
            }),
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: self.cull,
                ..Default::default()
            },
            depth_stencil: self.depth.clone(),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
