//! The teams' bases and the lantern's stands. Nothing of them is solid.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use nightjar_core::Color;
use nightjar_paintball_rules::{
    World,
    data::{Map, Mode, Team},
};
use nightjar_render::{Glow, PointLight, Scene};
use nightjar_scene::{Material, ObjectRef, Primitive, Ray, Solid};

use super::marker::{GEAR, IRON, SHADOWLESS, shape};
use crate::Frame;

/// The top of a stand, on which the lantern is put.
pub(super) const STAND_M: f32 = 0.6;
const STONE: Color = Color::hex(0x9297a3);
const POLE_M: f32 = 3.4;
/// The strips that a banner is made of, each swaying by itself.
const BANNER_STRIPS: u8 = 16;
const STRIP_M: f32 = 0.08;
/// The way from one light of a base's ring to the next.
const RING_STEP_M: f32 = 0.8;
const MOST_RING_LIGHTS: f32 = 40.0;

/// Adds those of `world` in the mode that uses them. The editor's camera sees the map's own in any mode.
pub(super) fn add(scene: &mut Scene, frame: &Frame<'_>, world: &World) {
    let is_played = frame.state.mode(world) == Mode::Lantern;
    if !(is_played || frame.is_in_editor && frame.camera.is_some()) {
        return;
    }
    for team in [Some(Team::Red), Some(Team::Blue), None] {
        let mut given =
            world.map.bases.iter().enumerate().filter(|(_, it)| it.team == team).peekable();
        if given.peek().is_none() && !is_played {
            continue;
        }
        for &foot in team.map_or_else(|| world.stands(), |team| world.bases(team)) {
            let solids = match team {
                Some(team) => base(scene, world, foot, team),
                None => stand(world, foot),
            };
            // One that the map does not give has the index of no base.
            let index = given.next().map_or(usize::MAX, |(index, _)| index);
            scene
                .figures
                .extend(frame.overlay.shown(ObjectRef { list: Map::BASES, index }, solids));
        }
    }
}

fn stone(size_m: [f32; 3], middle_m: f32) -> Solid {
    let solid = shape(Primitive::Cylinder, [0.0, middle_m, 0.0], size_m, STONE);
    Solid { material: Material::Masonry, ..solid }
}

fn stand(world: &World, foot: Vec3) -> Vec<Solid> {
    let band =
        shape(Primitive::Cylinder, [0.0, 0.46, 0.0], [0.35, 0.04, 0.35], world.looks.lantern.color);
    let top = shape(Primitive::Cylinder, [0.0, STAND_M - 0.04, 0.0], [0.5, 0.08, 0.5], IRON);
    let parts = [
        stone([0.85, 0.4, 0.85], -0.06),
        stone([0.3, 0.5, 0.3], 0.3),
        Solid { glow: 1.2, ..band },
        Solid { glow: SHADOWLESS, ..top },
    ];
    parts.map(|part| part.placed(foot, Quat::IDENTITY)).into()
}

/// A banner on a pole, in a ring of lights at the distance from which a carrier scores.
fn base(scene: &mut Scene, world: &World, foot: Vec3, team: Team) -> Vec<Solid> {
    let color = world.looks.teams[team].color;
    let lit = |solid, glow| Solid { glow, ..solid };
    let mut parts = vec![
        stone([1.1, 0.5, 1.1], -0.05),
        stone([0.5, 0.4, 0.5], 0.35),
        lit(
            shape(Primitive::Cylinder, [0.0, POLE_M / 2.0, 0.0], [0.08, POLE_M, 0.08], IRON),
            SHADOWLESS,
        ),
        lit(shape(Primitive::Sphere, [0.0, POLE_M + 0.1, 0.0], [0.26; 3], color), 5.0),
    ];
    let mut hem = Vec3::new(0.04, POLE_M - 0.55, 0.0);
    for strip in (0..BANNER_STRIPS).map(f32::from) {
        let rotation =
            Quat::from_rotation_y((scene.time_s * 3.5 - strip * 0.4).sin() * 0.035 * (strip + 1.0));
        let along = rotation * Vec3::X * STRIP_M;
        let size_m = [STRIP_M + 0.01, 0.8 - 0.02 * strip, 0.02];
        let cloth = shape(Primitive::Box, (hem + along / 2.0).into(), size_m, color);
        parts.push(Solid { rotation, ..lit(cloth, SHADOWLESS) });
        hem += along;
    }
    let mut solids: Vec<_> = parts.into_iter().map(|it| it.placed(foot, Quat::IDENTITY)).collect();

    let radius_m = world.tuning.lantern.base_radius_m as f32;
    let count = (TAU * radius_m / RING_STEP_M).round().clamp(6.0, MOST_RING_LIGHTS);
    for nth in 0..count as u8 {
        let over = foot + Quat::from_rotation_y(TAU * f32::from(nth) / count) * Vec3::X * radius_m;
        let Some(floor) = world.collision.cast(Ray::down(over + Vec3::Y, 2.0)) else { continue };
        let at = |up_m: f32| (floor.point + Vec3::Y * up_m).into();
        solids.push(shape(Primitive::Cylinder, at(0.02), [0.2, 0.12, 0.2], GEAR));
        solids.push(lit(shape(Primitive::Sphere, at(0.1), [0.15; 3], color), 3.0));
    }

    let position = foot + Vec3::Y * (POLE_M + 0.1);
    scene.point_lights.push(PointLight { position, color, intensity: 12.0, range_m: 9.0 });
    scene.glows.push(Glow { position, radius_m: 1.1, color, brightness: 0.25 });
    solids
}
