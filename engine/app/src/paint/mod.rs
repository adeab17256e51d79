//! Putting what an egui context laid out into a texture.

mod meshes;

use egui::{FullOutput, TextureId};
use egui_wgpu::RendererOptions;
use glam::UVec2;
use nightjar_render::{Gpu, Target};

use self::meshes::Meshes;

/// The renderer of one egui context. Two contexts cannot share one, as their texture ids collide.
pub(crate) struct Painter {
    gpu: Gpu,
    /// Keeps the textures.
    renderer: egui_wgpu::Renderer,
    meshes: Meshes,
    shown: Vec<Shown>,
}

/// One of our own textures that egui has been told about.
struct Shown {
    view: wgpu::TextureView,
    id: TextureId,
    is_in_use: bool,
}

/// Where a frame goes.
pub(crate) struct Surface<'a> {
    pub(crate) view: &'a wgpu::TextureView,
    pub(crate) size_px: UVec2,
    pub(crate) load: wgpu::LoadOp<wgpu::Color>,
}

impl Painter {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let renderer = egui_wgpu::Renderer::new(&gpu.device, format, RendererOptions::default());
        Self { gpu: gpu.clone(), renderer, meshes: Meshes::new(gpu, format), shown: Vec::new() }
    }

    /// The id under which egui can draw `target` in this frame.
    pub(crate) fn show(&mut self, target: &Target) -> TextureId {
        if let Some(shown) = self.shown.iter_mut().find(|shown| shown.view == *target.view()) {
            shown.is_in_use = true;
            return shown.id;
        }
        let (view, filter) = (target.view().clone(), wgpu::FilterMode::Nearest);
        let id = self.renderer.register_native_texture(&self.gpu.device, &view, filter);
        self.shown.push(Shown { view, id, is_in_use: true });
        id
    }

    /// Draws a frame and returns the number of draw calls. With nowhere to draw, it still takes
    /// in the frame's changes to the font atlas, which later frames rely on.
    pub(crate) fn paint(
        &mut self,
        context: &egui::Context,
        mut output: FullOutput,
        surface: Option<Surface<'_>>,
    ) -> u32 {
        let Gpu { device, queue, .. } = &self.gpu;
        for (id, changes) in output.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.renderer.update_texture(device, queue, id, change));
        }
        let mut draw_calls = 0;
        if let Some(surface) = surface {
            let pixels_per_point = output.pixels_per_point;
            let meshes = context.tessellate(output.shapes, pixels_per_point);
            self.meshes.upload(&self.gpu, &meshes, surface.size_px, pixels_per_point);
            draw_calls = self.meshes.draw(&self.gpu, &self.renderer, &surface);
        }
        let unused = self.shown.extract_if(.., |shown| !std::mem::take(&mut shown.is_in_use));
        for id in unused.map(|shown| shown.id).chain(output.textures_delta.free.drain()) {
            self.renderer.free_texture(&id);
        }
        draw_calls
    }
}
