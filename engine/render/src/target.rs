//! The texture that a game draws into.

use glam::UVec2;
use image::RgbaImage;

use crate::{
    Gpu,
    texture::{DRAWN_AND_READ, describe},
};

/// A picture on the GPU: a window, the editor's viewport and a screenshot all show one.
#[derive(Clone, Debug)]
pub struct Target {
    view: wgpu::TextureView,
}

impl Target {
    /// A target of `size` pixels, or the nearest size that the device allows.
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let size =
            size.clamp(UVec2::ONE, UVec2::splat(gpu.device.limits().max_texture_dimension_2d));
        let usage = DRAWN_AND_READ | wgpu::TextureUsages::COPY_SRC;
        let texture = gpu.device.create_texture(&describe("target", size, Self::FORMAT, usage));
        Self { view: texture.create_view(&Default::default()) }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.texture().width(), self.texture().height())
    }

    /// Waits for what has been drawn, and reads it back. A device that was lost gives a blank image.
    pub fn capture(&self, gpu: &Gpu) -> RgbaImage {
        let UVec2 { x: width, y: height } = self.size();
        let row_bytes = width * 4;
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("capture"),
            size: u64::from(padded_row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded_row_bytes),
            ..Default::default()
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(
            self.texture().as_image_copy(),
            destination,
            self.texture().size(),
        );
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        gpu.wait();

        let mut image = RgbaImage::new(width, height);
        match buffer.get_mapped_range(..) {
            Ok(bytes) => {
                for (row, padded) in image
                    .chunks_mut(row_bytes as usize)
                    .zip(bytes.chunks(padded_row_bytes as usize))
                {
                    row.copy_from_slice(&padded[..row.len()]);
                }
            }
            Err(error) => {
                tracing::error!("the picture could not be read from the graphics device: {error}")
            }
        }
        if Self::FORMAT == wgpu::TextureFormat::Bgra8Unorm {
            image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        image
    }
}

/// For the window, which shows it through wgpu.
#[doc(hidden)]
impl Target {
    /// Its texels hold sRGB-encoded values, as egui expects. They are in the order that windows have,
    /// so that it can be copied to one.
    pub const FORMAT: wgpu::TextureFormat = match cfg!(target_arch = "wasm32") {
        true => wgpu::TextureFormat::Rgba8Unorm,
        false => wgpu::TextureFormat::Bgra8Unorm,
    };

    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    pub fn texture(&self) -> &wgpu::Texture {
        self.view.texture()
    }
}
