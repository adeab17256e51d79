//! The names of the game's sprites and sounds.

use std::collections::BTreeSet;

use super::Data;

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

pub(crate) fn sprite(name: &str) -> String {
    format!("assets/lander/sprites/{name}.png")
}

pub(crate) fn sound(name: &str) -> String {
    format!("assets/lander/sounds/{name}.wav")
}

/// Every path, once.
pub(super) fn paths(data: &Data) -> Vec<String> {
    let rivals = data.tuning.rivals.iter().map(|kind| kind.sprite.as_str());
    let backdrops = data
        .stages
        .values()
        .chain(data.broken_stages.values().flatten())
        .map(|stage| stage.backdrop.as_str());
    let sprites: BTreeSet<&str> = rivals.chain(backdrops).chain(SPRITES).collect();
    sprites.into_iter().map(sprite).chain(SOUNDS.map(sound)).collect()
}

/// Why `name` cannot be a sprite's, if it cannot.
pub(super) fn objection(name: &str) -> Option<String> {
    let is_plain = !name.contains(['/', '\\', ':']) && !name.ends_with(".png");
    (!is_plain).then(|| format!("{name:?} must be the name of a file in assets/lander/sprites, with no folder or extension"))
}
