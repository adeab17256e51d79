//! The HUD's few kinds of mark: text, plates, gauges and buttons.

use egui::{
    Align2, Color32, FontId, Id, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo,
    text::{LayoutJob, TextWrapping},
};
use nightjar_app::theme::color as ink;
use nightjar_core::Color;

use crate::{
    Shape,
    view::palette::{DIM, PANEL, RULE},
};

/// How a piece of text looks.
#[derive(Clone, Copy)]
pub(super) struct Type {
    size: f32,
    color: Color,
    is_mono: bool,
    spacing: f32,
    max_width: f32,
}

impl Type {
    /// The small capitals over a figure.
    pub(super) const CAPTION: Self = Self::mono(11.0, DIM).spaced(1.2);

    pub(super) const fn plain(size: f32, color: Color) -> Self {
        Self { size, color, is_mono: false, spacing: 0.0, max_width: f32::INFINITY }
    }

    pub(super) const fn mono(size: f32, color: Color) -> Self {
        Self { is_mono: true, ..Self::plain(size, color) }
    }

    pub(super) const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub(super) const fn spaced(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    /// Cut short with an ellipsis beyond this width.
    pub(super) const fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }
}

/// Draws on the HUD, and listens to it.
pub(super) struct HudPainter<'a>(pub(super) &'a Ui);

impl HudPainter<'_> {
    /// Writes one line, and returns the room that it took.
    pub(super) fn text(&self, at: Pos2, anchor: Align2, text: &str, look: Type) -> Rect {
        let font = if look.is_mono { FontId::monospace } else { FontId::proportional };
        let mut job =
            LayoutJob::simple_singleline(text.into(), font(look.size), Color32::PLACEHOLDER);
        job.wrap = TextWrapping::truncate_at_width(look.max_width.max(0.0));
        job.sections.iter_mut().for_each(|it| it.format.extra_letter_spacing = look.spacing);
        let galley = self.0.painter().layout_job(job);
        let rect = anchor.anchor_size(at, galley.size());
        self.0.painter().galley(rect.min, galley, ink(look.color));
        rect
    }

    /// As [`text`](Self::text), for what a screen reader should also say.
    pub(super) fn label(&self, at: Pos2, anchor: Align2, text: &str, look: Type) -> Rect {
        let rect = self.text(at, anchor, text, look);
        self.describe(rect, text);
        rect
    }

    /// Tells a screen reader what `rect` shows.
    pub(super) fn describe(&self, rect: Rect, text: &str) -> Response {
        let response = self.sense(rect, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
        response
    }

    /// Listens to `rect`. What is sensed later covers what was sensed before.
    pub(super) fn sense(&self, rect: Rect, sense: Sense) -> Response {
        let id = Id::unique([rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::to_bits));
        self.0.interact(rect, id, sense)
    }

    pub(super) fn fill(&self, rect: Rect, radius: f32, color: Color) {
        self.0.painter().rect_filled(rect, radius, ink(color));
    }

    /// A card that keeps clicks from the board under it.
    pub(super) fn plate(&self, rect: Rect, fill: Color, edge: Color) -> Response {
        let (stroke, radius) = ((1.0, ink(edge)), 6.0);
        self.0.painter().rect(rect, radius, ink(fill), stroke, StrokeKind::Inside);
        self.sense(rect, Sense::CLICK)
    }

    /// A bar that is `share` full.
    pub(super) fn gauge(&self, rect: Rect, share: f32, color: Color) {
        self.fill(rect, 2.0, RULE);
        self.fill(rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)), 2.0, color);
    }

    pub(super) fn icon(&self, at: Pos2, radius: f32, shape: Shape, color: Color) {
        shape.paint(self.0.painter(), at, radius, ink(color));
    }

    /// An empty button for the caller to draw on. It takes no focus, since Space belongs to the game.
    pub(super) fn key(&self, rect: Rect, name: &str, color: Color, is_lit: bool) -> Response {
        let is_hovered = self.0.rect_contains_pointer(rect);
        let strength = if is_lit { 0.16 } else { 0.02 } + if is_hovered { 0.08 } else { 0.0 };
        let edge = if is_lit { color } else { RULE.mixed(color, 4.0 * strength) };
        let response = self.plate(rect, PANEL.mixed(color, strength), edge);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_lit, name));
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    /// A button with `text` on it. Returns whether it was clicked.
    pub(super) fn button(&self, rect: Rect, text: &str, color: Color, is_lit: bool) -> bool {
        let clicked = self.key(rect, text, color, is_lit).clicked();
        let look = Type::plain(
            14.0,
            if is_lit { color.mixed(Color::WHITE, 0.5) } else { DIM.mixed(color, 0.7) },
        );
        self.text(rect.center(), Align2::CENTER_CENTER, text, look.within(rect.width() - 6.0));
        clicked
    }
}

/// A figure in at most six characters.
pub fn brief(value: f64) -> String {
    match value {
        ..100.0 => format!("{}", (value * 100.0).round() / 100.0),
        ..1e5 => format!("{value:.0}"),
        ..1e6 => format!("{:.0}k", value / 1e3),
        ..1e9 => format!("{:.1}M", value / 1e6),
        _ => format!("{value:.1e}"),
    }
}
