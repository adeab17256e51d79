//! What can be wrong with data whose every value is in range.

use std::sync::Arc;

use nightjar_core::{FieldPath, GameData, Problem, Problems, Rules, field};

use super::{Data, MapFile, RulesFile, WavesFile};
use crate::{Defense, Plan};

pub(super) fn whole(data: &Data, problems: &mut Problems) {
    for list in ["towers", "enemies"] {
        problems.repeated_names::<RulesFile>(list, data.names(list));
    }
    if data.maps.is_empty() && data.broken_maps.is_empty() {
        problems.push(Problem::error("assets/defense/maps", "there is no map: add one"));
    }
    // What a map that does not parse would name cannot be told.
    let broken: Option<Vec<_>> = data.broken_maps.values().map(Option::as_ref).collect();
    let Some(broken) = broken else { return };
    for (name, file) in &data.waves {
        let mut named =
            data.maps.values().chain(broken.iter().copied()).filter_map(|map| data.waves_of(map));
        if !named.any(|waves| Arc::ptr_eq(waves, file)) {
            let message = format!("nothing uses this file: give a map `waves = {name:?}`");
            problems.warn::<WavesFile>(name, field![], message);
        }
    }
}

/// Warns of the towers in a map's list that the bot would skip.
pub(super) fn tower_list(data: &Data, name: &str, problems: &mut Problems) {
    let Some(world) = Defense::build(data, name) else { return };
    let plan = Plan { towers: world.map.bot_towers.clone(), upgrades: false };
    for (index, message) in plan.warnings(&world) {
        problems.warn::<MapFile>(name, field!["bot_towers", index], message);
    }
}

pub(super) fn waves(data: &Data, name: &str, waves: &WavesFile, problems: &mut Problems) {
    let mut error =
        |field: FieldPath, message: String| problems.error::<WavesFile>(name, field, message);
    let mut check_enemy = |enemy: &str, field: FieldPath| {
        if data.rules.enemy(enemy).is_none() {
            let known = data.names("enemies").join(", ");
            error(field, format!("unknown enemy {enemy:?}: rules.toml has {known}"));
        }
    };
    for (index, group) in waves.groups.iter().enumerate() {
        check_enemy(&group.enemy, field!["groups", index, "enemy"]);
    }
    for (index, explicit) in waves.explicit.iter().enumerate() {
        for (nth, run) in explicit.spawns.iter().enumerate() {
            check_enemy(&run.enemy, field!["explicit", index, "spawns", nth, "enemy"]);
        }
    }
    let written: Vec<u32> = waves.explicit.iter().map(|explicit| explicit.wave).collect();
    for (index, wave) in repeats(&written) {
        error(
            field!["explicit", index, "wave"],
            format!("wave {wave} is written out twice: remove one"),
        );
    }
    for (index, explicit) in waves.explicit.iter().enumerate() {
        if explicit.spawns.iter().all(|run| run.count == 0) {
            error(
                field!["explicit", index],
                format!("wave {} is empty: give it an enemy", explicit.wave),
            );
        }
    }
    let is_empty = |wave: &u32| {
        !written.contains(wave) && waves.groups.iter().all(|group| group.count_on(*wave) == 0)
    };
    if let Some(wave) = (1..=waves.waves_to_win).find(is_empty) {
        error(field!["groups"], format!("wave {wave} is empty: no group has an enemy on it"));
    }
}

pub(super) fn map(data: &Data, name: &str, map: &MapFile, problems: &mut Problems) {
    let mut error =
        |field: FieldPath, message: String| problems.error::<MapFile>(name, field, message);
    if data.waves_of(map).is_none() {
        let known = data.names("waves").join(", ");
        let message =
            format!("unknown waves file {:?}: assets/defense/waves has [{known}]", map.waves);
        error(field!["waves"], message);
    }
    let mut legs_are_sound = true;
    for (index, leg) in map.waypoints.windows(2).enumerate() {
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
        error(field!["waypoints", index + 1], message);
    }
    if legs_are_sound && map.road_cells().next().is_none() {
        let message = format!("the road never crosses the {} by {} board", map.columns, map.rows);
        error(field!["waypoints"], message);
    }
}

/// The items that equal an earlier one, with their places.
fn repeats<T: PartialEq>(items: &[T]) -> impl Iterator<Item = (usize, &T)> {
    items.iter().enumerate().filter(|&(index, item)| items[..index].contains(item))
}
