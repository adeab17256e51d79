//! The faults that ranges cannot catch.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use nightjar_core::{DataFile, Problem, Problems, field};

use super::{
    Data, Map, Prop, Props, bases,
    crowding::{Bulk, Crowding},
    loose::{self, LooseCount},
    map::is_within_walls,
    models, sightlines,
};
use crate::{World, floors::are_connected};

pub(super) fn whole(data: &Data, problems: &mut Problems) {
    problems
        .repeated_names::<Props>("props", data.listed_props.props.iter().map(|prop| &prop.name));
    data.models.validate(&data.listed_props, problems);
    loose::validate_props(&data.listed_props, &data.props, problems);
    data.models.validate_player(&data.looks, problems);
    if data.maps.is_empty() && data.broken_maps.is_empty() {
        problems.push(Problem::error(Map::PATH, "there is no map: add one"));
    }
}

/// What can be seen in the map called `name` without building a world.
pub(super) fn quickly(data: &Data, name: &str, problems: &mut Problems) {
    let (map, props) = (&data.maps[name], data.props.props.iter());
    let bulk = |prop: &Prop| match prop
        .solid_model()
        .filter(|path| !data.models.valid.contains_key(path.as_str()))
    {
        Some(path) => Err(models::missing(path)),
        None => Ok(Bulk::of(prop, data.models.instance(prop))),
    };
    let bulks: BTreeMap<_, _> =
        props.map(|prop| (prop.name.as_str(), (prop, bulk(prop)))).collect();
    let (mut crowding, mut loose) = (Crowding::new(map.size_m), LooseCount::default());
    for (index, object) in map.objects.iter().enumerate() {
        let message = match bulks.get(object.prop.as_str()) {
            Some((prop, Ok(bulk))) => {
                loose.add(object, prop, bulk);
                if prop.mass_kg.is_some() && !is_within_walls(map, object.at_m) {
                    let message = "this loose object is outside the walls, where there is no ground: it will fall away";
                    problems.warn::<Map>(name, field!["objects", index], message);
                }
                crowding.add(object, *bulk);
                continue;
            }
            Some((_, Err(lack))) => lack.clone(),
            None => format!("there is no prop called {:?} in props.toml or models/", object.prop),
        };
        problems.error::<Map>(name, field!["objects", index, "prop"], message);
    }
    map.blocks.iter().for_each(|block| crowding.add_block(block));
    if let Some(message) = loose.fault().or_else(|| crowding.fault()) {
        problems.error::<Map>(name, field!["objects"], message);
    }
    bases::quickly(map, name, problems);
    let (spawns, players) = (map.spawns.len(), data.tuning_of(name).r#match.players);
    if spawns == 0 {
        problems.error::<Map>(name, field!["spawns"], "too few spawns: a map needs at least one");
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

/// What takes a world, and a search of it.
pub(super) fn slowly(data: &Data, name: &str, problems: &mut Problems) {
    let Some(world) = World::new(data, name, None) else { return };
    let mut open: Vec<(usize, Vec3)> = Vec::new();
    for index in (0..world.map.spawns.len()).filter(|&index| is_inside(&world.map, index)) {
        let spawn = &world.map.spawns[index];
        let feet = world.spawn_point(spawn);
        let cover = world.collision.covering(world.move_params.capsule, feet);
        if let Some(object) = cover.and_then(|tag| world.owner(tag)) {
            let what = match object.list {
                Map::OBJECTS => format!("an object ({})", world.map.objects[object.index].prop),
                _ => format!("block {}", object.index + 1),
            };
            let message = format!("this spawn is inside {what}: move one of them");
            problems.warn::<Map>(name, field!["spawns", index], message);
        } else if feet.y < world.terrain().height_m(feet.xz()) - world.move_params.step_m
            && spawn.y_m.is_some()
        {
            let message =
                "this spawn's fixed height is under the ground: players will enter on top of that";
            problems.warn::<Map>(name, field!["spawns", index], message);
        } else {
            open.push((index, world.entry_point(spawn)));
        }
    }
    sightlines::warn(&world, name, &open, problems);
    let places: Vec<Vec3> = open.iter().map(|&(_, feet)| feet).collect();
    bases::slowly(&world, name, &places, problems);
    for (&(index, _), is_connected) in open.iter().zip(are_connected(&world, &places)) {
        if !is_connected {
            let message =
                "this spawn is cut off from the others: open a way that can be walked or jumped";
            problems.warn::<Map>(name, field!["spawns", index], message);
        }
    }
}

fn is_inside(map: &Map, spawn: usize) -> bool {
    is_within_walls(map, map.spawns[spawn].at_m)
}
