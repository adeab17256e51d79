//! The HUD's few kinds of mark: text, plates, gauges, icons and buttons.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Galley, Id, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui,
    WidgetInfo, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use glam::Vec2;
use nightjar_app::{paint_sprite, theme::color as ink};
use nightjar_core::Color;
use nightjar_render::Animation;

use crate::{EnemyKind, LookFile, LookStyle, TowerKind, view::badge::Badge};

/// How far apart a row's badges are.
pub(super) const BADGE_PITCH: f32 = 16.0;
/// A sprite's side, in the radii of an outline. Its corners are usually empty.
const SPRITE_RADII: f32 = 3.2;

/// How a piece of text looks.
#[derive(Clone, Copy)]
pub(super) struct Type {
    size: f32,
    color: Color,
    is_mono: bool,
    spacing: f32,
    max_width: f32,
    max_rows: usize,
}

impl Type {
    pub(super) const fn plain(size: f32, color: Color) -> Self {
        Self { size, color, is_mono: false, spacing: 0.0, max_width: f32::INFINITY, max_rows: 1 }
    }

    /// In a terminal's letters, where the style is a monitor.
    pub(super) const fn mono(size: f32, color: Color) -> Self {
        Self { is_mono: true, ..Self::plain(size, color) }
    }

    pub(super) const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub(super) const fn spaced(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    /// Made a little smaller to fit this width, and if that is not enough cut short with an ellipsis.
    pub(super) const fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    /// Wrapped to at most so many rows.
    pub(super) const fn in_rows(self, max_rows: usize) -> Self {
        Self { max_rows, ..self }
    }
}

/// Draws on the HUD, and listens to it.
pub(super) struct HudPainter<'a> {
    pub(super) ui: &'a Ui,
    pub(super) look: &'a LookFile,
}

