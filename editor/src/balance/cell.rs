//! How a Balance panel shows one result.

use egui::{Align2, Button, Color32, FontId, Painter, Pos2, Rect, Response, Ui, Vec2};
use nightjar_app::theme;

/// Fades what `ui` draws next, unless the results are those of the current values.
pub fn fade_if_stale(ui: &mut Ui, is_fresh: bool) {
    ui.multiply_opacity(if is_fresh { 1.0 } else { 0.6 });
}

/// One result in a panel: a button for the game to draw its figures on.
pub struct ResultCell {
    /// Where it is.
    pub rect: Rect,
    /// Paints within it.
    pub painter: Painter,
    response: Response,
    /// The result in words, for the tooltip and for screen readers.
    name: String,
}

impl ResultCell {
    /// Adds one to `ui`. `name` is the result in words.
    pub fn new(ui: &mut Ui, size: Vec2, is_selected: bool, name: String) -> Self {
        let response = ui.add(Button::new("").selected(is_selected).min_size(size));
        Self { rect: response.rect, painter: ui.painter_at(response.rect), response, name }
    }

    /// Writes one line.
    pub fn write(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) {
        self.painter.text(at, anchor, text, FontId::proportional(size), color);
    }

    /// Shows any change since the last save: green if the game got easier, and red if harder.
    pub fn change(&mut self, at: Pos2, anchor: Align2, easier_by: i64) {
        if easier_by != 0 {
            let color = if easier_by > 0 { theme::GOOD } else { theme::ERROR };
            self.write(at, anchor, &format!("{easier_by:+}"), 11.0, color);
            self.name += &format!(", {easier_by:+} since the last save");
        }
    }

    /// Gives it its tooltip: the result in words, and then `more`.
    pub fn finish(self, more: &str) -> Response {
        self.response.accessible_name(&self.name).on_hover_text(format!("{}.\n{more}", self.name))
    }
}
