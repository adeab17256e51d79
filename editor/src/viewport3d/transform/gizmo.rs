//! The handles that move, rotate and scale the selection. They keep one size on screen, and are
//! painted over the picture so that nothing hides them.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use glam::{Quat, Vec3};

pub(crate) use crate::widgets::AXIS_COLORS;
use crate::{ViewportCamera, viewport3d::wire};

pub(crate) const LIT: Color32 = Color32::from_rgb(0xff, 0xd5, 0x3d);
pub(crate) const SHADE: Color32 = Color32::from_black_alpha(150);

/// Lengths in points.
pub(crate) const ARM: f32 = 74.0;
const HUB: f32 = 7.0;
const REACH: f32 = 8.0;
/// An arm that points at the camera is too short on screen to drag along.
const SHORTEST_ARM: f32 = 20.0;
const RING_SIDES: usize = 64;
/// The rings that tilt are this much smaller, and are left out when seen nearer edge on than this cosine.
const TILT_RING: f32 = 0.72;
const EDGE_ON: f32 = 0.15;

/// Which handles there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GizmoMode {
    Move,
    Rotate,
    Scale,
}

/// One handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GizmoPart {
    /// Along x, y or z.
    Arm(usize),
    /// In the middle: moves over the ground, or sizes every way at once.
    Hub,
    Ring,
    /// About the level x or z of the leading object.
    Tilt(usize),
}

/// The handles in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gizmo {
    pub mode: GizmoMode,
    pub pivot: Vec3,
    /// How the leading object is turned. Moving goes along the world's axes all the same.
    pub rotation: Quat,
    pub can_tilt: bool,
    pub view: ViewportCamera,
}

impl Gizmo {
    pub(crate) fn axis(&self, index: usize) -> Vec3 {
        if self.mode == GizmoMode::Move {
            Vec3::AXES[index]
        } else {
            self.rotation * Vec3::AXES[index]
        }
    }

    /// The leading object's x or z as it would be with no tilt.
    pub(crate) fn tilt_axis(&self, index: usize) -> Vec3 {
        Quat::from_rotation_y(self.rotation.to_euler(glam::EulerRot::YXZ).0) * Vec3::AXES[index]
    }

    pub(crate) fn arm_m(&self) -> f32 {
        ARM * self.view.meters_per_point(self.pivot)
    }

    fn toward(&self, way: Vec3) -> Option<Pos2> {
        self.view.to_screen(self.pivot + way * self.arm_m())
    }

    /// Each handle as a line through points on screen.
    fn paths(&self) -> Vec<(GizmoPart, Vec<Pos2>)> {
        let Some(hub) = self.view.to_screen(self.pivot) else { return Vec::new() };
        if self.mode == GizmoMode::Rotate {
            let ring = wire::circle(RING_SIDES)
                .filter_map(|way| self.toward(Vec3::new(way.x, 0.0, way.y)));
            let is_seen = |&index: &usize| {
                self.can_tilt
                    && self.view.sight(self.pivot).dot(self.tilt_axis(index)).abs() > EDGE_ON
            };
            let tilt = |index: usize| {
                let across = self.tilt_axis(2 - index);
                let ways = wire::circle(RING_SIDES).map(|way| across * way.x + Vec3::Y * way.y);
                (
                    GizmoPart::Tilt(index),
                    ways.filter_map(|way| self.toward(way * TILT_RING)).collect(),
                )
            };
            let tilts = [0, 2].into_iter().filter(is_seen).map(tilt);
            return tilts.chain([(GizmoPart::Ring, ring.collect())]).collect();
        }
        let arm = |index| {
            let tip =
                self.toward(self.axis(index)).filter(|tip| tip.distance(hub) > SHORTEST_ARM)?;
            Some((GizmoPart::Arm(index), vec![hub + (tip - hub).normalized() * (HUB + REACH), tip]))
        };
        (0..3).filter_map(arm).chain([(GizmoPart::Hub, vec![hub; 2])]).collect()
    }

    /// The handle at `at`.
    pub(crate) fn pick(&self, at: Pos2) -> Option<GizmoPart> {
        let gap = |pair: &[Pos2]| {
            let along = pair[1] - pair[0];
            let share = (at - pair[0]).dot(along) / along.length_sq().max(f32::EPSILON);
            at.distance(pair[0] + along * share.clamp(0.0, 1.0))
        };
        let gaps = self
            .paths()
            .into_iter()
            .map(|(part, path)| (part, path.windows(2).map(gap).fold(f32::MAX, f32::min)));
        gaps.filter(|(_, gap)| *gap <= REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(part, _)| part)
    }

    pub(crate) fn paint(&self, painter: &Painter, lit: Option<GizmoPart>) {
        for (part, path) in self.paths() {
            let color = match part {
                _ if lit == Some(part) => LIT,
                GizmoPart::Arm(index) | GizmoPart::Tilt(index) => AXIS_COLORS[index],
                GizmoPart::Ring => AXIS_COLORS[1],
                GizmoPart::Hub => Color32::WHITE,
            };
            let (Some(&from), Some(&tip)) = (path.first(), path.last()) else { continue };
            if part != GizmoPart::Hub {
                painter.line(path.clone(), (5.0, SHADE));
                painter.line(path, (3.0, color));
            }
            match (self.mode, part) {
                (GizmoMode::Scale, _) => {
                    let knob = Rect::from_center_size(tip, Vec2::splat(1.7 * HUB));
                    painter.rect(knob, 2, color, (1.0, SHADE), StrokeKind::Outside);
                }
                (_, GizmoPart::Arm(_)) => arrowhead(painter, from, tip, color),
                (_, GizmoPart::Hub) => drop(painter.circle(tip, HUB - 1.0, color, (1.5, SHADE))),
                (_, GizmoPart::Ring) => self.paint_heading(painter, color),
                (_, GizmoPart::Tilt(_)) => {}
            }
        }
    }

    /// A pointer on the ring, for the way that the leading object faces.
    fn paint_heading(&self, painter: &Painter, color: Color32) {
        if let Some((hub, front)) = self.view.to_screen(self.pivot).zip(self.toward(-self.axis(2)))
        {
            painter.line_segment([hub, front], (1.5, color));
            painter.circle(hub, 3.0, color, (1.0, SHADE));
            arrowhead(painter, hub, front + (front - hub).normalized() * HUB, color);
        }
    }
}

fn arrowhead(painter: &Painter, from: Pos2, tip: Pos2, color: Color32) {
    let way = (tip - from).normalized() * HUB;
    let corners = vec![tip + way * 1.3, tip - way - way.rot90(), tip - way + way.rot90()];
    painter.add(Shape::convex_polygon(corners, color, Stroke::new(1.0, SHADE)));
}
