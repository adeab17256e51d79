//! The figures that F3 shows.

use std::time::Duration;

use egui::{Align2, Area, Frame, Grid, Id, Order, RichText};

use nightjar_core::Words;

use crate::{Platform, theme, words::menus as text};

/// Times are averaged over this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Stats {
    pub(super) is_shown: bool,
    pub(super) draw_calls: u32,
    counting: Totals,
    counted: Totals,
}

#[derive(Default)]
struct Totals {
    frames: u32,
    frame_time: Duration,
    ticks: u32,
    tick_time: Duration,
}

impl Stats {
    pub(super) fn count(&mut self, frame_time: Duration, tick_time: Duration, ticks: u32) {
        let totals = &mut self.counting;
        if !frame_time.is_zero() {
            totals.frames += 1;
            totals.frame_time += frame_time;
            totals.ticks += ticks;
            totals.tick_time += tick_time;
        }
        if totals.frame_time >= PERIOD {
            self.counted = std::mem::take(totals);
        }
    }

    pub(super) fn show(&self, context: &egui::Context, platform: &Platform, words: &Words) {
        if !self.is_shown {
            return;
        }
        let mean_ms = |total: Duration, count: u32| total.as_secs_f32() * 1e3 / count.max(1) as f32;
        let Totals { frames, frame_time, ticks, tick_time } = self.counted;
        let time = |ms: f32, decimals: usize| {
            words.fill(text::MILLISECONDS, &[("time", &format!("{ms:.decimals$}"))])
        };
        let buffer = platform.audio.buffer_ms().map(|ms| time(ms, 1));
        let rows = [
            (text::FRAME_TIME, time(mean_ms(frame_time, frames), 1)),
            (text::TICK_TIME, time(mean_ms(tick_time, ticks), 3)),
            (text::DRAW_CALLS, self.draw_calls.to_string()),
            (text::SOUND_BUFFER, buffer.unwrap_or_else(|| words.get(text::NO_SOUND_DEVICE).into())),
        ];
        let area = Area::new(Id::unique("stats")).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::LEFT_CENTER, [8.0, 0.0]).show(context, |ui| {
            Frame::new()
                .fill(theme::NIGHT.gamma_multiply(0.9))
                .inner_margin(8)
                .corner_radius(6)
                .show(ui, |ui| {
                    Grid::new("stats").min_row_height(0.0).show(ui, |ui| {
                        for (label, value) in rows {
                            ui.weak(words.get(label));
                            ui.label(RichText::new(format!("{value:>9}")).monospace());
                            ui.end_row();
                        }
                    });
                });
        });
    }
}
