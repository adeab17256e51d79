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
/// What a mark takes up, with its distance.
const MARK_SIZE: Vec2 = vec2(60.0, 22.0);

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
    let lantern = (state.lantern.carrier() != Some(frame.seat))
        .then(|| Mark::of(flame + Vec3::Y * OVER_FLAME_M, text, frame, camera));
    let dark = Stroke::new(2.0, theme::NIGHT);
    let mut rim = dark;
    if let Some(carrier) = carrier {
        let color = Named::of(carrier, frame).color;
        let base = world.nearest_base(carrier.team, flame) + Vec3::Y * OVER_BASE_M;
        let base = Mark::of(base, text, frame, camera);
        if !lantern.as_ref().is_some_and(|lantern| lantern.overlaps(&base)) {
            let house = [(-8.0, 8.0), (-8.0, -2.0), (0.0, -10.0), (8.0, -2.0), (8.0, 8.0)];
            base.paint(text, frame, &house, color, dark);
        }
        rim = Stroke::new(3.0, color);
    }
    if let Some(lantern) = lantern {
        let is_lit = !matches!(state.lantern, Lantern::Unlit { .. });
        let color = if is_lit { theme::color(world.looks.lantern.color) } else { MUTED };
        let diamond = [(0.0, -11.0), (8.0, 0.0), (0.0, 11.0), (-8.0, 0.0)];
        lantern.paint(text, frame, &diamond, color, rim);
    }
}

/// Where the HUD points to a place in the world.
struct Mark {
    at: Pos2,
    /// The way to the place, if that is out of view.
    arrow: Option<Vec2>,
    metres: f32,
}

impl Mark {
    fn of(point: Vec3, text: &Ink, frame: &Frame<'_>, camera: &Camera3d) -> Self {
        let (middle, reach) = (text.room.center(), text.room.size() * MARKS_REACH);
        let metres = (point - camera.position).with_y(0.0).length().round();
        let seen = camera.pixel_from_world(point, frame.size_px);
        let seen = seen.map(|px| pos2(px.x, px.y) / frame.pixels_per_point - vec2(0.0, 12.0));
        if let Some(at) = seen.filter(|at| ((*at - middle) / reach).abs().max_elem() <= 1.0) {
            return Self { at, arrow: None, metres };
        }
        // What is behind points down, and to the side that is the shorter turn.
        let local = camera.rotation().inverse() * (point - camera.position);
        let way = seen.map_or(vec2(local.x, local.z), |at| (at - middle) / reach);
        let way = way / way.abs().max_elem().max(f32::EPSILON) * reach;
        Self { at: middle + way, arrow: Some(way.normalized()), metres }
    }

    fn overlaps(&self, other: &Self) -> bool {
        ((self.at - other.at) / MARK_SIZE).abs().max_elem() < 1.0
    }

    fn paint(
        &self,
        text: &Ink,
        frame: &Frame<'_>,
        icon: &[(f32, f32)],
        fill: Color32,
        rim: Stroke,
    ) {
        let at = self.at;
        if let Some(way) = self.arrow {
            let (foot, across) = (at + way * 15.0, way.rot90() * 6.0);
            let arrow = vec![at + way * 24.0, foot + across, foot - across];
            text.painter.add(Shape::convex_polygon(arrow, fill, Stroke::NONE));
        }
        let distance = frame.words.fill(words::DISTANCE, &[("metres", &self.metres)]);
        let (side, anchor) = match at.x - text.room.center().x > text.room.width() * 0.2 {
            true => (-14.0, Align2::RIGHT_CENTER),
            false => (14.0, Align2::LEFT_CENTER),
        };
        text.label(at + vec2(side, 0.0), anchor, 11.0, &[(distance, TEXT)]);
        let corners = icon.iter().map(|&(x, y)| at + vec2(x, y)).collect();
        text.painter.add(Shape::convex_polygon(corners, fill, rim));
    }
}
