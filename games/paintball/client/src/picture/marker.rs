//! The paintball gun, and the shapes that it and the figures are made of.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};
use nightjar_core::Color;
use nightjar_scene::{Primitive, Solid};

use super::camera::LANDING_S;
use crate::actors::{Actor, fading};

/// Where the marker's body is, from its owner's eye.
pub(super) const HELD_M: Vec3 = Vec3::new(0.22, -0.25, -0.56);
/// Where its muzzle is, from its owner's eye.
pub(super) const MUZZLE_M: Vec3 = Vec3::new(0.22, -0.23, -1.05);
/// Where its torch shines from, and where the two hands hold it, from its body.
pub(super) const LENS_M: Vec3 = Vec3::new(0.0, -0.02, -0.52);
pub(super) const HANDS_M: [Vec3; 2] = [Vec3::new(0.0, -0.085, -0.13), Vec3::new(0.0, -0.09, 0.08)];

pub(super) const GEAR: Color = Color::hex(0x30343f);
pub(super) const CLOTH: Color = Color::hex(0x454c5e);
/// What stands close to a light has this glow, so that it casts no shadow, and so must be dark.
pub(super) const SHADOWLESS: f32 = 1.0;
pub(super) const IRON: Color = Color::hex(0x1c1a1c);
const STEEL: Color = Color::hex(0x5d6678);
const RECOIL_S: f32 = 0.14;

pub(super) fn shape(
    primitive: Primitive,
    center: [f32; 3],
    size_m: [f32; 3],
    color: Color,
) -> Solid {
    Solid::new(primitive, center.into(), size_m.into(), color)
}

/// A cylinder between two points.
pub(super) fn limb(from: Vec3, to: Vec3, width_m: f32, color: Color) -> Solid {
    let size_m = Vec3::new(width_m, from.distance(to), width_m);
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    Solid { rotation, ..Solid::new(Primitive::Cylinder, from.midpoint(to), size_m, color) }
}

/// A cylinder that lies along z.
fn tube(center: [f32; 3], width_m: f32, length_m: f32, color: Color) -> Solid {
    let upright = shape(Primitive::Cylinder, center, [width_m, length_m, width_m], color);
    Solid { rotation: Quat::from_rotation_x(FRAC_PI_2), ..upright }
}

/// The marker and the gloves on it, about its body's middle and pointing along -Z.
pub(super) fn parts(actor: &Actor) -> impl Iterator<Item = Solid> + use<> {
    let paint = actor.color;
    let lit = |solid, glow| Solid { glow, ..solid };
    let raked = |solid| Solid { rotation: Quat::from_rotation_x(-0.25), ..solid };
    let flash = fading(actor.since.shot_s, RECOIL_S);
    let parts = [
        shape(Primitive::Box, [0.0, 0.0, 0.0], [0.048, 0.062, 0.26], GEAR),
        tube([0.0, 0.022, -0.01], 0.052, 0.3, STEEL),
        tube([0.0, 0.022, -0.31], 0.028, 0.32, GEAR),
        lit(tube([0.0, 0.022, -0.46], 0.038, 0.05, paint), 0.25 + 3.0 * flash),
        lit(shape(Primitive::Box, [0.0, -0.012, 0.0], [0.052, 0.008, 0.2], paint), 0.7),
        raked(shape(Primitive::Box, [0.0, -0.085, 0.08], [0.036, 0.13, 0.05], GEAR)),
        tube([0.0, -0.075, -0.13], 0.03, 0.04, GEAR),
        // The hopper stands off to the right, clear of the line of sight.
        limb(Vec3::new(0.0, 0.03, -0.03), Vec3::new(0.03, 0.085, -0.03), 0.028, GEAR),
        lit(shape(Primitive::Sphere, [0.04, 0.11, -0.02], [0.075, 0.068, 0.15], paint), 0.16),
        shape(Primitive::Cylinder, [0.04, 0.14, 0.0], [0.036, 0.01, 0.036], GEAR),
        tube([0.0, -0.014, -0.21], 0.036, 0.18, GEAR),
        lit(
            tube([0.0, -0.02, -0.32], 0.052, 0.04, STEEL),
            if actor.figure.torch { 0.6 } else { 0.0 },
        ),
        // The air tank serves as a stock.
        tube([0.0, 0.022, 0.15], 0.058, 0.04, GEAR),
        tube([0.0, -0.03, 0.27], 0.075, 0.26, GEAR),
    ];
    parts.into_iter().chain(
        HANDS_M.map(|input| shape(Primitive::Sphere, input.into(), [0.085, 0.095, 0.1], GEAR)),
    )
}

/// How far a shot has pushed the marker back and tipped it up.
pub(super) fn recoil(actor: &Actor) -> (Vec3, Quat) {
    let kick = fading(actor.since.shot_s, RECOIL_S).powi(2);
    (Vec3::Z * 0.035 * kick, Quat::from_rotation_x(0.035 * kick))
}

/// The marker and arms as their owner sees them.
pub(super) fn in_own_hands(solids: &mut Vec<Solid>, me: &Actor, reduced_motion: bool) {
    let (mut offset_m, mut rotation) = (Vec3::ZERO, Quat::IDENTITY);
    if !reduced_motion {
        let (left_rad, up_rad) = me.figure.aim.turn_to(me.trailing_aim);
        let lag = |angle_rad: f32| (angle_rad * 0.25).clamp(-0.07, 0.07);
        let bob_m = Vec3::new(me.stride_rad.sin(), -me.stride_rad.cos().abs(), 0.0)
            * 0.009
            * me.pace.length();
        let jolt_m = Vec3::Y
            * (0.012 * me.tuck() - 0.02 * (PI * fading(me.since.landing_s, LANDING_S)).sin());
        (offset_m, rotation) = recoil(me);
        offset_m += bob_m + jolt_m;
        rotation *= Quat::from_rotation_y(lag(left_rad)) * Quat::from_rotation_x(lag(up_rad));
    }
    let elbows_m = [Vec3::new(-0.24, -0.3, 0.2), Vec3::new(0.1, -0.22, 0.36)];
    let arms = HANDS_M.into_iter().zip(elbows_m).flat_map(|(input, elbow)| {
        let cuff = limb(input.lerp(elbow, 0.13), input.lerp(elbow, 0.19), 0.088, me.color);
        [limb(input.lerp(elbow, 0.1), elbow, 0.08, CLOTH), cuff]
    });
    solids.extend(parts(me).chain(arms).map(|part| part.placed(HELD_M + offset_m, rotation)));
}
