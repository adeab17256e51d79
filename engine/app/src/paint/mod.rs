//! Putting what an egui context laid out into a texture.

mod copy;
mod meshes;

use std::{collections::HashMap, sync::Arc};

use egui::{ClippedPrimitive, FullOutput, ImageData, TextureId, epaint::ImageDelta};
use egui_wgpu::RendererOptions;
use glam::UVec2;
use nightjar_render::{Gpu, Target};

use self::{copy::PictureCopy, meshes::Meshes};

/// The renderer of one egui context. Two contexts cannot share one, as their texture ids collide.
pub(crate) struct Painter {
    gpu: Gpu,
    /// Keeps the textures.
    renderer: egui_wgpu::Renderer,
    meshes: Meshes,
    shown: Vec<Shown>,
    /// All of each of egui's textures, which egui sends only once.
    images: HashMap<TextureId, ImageDelta>,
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
        Self {
            gpu: gpu.clone(),
            renderer,
            meshes: Meshes::new(gpu, format),
            shown: Vec::new(),
            images: HashMap::new(),
        }
    }

    /// Goes on with `gpu`, and returns whether that is another than before.
    pub(crate) fn move_to(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) -> bool {
        if self.gpu.is(gpu) {
            return false;
        }
        *self = Self { images: std::mem::take(&mut self.images), ..Self::new(gpu, format) };
        for (id, image) in &self.images {
            self.renderer.update_texture(&gpu.device, &gpu.queue, *id, image);
        }
        true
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
            for change in changes {
                self.renderer.update_texture(device, queue, id, &change);
                keep(&mut self.images, id, change);
            }
        }
        let mut draw_calls = 0;
        if let Some(surface) = surface {
            let pixels_per_point = output.pixels_per_point;
            let meshes = context.tessellate(output.shapes, pixels_per_point);
            self.meshes.upload(&self.gpu, &meshes, surface.size_px, pixels_per_point);
            draw_calls = self.draw(&meshes, &surface, pixels_per_point);
        }
        let unused = self.shown.extract_if(.., |shown| !std::mem::take(&mut shown.is_in_use));
        for id in unused.map(|shown| shown.id).chain(output.textures_delta.free.drain()) {
            self.renderer.free_texture(&id);
            self.images.remove(&id);
        }
        draw_calls
    }

    /// Draws `meshes`, which have been uploaded, and returns the number of draw calls.
    fn draw(
        &self,
        meshes: &[ClippedPrimitive],
        surface: &Surface<'_>,
        pixels_per_point: f32,
    ) -> u32 {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (mut first, mut load, mut calls) = (0, surface.load, 0);
        let mut draw = |encoder: &mut _, meshes, load| {
            calls += self.meshes.draw(encoder, &self.renderer, surface.view, load, meshes);
        };
        for (index, mesh) in meshes.iter().enumerate() {
            if let Some(copy) = PictureCopy::of(mesh, &self.shown, surface, pixels_per_point) {
                if !copy.covers(surface) {
                    draw(&mut encoder, first..index, load);
                }
                copy.record(&mut encoder, surface);
                first = index + 1;
                load = wgpu::LoadOp::Load;
            }
        }
        draw(&mut encoder, first..meshes.len(), load);
        self.gpu.queue.submit([encoder.finish()]);
        calls
    }
}

/// Makes `change` to the copy of a texture.
fn keep(images: &mut HashMap<TextureId, ImageDelta>, id: TextureId, change: ImageDelta) {
    let Some(([x, y], kept)) = change.pos.zip(images.get_mut(&id)) else {
        images.insert(id, change);
        return;
    };
    let (ImageData::Color(whole), ImageData::Color(part)) = (&mut kept.image, &change.image);
    let whole = Arc::make_mut(whole);
    for (row, pixels) in part.pixels().chunks(part.width().max(1)).enumerate() {
        let start = (y + row) * whole.width() + x;
        whole.pixels_mut()[start..][..pixels.len()].copy_from_slice(pixels);
    }
}
