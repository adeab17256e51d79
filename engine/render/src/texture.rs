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

/// What the numbers in an image are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Texels {
    /// Whatever they are, a shader gets them as they stand.
    Data,
    /// sRGB colours that are not premultiplied. A shader gets linear ones.
    Colors,
}

/// A texture with every mip level of `image`, so that it does not sparkle when drawn small.
pub(crate) fn upload(gpu: &Gpu, mut image: RgbaImage, texels: Texels) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let format = match texels {
        Texels::Data => wgpu::TextureFormat::Rgba8Unorm,
        Texels::Colors => wgpu::TextureFormat::Rgba8UnormSrgb,
    };
    let mut descriptor = describe("image", image.dimensions().into(), format, usage);
    descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    let texture = gpu.device.create_texture(&descriptor);
    for mip_level in 0..descriptor.mip_level_count {
        let size = descriptor.size.mip_level_size(mip_level, descriptor.dimension);
        if mip_level > 0 {
            image = match texels {
                Texels::Data => imageops::thumbnail(&image, size.width, size.height),
                Texels::Colors => halved(&image, size.width, size.height),
            };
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

/// The next mip level of colours. Squares stand in for linear light, so that a fine pattern keeps its
/// brightness, and texels count by their alpha, so that what is cut out leaves no dark fringe.
fn halved(image: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let (last, texels) = (UVec2::from(image.dimensions()) - 1, image.as_raw().as_chunks::<4>().0);
    let mut small = Vec::with_capacity((width * height * 4) as usize);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (2 * x, 2 * y))) {
        let (mut squares, mut alpha) = ([0_u32; 3], 0);
        for (x, y) in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] {
            let [color @ .., own] =
                texels[(y.min(last.y) * (last.x + 1) + x.min(last.x)) as usize].map(u32::from);
            squares.iter_mut().zip(color).for_each(|(sum, it)| *sum += it * it * (own + 1));
            alpha += own;
        }
        small.extend(squares.map(|sum| ((sum as f32 / (alpha + 4) as f32).sqrt() + 0.5) as u8));
        small.push(((alpha + 2) / 4) as u8);
    }
    RgbaImage::from_raw(width, height, small).expect("four bytes for each texel")
}
