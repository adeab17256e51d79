//! The night scene: a paintball arena, from a camera that stands still.

use glam::Vec3;
use nightjar_core::Color;
use nightjar_render::{Ball, Camera3d, Scene, SpotLight};
use nightjar_scene::{Fog, Primitive, Solid};

use crate::{
    Motion,
    landscape::{Landscape, spread},
};

const LAND: Landscape = Landscape { side_m: 87.0 };

pub(crate) fn arena(crates: u32) -> Scene {
    let mut scene = LAND.at_night(Fog { start_m: 10.0, end_m: 65.0 });
    scene.props.extend((1..=crates).map(|i| {
        let center = LAND.point_above(spread(i, 0) * 60.0 - 30.0, 1.0, spread(i, 1) * 45.0 - 30.0);
        Solid::new(Primitive::Box, center, Vec3::splat(2.0), Color::hex(0x805933))
    }));
    let torches = [(0.3, 20.0, Vec3::NEG_Z), (-12.0, 6.0, Vec3::X), (10.0, -6.0, Vec3::NEG_X)];
    scene.spot_lights.extend(torches.map(|(x, z, toward)| SpotLight {
        position: LAND.point_above(x, 1.4, z),
        direction: toward - Vec3::Y * 0.2,
        color: Color::WHITE,
        intensity: 120.0,
        range_m: 40.0,
        inner_rad: 0.3,
        outer_rad: 0.5,
        beam: 0.0,
    }));
    scene
}

/// `balls` paintballs, each of which bobs about a place of its own.
pub(crate) fn motion(balls: u32) -> Motion {
    let rest = |i| {
        let [x, y, z] = [0, 1, 2].map(|axis| spread(i, axis));
        LAND.point_above(x * 40.0 - 20.0, 1.0 + y * 6.0, z * 40.0 - 25.0)
    };
    let rests: Vec<_> = (0..balls).map(rest).collect();
    Box::new(move |scene, time_s| {
        scene.balls.clear();
        scene.balls.extend(rests.iter().map(|&rest| Ball {
            position: rest + Vec3::Y * 0.5 * (time_s + rest.x).sin(),
            radius_m: 0.08,
            color: Color::hex(0xff3399),
            trail_m: Vec3::ZERO,
        }));
        Camera3d::perspective(LAND.point_above(0.0, 1.6, 20.0), 0.0, 0.0, 70f32.to_radians())
    })
}
