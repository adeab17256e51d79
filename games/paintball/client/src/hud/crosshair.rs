//! What is drawn over the view itself: crosshair, signs of a hit and name tags.

use std::{collections::VecDeque, f32::consts::TAU};

use egui::{Align2, Color32, Mesh, Shape, Stroke, Vec2, pos2, vec2};
use glam::Vec3;
use nightjar_app::theme;
use nightjar_paintball_rules::sight;
use nightjar_physics::yaw_rad;
use nightjar_render::Camera3d;

use super::{Hit, Ink, Named};
use crate::{
    Frame,
    actors::{Actors, fading},
};

const MARKER_S: f32 = 0.35;
const ARC_S: f32 = 1.6;
const SMEAR_S: f32 = 0.9;
/// Wider than any field of view: a tag that is off the screen is not drawn anyway.
const TAG_VIEW_DEG: f64 = 180.0;

/// The way on the screen to where a hit came from. Up is ahead.
fn bearing(hit: &Hit, camera: &Camera3d) -> f32 {
    camera.yaw - yaw_rad(hit.from_yaw) - TAU / 4.0
}

pub(super) fn crosshair(text: &Ink, frame: &Frame<'_>, hits: &VecDeque<Hit>, camera: &Camera3d) {
    let center = text.room.center();
    let spokes = |text: &Ink, first_rad: f32, [from, to]: [f32; 2], color| {
        for way in [0.0, 0.25, 0.5, 0.75].map(|turn| Vec2::angled(first_rad + turn * TAU)) {
            let ends = [center + way * from, center + way * to];
            text.painter.line_segment(ends, Stroke::new(4.0, Color32::from_black_alpha(120)));
            text.painter.line_segment(ends, Stroke::new(2.0, color));
        }
    };
    spokes(text, 0.0, [5.0, 11.0], Color32::WHITE);
    if let Some(hit) = hits.iter().rfind(|hit| hit.by.seat == frame.seat) {
        let (length, color) =
            if hit.knockout { (28.0, theme::ERROR) } else { (20.0, Color32::WHITE) };
        spokes(&text.faded(2.0 * fading(hit.age_s, MARKER_S)), TAU / 8.0, [11.0, length], color);
    }

    let radius = text.room.height() * 0.17;
    for hit in hits.iter().filter(|hit| hit.victim.seat == frame.seat && hit.age_s < ARC_S) {
        let at = |off_rad: f32, out: f32| {
            center + Vec2::angled(bearing(hit, camera) + off_rad) * (radius + out)
        };
        let painter = text.faded(2.0 * fading(hit.age_s, ARC_S)).painter;
        painter.line(
            (-8..=8).map(|step| at(step as f32 * 0.045, 0.0)).collect(),
            Stroke::new(5.0, hit.by.color),
        );
        painter.add(Shape::convex_polygon(
            vec![at(-0.08, 5.0), at(0.0, 18.0), at(0.08, 5.0)],
            hit.by.color,
            Stroke::NONE,
        ));
    }
}

/// The shooter's paint, at the edge of the mask that faces them.
pub(super) fn paint(text: &Ink, frame: &Frame<'_>, hits: &VecDeque<Hit>, camera: &Camera3d) {
    const SIDES: u32 = 32;
    let is_fresh = |hit: &&Hit| hit.victim.seat == frame.seat && hit.age_s < SMEAR_S;
    let Some(hit) = hits.iter().rfind(is_fresh).filter(|_| !frame.reduced_motion) else { return };
    let (toward, mut mesh) = (Vec2::angled(bearing(hit, camera)), Mesh::default());
    for side in 0..=SIDES {
        let way = Vec2::angled(TAU * side as f32 / SIDES as f32);
        let opacity = (0.45 + 0.35 * way.dot(toward)) * fading(hit.age_s, SMEAR_S);
        mesh.colored_vertex(
            text.room.center() + way * text.room.size() * 0.4,
            Color32::TRANSPARENT,
        );
        mesh.colored_vertex(
            text.room.center() + way * text.room.size() * 0.72,
            hit.by.color.gamma_multiply(opacity),
        );
    }
    (0..2 * SIDES).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    text.painter.add(mesh);
}

/// Tags go only on those whom a bot in this place would see, so the dark still hides an opponent.
/// A friend always has one, with a pointer, even behind a wall.
pub(super) fn name_tags(text: &Ink, frame: &Frame<'_>, actors: &Actors, camera: &Camera3d) {
    let Some(me) = actors.get(frame.seat) else { return };
    for player in frame.state.players.iter().filter(|player| player.seat != frame.seat) {
        let Some(actor) = actors.get(player.seat) else { continue };
        let other = &actor.figure;
        let overhead = other.feet + Vec3::Y * (actor.height_m(frame.world) + 0.2);
        let is_seen =
            || sight(frame.world, &frame.state.loose, TAG_VIEW_DEG, &me.figure, other).is_some();
        // The lantern hangs where a carrier's tag would, and has a mark of its own.
        if !(other.out || other.carries)
            && (actor.is_friend || is_seen())
            && let Some(pixel) = camera.pixel_from_world(overhead, frame.size_px)
        {
            let Named { name, color, .. } = Named::of(player, frame);
            let at = pos2(pixel.x, pixel.y) / frame.pixels_per_point - vec2(0.0, 2.0);
            if actor.is_friend {
                let pointer = vec![at + vec2(-6.0, -8.0), at + vec2(6.0, -8.0), at];
                text.painter.add(Shape::convex_polygon(pointer, color, Stroke::NONE));
            }
            let lift = vec2(0.0, if actor.is_friend { 9.0 } else { 0.0 });
            text.label(at - lift, Align2::CENTER_BOTTOM, 13.0, &[(&name, color)]);
        }
    }
}
