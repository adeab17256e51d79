//! The game in its window, with the tone playing over it.

use std::{sync::atomic::Ordering::Relaxed, time::Instant};

use egui::{Sense, Ui, ViewportCommand};
use nightjar_app::{GameRunner, Platform, Program, RunOptions, WindowOptions, run_window};
use nightjar_core::{Rules, UserFolders};
use nightjar_editor::cli::Start;

use super::{Signals, mix::TONE, subject::Subject};

/// What the window saw.
#[derive(Default)]
pub(super) struct Played {
    /// When each frame began.
    pub(super) frames: Vec<Instant>,
    /// When each of those began in which a tick read the key.
    pub(super) reads: Vec<Instant>,
    pub(super) tick_rate_hz: u32,
    /// The length of the sound device's buffer, when there last was one.
    pub(super) buffer_ms: Option<f32>,
    pub(super) adapter: String,
}

struct Game<'a, V: Subject> {
    runner: GameRunner<V>,
    start: Start<V::Rules>,
    /// Whether the key has come, and waits for a tick.
    has_key: bool,
    signals: &'a Signals,
    played: &'a mut Played,
}

/// Plays with the default settings until `signals` say that it is over.
pub(super) fn play<V: Subject>(
    start: Start<V::Rules>,
    signals: &Signals,
) -> anyhow::Result<Played> {
    let mut played = Played::default();
    let options = WindowOptions::titled("Nightjar benchmark");
    run_window(WindowOptions { folders: UserFolders::default(), ..options }, |_, platform| {
        platform.reload(&start.files);
        let mut runner = GameRunner::<V>::new(start.session(), platform);
        V::prepare(&mut runner);
        played.tick_rate_hz = V::Rules::tick_rate(runner.session.world());
        played.adapter = platform.gpu().map(|gpu| gpu.name()).unwrap_or_default();
        Game { runner, start, has_key: false, signals, played: &mut played }
    })?;
    Ok(played)
}

impl<V: Subject> Program for Game<'_, V> {
    fn ui(&mut self, ui: &mut Ui, platform: &mut Platform) {
        let Self { runner, start, has_key, signals, played } = self;
        let (began, tick) = (Instant::now(), runner.session.tick());
        played.frames.push(began);
        *has_key |= ui.input(|input| input.key_pressed(V::KEY));
        let response = ui.allocate_rect(ui.max_rect(), Sense::hover());
        runner.show(ui, &response, platform, RunOptions::default());
        if runner.session.tick() != tick && std::mem::take(has_key) {
            played.reads.push(began);
        }
        let shows_ending = runner.with_frame(|view, frame, _| view.shows_ending(frame));
        if shows_ending == Some(true) || V::Rules::is_over(runner.session.state()) {
            runner.start(start.session());
            V::prepare(runner);
        }

        platform.audio.hold(TONE, true);
        played.buffer_ms = platform.audio.buffer_ms().or(played.buffer_ms);
        let is_listening = ui.input(|input| input.focused)
            && !platform.audio.is_silent()
            && V::would_answer(runner.session.state());
        signals.is_listening.store(is_listening, Relaxed);
        if signals.is_over.load(Relaxed) {
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
