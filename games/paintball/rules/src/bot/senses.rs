//! What a bot notices: only what a player in its place could.

use glam::Vec3;
use nightjar_physics::{Bodies, RigidBody};
use nightjar_scene::Ray;

use crate::{Figure, World};

/// Bounds the rays of one look, on a map with thousands of lamps.
const MAX_LAMPS_TRIED: usize = 8;

/// The point of `other` that `me` can make out, with a view this wide, if there is one.
pub fn sight(
    world: &World,
    loose: &Bodies,
    view_deg: f64,
    me: &Figure,
    other: &Figure,
) -> Option<Vec3> {
    let (eye, chest) = (me.eye(world), other.chest(world));
    let (toward, distance_m) = (chest - eye).normalize_and_length();
    let is_within = |cone_deg: f64| {
        toward.dot(me.aim.direction()) >= libm::cos(cone_deg.to_radians() / 2.0) as f32
    };
    let torch = &world.tuning.torch;
    let is_in_my_beam =
        || me.torch && distance_m < torch.range_m as f32 && is_within(torch.cone_deg);
    let view_m = world.map.view_m();
    let is_daylit = distance_m < (view_m * world.map.time_of_day().daylight()) as f32;
    let stands_out = || {
        is_daylit
            || other.torch
            || other.firing
            || other.carries
            || is_in_my_beam()
            || is_lamplit(world, loose, chest)
    };
    let heard_percent = if other.crouched { world.tuning.crouch.noticed_percent } else { 100.0 };
    let is_close = distance_m < (world.tuning.bots.close_m * (heard_percent / 100.0)) as f32;
    let is_in_view = distance_m < view_m as f32 && is_within(view_deg);
    if !(is_close || is_in_view && stands_out()) {
        return None;
    }
    let hides =
        |body: &RigidBody, pose| [me, other].iter().all(|it| !world.engulfs(body, pose, it));
    let is_clear = |&point: &Vec3| {
        world.collision.is_clear(eye, point)
            && loose.cast_among(&world.bodies, Ray::between(eye, point), hides).is_none()
    };
    [chest, other.eye(world)].into_iter().find(is_clear)
}

/// Whether `me` hears `other`, which walls do not prevent.
pub(super) fn hears(world: &World, me: &Figure, other: &Figure) -> bool {
    other.firing && me.feet.distance(other.feet) < world.tuning.bots.hearing_m as f32
}

fn is_lamplit(world: &World, loose: &Bodies, point: Vec3) -> bool {
    let telling = (world.tuning.bots.lamplight_percent / 100.0) as f32;
    let in_range = world.lamps_among(loose).filter(|lamp| {
        lamp.intensity > 0.0 && lamp.position.distance(point) < lamp.range_m * telling
    });
    in_range.take(MAX_LAMPS_TRIED).any(|lamp| {
        world
            .collision
            .cast_among(Ray::between(lamp.position, point), |tag| tag != lamp.object)
            .is_none()
    })
}
