//! The faults of a map's bases and stands.

use nightjar_core::{Problems, field};

use super::{Map, Team, map::is_within_walls};
use crate::{World, floors::reaches};

/// What can be seen without building a world.
pub(super) fn quickly(map: &Map, name: &str, problems: &mut Problems) {
    let has_base = |team: Team| map.bases.iter().any(|base| base.team == Some(team));
    for (index, base) in map.bases.iter().enumerate() {
        let message = if !is_within_walls(map, base.at_m) {
            "this base is outside the walls: it counts as standing at the nearest wall"
        } else if base.team.is_some_and(|team| !has_base(team.other())) {
            "the other team has no base, so it will score at a spawn: add one"
        } else {
            continue;
        };
        problems.warn::<Map>(name, field![Map::BASES, index], message);
    }
}

/// What takes a search of the floors. `spawns` are the places where players enter.
pub(super) fn slowly(world: &World, name: &str, spawns: &[glam::Vec3], problems: &mut Problems) {
    let bases = &world.map.bases;
    let places: Vec<_> = bases.iter().map(|base| world.base_point(base)).collect();
    for (index, is_reached) in reaches(world, spawns, &places).into_iter().enumerate() {
        let stand_in_base = || {
            let is_near = |team| world.is_at_base(team, places[index]);
            bases[index].team.is_none() && Team::BOTH.into_iter().any(is_near)
        };
        let message = if !is_reached {
            "no spawn leads to this base: open a way that can be walked or jumped"
        } else if stand_in_base() {
            "this stand is inside a team's base, so that team scores at once: move one of them"
        } else {
            continue;
        };
        problems.warn::<Map>(name, field![Map::BASES, index], message);
    }
}
