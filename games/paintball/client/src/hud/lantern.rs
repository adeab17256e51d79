//! What the HUD says of the lantern: what to do about it, where it is, and what has just happened.

use egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2, pos2, vec2};
use glam::Vec3;
use nightjar_app::theme::{self, MUTED, TEXT};
use nightjar_paintball_rules::{Event, Lantern, LanternEvent};
use nightjar_render::Camera3d;

use super::{
    Ink, Named, panels, seconds, team_value,
    text::{Run, sentence},
};
use crate::{Frame, actors::Actors, picture, words};

const NEWS_S: f32 = 3.0;
/// A mark floats this far over the lantern's flame, and over a base's floor.
const OVER_FLAME_M: f32 = 0.6;
const OVER_BASE_M: f32 = 3.9;
/// A mark that would be off the screen stays this share of the screen's size from its middle.
const MARKS_REACH: Vec2 = vec2(0.42, 0.29);

/// The last thing that happened to it.
#[derive(Default)]
pub(super) struct LanternNews {
    runs: Vec<Run>,
    size: f32,
    left_s: f32,
}

impl LanternNews {
    pub(super) fn update(&mut self, frame: &Frame<'_>, events: &[Event]) {
        self.left_s -= frame.dt_s;
        for event in events {
            let (seat, word, size) = match *event {
                Event::Lantern(LanternEvent::Taken(seat)) => (seat, words::TOOK, 17.0),
                Event::Lantern(LanternEvent::Dropped(seat)) => (seat, words::LOST, 17.0),
                Event::Lantern(LanternEvent::Captured(seat, _)) => (seat, words::SCORED, 28.0),
                _ => continue,
            };
            let Some(player) = frame.state.player(seat) else { continue };
            let who = Named::of(player, frame);
            let values = [who.value("name"), team_value("team", player.team, frame)];
            let runs = sentence(frame, word, Color32::WHITE, &values);
            *self = Self { runs, size, left_s: NEWS_S };
        }
    }

    pub(super) fn paint(&self, text: &Ink) {
        if self.left_s > 0.0 {
            // Upright, the feeds have the top of the picture.
            let share = if text.room.aspect_ratio() < 1.0 { 0.55 } else { 0.25 };
            let at = text.room.center_top() + vec2(0.0, (share * text.room.height()).max(130.0));
            text.faded(2.0 * self.left_s).label(at, Align2::CENTER_TOP, self.size, &self.runs);
        }
    }
}

/// The line under the score.
pub(super) fn status(text: &Ink, frame: &Frame<'_>) {
    let Frame { state, world, .. } = *frame;
    if state.lantern_at(world).is_none() {
        return;
    }
    let gold = theme::color(world.looks.lantern.color);
    let left = seconds(state.lantern.ticks_left(world).unwrap_or(0), world).to_string();
    let runs = match state.lantern {
        Lantern::OnStand => sentence(frame, words::TAKE_IT, gold, &[]),
        Lantern::Dropped { .. } => {
            sentence(frame, words::DROPPED, gold, &[("seconds", &left, TEXT)])
        }
        Lantern::Unlit { .. } => sentence(frame, words::LIT_IN, MUTED, &[("seconds", &left, TEXT)]),
        Lantern::Carried { seat, .. } => {
            let Some(carrier) = state.player(seat) else { return };
            let word = if seat == frame.seat {
                words::CARRY_IT
            } else if state.team_of(frame.seat, world) == Some(carrier.team) {
                words::ESCORT
            } else {
                words::STOP
            };
            sentence(frame, word, gold, &[Named::of(carrier, frame).value("name")])
        }
    };
    let below = if text.is_compact { 35.0 } else { 5.0 };
    let at = panels::clock_plate(text).center_bottom() + vec2(0.0, below);
    text.label(at, Align2::CENTER_TOP, 15.0, &runs);
}

/// Marks the lantern, and the base that it is on its way to.
pub(super) fn marks(text: &Ink, frame: &Frame<'_>, actors: &Actors, camera: &Camera3d) {
    let Some(flame) = picture::flame(frame, actors) else { return };
    let Frame { state, world, .. } = *frame;
    let carrier = state.lantern.carrier().and_then(|seat| state.player(seat));
    let dark = Stroke::new(2.0, theme::NIGHT);
    let mut rim = dark;
    if let Some(carrier) = carrier {
        let (base, color) =
            (world.nearest_base(carrier.team, flame), Named::of(carrier, frame).color);
        let at = place(text, frame, camera, base + Vec3::Y * OVER_BASE_M, color);
        let house = [(-8.0, 8.0), (-8.0, -2.0), (0.0, -10.0), (8.0, -2.0), (8.0, 8.0)];
        text.painter.add(Shape::convex_polygon(
            house.map(|(x, y)| at + vec2(x, y)).into(),
            color,
            dark,
        ));
        rim = Stroke::new(3.0, color);
    }
    if carrier.is_none_or(|carrier| carrier.seat != frame.seat) {
        let is_lit = !matches!(state.lantern, Lantern::Unlit { .. });
        let color = if is_lit { theme::color(world.looks.lantern.color) } else { MUTED };
        let at = place(text, frame, camera, flame + Vec3::Y * OVER_FLAME_M, color);
        let diamond = [(0.0, -11.0), (8.0, 0.0), (0.0, 11.0), (-8.0, 0.0)];
        text.painter.add(Shape::convex_polygon(
            diamond.map(|(x, y)| at + vec2(x, y)).into(),
            color,
            rim,
        ));
    }
}

/// Where a mark for `point` goes. Paints its distance, and an arrow if it is out of the way.
fn place(text: &Ink, frame: &Frame<'_>, camera: &Camera3d, point: Vec3, color: Color32) -> Pos2 {
    let (middle, reach) = (text.room.center(), text.room.size() * MARKS_REACH);
    let seen = camera.pixel_from_world(point, frame.size_px);
    let seen = seen.map(|pixel| pos2(pixel.x, pixel.y) / frame.pixels_per_point - vec2(0.0, 12.0));
    let at =
        seen.filter(|at| ((*at - middle) / reach).abs().max_elem() <= 1.0).unwrap_or_else(|| {
            // What is behind points down, and to the side that is the shorter turn.
            let local = camera.rotation().inverse() * (point - camera.position);
            let way = seen.map_or(vec2(local.x, local.z), |at| (at - middle) / reach);
            let way = way / way.abs().max_elem().max(f32::EPSILON);
            let (at, way) = (middle + way * reach, (way * reach).normalized());
            let arrow = vec![
                at + way * 24.0,
                at + way * 15.0 + way.rot90() * 6.0,
                at + way * 15.0 - way.rot90() * 6.0,
            ];
            text.painter.add(Shape::convex_polygon(arrow, color, Stroke::NONE));
            at
        });
    let metres = (point - camera.position).with_y(0.0).length().round();
    let distance = frame.words.fill(words::DISTANCE, &[("metres", &metres)]);
    let (side, anchor) = match at.x > middle.x + reach.x / 2.0 {
        true => (-14.0, Align2::RIGHT_CENTER),
        false => (14.0, Align2::LEFT_CENTER),
    };
    text.label(at + vec2(side, 0.0), anchor, 11.0, &[(distance, TEXT)]);
    at
}
