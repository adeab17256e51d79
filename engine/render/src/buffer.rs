//! Buffers and bind groups, without wgpu's long descriptors.

use bytemuck::Pod;
use wgpu::{BindingResource, BindingType, BufferUsages};

use crate::Gpu;

/// A buffer that is filled anew each frame, and grows to fit.
pub struct Stream {
    buffer: wgpu::Buffer,
}

impl Stream {
    /// An empty one for vertices or instances.
    pub fn of_vertices(gpu: &Gpu) -> Self {
        Self { buffer: buffer(gpu, 1024, BufferUsages::VERTEX) }
    }

    /// An empty one for indices, which WebGL2 lets share a buffer with nothing else.
    pub fn of_indices(gpu: &Gpu) -> Self {
        Self { buffer: buffer(gpu, 1024, BufferUsages::INDEX) }
    }

    /// Replaces what it holds.
    pub fn write<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let size = size_of_val(items) as u64;
        if size > self.buffer.size() {
            self.buffer = buffer(gpu, size.next_power_of_two(), self.buffer.usage());
        }
        if size > 0 {
            gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
        }
    }

    /// All of it.
    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}

/// A zeroed buffer that the queue can write to.
pub(crate) fn buffer(gpu: &Gpu, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// A buffer that holds `items`.
pub(crate) fn filled<T: Pod>(gpu: &Gpu, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
    let filled = buffer(gpu, size_of_val(items) as u64, usage);
    gpu.queue.write_buffer(&filled, 0, bytemuck::cast_slice(items));
    filled
}

/// WebGL2 takes uniforms only in multiples of this many bytes.
pub(crate) const UNIFORM_STEP: u64 = 16;

const fn uniform_bytes<T>() -> u64 {
    (size_of::<T>() as u64).next_multiple_of(UNIFORM_STEP)
}

/// A buffer for one uniform `T`.
pub(crate) fn uniform<T: Pod>(gpu: &Gpu) -> wgpu::Buffer {
    buffer(gpu, uniform_bytes::<T>(), BufferUsages::UNIFORM)
}

/// The binding of one uniform `T`. Stating its size makes wgpu refuse a shader that expects more.
pub(crate) const fn uniform_binding<T>() -> BindingType {
    let min_binding_size = wgpu::BufferSize::new(uniform_bytes::<T>());
    BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size,
    }
}

pub(crate) const TEXTURE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub(crate) const DEPTH_TEXTURE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Depth,
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub(crate) const DEPTH_TEXTURES: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Depth,
    view_dimension: wgpu::TextureViewDimension::D2Array,
    multisampled: false,
};
/// A texture of 32-bit floats, which is read texel by texel.
pub(crate) const FLOAT_TABLE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: false },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub(crate) const DEPTH_SAMPLER: BindingType =
    BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

/// The layout of a group whose bindings are numbered from 0.
pub(crate) fn group_layout(gpu: &Gpu, bindings: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

/// A group whose bindings are numbered from 0.
pub(crate) fn group(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: &[BindingResource],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

pub(crate) fn pipeline_layout(
    gpu: &Gpu,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    pipeline_layout_with_gaps(gpu, &groups.iter().copied().map(Some).collect::<Vec<_>>())
}

pub(crate) fn pipeline_layout_with_gaps(
    gpu: &Gpu,
    groups: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::PipelineLayout {
    let descriptor =
        wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
    gpu.device.create_pipeline_layout(&descriptor)
}

/// A sampler that blends neighbouring texels and stops at the edges.
pub(crate) fn smooth_sampler() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
}

/// A buffer of one `T` for each vertex.
pub(crate) const fn per_vertex<T>(
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    let step_mode = wgpu::VertexStepMode::Vertex;
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

/// A buffer of one `T` for each instance.
pub(crate) const fn per_instance<T>(
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    let step_mode = wgpu::VertexStepMode::Instance;
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}
