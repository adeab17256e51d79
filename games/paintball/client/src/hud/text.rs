//! Text and plates that read over both dark sky and lit snow.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, TextFormat, Ui, text::LayoutJob, vec2};
use nightjar_app::theme;

pub(super) struct Ink {
    pub(super) painter: Painter,
    /// The whole picture.
    pub(super) room: Rect,
}

impl Ink {
    pub(super) fn new(ui: &Ui) -> Self {
        Self { painter: ui.painter().clone(), room: ui.max_rect() }
    }

    /// This ink, fainter.
    pub(super) fn faded(&self, opacity: f32) -> Self {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(opacity.clamp(0.0, 1.0));
        Self { painter, room: self.room }
    }

    pub(super) fn plate(&self, rect: Rect) {
        self.painter.rect_filled(rect, 8, theme::NIGHT.gamma_multiply(0.72));
    }

    pub(super) fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) {
        self.painter.text(at, anchor, text, FontId::proportional(size), color);
    }

    /// A line of several colours, on a plate that fits it.
    pub(super) fn label(&self, at: Pos2, anchor: Align2, size: f32, runs: &[(&str, Color32)]) {
        let mut job = LayoutJob::default();
        for &(text, color) in runs {
            job.append(text, 0.0, TextFormat::simple(FontId::proportional(size), color));
        }
        let galley = self.painter.layout_job(job);
        let padding = vec2(0.65, 0.28) * size;
        let rect = anchor.anchor_size(at, galley.size() + 2.0 * padding);
        self.plate(rect);
        self.painter.galley(rect.min + padding, galley, theme::TEXT);
    }
}
