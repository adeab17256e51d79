//! From a way to go to a player's keys, with an eye on the floor ahead.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_scene::Ray;

use crate::{Aim, Figure, Keys, World};

/// A key is held when the way to go has this much of its direction: the sine of 22.5 degrees.
const KEY_SHARE: f32 = 0.383;
/// The eighths of a turn by which a way is bent to keep off a drop, in order of preference.
const SWERVES: [f32; 7] = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0];

/// The keys that take a player who looks along `aim` nearest to `way`, and where they do take them.
pub(super) fn toward(aim: Aim, way: Vec2) -> (Keys, Vec2) {
    let forward = Aim { pitch: 0, ..aim }.direction().xz();
    let held = |axis: Vec2| Some(way.dot(axis)).filter(|share| share.abs() > KEY_SHARE);
    let [ahead, right] = [forward, forward.perp()].map(|axis| held(axis).map_or(0.0, f32::signum));
    let keys = Keys::FORWARD.when(ahead > 0.0)
        | Keys::BACK.when(ahead < 0.0)
        | Keys::RIGHT.when(right > 0.0)
        | Keys::LEFT.when(right < 0.0);
    (keys, (forward * ahead + forward.perp() * right).normalize_or_zero())
}

/// As [`toward`], but turned aside from any drop that a jump would not climb back.
pub(super) fn warily_toward(world: &World, me: &Figure, aim: Aim, way: Vec2) -> Keys {
    let (keys, heading) = toward(aim, way);
    if heading == Vec2::ZERO || has_floor(world, me, heading) {
        return keys;
    }
    let swerve = |eighths: f32| toward(aim, Vec2::from_angle(eighths * FRAC_PI_4).rotate(heading));
    let safe = SWERVES.into_iter().map(swerve).find(|&(_, heading)| has_floor(world, me, heading));
    safe.map_or(keys, |(keys, _)| keys)
}

fn has_floor(world: &World, me: &Figure, heading: Vec2) -> bool {
    let params = &world.move_params;
    let ahead_m = params.capsule.radius_m + params.speed_m_per_s * params.tick_s;
    let at = me.feet.xz() + heading * ahead_m;
    let slope_m = ahead_m * libm::tanf(params.max_slope_rad);
    let jump_m = params.jump_height_m();
    let depth_m = slope_m.max(jump_m) + if me.grounded { 0.0 } else { params.step_m };
    let (ground, min_normal_y) = (world.terrain().ground(at), params.min_normal_y());
    let is_floor = |height_m: f32, normal: Vec3| {
        height_m >= me.feet.y || height_m > me.feet.y - depth_m && normal.y >= min_normal_y * 0.99
    };
    is_floor(ground.height_m, ground.normal) || {
        let ray = Ray::down(Vec3::new(at.x, me.feet.y + slope_m, at.y), slope_m + depth_m);
        world.collision.cast(ray).is_some_and(|hit| is_floor(hit.point.y, hit.normal))
    }
}
