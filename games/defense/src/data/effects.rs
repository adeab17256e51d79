//! `effects.toml`: the particles. They are only for the eye, and change no game.

use nightjar_core::DataFile;
use nightjar_render::Emitter;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The particles, with lengths in cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EffectsFile {
    /// Where a beam hits, tinted by the tower.
    pub hit: Emitter,
    /// Where a shell bursts, tinted by the tower.
    pub burst: Emitter,
    /// Where an enemy is stopped, tinted by the enemy.
    pub stop: Emitter,
    /// Where a tower is built, upgraded or sold, tinted by the tower.
    pub build: Emitter,
    /// At the control plane, when an enemy gets through.
    pub leak: Emitter,
}

impl DataFile for EffectsFile {
    const PATH: &'static str = "assets/defense/effects.toml";
}
