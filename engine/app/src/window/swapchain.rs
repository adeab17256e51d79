//! The textures that a window shows, and getting them back when they are lost.

use std::sync::Arc;

use glam::UVec2;
use nightjar_render::Gpu;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::window::Window;

use super::WindowError;

pub(super) struct Swapchain {
    pub(super) gpu: Gpu,
    pub(super) config: wgpu::SurfaceConfiguration,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    is_configured: bool,
}

impl Swapchain {
    pub(super) fn new(window: &Arc<Window>) -> Result<Self, WindowError> {
        let instance = Gpu::instance();
        // With no driver at all there is no surface either, and the adapter's error says what to do.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::new(instance, surface.as_ref().ok())?;
        let surface = surface.map_err(WindowError::refused)?;
        let config = surface.get_default_config(&gpu.adapter, 1, 1);
        let mut config = config.ok_or(WindowError::refused("the adapter cannot draw to it"))?;
        // egui blends in gamma space, and a game's picture is encoded already.
        let is_plain =
            |format: &_| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.desired_maximum_frame_latency = 1;
        Ok(Self { gpu, config, window: window.clone(), surface, is_configured: false })
    }

    /// The texture to draw the next frame into, unless the window cannot show one just now.
    pub(super) fn acquire(&mut self, size_px: UVec2, vsync: bool) -> Option<wgpu::SurfaceTexture> {
        let size_px = size_px.min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        let mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        let (wanted, config) = ((size_px.x, size_px.y, mode), &mut self.config);
        if !self.is_configured || wanted != (config.width, config.height, config.present_mode) {
            (config.width, config.height, config.present_mode) = wanted;
            self.surface.configure(&self.gpu.device, config);
        }
        let current = self.surface.get_current_texture();
        self.is_configured = matches!(current, CurrentSurfaceTexture::Success(_));
        match current {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => {
                return Some(texture);
            }
            CurrentSurfaceTexture::Lost => {
                match self.gpu.instance.create_surface(self.window.clone()) {
                    Ok(surface) => self.surface = surface,
                    Err(error) => tracing::warn!("the window cannot be drawn to: {error}"),
                }
            }
            CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded
            | CurrentSurfaceTexture::Outdated
            | CurrentSurfaceTexture::Validation => {}
        }
        None
    }
}
