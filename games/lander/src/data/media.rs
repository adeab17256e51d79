//! The names of the game's sprites and sounds.

use std::collections::BTreeSet;

use super::{Data, Stage};

/// The sprites that no data file names.
const SPRITES: [&str; 8] = [
    "head_calm",
    "head_straining",
    "head_alarmed",
    "head_docked",
    "head_crashed",
    "body",
    "body_cheering",
    "decoy",
];
const SOUNDS: [&str; 14] = [
    "jingle",
    "ready",
    "thrust",
    "turn",
    "reveal",
    "empty",
    "crash",
    "dock",
    "count",
    "total",
    "win",
    "lose",
    "music_title",
    "music_flight",
];

type IsUsedOn = fn(&Stage) -> bool;

/// The sounds that only some stages use, so that a project with no such stage need not have them.
const STAGE_SOUNDS: [(&str, IsUsedOn); 5] = [
    ("bonk", Stage::has_obstacles),
    ("wind", |stage| !stage.winds.is_empty()),
    ("refuel", |stage| !stage.cans.is_empty()),
    ("step", |stage| stage.slots.iter().any(|slot| slot.walk.is_some())),
    ("hover", |stage| stage.rocks.iter().any(|rock| rock.travel.is_some())),
];

pub(crate) fn sprite(name: &str) -> String {
    format!("assets/lander/sprites/{name}.png")
}

pub(crate) fn sound(name: &str) -> String {
    format!("assets/lander/sounds/{name}.wav")
}

/// Every path, once.
pub(super) fn paths(data: &Data) -> Vec<String> {
    let rivals = data.tuning.rivals.iter().map(|kind| kind.sprite.as_str());
    let stages = || data.stages.values().chain(data.broken_stages.values().flatten());
    let backdrops = stages().map(|stage| stage.backdrop.as_str());
    let cans = stages().flat_map(|stage| &stage.cans).filter_map(|can| can.sprite.as_deref());
    let sprites: BTreeSet<&str> = rivals.chain(backdrops).chain(cans).chain(SPRITES).collect();
    let used = STAGE_SOUNDS.into_iter().filter(|(_, is_used)| stages().any(|stage| is_used(stage)));
    let sounds = SOUNDS.into_iter().chain(used.map(|(name, _)| name));
    sprites.into_iter().map(sprite).chain(sounds.map(sound)).collect()
}

/// Why `name` cannot be a sprite's, if it cannot.
pub(super) fn objection(name: &str) -> Option<String> {
    let is_plain = !name.contains(['/', '\\', ':']) && !name.ends_with(".png");
    (!is_plain).then(|| format!("{name:?} must be the name of a file in assets/lander/sprites, with no folder or extension"))
}
