//! The one object that turns draw lists into pictures.

use nightjar_core::{Files, Problem};

use crate::{
    Camera2d, Canvas, Gpu, Target,
    canvas::{self, CanvasPass},
    shader,
};

/// Draws canvases, with the shaders and sprites of a project.
pub struct Renderer {
    gpu: Gpu,
    canvas: CanvasPass,
    draw_calls: u32,
}

impl Renderer {
    /// A renderer for the project that holds `files`.
    pub fn new(gpu: &Gpu, files: &Files) -> Self {
        let mut renderer = Self { gpu: gpu.clone(), canvas: CanvasPass::new(gpu), draw_calls: 0 };
        renderer.reload(files);
        renderer
    }

    /// The device that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Takes up the shaders and sprites that have changed. A faulty shader leaves the old one in use.
    pub fn reload(&mut self, files: &Files) {
        self.canvas.reload(&self.gpu, files);
    }

    /// What is wrong with the shaders, and with the sprites that have been drawn.
    pub fn problems(&self) -> Vec<Problem> {
        distinct(self.canvas.problems().cloned())
    }

    /// The number of draw calls since this was last asked.
    pub fn take_draw_calls(&mut self) -> u32 {
        std::mem::take(&mut self.draw_calls)
    }

    /// Replaces the picture in `target` by `canvas`.
    pub fn draw_canvas(&mut self, target: &Target, canvas: &Canvas, camera: &Camera2d) {
        self.draw_calls =
            self.draw_calls.saturating_add(self.canvas.draw(&self.gpu, target, canvas, camera));
    }
}

/// What is wrong with a project's shaders, and with the images in its `sprites` folders. Needs no GPU.
pub fn check(files: &Files) -> Vec<Problem> {
    let shaders = [canvas::PROGRAM].into_iter().filter_map(|program| shader::check(program, files));
    distinct(shaders.chain(canvas::check_sprites(files)))
}

/// A fault in a shared file is found once by each shader that uses it.
fn distinct(problems: impl Iterator<Item = Problem>) -> Vec<Problem> {
    let mut distinct = Vec::new();
    for problem in problems {
        if !distinct.contains(&problem) {
            distinct.push(problem);
        }
    }
    distinct
}
