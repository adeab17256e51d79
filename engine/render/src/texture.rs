//! Textures, without wgpu's long descriptors.

use glam::UVec2;
use image::{RgbaImage, imageops};

use crate::Gpu;

/// The usage of a texture that one pass draws and another samples.
pub(crate) const DRAWN_AND_READ: wgpu::TextureUsages =
    wgpu::TextureUsages::RENDER_ATTACHMENT.union(wgpu::TextureUsages::TEXTURE_BINDING);

/// A 2D texture with one level, layer and sample.
pub(crate) fn describe(
    label: &'static str,
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// `view` as the one colour attachment of a pass.
pub(crate) fn attach(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// A texture that one pass draws and another samples.
pub(crate) fn layer(
    gpu: &Gpu,
    label: &'static str,
    size: UVec2,
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    gpu.device
        .create_texture(&describe(label, size, format, DRAWN_AND_READ))
        .create_view(&Default::default())
}

/// A texture with every mip level of `image`, so that it does not sparkle when drawn small.
pub(crate) fn upload(gpu: &Gpu, mut image: RgbaImage) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let mut descriptor =
        describe("image", image.dimensions().into(), wgpu::TextureFormat::Rgba8Unorm, usage);
    descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    let texture = gpu.device.create_texture(&descriptor);
    for mip_level in 0..descriptor.mip_level_count {
        let size = descriptor.size.mip_level_size(mip_level, descriptor.dimension);
        if mip_level > 0 {
            image = imageops::thumbnail(&image, size.width, size.height);
        }
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size.width * 4),
            ..Default::default()
        };
        let level = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
        gpu.queue.write_texture(level, &image, layout, size);
    }
    texture.create_view(&Default::default())
}
