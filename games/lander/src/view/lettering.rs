//! The colours, plates and type that the HUD and the notices share.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

pub(super) const INK: Color32 = Color32::from_rgb(0x1a, 0x14, 0x30);
pub(super) const CREAM: Color32 = Color32::from_rgb(0xff, 0xf6, 0xe0);
pub(super) const MUTED: Color32 = Color32::from_rgb(0xb4, 0xac, 0xd6);
pub(super) const TRACK: Color32 = Color32::from_rgb(0x3a, 0x32, 0x5e);
pub(super) const GOLD: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
pub(super) const TEAL: Color32 = Color32::from_rgb(0x4f, 0xe0, 0xcf);
pub(super) const GREEN: Color32 = Color32::from_rgb(0x6c, 0xf0, 0x8a);
pub(super) const RED: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);

/// Writes in one size and colour.
#[derive(Clone, Copy)]
pub(super) struct HudPainter<'a> {
    painter: &'a Painter,
    size: f32,
    color: Color32,
}

pub(super) fn pen(painter: &Painter, size: f32, color: Color32) -> HudPainter<'_> {
    HudPainter { painter, size, color }
}

impl HudPainter<'_> {
    pub(super) fn write(self, at: Pos2, anchor: Align2, text: impl ToString) {
        self.painter.text(at, anchor, text, FontId::proportional(self.size), self.color);
    }

    pub(super) fn centre(self, at: Pos2, text: impl ToString) {
        self.write(at, Align2::CENTER_CENTER, text);
    }

    /// Fat, tilted letters with an ink line round them, like the sprites'. egui's font has no bold,
    /// so the text is stamped several times in a small ring.
    pub(super) fn shout(self, at: Pos2, angle: f32, text: &str) {
        const STAMPS: u8 = 12;
        let lay_out = |size| {
            self.painter.layout_no_wrap(
                text.into(),
                FontId::proportional(size),
                Color32::PLACEHOLDER,
            )
        };
        let fitting = (self.painter.clip_rect().width() - 24.0) / lay_out(self.size).size().x;
        let galley = lay_out((self.size * fitting.min(1.0)).floor().max(1.0));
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
