//! Textures on the GPU. Models that show the same image share it, and a reload that leaves an image as
//! it was does not unpack it again.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use image::{Rgba, RgbaImage};
use nightjar_core::Bytes;
use nightjar_scene::{AssetPath, ImageFile, Wrap};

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

struct InUse {
    image: Weak<GpuImage>,
    /// The file that last asked for it. With none, it is being replaced and takes none of the limit.
    user: Option<AssetPath>,
}

pub(super) struct Images {
    gpu: Gpu,
    in_use: Mutex<Vec<InUse>>,
    /// For a map that a material lacks.
    pub(super) white: wgpu::TextureView,
}

impl Images {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let white = texture::upload(gpu, RgbaImage::from_pixel(1, 1, Rgba([255; 4])), Texels::Data);
        Self { gpu: gpu.clone(), in_use: Mutex::default(), white }
    }

    /// Says that `user` is read again, so that its new images need no room beside its old ones.
    pub(super) fn release(&self, user: AssetPath) {
        for known in self.in_use.lock().unwrap_or_else(PoisonError::into_inner).iter_mut() {
            known.user.take_if(|it| *it == user);
        }
    }

    /// The texture of `file` for the model or texture at `user`, or why there is none.
    pub(super) fn get(
        &self,
        file: &ImageFile,
        texels: Texels,
        user: AssetPath,
    ) -> Result<Arc<GpuImage>, String> {
        let source = (file.bytes.clone()?, texels);
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|known| known.image.strong_count() > 0);
        for known in in_use.iter_mut() {
            if let Some(image) = known.image.upgrade().filter(|image| image.source == source) {
                known.user = Some(user);
                return Ok(image);
            }
        }
        let counted = in_use.iter().filter_map(|known| known.user.and(known.image.upgrade()));
        let unpacked_bytes = file.unpacked_bytes().map_err(|error| error.to_string())?;
        if counted.map(|image| image.unpacked_bytes).sum::<u64>() + unpacked_bytes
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
        in_use.push(InUse { image: Arc::downgrade(&image), user: Some(user) });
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
