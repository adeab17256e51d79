//! Where the match is seen from.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use nightjar_paintball_rules::physics::Ray;
use nightjar_render::{Camera, Camera3d};

use crate::{
    Frame,
    cast::{Actor, Cast, fading},
};

/// Once knocked out, you watch from this far behind and above your eye.
const WATCHING_M: Vec3 = Vec3::new(0.0, 0.8, 3.5);
const PULL_BACK_S: f32 = 0.6;
/// The camera keeps this far from a wall that it backs into.
const CLEARANCE_M: f32 = 0.3;
const LANDING_DIP_M: f32 = 0.07;
const LANDING_S: f32 = 0.25;

/// Whether the picture is through the eyes of `me`.
pub(super) fn is_first_person(frame: &Frame<'_>, me: &Actor) -> bool {
    frame.camera.is_none() && frame.has_hud && !me.figure.out
}

pub(super) fn place(frame: &Frame<'_>, cast: &Cast) -> Camera3d {
    if let Some(Camera::Deep(camera)) = frame.camera {
        return camera;
    }
    let fov_rad = (frame.options.field_of_view_deg as f32).to_radians();
    let Some(me) = cast.get(frame.seat).filter(|_| frame.has_hud) else { return circling(frame) };
    let (aim, mut eye) = (me.figure.aim, frame.world.eye(me.figure.feet));
    if me.figure.out {
        let left =
            if frame.reduced_motion { 0.0 } else { fading(me.since.knockout_s, PULL_BACK_S) };
        let back = Ray::between(eye, eye + super::facing(aim) * WATCHING_M);
        let room_m =
            frame.world.space.cast(back).map_or(back.length_m, |hit| hit.distance_m - CLEARANCE_M);
        eye = back.at(room_m.max(0.0) * (1.0 - left * left));
    } else if !frame.reduced_motion {
        eye.y -= LANDING_DIP_M * (PI * fading(me.since.landing_s, LANDING_S)).sin();
    }
    Camera3d::perspective(eye, aim.yaw_rad(), aim.pitch_rad(), fov_rad)
}

/// Behind the title menu: a slow drift round the middle of the arena, with the moon in view.
fn circling(frame: &Frame<'_>) -> Camera3d {
    let (map, terrain) = (&frame.world.map, frame.world.terrain());
    let yaw_rad = map.night.moon.yaw_deg.to_radians() as f32
        + 0.35
        + 0.25 * (frame.time_s * 0.07).sin() as f32;
    let at = Vec2::new(yaw_rad.sin(), yaw_rad.cos()) * map.size_m as f32 * 0.2;
    let height_m = terrain.height_m(at).max(terrain.height_m(Vec2::ZERO)) + 3.5;
    Camera3d::perspective(Vec3::new(at.x, height_m, at.y), yaw_rad, 0.04, 1.15)
}
