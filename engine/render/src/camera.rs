//! Where a picture is seen from. Pixels are counted from the top left of the target.

use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, camera::rh::proj::directx};
use nightjar_scene::Ray;

/// Nothing nearer than this to a perspective camera is drawn.
pub(crate) const NEAR_M: f32 = 0.05;
/// How far in front of itself an orthographic camera sees.
const ORTHOGRAPHIC_FAR_M: f32 = 4000.0;

/// Further than the far corner of the largest map, from the furthest camera.
const RAY_LENGTH_M: f32 = 10_000.0;

/// A camera of either kind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Camera {
    /// For a canvas.
    Flat(Camera2d),
    /// For a 3D scene.
    Spatial(Camera3d),
}

/// A view of a plane whose y points down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera2d {
    /// The point in the middle of the picture.
    pub center: Vec2,
    /// The zoom.
    pub pixels_per_unit: f32,
}

impl Camera2d {
    /// The closest view that shows the whole rectangle from `min` to `max`.
    pub fn fit(min: Vec2, max: Vec2, size_px: Vec2) -> Self {
        let extent = (max - min).max(Vec2::splat(f32::EPSILON));
        Self {
            center: min.midpoint(max),
            pixels_per_unit: (size_px.max(Vec2::ONE) / extent).min_element(),
        }
    }

    /// The point that is drawn at `pixel`.
    pub fn world_from_pixel(&self, pixel: Vec2, size_px: Vec2) -> Vec2 {
        (pixel - size_px / 2.0) / self.pixels_per_unit + self.center
    }

    /// Where `point` is drawn.
    pub fn pixel_from_world(&self, point: Vec2, size_px: Vec2) -> Vec2 {
        (point - self.center) * self.pixels_per_unit + size_px / 2.0
    }
}

/// How a [`Camera3d`] flattens the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Far things are smaller.
    Perspective {
        /// The angle from the bottom of the picture to its top.
        fov_y_rad: f32,
    },
    /// Sizes do not change with distance, as on a map.
    Orthographic {
        /// The distance from the bottom of the picture to its top.
        height_m: f32,
    },
}

/// A view of a world whose y points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera3d {
    /// The eye.
    pub position: Vec3,
    /// Radians about +y: 0 looks along -z, and a quarter turn along -x.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
    /// Perspective or orthographic.
    pub projection: Projection,
}

impl Camera3d {
    /// A perspective camera.
    pub fn perspective(position: Vec3, yaw: f32, pitch: f32, fov_y_rad: f32) -> Self {
        Self { position, yaw, pitch, projection: Projection::Perspective { fov_y_rad } }
    }

    /// A map's view straight down from `position`, with -z at the top and `height_m` from top to bottom.
    pub fn top_down(position: Vec3, height_m: f32) -> Self {
        let projection = Projection::Orthographic { height_m };
        Self { position, yaw: 0.0, pitch: -std::f32::consts::FRAC_PI_2, projection }
    }

    /// Turns the camera's own axes (x right, y up, -z ahead) into the world's.
    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    /// The way it looks.
    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    /// All the points that are drawn at `pixel`.
    pub fn ray(&self, pixel: Vec2, size_px: Vec2) -> Ray {
        let across = (pixel - size_px / 2.0) * Vec2::new(1.0, -1.0) * self.pixel_step(size_px);
        let across = self.rotation() * across.extend(0.0);
        let (origin, direction) = match self.projection {
            Projection::Perspective { .. } => {
                (self.position, (self.forward() + across).normalize())
            }
            Projection::Orthographic { .. } => (self.position + across, self.forward()),
        };
        Ray { origin, direction, length_m: RAY_LENGTH_M }
    }

    /// Where `point` is drawn, which may be outside the picture. `None` if it is behind the camera.
    pub fn pixel_from_world(&self, point: Vec3, size_px: Vec2) -> Option<Vec2> {
        let seen = self.rotation().inverse() * (point - self.position);
        (seen.z < 0.0).then(|| {
            Vec2::new(seen.x, -seen.y) / self.meters_per_pixel(point, size_px) + size_px / 2.0
        })
    }

    /// The size that covers one pixel at `point`.
    pub fn meters_per_pixel(&self, point: Vec3, size_px: Vec2) -> f32 {
        match self.projection {
            Projection::Perspective { .. } => {
                self.pixel_step(size_px) * self.forward().dot(point - self.position)
            }
            Projection::Orthographic { .. } => self.pixel_step(size_px),
        }
    }

    /// The size of a pixel one metre ahead.
    pub(crate) fn pixel_step(&self, size_px: Vec2) -> f32 {
        let height_m = match self.projection {
            Projection::Perspective { fov_y_rad } => 2.0 * (fov_y_rad / 2.0).tan(),
            Projection::Orthographic { height_m } => height_m,
        };
        height_m / size_px.y.max(1.0)
    }

    /// Depth runs from 1 at the eye to 0 far away, which spreads a float's precision evenly.
    pub fn clip_from_world(&self, size_px: Vec2) -> Mat4 {
        let aspect = size_px.x.max(1.0) / size_px.y.max(1.0);
        let clip_from_view = match self.projection {
            Projection::Perspective { fov_y_rad } => {
                directx::perspective_infinite_reverse(fov_y_rad, aspect, NEAR_M)
            }
            Projection::Orthographic { height_m } => {
                let half = Vec2::new(aspect, 1.0) * height_m / 2.0;
                directx::orthographic(-half.x, half.x, -half.y, half.y, ORTHOGRAPHIC_FAR_M, 0.0)
            }
        };
        clip_from_view
            * Mat4::from_quat(self.rotation().inverse())
            * Mat4::from_translation(-self.position)
    }
}
