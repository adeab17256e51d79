//! The textures that a window shows, and getting them back when they are lost.

use std::sync::Arc;

use glam::UVec2;
use nightjar_render::{Gpu, Target};
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::window::Window;

use super::WindowError;

pub(super) struct Swapchain {
    pub(super) gpu: Gpu,
    pub(super) config: wgpu::SurfaceConfiguration,
    window: Arc<Window>,
    /// `None` between a device's failure and the next.
    surface: Option<wgpu::Surface<'static>>,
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
        let plain = [Target::FORMAT, TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(&gpu.adapter);
        let format = plain.into_iter().find(|format| offered.formats.contains(format));
        config.format = format.unwrap_or(config.format);
        config.usage |= offered.usages & wgpu::TextureUsages::COPY_DST;
        config.desired_maximum_frame_latency = 1;
        Ok(Self {
            gpu,
            config,
            window: window.clone(),
            surface: Some(surface),
            is_configured: false,
        })
    }

    /// Starts again on a new device.
    pub(super) fn renew(&mut self) -> Result<(), WindowError> {
        // A window has one surface at a time.
        self.surface = None;
        *self = Self::new(&self.window)?;
        Ok(())
    }

    /// The texture to draw the next frame into, unless the window cannot show one just now.
    pub(super) fn acquire(&mut self, size_px: UVec2, vsync: bool) -> Option<wgpu::SurfaceTexture> {
        let size_px = size_px.min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        let surface = self.surface.as_ref()?;
        let mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        let (wanted, config) = ((size_px.x, size_px.y, mode), &mut self.config);
        if !self.is_configured || wanted != (config.width, config.height, config.present_mode) {
            (config.width, config.height, config.present_mode) = wanted;
            surface.configure(&self.gpu.device, config);
        }
        let current = surface.get_current_texture();
        self.is_configured = matches!(current, CurrentSurfaceTexture::Success(_));
        match current {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => {
                return Some(texture);
            }
            CurrentSurfaceTexture::Lost => {
                match self.gpu.instance.create_surface(self.window.clone()) {
                    Ok(surface) => self.surface = Some(surface),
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
