//! Painting places of the game over its picture.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{DVec3, Vec2};
use nightjar_render::Camera;

use crate::ViewportCamera;

/// From the world to the viewport, in 2D or 3D.
pub(crate) struct Projection {
    pub camera: Camera,
    pub rect: Rect,
    pub pixels_per_point: f32,
}

impl Projection {
    /// Where `point` is drawn, and how many points one of the game's units covers there.
    pub(crate) fn project(&self, point: DVec3) -> Option<(Pos2, f32)> {
        let Self { rect, pixels_per_point, .. } = *self;
        match self.camera {
            Camera::Flat(camera) => {
                let size_px = Vec2::new(rect.width(), rect.height()) * pixels_per_point;
                let at =
                    camera.pixel_from_world(point.truncate().as_vec2(), size_px) / pixels_per_point;
                Some((rect.min + vec2(at.x, at.y), camera.pixels_per_unit / pixels_per_point))
            }
            Camera::Spatial(camera) => {
                let (view, point) = (ViewportCamera { camera, rect }, point.as_vec3());
                let [at, _] = view.segment([point; 2])?;
                Some((at, view.meters_per_point(point).recip()))
            }
            _ => None,
        }
    }

    /// Draws a line through those of `points` that are in front of the camera.
    pub(crate) fn line(
        &self,
        painter: &Painter,
        points: impl Iterator<Item = DVec3>,
        stroke: Stroke,
    ) {
        let points: Vec<_> = points.map(|point| self.project(point)).collect();
        for seen in points.split(Option::is_none) {
            let mut line: Vec<Pos2> = seen.iter().flatten().map(|&(at, _)| at).collect();
            line.dedup_by(|a, b| a.distance(*b) < 1.0);
            painter.add(Shape::line(
                line.clone(),
                (stroke.width + 2.0, Color32::from_black_alpha(110)),
            ));
            painter.add(Shape::line(line, stroke));
        }
    }
}
