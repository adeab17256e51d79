//! Watching a run, with a bar to pause it, move through it and change its speed.

use std::path::PathBuf;

use egui::{Align, Button, Frame, Key, Layout, Margin, Panel, RichText, Sense, Slider, Ui};
use nightjar_core::{
    Rules, Session, Words,
    internal::{catch_panic, minutes_and_seconds},
    run::{Replay, RunError, RunFolder},
};

use super::{Saved, not_played};
use crate::{
    GameRunner, InputDevice, PadButton, Platform, RunOptions, View,
    input::Devices,
    menus, theme,
    words::{menus::BACK, replays as text},
};

const SPEEDS: std::ops::RangeInclusive<f64> = 0.125..=32.0;
/// Faster than this, sounds would only pile up.
const FASTEST_HEARD: f64 = 2.0;
/// How far an arrow key moves.
const SKIP_S: u64 = 5;
/// A narrower bar has no room for the run's name.
const CAPTIONED_WIDTH: f32 = 520.0;

pub(in crate::player) struct Watching<V: View> {
    runner: GameRunner<V>,
    path: PathBuf,
    bar: Bar,
    saved: Option<Saved>,
}

/// The controls, which are the same for every game.
struct Bar {
    caption: String,
    caveat: Option<String>,
    first_tick: u64,
    last_tick: u64,
    tick_rate: u64,
    speed: f64,
    is_paused: bool,
}

#[derive(Default)]
struct BarRequests {
    tick: Option<u64>,
    saves: bool,
    leaves: bool,
}

impl<V: View> Watching<V> {
    pub(in crate::player) fn new(
        replay: &Replay<V::Rules>,
        path: PathBuf,
        map_title: &str,
        platform: &mut Platform,
    ) -> Self {
        let words = platform.words::<V>();
        let (first_tick, last_tick) = replay.recording.ticks().into_inner();
        let mut session = Session::at_end_of(&replay.recording);
        session.watch(first_tick);
        let score = replay.ending.score.map(|score| words.fill(text::SCORE, &[("score", &score)]));
        let caption = [replay.info.viewer.nickname.as_deref(), Some(map_title), score.as_deref()];
        let bar = Bar {
            caption: caption.into_iter().flatten().collect::<Vec<_>>().join("  ·  "),
            caveat: caveat(replay, &words),
            first_tick,
            last_tick,
            tick_rate: V::Rules::tick_rate(session.world()).max(1).into(),
            speed: 1.0,
            is_paused: false,
        };
        Self { runner: GameRunner::new(session, platform), path, bar, saved: None }
    }

    /// Runs a frame. Returns whether the watching goes on, or why the run cannot be shown.
    pub(in crate::player) fn show(
        &mut self,
        ui: &mut Ui,
        platform: &mut Platform,
        folder: Option<&RunFolder>,
    ) -> Result<bool, String> {
        self.bar.is_paused |= platform.is_interrupted;
        let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(16, 8));
        let bar = Panel::bottom("replay").frame(frame).show(ui, |ui| {
            menus::style(ui, self.runner.accent());
            self.bar.show(ui, self.runner.session.tick())
        });
        let BarRequests { tick, saves, leaves } = bar.inner;
        if saves {
            self.saved = Some(Saved::save(folder, self.runner.session.recording().to_bytes()));
        }
        if let Some(saved) = &self.saved {
            saved.show(ui, bar.response.rect.height() + 12.0);
        }
        let rect = ui.available_rect_before_wrap();
        let response = ui.interact(rect, ui.scope_id().with("replay"), Sense::hover());
        // The rules have been tried on this run, but the view has not.
        let shown = catch_panic(|| {
            if let Some(tick) = tick {
                self.runner.session.watch(tick);
            }
            let is_still = self.bar.is_paused || self.runner.session.tick() >= self.bar.last_tick;
            let speed = if is_still { 0.0 } else { self.bar.speed };
            let is_heard = speed <= FASTEST_HEARD;
            let options = RunOptions { speed, is_heard, listens: false, ..RunOptions::default() };
            self.runner.show(ui, &response, platform, options);
        });
        match shown.err().or(self.runner.panic.take()) {
            None => Ok(!leaves),
            Some(panic) => Err(not_played(ui, &self.path, &RunError::unshown(&panic))),
        }
    }
}

