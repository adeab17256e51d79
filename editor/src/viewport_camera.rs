//! Between the world and the viewport's points.

use egui::{Pos2, Rect, vec2};
use glam::{Vec2, Vec3};
use nightjar_render::{Camera3d, Projection};
use nightjar_scene::Ray;

/// Lines are cut off this far in front of the camera.
const NEAR_M: f32 = 0.1;

/// A camera, and the rectangle that shows its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewportCamera {
    /// Where the picture is seen from.
    pub camera: Camera3d,
    /// The viewport.
    pub rect: Rect,
}

impl ViewportCamera {
    /// All that is drawn at `at`.
    pub fn ray(&self, at: Pos2) -> Ray {
        let offset = at - self.rect.min;
        self.camera.ray(Vec2::new(offset.x, offset.y), self.size())
    }

    /// Where `point` is drawn, unless it is behind the camera.
    pub fn to_screen(self, point: Vec3) -> Option<Pos2> {
        let at = self.camera.pixel_from_world(point, self.size()).filter(|at| at.is_finite())?;
        Some(self.rect.min + vec2(at.x, at.y))
    }

    /// The part of a line that is in front of the camera.
    pub fn segment(&self, [from, to]: [Vec3; 2]) -> Option<[Pos2; 2]> {
        let depth_m =
            |point: Vec3| self.camera.forward().dot(point - self.camera.position) - NEAR_M;
        let (from_m, to_m) = (depth_m(from), depth_m(to));
        let cut = from.lerp(to, from_m / (from_m - to_m));
        let end = |point, depth_m: f32| self.to_screen(if depth_m < 0.0 { cut } else { point });
        (from_m.max(to_m) > 0.0).then_some([end(from, from_m)?, end(to, to_m)?])
    }

    /// The length that covers one point of the screen at `place`.
    pub fn meters_per_point(&self, place: Vec3) -> f32 {
        self.camera.meters_per_pixel(place, self.size())
    }

    /// The place at the height `y_m` that is drawn at `at`.
    pub fn on_level(&self, at: Pos2, y_m: f32) -> Option<Vec3> {
        self.on_plane(at, Vec3::Y * y_m, Vec3::Y)
    }

    /// The place on the plane through `point` that is drawn at `at`.
    pub fn on_plane(&self, at: Pos2, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let ray = self.ray(at);
        let distance_m = normal.dot(point - ray.origin) / normal.dot(ray.direction);
        (0.0..ray.length_m).contains(&distance_m).then(|| ray.at(distance_m))
    }

    /// How far from `origin` along `axis` the pointer at `at` is.
    pub fn along(&self, at: Pos2, origin: Vec3, axis: Vec3) -> Option<f32> {
        // The plane that holds the axis and faces the camera best.
        let ray = self.ray(at);
        let normal = self.sight(origin).reject_from_normalized(axis);
        let distance_m = normal.dot(origin - ray.origin) / normal.dot(ray.direction);
        (0.0..ray.length_m).contains(&distance_m).then(|| axis.dot(ray.at(distance_m) - origin))
    }

    /// The way that the camera looks to see `point`.
    pub fn sight(&self, point: Vec3) -> Vec3 {
        self.to_screen(point).map_or(self.camera.forward(), |at| self.ray(at).direction)
    }

    /// Whether sizes do not change with distance, as in a plan.
    pub fn is_flat(&self) -> bool {
        matches!(self.camera.projection, Projection::Orthographic { .. })
    }

    /// Whether it is such a view from the front or the side.
    pub fn is_elevation(&self) -> bool {
        self.is_flat() && self.camera.pitch == 0.0
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.rect.width(), self.rect.height())
    }
}
