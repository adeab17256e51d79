//! The outlines of towers and enemies, on the board and in the HUD.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use nightjar_render::{Canvas, Style};

use crate::Shape;

/// Every shape but the circle is a star: a polygon's notches lie on its sides.
struct Star {
    points: u32,
    /// How far out its notches lie, with its points at 1.
    notch: f32,
    turn_rad: f32,
    /// Shapes with few corners are drawn larger, so that all look about the same size.
    scale: f32,
}

impl Shape {
    fn star(self) -> Option<Star> {
        let polygon = |points: u32, turn_rad, scale| {
            Some(Star { points, notch: (PI / points as f32).cos(), turn_rad, scale })
        };
        match self {
            Self::Circle => None,
            Self::Triangle => polygon(3, 0.0, 1.2),
            Self::Square => polygon(4, PI / 4.0, 1.15),
            Self::Diamond => polygon(4, 0.0, 1.15),
            Self::Pentagon => polygon(5, 0.0, 1.08),
            Self::Hexagon => polygon(6, 0.0, 1.05),
            Self::Star => Some(Star { points: 8, notch: 0.62, turn_rad: 0.0, scale: 1.1 }),
            Self::Dart => Some(Star { points: 3, notch: 0.3, turn_rad: 0.0, scale: 1.25 }),
        }
    }

    /// Draws it facing `facing_rad`, clockwise from up.
    pub(super) fn draw(
        self,
        canvas: &mut Canvas,
        at: Vec2,
        radius: f32,
        facing_rad: f32,
        style: Style,
    ) {
        let Some(Star { points, notch, turn_rad, scale }) = self.star() else {
            return canvas.circle(at, radius, style);
        };
        let radius = radius * scale;
        canvas.star(at, radius, radius * notch, points, style.rotated(turn_rad + facing_rad));
    }

    /// Strokes it with egui, as an icon.
    pub fn paint(self, painter: &egui::Painter, at: egui::Pos2, radius: f32, color: egui::Color32) {
        let stroke = egui::Stroke::new((radius / 5.0).clamp(1.3, 2.0), color);
        let Some(Star { points, notch, turn_rad, scale }) = self.star() else {
            painter.circle_stroke(at, radius * 0.9, stroke);
            return;
        };
        let corner = |nth: u32| {
            let angle = turn_rad + TAU * nth as f32 / (2 * points) as f32;
            let reach = radius * scale * if nth.is_multiple_of(2) { 1.0 } else { notch };
            at + egui::vec2(angle.sin(), -angle.cos()) * reach
        };
        painter.add(egui::Shape::closed_line((0..2 * points).map(corner).collect(), stroke));
    }
}

/// The angle of `direction`, clockwise from up.
pub(super) fn facing(direction: Vec2) -> f32 {
    direction.x.atan2(-direction.y)
}
