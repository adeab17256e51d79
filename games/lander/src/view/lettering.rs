//! The colours, plates and type that the HUD and the notices share.

use std::sync::Arc;

use egui::{
    Align, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, StrokeKind,
    text::LayoutJob, vec2,
};

pub(super) const INK: Color32 = Color32::from_rgb(0x1a, 0x14, 0x30);
pub(super) const CREAM: Color32 = Color32::from_rgb(0xff, 0xf6, 0xe0);
pub(super) const MUTED: Color32 = Color32::from_rgb(0xb4, 0xac, 0xd6);
pub(super) const TRACK: Color32 = Color32::from_rgb(0x3a, 0x32, 0x5e);
pub(super) const GOLD: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
pub(super) const TEAL: Color32 = Color32::from_rgb(0x4f, 0xe0, 0xcf);
pub(super) const GREEN: Color32 = Color32::from_rgb(0x6c, 0xf0, 0x8a);
pub(super) const RED: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);

/// Writes in one size and colour. Words that are too long for their room are written smaller.
#[derive(Clone, Copy)]
pub(super) struct HudPainter<'a> {
    painter: &'a Painter,
    size: f32,
    color: Color32,
    width: f32,
}

pub(super) fn pen(painter: &Painter, size: f32, color: Color32) -> HudPainter<'_> {
    HudPainter { painter, size, color, width: painter.clip_rect().width() - 24.0 }
}

impl HudPainter<'_> {
    /// The same, with only this much room for a line.
    pub(super) fn within(self, width: f32) -> Self {
        Self { width: width.min(self.width), ..self }
    }

    pub(super) fn lay_out(self, text: &str) -> Arc<Galley> {
        let at_size = |size| {
            let font = FontId::proportional(size);
            self.painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER)
        };
        let whole = at_size(self.size);
        match self.width / whole.size().x {
            fitting @ ..1.0 => at_size((self.size * fitting).floor().max(1.0)),
            _ => whole,
        }
    }

    pub(super) fn write(self, at: Pos2, anchor: Align2, text: impl ToString) {
        let galley = self.lay_out(&text.to_string());
        self.painter.galley(anchor.anchor_size(at, galley.size()).min, galley, self.color);
    }

    pub(super) fn centre(self, at: Pos2, text: impl ToString) {
        self.write(at, Align2::CENTER_CENTER, text);
    }

    /// Writes on a dark tag, so that it can be read over the picture.
    pub(super) fn tag(self, at: Pos2, anchor: Align2, text: &str) {
        let galley = self.lay_out(text);
        let rect = anchor.anchor_size(at, galley.size() + vec2(self.size * 0.7, 2.0));
        self.painter.rect_filled(
            rect,
            5,
            INK.gamma_multiply(0.7 * f32::from(self.color.a()) / 255.0),
        );
        self.painter.galley(rect.center() - galley.size() / 2.0, galley, self.color);
    }

    /// Lays `text` out in as many centred lines as it takes.
    pub(super) fn paragraph(self, text: &str) -> Arc<Galley> {
        let font = FontId::proportional(self.size);
        let mut job = LayoutJob::simple(text.into(), font, self.color, self.width);
        job.halign = Align::Center;
        self.painter.layout_job(job)
    }

    /// Fat, tilted letters with an ink line round them, like the sprites'. egui's font has no bold,
    /// so the text is stamped several times in a small ring.
    pub(super) fn shout(self, at: Pos2, angle: f32, text: &str) {
        const STAMPS: u8 = 12;
        let galley = self.lay_out(text);
        let corner = at - egui::emath::Rot2::from_angle(angle) * (galley.size() / 2.0);
        for (spread, drop, color) in [(0.07, 0.03, INK), (0.02, 0.0, self.color)] {
            for stamp in 0..STAMPS {
                let round = egui::Vec2::angled(
                    std::f32::consts::TAU * f32::from(stamp) / f32::from(STAMPS),
                );
                let at = corner + (round * spread + vec2(0.0, drop)) * self.size;
                self.painter
                    .add(egui::epaint::TextShape::new(at, galley.clone(), color).with_angle(angle));
            }
        }
    }
}

/// A dark panel to write on.
pub(super) fn plate(painter: &Painter, rect: Rect) {
    painter.rect(rect, 12, INK.gamma_multiply(0.86), Stroke::new(1.5, TRACK), StrokeKind::Inside);
}
