//! The map's lamps, and the glare round them.

use glam::Vec3;
use nightjar_paintball_rules::{Lamp, World};
use nightjar_render::{Glow, PointLight, Scene};

use crate::Frame;

/// The glare round a lamp costs every pixel that it covers, so only the nearest lamps have one.
const MAX_GLOWS: usize = 48;
const MAX_GLOW_M: f32 = 3.0;
/// A map may have thousands of lamps, and those further off than this burn steadily.
const FLICKERS_WITHIN_M: f32 = 100.0;

/// Lights the lamps for this frame.
pub(super) fn light(scene: &mut Scene, frame: &Frame<'_>, world: &World, viewer: Vec3) {
    let overlay = frame.overlay;
    scene.point_lights.clear();
    let darkness = 1.0 - world.map.time_of_day().daylight() as f32;
    let is_hidden = |lamp: &Lamp| {
        !overlay.hidden.is_empty()
            && world.owner(lamp.object).is_some_and(|owner| overlay.hidden.contains(&owner))
    };
    for lamp in
        world.lamps_posed(|body| super::loose::pose(frame, body)).filter(|lamp| !is_hidden(lamp))
    {
        let is_near = lamp.position.distance_squared(viewer) < FLICKERS_WITHIN_M.powi(2);
        let waver = if is_near { flicker(&lamp, scene.time_s) } else { 1.0 };
        let (position, color, intensity) = (lamp.position, lamp.color, lamp.intensity * waver);
        scene.point_lights.push(PointLight { position, color, intensity, range_m: lamp.range_m });
        scene.glows.push(Glow {
            position,
            radius_m: (lamp.range_m / 7.0).min(MAX_GLOW_M),
            color,
            brightness: intensity / 90.0 * darkness,
        });
    }
    scene.point_lights.extend(&overlay.extra_lights);
    if scene.glows.len() > MAX_GLOWS {
        scene.glows.select_nth_unstable_by_key(MAX_GLOWS, |glow| {
            glow.position.distance_squared(viewer).to_bits()
        });
        scene.glows.truncate(MAX_GLOWS);
    }
}

/// The share of its light that `lamp` gives at a time. Two waves that never fall into step pass for a flame.
fn flicker(lamp: &Lamp, time_s: f32) -> f32 {
    let phase = time_s + lamp.object as f32;
    1.0 + lamp.flicker * ((phase * 11.3).sin() + (phase * 6.1).sin()) / 2.0
}