impl HudPainter<'_> {
    pub(super) fn is_monitor(&self) -> bool {
        self.look.style == LookStyle::Monitor
    }

    /// The small capitals over a figure.
    pub(super) fn caption(&self) -> Type {
        Type::mono(11.0, self.look.colors.muted).spaced(1.2)
    }

    pub(super) fn bar_color(&self) -> Color {
        let colors = &self.look.colors;
        colors.panel.mixed(colors.shadow, if self.is_monitor() { 0.4 } else { 0.12 })
    }

    fn lay_out(&self, text: &str, look: Type) -> Arc<Galley> {
        /// Text that is too long for its room shrinks to this share of its size at most.
        const LEAST_SCALE: f32 = 0.8;
        let font = if look.is_mono && self.is_monitor() {
            FontId::monospace
        } else {
            FontId::proportional
        };
        let at_size = |size: f32, max_width: f32| {
            let mut job =
                LayoutJob::simple_singleline(text.into(), font(size), Color32::PLACEHOLDER);
            let (max_rows, break_anywhere) = (look.max_rows, look.max_rows == 1);
            job.wrap = TextWrapping { max_width, max_rows, break_anywhere, ..Default::default() };
            job.sections.iter_mut().for_each(|it| it.format.extra_letter_spacing = look.spacing);
            self.ui.painter().layout_job(job)
        };
        let galley = at_size(look.size, look.max_width.max(0.0));
        if !galley.elided {
            return galley;
        }
        let scale = (look.max_width / at_size(look.size, f32::INFINITY).size().x).max(LEAST_SCALE);
        // In steps, since every new size has all its glyphs drawn afresh.
        at_size((look.size * scale * 2.0 - 0.5).floor().max(2.0) / 2.0, look.max_width.max(0.0))
    }

    pub(super) fn width(&self, text: &str, look: Type) -> f32 {
        self.lay_out(text, look).size().x
    }

    /// Writes `text`, and returns the room that it took.
    pub(super) fn text(&self, at: Pos2, anchor: Align2, text: &str, look: Type) -> Rect {
        let galley = self.lay_out(text, look);
        let rect = anchor.anchor_size(at, galley.size());
        self.ui.painter().galley(rect.min, galley, ink(look.color));
        rect
    }

    /// As [`text`](Self::text), over a board that may have any colour.
    pub(super) fn board_text(&self, at: Pos2, anchor: Align2, text: &str, look: Type) -> Rect {
        if !self.is_monitor() {
            let color = self.look.colors.shadow.faded(f32::from(look.color.0[3]) / 255.0);
            for offset in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)] {
                self.text(at + offset, anchor, text, Type { color, ..look });
            }
        }
        self.text(at, anchor, text, look)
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
        self.ui.interact(rect, id, sense)
    }

    pub(super) fn fill(&self, rect: Rect, radius: f32, color: Color) {
        self.ui.painter().rect_filled(rect, radius, ink(color));
    }

    /// A card that keeps clicks from the board under it.
    pub(super) fn plate(&self, rect: Rect, fill: Color, edge: Color) -> Response {
        let (stroke, radius) = ((1.0, ink(edge)), 6.0);
        self.ui.painter().rect(rect, radius, ink(fill), stroke, StrokeKind::Inside);
        self.sense(rect, Sense::CLICK)
    }

    /// A bar that is `share` full.
    pub(super) fn gauge(&self, rect: Rect, share: f32, color: Color) {
        self.fill(rect, 2.0, self.look.colors.border);
        self.fill(rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)), 2.0, color);
    }

    pub(super) fn tower_icon(&self, at: Pos2, radius: f32, kind: &TowerKind, opacity: f32) {
        match &kind.sprite {
            Some(name) => self.sprite(at, radius, name.path(), "idle", opacity),
            None => kind.shape.paint(self.ui.painter(), at, radius, ink(kind.color.faded(opacity))),
        }
    }

    pub(super) fn enemy_icon(&self, at: Pos2, radius: f32, kind: &EnemyKind) {
        match &kind.sprite {
            Some(name) => self.sprite(at, radius, name.path(), "walk", 1.0),
            None => kind.shape.paint(self.ui.painter(), at, radius, ink(kind.color)),
        }
    }

    fn sprite(&self, at: Pos2, radius: f32, path: &str, tag: &str, opacity: f32) {
        let room = Rect::from_center_size(at, egui::Vec2::splat(radius * SPRITE_RADII));
        let tint = ink(Color::WHITE.faded(opacity));
        paint_sprite(self.ui.painter(), path, room, Animation::looping(tag, 0.0), tint);
    }

    /// A row of badges that begins at `left`. Returns where it ends.
    pub(super) fn badges(&self, mut left: Pos2, badges: impl Iterator<Item = Badge>) -> Pos2 {
        let (painter, colors) = (self.ui.painter(), &self.look.colors);
        for badge in badges {
            let at = left + vec2(BADGE_PITCH / 2.0, 0.0);
            painter.circle_filled(at, 7.5, ink(colors.shadow));
            for stroke in badge.strokes(Vec2::new(at.x, at.y), 5.5) {
                let points = stroke.map(|point| pos2(point.x, point.y)).collect();
                painter.line(points, (1.4, ink(badge.color(colors))));
            }
            left.x += BADGE_PITCH;
        }
        left
    }

    /// An empty button for the caller to draw on. It takes no focus, since Space belongs to the game.
    pub(super) fn key(&self, rect: Rect, name: &str, color: Color, is_lit: bool) -> Response {
        let (is_hovered, colors) = (self.ui.rect_contains_pointer(rect), &self.look.colors);
        let strength = if is_lit { 0.16 } else { 0.02 } + if is_hovered { 0.08 } else { 0.0 };
        let edge = if is_lit { color } else { colors.border.mixed(color, 4.0 * strength) };
        let response = self.plate(rect, colors.panel.mixed(color, strength), edge);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_lit, name));
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    /// A button with `text` on it. Returns whether it was clicked.
    pub(super) fn button(&self, rect: Rect, text: &str, color: Color, is_lit: bool) -> bool {
        let (clicked, colors) = (self.key(rect, text, color, is_lit).clicked(), &self.look.colors);
        let color =
            if is_lit { color.mixed(colors.text, 0.55) } else { colors.muted.mixed(color, 0.7) };
        let look = Type::plain(14.0, color).within(rect.width() - 6.0);
        self.text(rect.center(), Align2::CENTER_CENTER, text, look);
        clicked
    }
}
