//! The one object that turns draw lists into pictures.

use std::time::Duration;

use nightjar_core::{Files, Problem};
use nightjar_scene::AssetPath;

use crate::{
    Camera, Camera2d, Camera3d, Canvas, Gpu, Quality, Scene, Target,
    canvas::{self, CanvasPass},
    scene::{self, PassTimer, ScenePass},
    shader::{self, Shader},
    sheet,
};

/// Draws canvases and scenes, with the shaders, sprites, models and textures of a project.
pub struct Renderer {
    gpu: Gpu,
    canvas: CanvasPass,
    scene_shaders: Vec<Shader>,
    /// Made for the first scene, so that a 2D game starts quickly.
    scene: Option<ScenePass>,
    files: Files,
    loads_in_background: bool,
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
            files: Files::default(),
            loads_in_background: false,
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

    /// This renderer for a window: no frame waits for a model or a texture, which is drawn as it was until
    /// it has been read. Only a scene's first are waited for.
    pub fn loading_in_background(self) -> Self {
        Self { loads_in_background: true, ..self }
    }

    /// The models of `scene` that cannot be drawn, or not yet. A view may draw something else for those.
    pub fn absent_models(&mut self, scene: &Scene) -> Vec<AssetPath> {
        let pass = self.scene.get_or_insert_with(|| ScenePass::new(&self.gpu));
        pass.assets.update(scene, &self.files, self.loads_in_background);
        pass.assets.absent_models()
    }

    /// Whether a model or a texture is being read.
    pub fn is_loading(&self) -> bool {
        self.scene.as_ref().is_some_and(|scene| scene.assets.is_loading())
    }

    /// Takes up what has been read, and returns whether there was any, so that the picture is out of date.
    pub fn take_loaded(&mut self) -> bool {
        self.scene.as_mut().is_some_and(|scene| scene.assets.take_loaded())
    }

    /// Takes up the files that have changed. A faulty shader, model or texture leaves the old one in use.
    pub fn reload(&mut self, files: &Files) {
        self.files = files.clone();
        if let (true, Some(scene)) = (self.loads_in_background, &mut self.scene) {
            scene.assets.reload(files);
        }
        self.canvas.reload(&self.gpu, files);
        let mut changed = false;
        for shader in &mut self.scene_shaders {
            changed |= shader.reload(&self.gpu, files);
        }
        if let (true, Some(scene)) = (changed, &mut self.scene) {
            scene.forget_shadows();
        }
    }

    /// Draws the sprites among `files`, which an online game's host has sent, in place of the project's own.
    pub fn set_host_files(&mut self, files: &Files) {
        self.canvas.set_host_files(files);
    }

    /// What is wrong with the shaders, and with the sprites, models and textures that have been drawn.
    pub fn problems(&self) -> Vec<Problem> {
        distinct(
            self.canvas
                .problems()
                .chain(self.scene_shaders.iter().filter_map(Shader::problem))
                .chain(self.scene.iter().flat_map(|scene| scene.assets.problems()))
                .cloned(),
        )
    }

    /// The number of draw calls since this was last asked.
    pub fn take_draw_calls(&mut self) -> u32 {
        std::mem::take(&mut self.draw_calls)
    }

    /// How long the device took over each step of the last scene, such as `"shadows"`. This waits for
    /// it. Timing starts at the first call, which gives nothing, as does a device with no clock.
    pub fn pass_times(&mut self) -> Vec<(&'static str, Duration)> {
        let Some(scene) = &mut self.scene else { return Vec::new() };
        scene.timer = scene.timer.take().or_else(|| PassTimer::new(&self.gpu));
        scene.timer.as_ref().map(|timer| timer.read(&self.gpu)).unwrap_or_default()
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
        pass.assets.update(scene, &self.files, self.loads_in_background);
        let calls = pass.draw(&self.gpu, &mut self.scene_shaders, target, scene, camera, quality);
        self.draw_calls = self.draw_calls.saturating_add(calls);
    }
}

/// What is wrong with a project's shaders, its models, and the images in its `sprites` and `textures`
/// folders. Needs no GPU.
pub fn check(files: &Files) -> Vec<Problem> {
    let shaders = [canvas::PROGRAM]
        .into_iter()
        .chain(scene::PROGRAMS)
        .filter_map(|program| shader::check(program, files));
    distinct(shaders.chain(sheet::check(files)).chain(scene::check_assets(files)))
}

/// A warning for each of a project's shaders that WebGL2 cannot run.
pub fn check_for_web(files: &Files) -> Vec<Problem> {
    let programs = [canvas::PROGRAM].into_iter().chain(scene::PROGRAMS);
    distinct(programs.filter_map(|program| shader::check_for_web(program, files)))
}

/// Each built-in shader as it is compiled, with the path of its last file.
pub fn shader_texts() -> Vec<(&'static str, String)> {
    let programs = [canvas::PROGRAM].into_iter().chain(scene::PROGRAMS);
    programs.map(|program| (program[program.len() - 1], shader::built_in_text(program))).collect()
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
