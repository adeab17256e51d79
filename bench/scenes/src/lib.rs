//! The scenes that Nightjar and its peers in bench/peers all draw, through the games' own renderer.
//!
//! The figures here describe those scenes, so they change only together with the peers'.

mod landscape;
mod night;
mod village;

use glam::UVec2;
use nightjar_app::{Platform, egui};
use nightjar_core::Files;
use nightjar_render::{Camera3d, Preset, Quality, Renderer, Scene, Target};

pub use village::layout_json as village_layout_json;

/// The size of every picture.
pub const SIZE_PX: UVec2 = UVec2::new(1280, 720);
/// Things move by frames and not by the clock, so that every engine draws the same pictures.
const FRAME_S: f32 = 1.0 / 60.0;

/// Moves a scene's things to where they are at a time, and gives the camera.
type Motion = Box<dyn Fn(&mut Scene, f32) -> Camera3d>;

/// One of the scenes.
pub struct BenchScene {
    /// Its models, for the renderer.
    pub files: Files,
    /// At first, what matches the peers' picture: no highlights, and no shadows from lamps.
    pub quality: Quality,
    scene: Scene,
    motion: Motion,
    frames: u32,
    target: Option<Target>,
}

impl BenchScene {
    /// Crates in the snow under three spot lights, with paintballs in the air.
    pub fn night(balls: u32, crates: u32) -> Self {
        Self::new(night::arena(crates), Files::default(), night::motion(balls))
    }

    /// 2,000 textured models of twenty kinds, under the moon and 16 lamps.
    pub fn village() -> Self {
        Self::new(village::scene(), village::files(), Box::new(|_, time_s| village::camera(time_s)))
    }

    fn new(scene: Scene, files: Files, motion: Motion) -> Self {
        let quality = Quality { per_pixel: false, ..Preset::Medium.into() };
        Self { files, quality, scene, motion, frames: 0, target: None }
    }

    /// Draws the next frame.
    pub fn draw(&mut self, renderer: &mut Renderer) -> &Target {
        let camera = (self.motion)(&mut self.scene, self.frames as f32 * FRAME_S);
        self.frames += 1;
        let target = self.target.get_or_insert_with(|| Target::new(renderer.gpu(), SIZE_PX));
        renderer.draw_scene(target, &self.scene, &camera, self.quality);
        target
    }

    /// Draws the next frame and puts it on the window, as a game's is.
    pub fn show(&mut self, ui: &egui::Ui, platform: &mut Platform) {
        let target = platform.renderer.as_mut().map(|renderer| self.draw(renderer));
        if let Some(texture) = target.and_then(|target| platform.show(target)) {
            let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            ui.painter().image(texture, ui.max_rect(), whole, egui::Color32::WHITE);
        }
    }

    /// The picture last drawn.
    pub fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }
}
