//! A picture of a game with no window.

use std::time::Duration;

use glam::UVec2;
use image::RgbaImage;
use nightjar_core::{Files, Rules, Session, UserFolders};
use nightjar_render::{Camera, Camera3d, Gpu, Overlay3d};

use super::{GameRunner, RunOptions};
use crate::{Platform, View};

/// Play is watched for this many frames first, so that beams and particles are in the air.
const LEAD_IN_FRAMES: u32 = 60;
const FRAME: Duration = Duration::from_micros(16_667);
/// egui sizes a new area in one frame and shows it in the next.
const LAYOUT_FRAMES: u32 = 3;

/// Draws a frame of a bot playing `session`, HUD included.
pub fn screenshot<V: View>(
    gpu: &Gpu,
    files: &Files,
    mut session: Session<V::Rules>,
    size_px: UVec2,
) -> RgbaImage {
    let mut platform = Platform::headless(Some(gpu), UserFolders::default());
    platform.reload(files);
    V::showcase(&mut session);
    let mut runner = GameRunner::<V>::new(session, &platform);
    runner.pilot = Some(Box::new(V::Rules::bot));
    for _ in 0..LEAD_IN_FRAMES {
        runner.advance(
            &mut platform,
            FRAME,
            &[],
            size_px.max(UVec2::ONE),
            1.0,
            RunOptions::default(),
        );
    }
    // Even in software there is time to draw one picture well.
    runner.frame_info.adapter = None;
    // A second apart, so that whatever fades in has done so.
    for second in 0..LAYOUT_FRAMES {
        runner.present(&mut platform, &[], second.into());
    }
    runner.target().expect("a stage with a GPU and a size has drawn").capture(gpu)
}

/// Where a picture of a map is taken from.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// The camera.
    pub camera: Camera3d,
    /// Whether the map is shown on a clear day.
    pub work_light: bool,
}

/// Draws the map of `session`, with no HUD and no players. `None` if the game is not in 3D.
pub fn map_screenshot<V: View>(
    gpu: &Gpu,
    files: &Files,
    session: Session<V::Rules>,
    size_px: UVec2,
    Viewpoint { camera, work_light }: Viewpoint,
) -> Option<RgbaImage> {
    let mut platform = Platform::headless(Some(gpu), UserFolders::default());
    platform.reload(files);
    let mut runner = GameRunner::<V>::new(session, &platform);
    let mut overlay = Overlay3d::default();
    overlay.hides_players = true;
    overlay.work_light = work_light;
    runner.set_overlay(overlay);
    let camera = Some(Camera::Spatial(camera));
    let options = RunOptions { speed: 0.0, has_hud: false, camera, ..RunOptions::default() };
    runner.advance(&mut platform, FRAME, &[], size_px.max(UVec2::ONE), 1.0, options);
    runner.frame_info.adapter = None;
    runner.present(&mut platform, &[], 0.0);
    let has_scene = matches!(runner.camera(), Some(Camera::Spatial(_)));
    runner.target().filter(|_| has_scene).map(|target| target.capture(gpu))
}
