//! The things in a 2D viewport that can be picked and moved.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use glam::DVec2;

use super::Viewport2d;
use crate::{ValuePath, widgets::tag};

/// A point's radius on screen, in points, whatever the zoom.
const POINT_RADIUS: f32 = 5.5;
/// How far off a handle the pointer may be, in points.
const REACH: f32 = 5.0;

/// The form of a [`Handle`]. Sizes are in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// A knob of a fixed size on screen.
    Point,
    /// A circle of this radius.
    Circle(f64),
    /// A box of this whole size, about the handle's place.
    Box(DVec2),
    /// A line from the handle's place to this one.
    Line(DVec2),
}

/// Something that can be picked and moved. Tools list theirs afresh in each frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    /// The value that it stands for.
    pub item: ValuePath,
    /// Its place in the game's units. This is the point that snaps.
    pub at: DVec2,
    /// Its form.
    pub outline: Outline,
    /// Shown beside it while it is under the pointer or selected alone. May be empty.
    pub label: String,
}

impl Handle {
    /// A handle with no label.
    pub fn new(item: ValuePath, at: DVec2, outline: Outline) -> Self {
        Self { item, at, outline, label: String::new() }
    }

    /// This handle with a label.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// The corners of the box round it, in the game's units.
    pub(super) fn bounds(&self) -> [DVec2; 2] {
        match self.outline {
            Outline::Point => [self.at; 2],
            Outline::Circle(radius) => [self.at - radius, self.at + radius],
            Outline::Box(size) => [self.at - size / 2.0, self.at + size / 2.0],
            Outline::Line(to) => [self.at.min(to), self.at.max(to)],
        }
    }

    pub(super) fn rect(&self, plane: &Viewport2d) -> Rect {
        let [min, max] = self.bounds().map(|corner| plane.to_screen(corner));
        Rect::from_two_pos(min, max)
    }

    /// If `pointer` is on it, a rank that is least for the handle that should win the click:
    /// knobs, then lines, then the smallest shape, so that nothing hides under something bigger.
    pub(super) fn hit(&self, plane: &Viewport2d, pointer: Pos2) -> Option<f32> {
        let (at, rect) = (plane.to_screen(self.at), self.rect(plane));
        let shape_rank = 3.0 * REACH + rect.width();
        match self.outline {
            Outline::Point => {
                let distance = at.distance(pointer);
                (distance <= POINT_RADIUS + REACH).then_some(distance / 2.0)
            }
            Outline::Line(to) => {
                let along = plane.to_screen(to) - at;
                let share = (pointer - at).dot(along) / along.length_sq().max(f32::EPSILON);
                let distance = (at + along * share.clamp(0.0, 1.0)).distance(pointer);
                (distance <= 2.0 * REACH).then_some(2.0 * REACH + distance / 2.0)
            }
            Outline::Circle(_) => {
                (at.distance(pointer) <= rect.width() / 2.0 + REACH).then_some(shape_rank)
            }
            Outline::Box(_) => rect.contains(pointer).then_some(shape_rank),
        }
    }

    pub(super) fn paint(
        &self,
        plane: &Viewport2d,
        painter: &Painter,
        stroke: Stroke,
        fill: Color32,
    ) {
        let (at, rect) = (plane.to_screen(self.at), self.rect(plane));
        painter.add(match self.outline {
            Outline::Point => {
                painter.circle_filled(at, POINT_RADIUS + 2.0, Color32::from_black_alpha(170));
                let fill = if fill == Color32::TRANSPARENT { fill } else { stroke.color };
                painter.circle_filled(at, POINT_RADIUS, fill);
                Shape::circle_stroke(at, POINT_RADIUS - 0.5, (1.5, stroke.color.to_opaque()))
            }
            Outline::Circle(_) => {
                painter.circle_filled(at, rect.width() / 2.0, fill);
                Shape::circle_stroke(at, rect.width() / 2.0, stroke)
            }
            Outline::Box(_) => {
                painter.rect_filled(rect, 2, fill);
                Shape::rect_stroke(rect, 2, stroke, StrokeKind::Inside)
            }
            Outline::Line(to) => Shape::line_segment([at, plane.to_screen(to)], stroke),
        });
    }

    pub(super) fn paint_label(&self, plane: &Viewport2d, painter: &Painter) {
        if !self.label.is_empty() {
            let above = self.rect(plane).center_top() - Vec2::Y * (POINT_RADIUS + 8.0);
            tag(painter, above, Align2::CENTER_BOTTOM, &self.label, Color32::WHITE);
        }
    }
}
