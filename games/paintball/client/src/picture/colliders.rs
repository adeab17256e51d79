//! The editor's outlines of what is solid.

use std::f32::consts::TAU;

use glam::Vec3;
use nightjar_core::Color;
use nightjar_paintball_rules::{
    World,
    physics::{Form, Solid},
};
use nightjar_render::Line;

const COLOR: Color = Color::hex(0x5dff9a);
/// On a crowded map only the nearest are outlined: more would be a green fog, and slow.
const MAX_OUTLINED: usize = 1500;
const RING_SIDES: u8 = 12;

pub(super) fn outline(lines: &mut Vec<Line>, world: &World, viewer: Vec3) {
    let mut solids: Vec<&Solid> = world.space.solids().iter().collect();
    if solids.len() > MAX_OUTLINED {
        solids.select_nth_unstable_by_key(MAX_OUTLINED, |solid| {
            solid.center.distance_squared(viewer).to_bits()
        });
        solids.truncate(MAX_OUTLINED);
    }
    for solid in solids {
        let place = |corner: Vec3| solid.center + solid.rotation * (corner * solid.size_m / 2.0);
        let rims = rims(solid.form);
        for (&(low, high), &(next_low, next_high)) in rims.iter().zip(rims.iter().cycle().skip(1)) {
            let edges = [(low, high), (low, next_low), (high, next_high)];
            lines.extend(edges.into_iter().filter(|(from, to)| from != to).map(|(from, to)| {
                Line {
                    from: place(from),
                    to: place(to),
                    color: COLOR,
                    width_px: 1.25,
                    hidden_opacity: 0.15,
                }
            }));
        }
    }
}

/// Each corner round a form's base, with the corner above it, in the cube from -1 to 1.
fn rims(form: Form) -> Vec<(Vec3, Vec3)> {
    let square =
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| Vec3::new(x, -1.0, z));
    let ring = (0..RING_SIDES).map(|side| {
        let (sin, cos) = (TAU * f32::from(side) / f32::from(RING_SIDES)).sin_cos();
        Vec3::new(cos, -1.0, sin)
    });
    match form {
        Form::Box => square.map(|low| (low, low.with_y(1.0))).into(),
        Form::Wedge => square.map(|low| (low, low.with_y(-low.z))).into(),
        Form::Cylinder => ring.map(|low| (low, low.with_y(1.0))).collect(),
        Form::Cone => ring.map(|low| (low, Vec3::Y)).collect(),
    }
}
