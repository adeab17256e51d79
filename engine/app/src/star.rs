//! The star of a win. It is drawn, since a web player's fonts have none.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};

/// How far out the notches are, against the points.
const NOTCH_SHARE: f32 = 0.46;

/// Paints a star of five points, which is hollow unless it `is_earned`.
pub fn paint_star(painter: &Painter, center: Pos2, radius: f32, color: Color32, is_earned: bool) {
    let corner = |nth: u8| {
        let reach = if nth.is_multiple_of(2) { radius } else { radius * NOTCH_SHARE };
        center + Vec2::angled(TAU * (f32::from(nth) / 10.0 - 0.25)) * reach
    };
    if is_earned {
        // egui fills only convex shapes: here a point, with the notches on either side of the far one.
        for tip in (0..10).step_by(2) {
            let points = [tip, tip + 3, tip + 7].map(corner);
            painter.add(Shape::convex_polygon(points.into(), color, Stroke::NONE));
        }
    }
    let width = (radius / 14.0).max(1.0);
    painter.add(Shape::closed_line((0..10).map(corner).collect(), (width, color)));
}
