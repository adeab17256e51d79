//! The one object that turns draw lists into pictures.

use nightjar_core::{Files, Problem};

use crate::{
    Camera, Camera2d, Camera3d, Canvas, Gpu, Quality, Scene, Target,
    canvas::{self, CanvasPass},
    scene::{self, ScenePass},
    shader::{self, Shader},
};

/// Draws canvases and scenes, with the shaders and sprites of a project.
pub struct Renderer {
    gpu: Gpu,
    canvas: CanvasPass,
    scene_shaders: Vec<Shader>,
    /// Made for the first scene, so that a 2D game starts quickly.
    scene: Option<ScenePass>,
    draw_calls: u32,
    last_camera: Option<Camera>,
}

impl Renderer {
    /// A renderer for the project that holds `files`.
    pub fn new(gpu: &Gpu, files: &Files) -> Self {
        let mut renderer = Self {
            gpu: gpu.clone(),
            canvas: CanvasPass::new(gpu),
            scene_shaders: scene::PROGRAMS.map(Shader::new).into(),
            scene: None,
            draw_calls: 0,
            last_camera: None,
        };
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
        let mut changed = false;
        for shader in &mut self.scene_shaders {
            changed |= shader.reload(&self.gpu, files);
        }
        if let (true, Some(scene)) = (changed, &mut self.scene) {
            scene.forget_sun_shadows();
        }
    }

    /// What is wrong with the shaders, and with the sprites that have been drawn.
    pub fn problems(&self) -> Vec<Problem> {
        distinct(
            self.canvas
                .problems()
                .chain(self.scene_shaders.iter().filter_map(Shader::problem))
                .cloned(),
        )
    }

    /// The number of draw calls since this was last asked.
    pub fn take_draw_calls(&mut self) -> u32 {
        std::mem::take(&mut self.draw_calls)
    }

    /// The camera of the last picture, if one has been drawn since this was last asked.
    pub fn take_camera(&mut self) -> Option<Camera> {
        self.last_camera.take()
    }

    /// Replaces the picture in `target` by `canvas`.
    pub fn draw_canvas(&mut self, target: &Target, canvas: &Canvas, camera: &Camera2d) {
        self.last_camera = Some(Camera::Flat(*camera));
        self.draw_calls =
            self.draw_calls.saturating_add(self.canvas.draw(&self.gpu, target, canvas, camera));
    }

    /// Replaces the picture in `target` by `scene`.
    pub fn draw_scene(
        &mut self,
        target: &Target,
        scene: &Scene,
        camera: &Camera3d,
        quality: Quality,
    ) {
        self.last_camera = Some(Camera::Spatial(*camera));
        let pass = self.scene.get_or_insert_with(|| ScenePass::new(&self.gpu));
        let calls = pass.draw(&self.gpu, &mut self.scene_shaders, target, scene, camera, quality);
        self.draw_calls = self.draw_calls.saturating_add(calls);
    }
}

/// What is wrong with a project's shaders, and with the images in its `sprites` folders. Needs no GPU.
pub fn check(files: &Files) -> Vec<Problem> {
    let shaders = [canvas::PROGRAM]
        .into_iter()
        .chain(scene::PROGRAMS)
        .filter_map(|program| shader::check(program, files));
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