impl Bar {
    fn show(&mut self, ui: &mut Ui, now: u64) -> BarRequests {
        // Left and right skip here, so they cannot also move the focus as they do in a menu.
        Devices::take_pad(ui.ctx());
        let pad = Devices::read(ui.ctx(), |devices| devices.pressed.clone());
        let pressed = |key| {
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
                || pad.iter().any(|&button| key_for(button) == Some(key))
        };
        let (skip, mut asked) = (SKIP_S * self.tick_rate, BarRequests::default());
        let mut toggles = pressed(Key::Space);
        asked.leaves = pressed(Key::Escape);
        asked.tick = pressed(Key::ArrowLeft).then(|| now.saturating_sub(skip));
        asked.tick = asked.tick.or(pressed(Key::ArrowRight).then_some(now + skip));
        for (key, factor) in [(Key::ArrowUp, 2.0), (Key::ArrowDown, 0.5)] {
            if pressed(key) {
                self.speed = (self.speed * factor).clamp(*SPEEDS.start(), *SPEEDS.end());
            }
        }
        let words = menus::words(ui);
        let is_at_end = now >= self.last_tick;
        let is_still = self.is_paused || is_at_end;
        ui.horizontal(|ui| {
            let (icon, name) =
                if is_still { ("▶", text::PLAY_REPLAY) } else { ("▮▮", text::PAUSE_REPLAY) };
            let button =
                ui.add_sized([44.0, 26.0], Button::new(icon)).accessible_name(words.get(name));
            toggles |= button.on_hover_text(words.get(text::PAUSE_HELP)).clicked();
            let time = |tick: u64| minutes_and_seconds((tick - self.first_tick) / self.tick_rate);
            ui.label(
                RichText::new(format!("{} / {}", time(now), time(self.last_tick))).monospace(),
            );
            ui.spacing_mut().slider_width = ui.available_width();
            let mut tick = now;
            let slider = Slider::new(&mut tick, self.first_tick..=self.last_tick);
            let slider = ui.add(slider.show_value(false).smart_aim(false).trailing_fill(true));
            let (rect, pointer) = (slider.rect, ui.input(|input| input.pointer.clone()));
            // A slider follows only a button that is held, and a tap may be over within a frame.
            let tap = pointer.interact_pos().filter(|at| {
                pointer.primary_pressed() && pointer.primary_released() && rect.contains(*at)
            });
            if slider.accessible_name(words.get(text::TIME)).changed() {
                asked.tick = Some(tick);
            } else if let Some(at) = tap {
                let ticks = (self.last_tick - self.first_tick) as f32;
                asked.tick =
                    Some(self.first_tick + ((at.x - rect.left()) / rect.width() * ticks) as u64);
            }
        });
        ui.horizontal(|ui| {
            let has_room = ui.available_width() > CAPTIONED_WIDTH;
            if !has_room {
                ui.spacing_mut().slider_width = 64.0;
            }
            let speed = Slider::new(&mut self.speed, SPEEDS).logarithmic(true).max_decimals(3);
            ui.add(speed.prefix("×"))
                .accessible_name(words.get(text::SPEED))
                .on_hover_text(words.get(text::SPEED_HELP));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                asked.leaves |= ui.button(words.get(BACK)).clicked();
                asked.saves = ui.button(words.get(text::SAVE_REPLAY)).clicked()
                    || pad.contains(&PadButton::Y);
                if has_room {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(RichText::new(&self.caption).weak()).truncate());
                    });
                }
            });
        });
        if Devices::device(ui.ctx()) == InputDevice::Gamepad {
            ui.label(RichText::new(words.get(text::PAD_HELP)).size(13.5).weak());
        }
        if let Some(caveat) = &self.caveat {
            ui.label(RichText::new(caveat).size(13.5).color(theme::WARNING));
        }
        if toggles {
            self.is_paused = !is_still;
            asked.tick = asked.tick.or(is_at_end.then_some(self.first_tick));
        }
        asked
    }
}

/// What to tell the player, if this is not simply the run as it went.
fn caveat<R: Rules>(replay: &Replay<R>, words: &Words) -> Option<String> {
    let differs = replay.differs_at_tick.map(|tick| {
        let time = minutes_and_seconds(tick / u64::from(replay.recording.tick_rate()));
        words.fill(text::RULES_HAVE_CHANGED, &[("tick", &tick), ("time", &time)])
    });
    let cut = replay
        .info
        .is_cut
        .then(|| words.fill(text::FILE_IS_CUT, &[("time", &replay.info.length())]));
    let panic = replay
        .next_panic
        .as_ref()
        .map(|panic| words.fill(text::ENDS_IN_BUG, &[("cause", &panic.message)]));
    differs.into_iter().chain(cut).chain(panic).reduce(|a, b| format!("{a} {b}"))
}

/// The key of the bar that a gamepad's button stands for.
fn key_for(button: PadButton) -> Option<Key> {
    match button {
        PadButton::A => Some(Key::Space),
        PadButton::B => Some(Key::Escape),
        way => way.arrow(),
    }
}
