//! Spawns whose players can open fire on each other before either has moved.

use glam::Vec3;
use nightjar_core::{Problems, field};
use nightjar_physics::Bodies;

use super::Map;
use crate::{Aim, Figure, World, sight};

/// Warns of each of `spawns`, given as an index and a place, that sees an earlier one and is seen by it.
///
/// Most spawns of an open map have a clear line to another, so that alone would be noise. The two must
/// also face each other, nearer than the fog and within the range at which bots fire. Darkness is no
/// help, since players enter with their torches on.
pub(super) fn warn(world: &World, map: &str, spawns: &[(usize, Vec3)], problems: &mut Problems) {
    let (bots, rules) = (&world.tuning.bots, &world.tuning.r#match);
    let entering = |&(index, feet): &(usize, Vec3)| Figure {
        feet,
        aim: Aim::new(world.map.spawns[index].yaw_deg.to_radians() as f32, 0.0),
        torch: true,
        ..Figure::default()
    };
    let figures: Vec<Figure> = spawns.iter().map(entering).collect();
    let at_home = Bodies::default();
    let sees =
        |me, other| sight(world, &at_home, bots.skill(rules.skill).view_deg, me, other).is_some();
    for (place, me) in figures.iter().enumerate() {
        let apart_m = |other: &Figure| me.feet.distance(other.feet);
        let seen = figures[..place].iter().position(|other| {
            apart_m(other) < bots.fire_range_m as f32 && sees(me, other) && sees(other, me)
        });
        if let Some(seen) = seen {
            let message = format!(
                "this spawn and spawn {} see each other at the start, {:.0} m apart: turn one away, \
                 or put cover between them",
                spawns[seen].0 + 1,
                apart_m(&figures[seen]),
            );
            problems.warn::<Map>(map, field!["spawns", spawns[place].0], message);
        }
    }
}
