//! The four lamps: on the panel with their needles, and beside the head, where the player is looking.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2};
use glam::DVec2;
use nightjar_core::Word;

use super::{
    Frame,
    actors::Pose,
    lettering::{CREAM, GREEN, INK, RED, TRACK, pen},
    scene, words,
};
use crate::rules::{Gauge, Lamp, Phase};

/// The room that a red lamp's name needs beside the head, in points.
const NAME_WIDTH: f32 = 64.0;

fn name(gauge: Gauge) -> Word {
    match gauge {
        Gauge::Drift => words::DRIFT,
        Gauge::Fall => words::FALL,
        Gauge::Spin => words::SPIN,
        Gauge::Tilt => words::TILT,
    }
}

fn color(lamp: &Lamp) -> Color32 {
    if lamp.is_green() { GREEN } else { RED }
}

/// A tick or a cross in it lets it be read without colour.
fn bulb(painter: &Painter, at: Pos2, radius: f32, lamp: &Lamp) {
    painter.circle_filled(at, radius, color(lamp));
    let stroke = |points: &[[f32; 2]]| {
        let points = points.iter().map(|&by| at + Vec2::from(by) * radius).collect();
        painter.add(Shape::line(points, ((0.22 * radius).max(1.3), INK)));
    };
    if lamp.is_green() {
        stroke(&[[-0.5, 0.0], [-0.15, 0.4], [0.5, -0.4]]);
    } else {
        stroke(&[[-0.4, -0.4], [0.4, 0.4]]);
        stroke(&[[-0.4, 0.4], [0.4, -0.4]]);
    }
}

/// A lamp on the panel, with a needle that shows how near its limit it is.
pub(super) fn row(painter: &Painter, rect: Rect, lamp: &Lamp, frame: &Frame<'_>) {
    let at = rect.left_center() + vec2(11.0, 0.0);
    painter.circle_filled(at, 14.0, color(lamp).gamma_multiply(0.18));
    bulb(painter, at, 10.0, lamp);
    let scale = Rect::from_min_max(at + vec2(21.0, 7.0), pos2(rect.right(), at.y + 11.0));
    let (corner, label) = (scale.left_top() - vec2(0.0, 4.0), frame.words.get(name(lamp.gauge)));
    pen(painter, 13.0, CREAM).within(scale.width() + 8.0).write(corner, Align2::LEFT_BOTTOM, label);
    painter.rect_filled(scale, 2, TRACK);
    painter.rect_filled(scale.scale_from_center2(vec2(0.5, 1.0)), 2, GREEN.gamma_multiply(0.4));
    let needle = (lamp.reading / lamp.limit.max(f64::MIN_POSITIVE)).clamp(-2.0, 2.0) as f32;
    let needle = scale.center() + Vec2::RIGHT * needle * scale.width() / 4.0;
    painter.circle_filled(needle, 3.5, color(lamp));
}

/// The lamps in an arc beside the head, in the panel's order. A red one is named.
pub(super) fn by_the_head(painter: &Painter, frame: &Frame<'_>) {
    let is_aloft = matches!(frame.state.phase, Phase::Ready | Phase::Flying);
    if !is_aloft || !frame.options.lamps_by_the_head {
        return;
    }
    let head = Pose::of_head(frame.previous, frame.state, frame.world, frame.blend.into()).position;
    let centre = scene::on_hud(frame, head);
    let edge = scene::on_hud(frame, head + DVec2::X * frame.world.tuning.head_radius_px);
    let radius = ((edge.x - centre.x) * 0.24).clamp(4.0, 7.0);
    let reach = (edge.x - centre.x) * 1.25 + 2.0 * radius;
    let has_room = centre.x + reach + NAME_WIDTH < painter.clip_rect().right();
    let (side, anchor) =
        if has_room { (1.0, Align2::LEFT_CENTER) } else { (-1.0, Align2::RIGHT_CENTER) };
    for (row, lamp) in [-1.5_f32, -0.5, 0.5, 1.5].into_iter().zip(&frame.state.lamps) {
        let down = row * (2.0 * radius + 3.0);
        let at = centre + vec2(side * (reach - down * down / (2.0 * reach)), down);
        painter.circle_filled(at, radius + 1.5, INK);
        bulb(painter, at, radius, lamp);
        if !lamp.is_green() {
            let beside = at + vec2(side * (radius + 3.0), 0.0);
            let pen = pen(painter, 2.0 * radius + 1.0, RED).within(NAME_WIDTH);
            pen.tag(beside, anchor, frame.words.get(name(lamp.gauge)));
        }
    }
}
