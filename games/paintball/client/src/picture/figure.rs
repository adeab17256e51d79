//! A player as others see them: a parka, a mask and a marker, posed from how they move.
//!
//! The model is 1.8 m tall and faces -Z. It is scaled to the capsule that the rules give.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};
use nightjar_core::Color;
use nightjar_paintball_rules::World;
use nightjar_scene::{Primitive, Solid};

use super::marker::{self, CLOTH, GEAR, limb, shape};
use crate::actors::{Actor, fading};

const HEIGHT_M: f32 = 1.8;
const EYE_M: Vec3 = Vec3::new(0.0, 1.62, 0.0);
const HIP_M: f32 = 0.92;
const THIGH_M: f32 = 0.42;
const FALL_S: f32 = 0.45;
/// How far a full crouch leans forward from the hips, and how far back it sets them.
const LEAN_RAD: f32 = 0.5;
const SEAT_M: f32 = 0.24;
const ANKLE_M: f32 = 0.08;
/// A friend's suit shows this much even with their torch off.
const FRIEND_GLOW: f32 = 0.45;

/// Adds the figure's solids, and returns where its torch shines from.
pub(super) fn pose(solids: &mut Vec<Solid>, actor: &Actor, world: &World, time_s: f32) -> Vec3 {
    let figure = &actor.figure;
    let yaw = Quat::from_rotation_y(figure.aim.yaw_rad());
    let first = solids.len();
    let glow = glow(actor, time_s);
    let suit = |solid| Solid { glow, ..solid };

    let pace = if figure.out {
        Vec3::ZERO
    } else {
        yaw.inverse() * Vec3::new(actor.pace.x, 0.0, actor.pace.y)
    };
    let bounce_m = Vec3::Y * 0.045 * pace.length() * (actor.stride_rad.cos().abs() - 1.0);
    let lean = Quat::from_rotation_x(-LEAN_RAD * actor.crouch);
    let scale = world.move_params.capsule.height_m() / HEIGHT_M;
    let above_hips_m = (HEIGHT_M - EYE_M.y) + (lean * Vec3::Y).y * (EYE_M.y - HIP_M);
    let hips_m = (actor.height_m(world) / scale - above_hips_m).max(2.0 * ANKLE_M);
    let hips = Vec3::new(0.0, hips_m, SEAT_M * actor.crouch) + bounce_m;
    // Where the foot of the upper body would be, if it went on down.
    let origin = hips - lean * Vec3::Y * HIP_M;
    for side in [-1.0, 1.0] {
        leg(solids, actor, side, pace, hips);
    }
    solids.extend(torso(actor.color, suit).map(|part| part.placed(origin, lean)));

    let pitch = Quat::from_rotation_x(if figure.out { 0.0 } else { figure.aim.pitch_rad() });
    let eye = origin + lean * EYE_M;
    solids.extend(
        head(actor.color, suit).map(|part| part.placed(eye, Quat::IDENTITY.slerp(pitch, 0.7))),
    );
    let (kick_m, tip) = marker::recoil(actor);
    let (held, aim) =
        (eye + pitch * (marker::HELD_M + kick_m + Vec3::new(-0.08, -0.03, 0.14)), pitch * tip);
    solids
        .extend(marker::parts(actor).map(|part| {
            Solid { glow: part.glow * glow.min(0.25) * 4.0, ..part }.placed(held, aim)
        }));
    for (side, input) in [-1.0, 1.0].into_iter().zip(marker::HANDS_M) {
        let (shoulder, input) =
            (origin + lean * Vec3::new(0.27 * side, 1.38, 0.0), held + aim * input);
        let elbow = shoulder.midpoint(input) + Vec3::new(0.07 * side, -0.14, 0.04);
        let joint =
            |at: Vec3, width_m| shape(Primitive::Sphere, at.into(), [width_m; 3], actor.color);
        let arm = [
            joint(shoulder, 0.2),
            limb(shoulder, elbow, 0.15, actor.color),
            joint(elbow, 0.15),
            limb(elbow, input, 0.12, actor.color),
        ];
        solids.extend(arm.map(suit));
    }

    let rotation = yaw * fall(actor);
    let feet = figure.feet + Vec3::Y * 0.16 * scale * fallen(actor);
    for part in &mut solids[first..] {
        *part = Solid { center: part.center * scale, size_m: part.size_m * scale, ..*part }
            .placed(feet, rotation);
    }
    feet + rotation * (held + aim * marker::LENS_M) * scale
}

