//! What is painted over the game's picture.

use egui::{Align2, Color32, FontId, Frame, Margin, Painter, Pos2, Rect, Ui, Vec2};
use nightjar_app::theme;

/// Paints `text` on a dark plate, so that it can be read over any picture, and keeps it in view.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, color: Color32) {
    let galley = painter.layout(text.to_owned(), FontId::proportional(12.0), color, 320.0);
    let (plate, clip) = (anchor.anchor_size(at, galley.size()).expand(4.0), painter.clip_rect());
    let inward = (clip.min - plate.min).max(Vec2::ZERO) + (clip.max - plate.max).min(Vec2::ZERO);
    let plate = plate.translate(inward);
    painter.rect_filled(plate, 4, Color32::from_black_alpha(200));
    painter.galley(plate.shrink(4.0).min, galley, color);
}

/// Paints the box of a box select.
pub(crate) fn selection_box(ui: &Ui, rect: Rect) {
    let accent = super::accent(ui);
    ui.painter().rect(rect, 0, accent.gamma_multiply(0.1), (1.0, accent), egui::StrokeKind::Inside);
}

/// The plate behind controls that lie over the picture.
pub fn plate() -> Frame {
    Frame::new()
        .fill(theme::PANEL.gamma_multiply(0.94))
        .corner_radius(6)
        .inner_margin(Margin::same(3))
}
