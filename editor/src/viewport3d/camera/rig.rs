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
/// How much a flat view can show from its top edge to its bottom.
const FLAT_SPAN_M: (f32, f32) = (2.0, 4000.0);
/// The camera stays within this distance of the map's middle.
const RANGE_M: f32 = 3000.0;
/// Zooming stops this far from what is under the pointer.
const CLOSEST_M: f32 = 0.6;
/// Something small is framed with this much of its surroundings.
const LEAST_FRAMED_RADIUS_M: f32 = 4.0;
/// A view from the front or the side starts this far before what it looks at.
const BEFORE_M: f32 = 6.0;

/// A view with no perspective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FlatView {
    Top,
    /// Along -Z.
    Front,
    /// Along +X.
    Side,
}

/// A free camera and a flat view, each of which keeps its place while the other is in use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CameraRig {
    free: Camera3d,
    flat: Option<Flat>,
}

/// A [`CameraRig`] in a form that can be kept.
#[derive(Serialize, Deserialize)]
pub(crate) struct RigPose {
    position: Vec3,
    yaw: f32,
    pitch: f32,
    flat: Option<Flat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flat {
    pub view: FlatView,
    pub center: Vec3,
    span_m: f32,
    /// The picture starts this far before `center`, and so past whatever would hide that.
    pub before_m: f32,
}

impl Flat {
    fn camera(self) -> Camera3d {
        let top = Camera3d::top_down(self.center, self.span_m);
        let level = match self.view {
            FlatView::Top => top,
            FlatView::Front => Camera3d { pitch: 0.0, ..top },
            FlatView::Side => Camera3d { yaw: -FRAC_PI_2, pitch: 0.0, ..top },
        };
        Camera3d { position: self.center - level.forward() * self.before_m, ..level }
    }
}

impl Default for CameraRig {
    fn default() -> Self {
        let (yaw, pitch) = FIRST_LOOK_RAD;
        Self { free: Camera3d::perspective(Vec3::Y, yaw, pitch, FOV_Y_RAD), flat: None }
    }
}

impl CameraRig {
    pub(crate) fn camera(&self) -> Camera3d {
        self.flat.map_or(self.free, Flat::camera)
    }

    pub(crate) fn pose(&self) -> RigPose {
        let Camera3d { position, yaw, pitch, .. } = self.free;
        RigPose { position, yaw, pitch, flat: self.flat }
    }

    pub(crate) fn posed(RigPose { position, yaw, pitch, flat }: RigPose) -> Self {
        Self { free: Camera3d::perspective(position, yaw, pitch, FOV_Y_RAD), flat }
    }

    pub(crate) fn flat(&self) -> Option<Flat> {
        self.flat
    }

    pub(crate) fn flat_mut(&mut self) -> Option<&mut Flat> {
        self.flat.as_mut()
    }

    /// Goes to a flat view or back, keeping `focus` in the middle at the same size.
    pub(crate) fn set_view(&mut self, view: Option<FlatView>, focus: Vec3) {
        let span_per_m = 2.0 * (FOV_Y_RAD / 2.0).tan();
        let seen_m = self.free.position.distance(focus) * span_per_m;
        let span_m = self.flat.map_or(seen_m.max(FLAT_SPAN_M.0), |flat| flat.span_m);
        if view.is_none() && self.flat.is_some() {
            self.free.position = focus - self.free.forward() * span_m / span_per_m;
        }
        self.flat = view.map(|view| Flat { view, center: focus, span_m, before_m: BEFORE_M });
    }

    /// Puts the free camera where `change` has it, as when the axes are to be a model's own.
    pub(crate) fn remap(&mut self, change: impl FnOnce(Camera3d) -> Camera3d) {
        self.set_view(None, self.flat.map_or(Vec3::ZERO, |flat| flat.center));
        self.free = change(self.free);
    }

    /// Brings all of `bounds` into a picture that is `aspect` times as wide as it is high.
    pub(crate) fn frame(&mut self, bounds: Bounds, aspect: f32) {
        let center = bounds.min.midpoint(bounds.max);
        let half = (bounds.max - center).max(Vec3::new(1.0, 0.0, 1.0) * LEAST_FRAMED_RADIUS_M);
        if !(center.is_finite() && half.is_finite() && aspect.is_normal()) {
            return;
        }
        if let Some(flat) = &mut self.flat {
            let seen = (flat.camera().rotation().inverse() * half).abs();
            let span_m = (2.25 * seen.y.max(seen.x / aspect)).min(FLAT_SPAN_M.1);
            *flat = Flat { center, span_m, before_m: seen.z + 0.01, ..*flat };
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
        self.set_view(None, pivot);
        let before = self.free.rotation();
        self.look(turn_rad);
        let swing: Quat = self.free.rotation() * before.inverse();
        self.move_to(pivot + swing * (self.free.position - pivot));
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        match &mut self.flat {
            Some(flat) => flat.center = (flat.center + by).clamp_length_max(RANGE_M),
            None => self.move_to(self.free.position + by),
        }
    }

    /// Multiplies the distance to `target`, which stays where it is on screen.
    pub(crate) fn zoom(&mut self, target: Vec3, factor: f32) {
        if let Some(flat) = &mut self.flat {
            let span_m = (flat.span_m * factor).clamp(FLAT_SPAN_M.0, FLAT_SPAN_M.1);
            let across = (target - flat.center).reject_from_normalized(flat.camera().forward());
            flat.center += across * (1.0 - span_m / flat.span_m);
            flat.span_m = span_m;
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
