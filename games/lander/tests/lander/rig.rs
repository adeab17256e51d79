//! The game in a runner with no window.

use std::sync::LazyLock;

use egui::{Event, Key, Modifiers, RawInput, Rect, Sense, Shape};
use glam::DVec2;
use image::RgbaImage;
use nightjar_app::{GameRunner, Platform, Request, RunOptions, View};
use nightjar_audio::{Audio, Capture, Volumes};
use nightjar_core::{Seat, Session, UserFolders};
use nightjar_lander::{
    LanderView,
    rules::{Keys, Phase, State},
};
use nightjar_render::Gpu;
use nightjar_testkit::shipped;

use crate::Draft;

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("an adapter"));
const SIZE: egui::Vec2 = egui::vec2(1280.0, 720.0);

pub(crate) struct Rig {
    pub(crate) runner: GameRunner<LanderView>,
    pub(crate) platform: Platform,
    context: egui::Context,
    time_s: f64,
}

impl Rig {
    pub(crate) fn new(draft: &Draft, map: &str, gpu: Option<&Gpu>) -> Self {
        let mut platform = Platform::headless(gpu, UserFolders::default());
        platform.reload(&shipped());
        let runner =
            GameRunner::new(Session::new(draft.version(), map, 1).expect("a map"), &platform);
        Self { runner, platform, context: egui::Context::default(), time_s: 0.0 }
    }

    pub(crate) fn listen(&mut self) -> Capture {
        let (audio, capture) = Audio::capturing(&shipped());
        self.platform.audio = audio;
        self.platform.audio.update(Volumes { music: 0.0, ..Volumes::default() });
        capture.render(4800);
        capture
    }

    /// Flies by `pilot` on the real Up key.
    pub(crate) fn fly(&mut self, pilot: impl Fn(&State) -> Keys, is_done: impl Fn(&State) -> bool) {
        while !is_done(self.state()) {
            let keys = pilot(self.state());
            self.frame(key(Key::ArrowUp, keys.up));
        }
        self.frame(key(Key::ArrowUp, false));
    }

    /// Runs a frame that is one tick long.
    pub(crate) fn frame(&mut self, events: Vec<Event>) -> Option<Request> {
        self.time_s += 1.0001 / 60.0;
        let input = RawInput { time: Some(self.time_s), events, ..screen() };
        let mut request = None;
        let mut output = self.context.run_ui(input, |ui| {
            let response = ui.allocate_rect(ui.max_rect(), Sense::hover());
            request = self.runner.show(ui, &response, &mut self.platform, RunOptions::default());
        });
        output.textures_delta.clear();
        request
    }

    /// Plays on, unseen and unheard.
    pub(crate) fn skip(
        &mut self,
        pilot: impl Fn(&State) -> Keys,
        is_done: impl Fn(&State) -> bool,
    ) {
        while !is_done(self.state()) {
            let keys = pilot(self.state());
            self.runner.session.step(&[(Seat(0), keys.into())], &mut Vec::new());
        }
    }

    pub(crate) fn state(&self) -> &State {
        self.runner.session.state()
    }

    pub(crate) fn put_head(&mut self, at: DVec2) {
        self.runner
            .session
            .amend(move |state, _| (state.phase, state.head.position) = (Phase::Flying, at));
    }

    /// All that the HUD says.
    pub(crate) fn words(&mut self) -> Vec<String> {
        self.frame(Vec::new());
        let mut output = egui::Context::default().run_ui(screen(), |ui| {
            self.runner.with_frame(|view, frame, _| view.hud(ui, frame));
        });
        output.textures_delta.clear();
        let text = |shape: &Shape| match shape {
            Shape::Text(text) => Some(text.galley.text().to_owned()),
            _ => None,
        };
        output.shapes.iter().filter_map(|clipped| text(&clipped.shape)).collect()
    }

    #[track_caller]
    pub(crate) fn assert_says(&mut self, wanted: &[&str]) {
        let words = self.words();
        assert!(wanted.iter().all(|wanted| words.iter().any(|said| said == wanted)), "{words:?}");
    }

    pub(crate) fn picture(&mut self) -> RgbaImage {
        self.frame(Vec::new());
        self.runner.target().expect("drawn").capture(&GPU)
    }
}

fn screen() -> RawInput {
    RawInput {
        screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, SIZE)),
        ..RawInput::default()
    }
}

pub(crate) fn key(key: Key, pressed: bool) -> Vec<Event> {
    vec![Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }]
}
