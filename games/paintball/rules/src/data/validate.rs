//! The faults that ranges cannot catch.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use nightjar_core::{DataFile, Problem, Problems, field};

use super::{Data, Map, Props};
use crate::{World, bot::reachable};

/// How many solid parts may lie over a place, on average. Each step and each probe of a bot's
/// tests them all, so far more than this would stall the game.
const MAX_DEPTH: f64 = 250.0;

/// What can be seen without building a world.
pub(super) fn quickly(data: &Data, problems: &mut Problems) {
    let mut footprints_m2 = BTreeMap::new();
    for (index, prop) in data.props.props.iter().enumerate() {
        let solid = prop.parts.iter().filter(|part| !part.trim).map(|part| part.solid().bounds());
        let footprint_m2: f32 =
            solid.map(|bounds| (bounds.max - bounds.min).xz().element_product()).sum();
        if footprints_m2.insert(prop.name.as_str(), f64::from(footprint_m2)).is_some() {
            let message = format!("two props are called {:?}: rename one", prop.name);
            problems.error::<Props>("", field!["props", index, "name"], message);
        }
    }
    if data.maps.is_empty() {
        problems.push(Problem::error(Map::PATH, "there is no map: add one"));
    }
    for (name, map) in &data.maps {
        let mut covered_m2 = 0.0;
        for (index, object) in map.objects.iter().enumerate() {
            if let Some(footprint_m2) = footprints_m2.get(object.prop.as_str()) {
                covered_m2 += footprint_m2 * object.scale[0] * object.scale[2];
            } else {
                let message = format!("there is no prop called {:?} in props.toml", object.prop);
                problems.error::<Map>(name, field!["objects", index, "prop"], message);
            }
        }
        let depth = covered_m2 / (map.size_m * map.size_m);
        if depth > MAX_DEPTH {
            let message = format!(
                "the objects would cover the arena {depth:.0} times over, and the limit is {MAX_DEPTH}: remove or shrink some"
            );
            problems.error::<Map>(name, field!["objects"], message);
        }
        let (spawns, players) = (map.spawns.len(), data.tuning.r#match.players);
        if spawns == 0 {
            problems.error::<Map>(
                name,
                field!["spawns"],
                "too few spawns: a map needs at least one",
            );
        } else if spawns < players.into() {
            let message =
                format!("too few spawns: {spawns} for {players} players, so some will share one");
            problems.warn::<Map>(name, field!["spawns"], message);
        }
        for index in (0..spawns).filter(|&index| !is_inside(map, index)) {
            let message = "this spawn is outside the walls: players will enter at the nearest wall";
            problems.warn::<Map>(name, field!["spawns", index], message);
        }
    }
}

/// What takes a world, and a search of it.
pub(super) fn slowly(data: &Data, problems: &mut Problems) {
    for name in data.maps.keys() {
        let Some(world) = World::new(data, name, None) else { continue };
        let mut open: Vec<(usize, Vec3)> = Vec::new();
        for index in (0..world.map.spawns.len()).filter(|&index| is_inside(&world.map, index)) {
            let feet = world.spawn_point(&world.map.spawns[index]);
            let cover = world.space.covering(world.gait.capsule, feet);
            if let Some(object) = cover.and_then(|tag| world.map.objects.get(tag as usize)) {
                let message =
                    format!("this spawn is inside an object ({}): move one of them", object.prop);
                problems.warn::<Map>(name, field!["spawns", index], message);
            } else {
                open.push((index, feet));
            }
        }
        // A spawn is sound if it has a way to at least half of the others. One that can only be
        // left, such as a rooftop, is sound too.
        let places: Vec<Vec3> = open.iter().map(|&(_, feet)| feet).collect();
        for (&(index, _), reached) in open.iter().zip(reachable(&world, &places)) {
            if 2 * (reached - 1) < open.len() - 1 {
                let message = "this spawn is cut off from the others: open a way that can be walked or jumped";
                problems.warn::<Map>(name, field!["spawns", index], message);
            }
        }
    }
}

fn is_inside(map: &Map, spawn: usize) -> bool {
    map.spawns[spawn].at_m.iter().all(|along_m| along_m.abs() < map.size_m / 2.0)
}
