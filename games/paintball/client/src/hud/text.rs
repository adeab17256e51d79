//! Text and plates that read over both dark sky and lit snow.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, TextFormat, Ui, text::LayoutJob, vec2};
use nightjar_app::{HudLayout, InputDevice, theme};

use crate::Frame;

pub(super) struct Ink {
    pub(super) painter: Painter,
    /// The whole picture.
    pub(super) room: Rect,
    /// Whether the bottom is left to thumbs, or is too narrow for readouts.
    pub(super) is_compact: bool,
}

impl Ink {
    pub(super) fn new(ui: &Ui, frame: &Frame<'_>) -> Self {
        let is_compact =
            frame.layout != HudLayout::Wide || frame.controls.device() == InputDevice::Touch;
        Self { painter: ui.painter().clone(), room: ui.max_rect(), is_compact }
    }

    /// How far down a feed's `line` is.
    pub(super) fn feed_y(&self, line: usize) -> f32 {
        30.0 * line as f32 + if self.is_compact { 96.0 } else { 16.0 }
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

    /// A line of several colours, on a plate that fits it.
    pub(super) fn label(&self, at: Pos2, anchor: Align2, size: f32, runs: &[(&str, Color32)]) {
        let (mut job, padding) = (LayoutJob::default(), vec2(0.65, 0.28) * size);
        for &(text, color) in runs {
            job.append(text, 0.0, TextFormat::simple(FontId::proportional(size), color));
        }
        job.wrap.max_width = self.room.width() - 2.0 * padding.x - 16.0;
        let galley = self.painter.layout_job(job);
        let rect = anchor.anchor_size(at, galley.size() + 2.0 * padding);
        self.plate(rect);
        self.painter.galley(rect.min + padding, galley, theme::TEXT);
    }
}