/// The light of a player's own. In the dark, one with their torch off should be hard to make out.
pub(super) fn glow(actor: &Actor, time_s: f32) -> f32 {
    let figure = &actor.figure;
    let suit_glow = if actor.is_friend || figure.carries {
        FRIEND_GLOW
    } else if figure.torch || figure.firing {
        0.22
    } else {
        0.015
    };
    let shimmer = if figure.safe { 0.9 + 0.6 * (time_s * 14.0).sin() } else { 0.0 };
    suit_glow + shimmer + 2.5 * fading(actor.since.hurt_s, 0.2)
}

/// How far over a knocked-out player has gone.
pub(super) fn fall(actor: &Actor) -> Quat {
    Quat::from_rotation_x(FRAC_PI_2 * fallen(actor) * fallen(actor))
}

fn fallen(actor: &Actor) -> f32 {
    if actor.figure.out { 1.0 - fading(actor.since.knockout_s, FALL_S) } else { 0.0 }
}

/// A leg swings the way that the figure moves, so it also walks sideways and backward.
fn leg(solids: &mut Vec<Solid>, actor: &Actor, side: f32, pace: Vec3, hips: Vec3) {
    let (sin, cos) = (actor.stride_rad + PI * (side + 1.0) / 2.0).sin_cos();
    let tuck = if actor.figure.out { 0.0 } else { actor.tuck() };
    let swing = pace * Vec3::new(0.4, 0.0, 0.75) * cos * (1.0 - tuck) * (1.0 + 3.0 * actor.crouch);
    // The bend that keeps the ankle off the ground under lowered hips.
    let squat = ((hips.y - ANKLE_M) / (2.0 * THIGH_M)).clamp(0.1, 1.0).acos().tan() * actor.crouch;
    let bend = 0.1
        + squat
        + (pace.length() * -sin).max(0.0) * 0.7 * (1.0 - tuck)
        + tuck * (0.8 + 0.25 * side);
    let hip = hips + Vec3::X * 0.12 * side;
    let knee = hip + (swing + Vec3::new(0.0, -1.0, -bend)).normalize() * THIGH_M;
    let ankle = knee + (swing + Vec3::new(0.0, -1.0, bend)).normalize() * THIGH_M;
    solids.extend([
        limb(hip, knee, 0.2, CLOTH),
        shape(Primitive::Sphere, knee.into(), [0.2; 3], GEAR),
        limb(knee, ankle, 0.165, CLOTH),
        shape(
            Primitive::Box,
            (ankle + Vec3::new(0.0, -0.015, -0.05)).into(),
            [0.16, 0.14, 0.3],
            GEAR,
        ),
    ]);
}

fn torso(color: Color, suit: impl Fn(Solid) -> Solid) -> impl Iterator<Item = Solid> {
    [
        suit(shape(Primitive::Cylinder, [0.0, 1.12, 0.0], [0.48, 0.54, 0.34], color)),
        suit(shape(Primitive::Sphere, [0.0, 1.38, 0.0], [0.52, 0.24, 0.34], color)),
        shape(Primitive::Cylinder, [0.0, 0.98, 0.0], [0.5, 0.08, 0.36], GEAR),
        shape(Primitive::Box, [0.0, 1.25, -0.14], [0.28, 0.26, 0.09], GEAR),
        shape(Primitive::Box, [0.0, 1.24, 0.2], [0.3, 0.36, 0.14], GEAR),
        shape(Primitive::Cylinder, [0.0, 1.49, 0.0], [0.27, 0.08, 0.27], Color::hex(0xe9edf5)),
    ]
    .into_iter()
}

/// About the eye.
fn head(color: Color, suit: impl Fn(Solid) -> Solid) -> impl Iterator<Item = Solid> {
    let goggles = suit(shape(
        Primitive::Sphere,
        [0.0, 0.02, -0.09],
        [0.25, 0.11, 0.17],
        Color::hex(0xd8f4ff),
    ));
    [
        suit(shape(Primitive::Sphere, [0.0, 0.04, 0.01], [0.3, 0.3, 0.32], color)),
        shape(Primitive::Sphere, [0.0, -0.04, -0.06], [0.24, 0.2, 0.22], GEAR),
        shape(Primitive::Cylinder, [0.0, 0.02, 0.0], [0.31, 0.06, 0.33], GEAR),
        Solid { glow: goggles.glow * 3.0, ..goggles },
    ]
    .into_iter()
}
