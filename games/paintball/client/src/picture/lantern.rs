//! The lantern: on its stand, on the ground, or over its carrier's head.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Quat, Vec3};
use nightjar_core::Color;
use nightjar_paintball_rules::Lantern;
use nightjar_render::{Camera3d, Glow, PointLight, Scene};
use nightjar_scene::{Primitive, Solid};

use super::{
    bases::STAND_M,
    camera,
    marker::{GEAR, IRON, SHADOWLESS, limb, shape},
};
use crate::{Frame, actors::Actors};

const BRASS: Color = Color::hex(0x8a5a20);
/// The height of its flame and of its ring, over its foot.
const FLAME_M: f32 = 0.25;
const RING_M: f32 = 0.64;
/// Where its foot hangs, from a carrier's eye: as others see it, and as they do.
const ON_POLE_M: Vec3 = Vec3::new(0.0, 0.42, -0.3);
const IN_VIEW_M: Vec3 = Vec3::new(-0.42, -0.38, -0.75);
const IN_VIEW_SCALE: f32 = 0.42;

/// Where its flame is in this frame, in the mode that has one.
pub(crate) fn flame(frame: &Frame<'_>, actors: &Actors) -> Option<Vec3> {
    let at = frame.state.lantern_at(frame.world)?;
    let foot = match frame.state.lantern {
        Lantern::OnStand | Lantern::Unlit { .. } => at + Vec3::Y * STAND_M,
        Lantern::Dropped { .. } => at,
        Lantern::Carried { seat, .. } => actors.get(seat).map_or(at, |carrier| {
            let facing = Quat::from_rotation_y(carrier.figure.aim.yaw_rad());
            carrier.eye(frame.world) + facing * ON_POLE_M
        }),
    };
    Some(foot + Vec3::Y * FLAME_M)
}

pub(super) fn add(scene: &mut Scene, frame: &Frame<'_>, actors: &Actors, camera: &Camera3d) {
    let Some(position) = flame(frame, actors) else { return };
    let (looks, time_s) = (&frame.world.looks.lantern, scene.time_s);
    let is_lit = !matches!(frame.state.lantern, Lantern::Unlit { .. });
    let waver = 1.0 + 0.05 * ((time_s * 11.3).sin() + (time_s * 6.1).sin());
    let parts = parts(looks.color, if is_lit { 5.0 * waver } else { 0.0 });
    if is_lit {
        let (intensity, range_m) = (looks.intensity as f32 * waver, looks.range_m as f32);
        scene.point_lights.push(PointLight { position, color: looks.color, intensity, range_m });
    }

    let carrier = frame.state.lantern.carrier().and_then(|seat| actors.get(seat));
    let swing = carrier.filter(|_| !frame.reduced_motion).map_or(Quat::IDENTITY, |carrier| {
        Quat::from_rotation_z(0.16 * carrier.stride_rad.sin() * carrier.pace.length())
    });
    if carrier.is_some_and(|it| it.figure.seat == frame.seat && camera::is_first_person(frame, it))
    {
        let small = |part: Solid| Solid {
            center: part.center * IN_VIEW_SCALE,
            size_m: part.size_m * IN_VIEW_SCALE,
            glow: part.glow / 2.0,
            ..part
        };
        return scene.view_model.extend(parts.map(|part| small(part).placed(IN_VIEW_M, swing)));
    }

    let foot = position - Vec3::Y * FLAME_M;
    let mut rotation = Quat::IDENTITY;
    if let Some(carrier) = carrier {
        let facing = Quat::from_rotation_y(carrier.figure.aim.yaw_rad());
        let (pack, hook) = (
            carrier.eye(frame.world) + facing * Vec3::new(0.0, -0.4, 0.25),
            foot + Vec3::Y * RING_M,
        );
        let bend = hook + facing * Vec3::new(0.0, 0.06, 0.45);
        scene.figures.extend([limb(pack, bend, 0.035, GEAR), limb(bend, hook, 0.03, GEAR)]);
        rotation = facing * swing;
    }
    // It swings about its ring.
    let origin = foot + Vec3::Y * RING_M - rotation * Vec3::Y * RING_M;
    scene.figures.extend(parts.map(|part| part.placed(origin, rotation)));
    if is_lit {
        // The halo keeps its size on the screen from afar, so that a carrier cannot be missed.
        let radius_m = (0.04 * position.distance(camera.position)).clamp(0.7, 2.0);
        scene.glows.push(Glow { position, radius_m, color: looks.color, brightness: 0.4 * waver });
    }
}

/// About its foot.
fn parts(color: Color, glow: f32) -> impl Iterator<Item = Solid> {
    let metal = move |solid| Solid { glow: glow.min(SHADOWLESS), ..solid };
    let glass = if glow > 0.0 { color } else { color.mixed(GEAR, 0.75) };
    let ring = shape(Primitive::Cylinder, [0.0, RING_M - 0.04, 0.0], [0.1, 0.02, 0.1], BRASS);
    let frame = [
        shape(Primitive::Cylinder, [0.0, 0.025, 0.0], [0.34, 0.05, 0.34], BRASS),
        shape(Primitive::Cylinder, [0.0, 0.07, 0.0], [0.28, 0.05, 0.28], IRON),
        shape(Primitive::Cylinder, [0.0, 0.42, 0.0], [0.3, 0.03, 0.3], IRON),
        shape(Primitive::Cone, [0.0, 0.5, 0.0], [0.36, 0.14, 0.36], BRASS),
        Solid { rotation: Quat::from_rotation_x(FRAC_PI_2), ..ring },
    ];
    let bars = (0..4_u8).map(|nth| {
        let at = Quat::from_rotation_y(FRAC_PI_4 + FRAC_PI_2 * f32::from(nth)) * Vec3::X * 0.13;
        limb(at.with_y(0.08), at.with_y(0.42), 0.028, IRON)
    });
    let glass = shape(Primitive::Cylinder, [0.0, FLAME_M, 0.0], [0.22, 0.32, 0.22], glass);
    frame.into_iter().chain(bars).map(metal).chain([Solid { glow, ..glass }])
}
