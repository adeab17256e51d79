//! The ghost's trails over the picture.

use egui::{Align2, Color32, Rect, Stroke, Ui, vec2};
use glam::DVec3;
use nightjar_app::theme;
use nightjar_render::Camera;

use super::{Replays, trail::Trail};
use crate::{projection::Projection, widgets::tag};

pub(super) const AS_PLAYED: Color32 = Color32::from_rgb(0xc8, 0xce, 0xdc);
/// The least radius of the ring in which a trail ends, in points.
const LEAST_RADIUS: f32 = 6.0;
const SWITCHES_HEIGHT: f32 = 40.0;

impl Trail {
    pub(super) fn color(&self) -> Color32 {
        match self.ending.as_ref().and_then(|ending| ending.is_good) {
            Some(true) => theme::GOOD,
            Some(false) => theme::ERROR,
            None => theme::ACCENT,
        }
    }
}

impl Replays {
    /// Draws the trails over the picture in `rect`, which `camera` took.
    pub(super) fn paint(&self, ui: &Ui, rect: Rect, camera: Camera) {
        let Self { as_played, current, .. } = self;
        if as_played.is_still() && current.as_ref().is_none_or(Trail::is_still) {
            return;
        }
        let (painter, projection) =
            (ui.painter(), Projection { camera, rect, pixels_per_point: ui.pixels_per_point() });
        let ring = |point: Option<&(DVec3, bool)>| {
            let (at, scale) = projection.project(point?.0)?;
            Some((at, (self.radius as f32 * scale).max(LEAST_RADIUS)))
        };
        let old = (as_played, Stroke::new(1.5, AS_PLAYED));
        let trails =
            [Some(old), current.as_ref().map(|trail| (trail, Stroke::new(2.5, trail.color())))];
        for &(trail, stroke) in trails.iter().flatten() {
            for stretch in trail.points.chunk_by(|_, (_, is_joined)| *is_joined) {
                projection.line(painter, stretch.iter().map(|&(at, _)| at), stroke);
            }
            for path in trail.projectiles.values() {
                projection.line(
                    painter,
                    path.iter().copied(),
                    Stroke::new(stroke.width * 0.7, stroke.color),
                );
                if let Some((at, _)) = path.last().and_then(|&end| projection.project(end)) {
                    painter.circle_filled(at, 3.0, stroke.color);
                }
            }
            if let Some((at, radius)) = ring(trail.points.last()) {
                painter.circle(at, radius, stroke.color.gamma_multiply(0.18), stroke);
            }
        }
        if let Some((hint, (start, radius))) = self.hint().zip(ring(as_played.points.first())) {
            tag(
                painter,
                start - vec2(0.0, radius + 12.0),
                Align2::CENTER_BOTTOM,
                hint,
                theme::WARNING,
            );
        }
        // One whose trail ends out of view comes to the edge, where the viewport has its switches.
        let labels = painter.with_clip_rect(
            painter.clip_rect().intersect(rect.shrink2(vec2(0.0, SWITCHES_HEIGHT))),
        );
        // Each label goes on the side that faces away from the other, since they often end together.
        let end_x = |trail: &Trail| ring(trail.points.last()).map_or(0.0, |(at, _)| at.x);
        let old_side = if current.as_ref().is_some_and(|trail| end_x(trail) < end_x(as_played)) {
            1.0
        } else {
            -1.0
        };
        for (&(trail, stroke), side) in trails.iter().flatten().zip([old_side, -old_side]) {
            let Some((at, radius)) = ring(trail.points.last()) else { continue };
            let anchor = if side < 0.0 { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
            tag(
                &labels,
                at + vec2(side * (radius + 12.0), 0.0),
                anchor,
                trail.words(),
                stroke.color,
            );
        }
    }
}
