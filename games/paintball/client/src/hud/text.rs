//! Text and plates that read over both dark sky and lit snow.

use std::fmt::Display;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, TextFormat, Ui, text::LayoutJob, vec2};
use nightjar_app::{HudLayout, InputDevice, theme};
use nightjar_core::Word;
use nightjar_paintball_rules::{Phase, data::Mode};

use crate::Frame;

/// A piece of text in one colour.
pub(super) type Run = (String, Color32);

/// The first of Unicode's private characters, which stand in for placeholders.
const FIRST_MARK: u32 = 0xe000;

/// `word` in the colour `plain`, with each placeholder's value in a colour of its own.
pub(super) fn sentence(
    frame: &Frame<'_>,
    word: Word,
    plain: Color32,
    values: &[(&str, &str, Color32)],
) -> Vec<Run> {
    let marks: Vec<char> = (FIRST_MARK..).filter_map(char::from_u32).take(values.len()).collect();
    let marked = values.iter().zip(&marks).map(|(value, mark)| (value.0, mark as &dyn Display));
    let mut runs = vec![(String::new(), plain)];
    for letter in frame.words.fill(word, &marked.collect::<Vec<_>>()).chars() {
        if let Some(nth) = marks.iter().position(|mark| *mark == letter) {
            runs.extend([(values[nth].1.to_owned(), values[nth].2), (String::new(), plain)]);
        } else if let Some((text, _)) = runs.last_mut() {
            text.push(letter);
        }
    }
    runs
}

/// Runs as one line, at `size`.
pub(super) fn line(size: f32, runs: &[(impl AsRef<str>, Color32)]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (text, color) in runs {
        job.append(text.as_ref(), 0.0, TextFormat::simple(FontId::proportional(size), *color));
    }
    job
}

pub(super) struct Ink {
    pub(super) painter: Painter,
    /// The whole picture.
    pub(super) room: Rect,
    /// Whether the bottom is left to thumbs, or is too narrow for readouts.
    pub(super) is_compact: bool,
    /// How far down the feeds begin.
    feed_top: f32,
}

impl Ink {
    pub(super) fn new(ui: &Ui, frame: &Frame<'_>) -> Self {
        let is_compact =
            frame.layout != HudLayout::Wide || frame.controls.device() == InputDevice::Touch;
        let has_status =
            frame.state.mode(frame.world) == Mode::Lantern || frame.state.phase == Phase::WarmUp;
        let feed_top = match (is_compact, has_status) {
            (false, _) => 16.0,
            (true, false) => 96.0,
            (true, true)
                if frame.layout == HudLayout::Upright && frame.state.phase == Phase::WarmUp =>
            {
                170.0
            }
            (true, true) => 126.0,
        };
        Self { painter: ui.painter().clone(), room: ui.max_rect(), is_compact, feed_top }
    }

    /// How far down a feed's `line` is.
    pub(super) fn feed_y(&self, line: usize) -> f32 {
        30.0 * line as f32 + self.feed_top
    }

    /// This ink, fainter.
    pub(super) fn faded(&self, opacity: f32) -> Self {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(opacity.clamp(0.0, 1.0));
        Self { painter, ..*self }
    }

    pub(super) fn plate(&self, rect: Rect) {
        self.painter.rect_filled(rect, 8, theme::NIGHT.gamma_multiply(0.72));
    }

    pub(super) fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) {
        self.painter.text(at, anchor, text, FontId::proportional(size), color);
    }

    /// A line of several colours, on a plate that fits it. Returns the plate.
    pub(super) fn label(
        &self,
        at: Pos2,
        anchor: Align2,
        size: f32,
        runs: &[(impl AsRef<str>, Color32)],
    ) -> Rect {
        let (mut job, padding) = (line(size, runs), vec2(0.65, 0.28) * size);
        job.wrap.max_width = self.room.width() - 2.0 * padding.x - 16.0;
        let galley = self.painter.layout_job(job);
        let rect = anchor.anchor_size(at, galley.size() + 2.0 * padding);
        self.plate(rect);
        self.painter.galley(rect.min + padding, galley, theme::TEXT);
        rect
    }
}
