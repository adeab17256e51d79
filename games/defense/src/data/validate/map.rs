//! What can be wrong with a map.

use std::collections::BTreeSet;

use nightjar_core::{FieldPath, GameData, Problems, Rules, field};

use super::{repeats, unknown};
use crate::{Attack, Cell, Data, Defense, MAIN_ROAD, MapFile, Plan, World};

pub(in crate::data) fn errors(data: &Data, name: &str, map: &MapFile, problems: &mut Problems) {
    let mut error =
        |field: FieldPath, message: String| problems.error::<MapFile>(name, field, message);
    let roads: Vec<&str> = map.all_roads().map(|(name, _)| name).collect();
    if let Some(waves) = data.waves_of(map) {
        for road in waves.roads().filter(|it| !roads.contains(it)).collect::<BTreeSet<_>>() {
            let (file, known) = (&map.waves, roads.join(", "));
            let message = format!(
                "waves/{file}.toml sends enemies down a road called {road:?}, and this map has only {known}"
            );
            error(field!["waves"], message);
        }
    } else {
        let known = data.names("waves").join(", ");
        let message =
            format!("unknown waves file {:?}: assets/defense/waves has [{known}]", map.waves);
        error(field!["waves"], message);
    }
    for (index, &road) in repeats(&roads) {
        let message = match road {
            MAIN_ROAD => {
                format!("{MAIN_ROAD:?} is the name of the map's own waypoints: pick another")
            }
            _ => format!("two roads are called {road:?}: rename one"),
        };
        error(field!["roads", index - 1, "name"], message);
    }
    corners(map, &map.waypoints, field!["waypoints"], &mut error);
    for (index, road) in map.roads.iter().enumerate() {
        corners(map, &road.waypoints, field!["roads", index, "waypoints"], &mut error);
    }
    for (index, tower) in map.towers.iter().enumerate() {
        if data.rules.tower(tower).is_none() {
            error(field!["towers", index], unknown(data, "tower", "towers", tower));
        }
    }
    if map.towers.is_empty() && !data.rules.towers.iter().any(|kind| map.allows(kind)) {
        error(field!["towers"], "every tower is `listed_only`: name this map's in `towers`".into());
    }
}

fn corners(
    map: &MapFile,
    waypoints: &[Cell],
    field: FieldPath,
    error: &mut impl FnMut(FieldPath, String),
) {
    let mut legs_are_sound = true;
    for (index, leg) in waypoints.windows(2).enumerate() {
        let (from, to) = (leg[0], leg[1]);
        let message = if from == to {
            format!("the leg at [{to}] is empty: remove one of its corners")
        } else if !from.is_in_line_with(to) {
            format!(
                "the leg from [{from}] to [{to}] is diagonal: give its corners the same column or row"
            )
        } else {
            continue;
        };
        legs_are_sound = false;
        error(field.join(index + 1), message);
    }
    if legs_are_sound && map.cells_under(waypoints).next().is_none() {
        error(field, format!("the road never crosses the {} by {} board", map.columns, map.rows));
    }
}

/// Warns of listed towers that the bot would skip, and of enemies that no tower can hit.
pub(in crate::data) fn warnings(data: &Data, name: &str, problems: &mut Problems) {
    let Some(world) = Defense::build(data, name) else { return };
    let plan = Plan { towers: world.map.bot_towers.clone(), ..Plan::default() };
    for (index, message) in plan.warnings(&world) {
        problems.warn::<MapFile>(name, field!["bot_towers", index], message);
    }
    for enemy in out_of_reach(&world) {
        let message = format!("no tower of this map can hit {enemy:?}: allow one that can");
        problems.warn::<MapFile>(name, field!["towers"], message);
    }
}

fn out_of_reach(world: &World) -> BTreeSet<&str> {
    let spawns = (1..=world.waves.waves_to_win).flat_map(|wave| world.waves.spawns(wave));
    let sent: BTreeSet<String> = spawns.map(|run| run.enemy).collect();
    let kinds = sent.iter().filter_map(|name| world.rules.enemy(name));
    let kinds = kinds.flat_map(|kind| world.rules.generations(kind)).map(|(kind, _)| kind);
    let is_hit = |flying: bool| {
        let mut armed = world.towers().filter(|it| !matches!(it.attack, Attack::Aura { .. }));
        armed.any(|tower| tower.hits.covers(flying))
    };
    kinds.filter(|kind| !is_hit(kind.flying)).map(|kind| kind.name.as_str()).collect()
}
