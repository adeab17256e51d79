//! Where the match is seen from.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use nightjar_render::{Camera, Camera3d};
use nightjar_scene::Ray;

use crate::{
    Frame,
    actors::{Actor, Actors, fading},
};

/// Once knocked out, you watch from this far behind your eye, looking down on yourself.
const WATCHING_M: f32 = 4.5;
const LOOK_DOWN_RAD: f32 = 0.3;
const PULL_BACK_S: f32 = 0.6;
/// The camera keeps this far from a wall that it backs into.
const CLEARANCE_M: f32 = 0.3;
const LANDING_DIP_M: f32 = 0.07;
pub(super) const LANDING_S: f32 = 0.25;
/// The radius and height of the title menu's circle, and the swing along it.
const CIRCLE_M: Vec2 = Vec2::new(17.0, 3.0);
const DRIFT_RAD: f32 = 0.2;
const DRIFT_RAD_PER_S: f64 = 0.08;

/// Whether the picture is through the eyes of `me`.
pub(super) fn is_first_person(frame: &Frame<'_>, me: &Actor) -> bool {
    frame.camera.is_none() && frame.has_hud && !me.figure.out
}

pub(super) fn place(frame: &Frame<'_>, actors: &Actors) -> Camera3d {
    if let Some(Camera::Spatial(camera)) = frame.camera {
        return camera;
    }
    let Some(me) = actors.get(frame.seat).filter(|_| frame.has_hud) else { return circling(frame) };
    let (mut aim, mut eye) = (me.figure.aim, me.eye(frame.world));
    if me.figure.out {
        let left =
            if frame.reduced_motion { 0.0 } else { fading(me.since.knockout_s, PULL_BACK_S) };
        aim = aim.turned(0.0, -LOOK_DOWN_RAD * (1.0 - left * left));
        let back = Ray::between(eye, eye + aim.direction() * -WATCHING_M);
        let room_m = frame
            .world
            .collision
            .cast(back)
            .map_or(back.length_m, |hit| hit.distance_m - CLEARANCE_M);
        eye = back.at(room_m.max(0.0) * (1.0 - left * left));
    } else if !frame.reduced_motion {
        eye.y -= LANDING_DIP_M * (PI * fading(me.since.landing_s, LANDING_S)).sin();
    }
    Camera3d::perspective(eye, aim.yaw_rad(), aim.pitch_rad(), fov_rad(frame))
}

/// Behind the title menu: a slow drift round the middle of the arena, with the moon in view.
fn circling(frame: &Frame<'_>) -> Camera3d {
    let (map, terrain) = (&frame.world.map, frame.world.terrain());
    let drift_rad = DRIFT_RAD * (1.0 + (frame.time_s * DRIFT_RAD_PER_S).sin() as f32);
    let yaw_rad = map.night.moon.yaw_deg.to_radians() as f32 + drift_rad;
    let at = Vec2::new(yaw_rad.sin(), yaw_rad.cos()) * CIRCLE_M.x.min(map.size_m as f32 / 3.0);
    let height_m = terrain.height_m(at).max(terrain.height_m(Vec2::ZERO)) + CIRCLE_M.y;
    // The menu covers the left of the picture, so the middle of the arena is kept to the right.
    Camera3d::perspective(Vec3::new(at.x, height_m, at.y), yaw_rad + DRIFT_RAD, 0.0, fov_rad(frame))
}

fn fov_rad(frame: &Frame<'_>) -> f32 {
    let fov_rad = (frame.options.field_of_view_deg as f32).to_radians();
    if frame.layout != nightjar_app::HudLayout::Upright {
        return fov_rad;
    }
    // The setting alone would leave an upright phone a slit to look through.
    2.0 * ((fov_rad / 2.0).tan() * (frame.size_px.y / frame.size_px.x).sqrt()).atan()
}
