//! What can be wrong with the towers and enemies.

use std::mem::discriminant;

use nightjar_core::{GameData, Problems, field};

use super::{repeats, unknown};
use crate::{Attack, Data, EnemyKind, RulesFile};

/// The most enemies that one can come to by splitting, itself included.
const MAX_FAMILY: u32 = 1000;

pub(super) fn check(data: &Data, problems: &mut Problems) {
    for list in ["towers", "enemies"] {
        problems.repeated_names::<RulesFile>(list, data.names(list));
    }
    for (index, tower) in data.rules.towers.iter().enumerate() {
        let effects: Vec<_> = tower.on_hit.iter().map(discriminant).collect();
        for (nth, _) in repeats(&effects) {
            let message = "this tower already has an effect of this kind: remove one";
            problems.error::<RulesFile>("", field!["towers", index, "on_hit", nth], message);
        }
        if matches!(tower.attack, Attack::Aura { .. }) && !effects.is_empty() {
            let message = "an aura hits nothing, so these effects never happen";
            problems.warn::<RulesFile>("", field!["towers", index, "on_hit"], message);
        }
    }
    for (index, enemy) in data.rules.enemies.iter().enumerate() {
        if let Some(message) = splitting_fault(data, enemy) {
            problems.error::<RulesFile>("", field!["enemies", index, "splits"], message);
        }
    }
    if data.rules.stars.three_hp_share < data.rules.stars.two_hp_share {
        let message = "three stars need less HP than two: raise this, or lower two_hp_share";
        problems.warn::<RulesFile>("", field!["stars", "three_hp_share"], message);
    }
}

fn splitting_fault(data: &Data, enemy: &EnemyKind) -> Option<String> {
    let into = &enemy.splits.as_ref()?.into;
    if data.rules.enemy(into).is_none() {
        return Some(unknown(data, "enemy", "enemies", into));
    }
    let names: Vec<&str> = data.rules.generations(enemy).map(|(kind, _)| &*kind.name).collect();
    if let Some((end, &repeated)) = repeats(&names).next() {
        // One that only leads into a circle leaves the message to those in it.
        return (repeated == enemy.name).then(|| {
            format!("this splitting never ends: {}", names[..=end].join(" splits into "))
        });
    }
    let family = data.rules.generations(enemy).map(|(_, count)| count).fold(0, u32::saturating_add);
    (family > MAX_FAMILY).then(|| {
        format!("one {:?} would come to more than {MAX_FAMILY} enemies: lower a count", enemy.name)
    })
}
