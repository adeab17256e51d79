//! The editor's camera, and the ways in which it can move.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use nightjar_render::Camera3d;
use nightjar_scene::Bounds;
use serde::{Deserialize, Serialize};

const FOV_Y_RAD: f32 = 0.9;
const MAX_PITCH_RAD: f32 = FRAC_PI_2 - 0.02;
/// The yaw and pitch from which a map is first seen.
const FIRST_LOOK_RAD: (f32, f32) = (0.5, -0.72);
/// The top view looks down from above the tallest thing that data allows on most maps.
const TOP_ALTITUDE_M: f32 = 400.0;
/// How much the top view can show from its top edge to its bottom.
const TOP_SPAN_M: (f32, f32) = (2.0, 4000.0);
/// The camera stays within this distance of the map's middle.
const RANGE_M: f32 = 3000.0;
/// Zooming stops this far from what is under the pointer.
const CLOSEST_M: f32 = 0.6;
/// Something small is framed with this much of its surroundings.
const LEAST_FRAMED_RADIUS_M: f32 = 4.0;

/// A free camera and a top view, each of which keeps its place while the other is in use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CameraRig {
    free: Camera3d,
    top: Option<Top>,
}

/// A [`CameraRig`] in a form that can be kept.
#[derive(Serialize, Deserialize)]
pub(crate) struct RigPose {
    position: Vec3,
    yaw: f32,
    pitch: f32,
    top: Option<Top>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Top {
    center: Vec2,
    span_m: f32,
}

impl Default for CameraRig {
    fn default() -> Self {
        let (yaw, pitch) = FIRST_LOOK_RAD;
        Self { free: Camera3d::perspective(Vec3::Y, yaw, pitch, FOV_Y_RAD), top: None }
    }
}

impl CameraRig {
    pub(crate) fn camera(&self) -> Camera3d {
        self.top.map_or(self.free, |Top { center, span_m }| {
            Camera3d::top_down(Vec3::new(center.x, TOP_ALTITUDE_M, center.y), span_m)
        })
    }

    pub(crate) fn pose(&self) -> RigPose {
        let Camera3d { position, yaw, pitch, .. } = self.free;
        RigPose { position, yaw, pitch, top: self.top }
    }

    pub(crate) fn posed(RigPose { position, yaw, pitch, top }: RigPose) -> Self {
        Self { free: Camera3d::perspective(position, yaw, pitch, FOV_Y_RAD), top }
    }

    pub(crate) fn is_top(&self) -> bool {
        self.top.is_some()
    }

    /// Goes to the top view or back, keeping `focus` in the middle at the same size.
    pub(crate) fn toggle_top(&mut self, focus: Vec3) {
        let span_per_m = 2.0 * (FOV_Y_RAD / 2.0).tan();
        if let Some(top) = self.top.take() {
            self.free.position = focus - self.free.forward() * top.span_m / span_per_m;
        } else {
            let span_m = self.free.position.distance(focus) * span_per_m;
            self.top = Some(Top { center: focus.xz(), span_m: span_m.max(TOP_SPAN_M.0) });
        }
    }

    /// Brings all of `bounds` into a picture that is `aspect` times as wide as it is high.
    pub(crate) fn frame(&mut self, bounds: Bounds, aspect: f32) {
        let center = bounds.min.midpoint(bounds.max);
        let half = (bounds.max - center).max(Vec3::new(1.0, 0.0, 1.0) * LEAST_FRAMED_RADIUS_M);
        if !(center.is_finite() && half.is_finite() && aspect.is_normal()) {
            return;
        }
        if let Some(top) = &mut self.top {
            let span_m = 2.25 * half.z.max(half.x / aspect);
            *top = Top { center: center.xz(), span_m: span_m.min(TOP_SPAN_M.1) };
            return;
        }
        let slopes = Vec2::new(aspect, 1.0) * (FOV_Y_RAD / 2.0).tan();
        let distance_for = |corner: u8| {
            let signs = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let seen = self.free.rotation().inverse() * (half * signs);
            seen.z + (seen.xy().abs() / slopes).max_element()
        };
        let distance_m = (0..8).map(distance_for).fold(0.0, f32::max);
        self.move_to(center - self.free.forward() * distance_m);
    }

    /// Looks along `yaw`, and down as at first.
    pub(crate) fn face(&mut self, yaw: f32) {
        self.free.yaw = yaw;
        self.free.pitch = FIRST_LOOK_RAD.1;
    }

    /// Turns on the spot, to the left and up.
    pub(crate) fn look(&mut self, turn_rad: Vec2) {
        self.free.yaw += turn_rad.x;
        self.free.pitch = (self.free.pitch + turn_rad.y).clamp(-MAX_PITCH_RAD, MAX_PITCH_RAD);
    }

    /// Turns as [`look`](Self::look) does, and swings round `pivot` so that it stays where it is on screen.
    pub(crate) fn orbit(&mut self, pivot: Vec3, turn_rad: Vec2) {
        if self.is_top() {
            self.toggle_top(pivot);
        }
        let before = self.free.rotation();
        self.look(turn_rad);
        let swing: Quat = self.free.rotation() * before.inverse();
        self.move_to(pivot + swing * (self.free.position - pivot));
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        match &mut self.top {
            Some(top) => top.center = (top.center + by.xz()).clamp_length_max(RANGE_M),
            None => self.move_to(self.free.position + by),
        }
    }

    /// Multiplies the distance to `target`, which stays where it is on screen.
    pub(crate) fn zoom(&mut self, target: Vec3, factor: f32) {
        if let Some(top) = &mut self.top {
            let span_m = (top.span_m * factor).clamp(TOP_SPAN_M.0, TOP_SPAN_M.1);
            top.center = target.xz().lerp(top.center, span_m / top.span_m);
            top.span_m = span_m;
        } else {
            let (away, distance_m) = (self.free.position - target).normalize_and_length();
            self.move_to(target + away * (distance_m * factor).max(CLOSEST_M));
        }
    }

    fn move_to(&mut self, position: Vec3) {
        if position.is_finite() {
            self.free.position = position.clamp_length_max(RANGE_M);
        }
    }
}
