//! A runner's texture: the game, with its HUD on top.

use std::time::Duration;

use egui::{CursorIcon, Event, FullOutput, RawInput, Rect, ViewportId};
use glam::{UVec2, Vec2};
use nightjar_render::{Camera, Renderer, Target};

use super::{GameRunner, feed::moved};
use crate::{
    Platform, Request, View,
    paint::{Painter, Surface},
    theme,
};

/// In a picture with more points than this, the HUD grows with the picture.
const ROOMY: Vec2 = Vec2::new(1280.0, 720.0);

pub(super) struct Picture {
    pub(super) size_px: UVec2,
    /// The pointer's shape, as the HUD last asked for it.
    pub(super) cursor: CursorIcon,
    /// The camera that the view last drew from.
    pub(super) camera: Option<Camera>,
    context: egui::Context,
    painter: Option<Painter>,
    target: Option<Target>,
}

impl Picture {
    pub(super) fn new(platform: &Platform) -> Self {
        let context = egui::Context::default();
        platform.apply_theme(&context);
        let painter = platform.gpu().map(|gpu| Painter::new(gpu, Target::FORMAT));
        Self {
            size_px: UVec2::ZERO,
            cursor: CursorIcon::Default,
            camera: None,
            context,
            painter,
            target: None,
        }
    }

    /// Draws none of `output`, but keeps the glyphs that it brings for later frames.
    fn discard(&mut self, mut output: FullOutput) {
        match &mut self.painter {
            Some(painter) => drop(painter.paint(&self.context, output, None)),
            None => output.textures_delta.clear(),
        }
    }

    pub(super) fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }
}

/// Pixels in a point of the HUD, on a screen whose own scale is `scale`.
pub(super) fn hud_scale(size_px: Vec2, scale: f32, least_room: Vec2) -> f32 {
    let fitting = |room: Vec2| (size_px / room).min_element();
    let wanted = scale.max(fitting(ROOMY)).min(fitting(least_room));
    // In steps, since every new scale has all its glyphs drawn afresh.
    ((wanted * 16.0).floor() / 16.0).max(0.25)
}

/// How soon a still picture should look whether a model has been read.
fn until_next_look(platform: &Platform) -> Duration {
    let is_loading = platform.renderer.as_ref().is_some_and(Renderer::is_loading);
    if is_loading { Duration::from_millis(15) } else { Duration::MAX }
}

impl<V: View> GameRunner<V> {
    /// Runs the HUD and draws the frame. Also returns how soon the HUD wants another.
    pub(super) fn present(
        &mut self,
        platform: &mut Platform,
        events: &[Event],
        now_s: f64,
    ) -> (Option<Request>, Duration) {
        let size_px = self.picture.size_px;
        if size_px.min_element() == 0 {
            self.picture.target = None;
            return (None, Duration::MAX);
        }
        // The editor's panels do not wait for a game's pipelines, which can take a second to compile.
        if platform.is_opening && self.frame_info.run_options.is_in_editor {
            return (None, Duration::ZERO);
        }
        if let Some((painter, gpu)) = self.picture.painter.as_mut().zip(platform.gpu())
            && painter.move_to(gpu, Target::FORMAT)
        {
            self.picture.target = None;
        }
        let is_resized = self.picture.target().map(Target::size) != Some(size_px);
        let has_loaded = platform.renderer.as_mut().is_some_and(Renderer::take_loaded);
        if !(is_resized
            || has_loaded
            || self.frame_info.run_options.redraws
            || self.frame_info.dt_s > 0.0)
            || platform.is_hidden
        {
            return (None, until_next_look(platform));
        }
        let host_files = self.host_files();
        crate::hud_sprites::begin_frame(&self.picture.context, &host_files, &platform.files);
        let (request, mut output) = self.run_hud(platform, events, now_s);
        let repaint_after =
            output.viewport_output.get(&ViewportId::ROOT).map(|root| root.repaint_delay);
        self.picture.cursor = output.platform_output.cursor_icon;

        if let Some(renderer) = &mut platform.renderer {
            renderer.set_host_files(&host_files);
            let kept = self.picture.target.take().filter(|_| !is_resized);
            let target = kept.unwrap_or_else(|| Target::new(renderer.gpu(), size_px));
            let is_drawn = self.with_frame(|view, frame, _| view.draw(frame, renderer, &target));
            let load =
                is_drawn.map_or(wgpu::LoadOp::Clear(wgpu::Color::BLACK), |()| wgpu::LoadOp::Load);
            let surface = Surface { view: target.view(), size_px: target.size(), load };
            let Picture { context, painter, .. } = &mut self.picture;
            let hud_calls =
                painter.as_mut().map(|painter| painter.paint(context, output, Some(surface)));
            self.stats.draw_calls = renderer.take_draw_calls() + hud_calls.unwrap_or_default();
            self.picture.camera = renderer.take_camera();
            self.picture.target = Some(target);
        } else {
            output.textures_delta.clear();
        }
        // What has just been read may have problems, which the next frame shows.
        let soonest = if has_loaded { Duration::ZERO } else { until_next_look(platform) };
        (request, repaint_after.unwrap_or(Duration::MAX).min(soonest))
    }

    /// The texts that the HUD now paints. See [`coverage`](crate::coverage).
    pub fn hud_texts(&mut self, platform: &mut Platform) -> Vec<String> {
        self.frame_info.words = platform.words::<V>();
        let mut texts = Vec::new();
        // A second apart, so that whatever is first sized, or fades in, has been shown.
        for _ in 0..3 {
            let now_s = self.picture.context.input(|input| input.time) + 1.0;
            let (_, output) = self.run_hud(platform, &[], now_s);
            texts = crate::coverage::painted_texts(&output.shapes);
            self.picture.discard(output);
        }
        texts
    }

    fn run_hud(
        &mut self,
        platform: &Platform,
        events: &[Event],
        now_s: f64,
    ) -> (Option<Request>, FullOutput) {
        platform.fonts.install(&self.picture.context);
        crate::menus::set_words(&self.picture.context, self.frame_info.words.clone());
        let scale = self.frame_info.pixels_per_point;
        let size = self.frame_info.size_px / scale;
        // Keys reach the game as actions only, so Space never also presses the last button clicked.
        let of_pointer = events.iter().filter(|event| !matches!(event, Event::Key { .. }));
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size.x, size.y))),
            time: Some(now_s),
            events: of_pointer.map(|event| moved(event, |at| at / scale)).collect(),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let mut request = None;
        let output = self.picture.context.clone().run_ui(input, |ui| {
            if self.frame_info.run_options.has_hud {
                theme::accent(ui.visuals_mut(), self.accent());
                request =
                    request.or(self.with_frame(|view, frame, _| view.hud(ui, frame)).flatten());
                self.stats.show(ui.ctx(), platform, &self.frame_info.words);
            }
        });
        (request, output)
    }
}
