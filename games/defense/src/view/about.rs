//! What a kind of tower or enemy does, in words.

use nightjar_core::{Word, Words};

use super::words;
use crate::{Aim, Attack, EnemyKind, Hits, OnHit, TowerKind, World};

const SEPARATOR: &str = " · ";

/// All that a tower does, with what sets it apart first.
pub(super) fn tower_phrases(kind: &TowerKind) -> Vec<Word> {
    let attack = match (kind.attack, kind.aim) {
        (Attack::Aura { .. }, _) => return vec![words::BOOSTS],
        (Attack::Single, Aim::First) => words::HITS_FIRST,
        (Attack::Single, Aim::Last) => words::HITS_LAST,
        (Attack::Single, Aim::Strongest) => words::HITS_STRONGEST,
        (Attack::Single, Aim::Nearest) => words::HITS_NEAREST,
        (Attack::Pulse { slow_s }, _) if slow_s > 0.0 => words::SLOWS_ALL,
        (Attack::Pulse { .. }, _) => words::HITS_ALL,
        (Attack::Shell { .. }, _) => words::BLASTS,
    };
    let effects = kind.on_hit.iter().map(|effect| match effect {
        OnHit::Poison { .. } => words::POISONS,
        OnHit::Chain { .. } => words::CHAINS,
        OnHit::Stun { .. } => words::STUNS,
    });
    let targets: &[_] = match kind.hits {
        Hits::Both => &[attack],
        Hits::Air => &[words::AIR_ONLY, attack],
        Hits::Ground => &[attack, words::GROUND_ONLY],
    };
    effects.chain(targets.iter().copied()).collect()
}

/// Those phrases in one line.
pub(super) fn tower(words: &Words, kind: &TowerKind) -> String {
    Vec::from_iter(tower_phrases(kind).into_iter().map(|word| words.get(word))).join(SEPARATOR)
}

/// A tower's figures at its first level, and under them all that it does.
pub(super) fn tower_in_full(words: &Words, kind: &TowerKind) -> String {
    let [damage, cooldown, range] = [kind.damage, kind.cooldown_s, kind.range_cells].map(brief);
    if let Attack::Aura { damage_factor } = kind.attack {
        let percent = brief((damage_factor - 1.0) * 100.0);
        let values =
            [("tower", &kind.title as _), ("percent", &percent as _), ("range", &range as _)];
        return words.fill(words::AURA_FIGURES, &values);
    }
    let figures = words.fill(
        words::TOWER_FIGURES,
        &[("tower", &kind.title), ("damage", &damage), ("cooldown", &cooldown), ("range", &range)],
    );
    format!("{figures}\n{}", tower(words, kind))
}

/// An enemy's armour, flight and splitting in one line, if it has any.
pub(super) fn traits(words: &Words, kind: &EnemyKind, world: &World) -> Option<String> {
    let armor =
        (kind.armor > 0.0).then(|| words.fill(words::ARMORED, &[("armor", &brief(kind.armor))]));
    let flight = kind.flying.then(|| words.get(words::FLIES).to_owned());
    let splits = kind.splits.as_ref().and_then(|splits| {
        let child = world.rules.enemy(&splits.into)?;
        Some(words.fill(words::SPLITS, &[("count", &splits.count), ("enemy", &child.title)]))
    });
    let phrases: Vec<_> = [armor, flight, splits].into_iter().flatten().collect();
    (!phrases.is_empty()).then(|| phrases.join(SEPARATOR))
}

/// An enemy's figures on `wave`.
pub(super) fn enemy(words: &Words, kind: &EnemyKind, wave: u32, world: &World) -> String {
    let [hp, speed] = [world.waves.hp(kind, wave), kind.speed_cells_per_s].map(brief);
    words.fill(
        words::ENEMY_FIGURES,
        &[("enemy", &kind.title), ("hp", &hp), ("speed", &speed), ("reward", &kind.reward)],
    )
}

/// A figure in at most six characters.
pub fn brief(value: f64) -> String {
    match value {
        ..100.0 => format!("{}", (value * 100.0).round() / 100.0),
        ..1e5 => format!("{value:.0}"),
        ..1e6 => format!("{:.0}k", value / 1e3),
        ..1e9 => format!("{:.1}M", value / 1e6),
        _ => format!("{value:.1e}"),
    }
}
