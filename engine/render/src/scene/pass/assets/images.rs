//! Textures on the GPU. Models that show the same image share it, and a reload that leaves an image as
//! it was does not unpack it again.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use image::{Rgba, RgbaImage};
use nightjar_core::Bytes;
use nightjar_scene::{ImageFile, Wrap};

use crate::{
    Gpu, buffer,
    texture::{self, Texels},
};

/// The memory that all the textures in use may take unpacked, before their mipmaps.
const MAX_TOTAL_MIB: u64 = 512;

pub(crate) struct GpuImage {
    pub(crate) view: wgpu::TextureView,
    source: (Bytes, Texels),
    unpacked_bytes: u64,
}

pub(super) struct Images {
    gpu: Gpu,
    in_use: Mutex<Vec<Weak<GpuImage>>>,
    /// For a map that a material lacks.
    pub(super) white: wgpu::TextureView,
}

impl Images {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let white = texture::upload(gpu, RgbaImage::from_pixel(1, 1, Rgba([255; 4])), Texels::Data);
        Self { gpu: gpu.clone(), in_use: Mutex::default(), white }
    }

    /// The texture of `file`, or why there is none.
    pub(super) fn get(&self, file: &ImageFile, texels: Texels) -> Result<Arc<GpuImage>, String> {
        let source = (file.bytes.clone()?, texels);
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|image| image.strong_count() > 0);
        let alive = || in_use.iter().filter_map(Weak::upgrade);
        if let Some(known) = alive().find(|image| image.source == source) {
            return Ok(known);
        }
        let unpacked_bytes = file.unpacked_bytes().map_err(|error| error.to_string())?;
        if alive().map(|image| image.unpacked_bytes).sum::<u64>() + unpacked_bytes
            > MAX_TOTAL_MIB << 20
        {
            return Err(format!(
                "with the image {}, the textures in use would pass the limit of {MAX_TOTAL_MIB} MiB: scale some down",
                file.name
            ));
        }
        let view =
            texture::upload(&self.gpu, file.decode().map_err(|error| error.to_string())?, texels);
        let image = Arc::new(GpuImage { view, source, unpacked_bytes });
        in_use.push(Arc::downgrade(&image));
        Ok(image)
    }

    pub(super) fn sampler(&self, wrap: [Wrap; 2], has_hard_pixels: bool) -> wgpu::Sampler {
        let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        });
        self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u,
            address_mode_v,
            mag_filter: if has_hard_pixels {
                wgpu::FilterMode::Nearest
            } else {
                wgpu::FilterMode::Linear
            },
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            // It keeps a floor sharp into the distance. A software driver would pay for each sample.
            anisotropy_clamp: if has_hard_pixels || self.gpu.is_software() { 1 } else { 8 },
            ..buffer::smooth_sampler()
        })
    }
}
