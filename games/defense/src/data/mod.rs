//! Everything that a designer edits.

mod effects;
mod map;
mod rules;
mod validate;
mod waves;

use std::sync::Arc;

use nightjar_core::{FileKind, GameData, Named, Parsed, Problems};

pub use self::{
    effects::EffectsFile,
    map::{Cell, MAX_BOARD_CELLS, MAX_BOT_TOWERS, MAX_WAYPOINTS, MapFile, Placement},
    rules::{Attack, EnemyKind, RulesFile, Shape, TowerKind, Upgrades},
    waves::{
        ExplicitWave, Group, MAX_GROUPS, MAX_NAMED_WAVE, Order, Spawns, WaveSummary, WavesFile,
    },
};

/// Every file under `assets/defense`.
#[derive(Clone, Debug)]
pub struct Data {
    /// The economy, towers and enemies.
    pub rules: Arc<RulesFile>,
    /// The particles.
    pub effects: Arc<EffectsFile>,
    /// The waves files, by name.
    pub waves: Named<WavesFile>,
    /// The maps, by name.
    pub maps: Named<MapFile>,
}

impl GameData for Data {
    const NAME: &'static str = "defense";

    fn kinds() -> Vec<FileKind> {
        vec![
            FileKind::toml::<MapFile>(),
            FileKind::toml::<RulesFile>(),
            FileKind::toml::<WavesFile>(),
            FileKind::toml::<EffectsFile>(),
        ]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self {
            rules: parsed.one()?,
            effects: parsed.one()?,
            waves: parsed.many(),
            maps: parsed.many(),
        })
    }

    fn validate(&self, problems: &mut Problems) {
        validate::all(self, problems);
    }

    fn review(&self, problems: &mut Problems) {
        validate::tower_lists(self, problems);
    }

    fn media(&self) -> Vec<String> {
        crate::view::sounds::ALL.iter().map(|&path| path.into()).collect()
    }

    fn names(&self, set: &str) -> Vec<String> {
        match set {
            "towers" => self.rules.towers.iter().map(|kind| kind.name.clone()).collect(),
            "enemies" => self.rules.enemies.iter().map(|kind| kind.name.clone()).collect(),
            "waves" => self.waves.keys().cloned().collect(),
            _ => Vec::new(),
        }
    }
}

/// Designers write decimals, and mean 0.7 x 45 to be 31.5 although binary makes it a hair less.
const DECIMAL_SLACK: f64 = 1e-9;

fn round_down(value: f64) -> f64 {
    (value + DECIMAL_SLACK).floor()
}

pub(crate) fn round_half_up(value: f64) -> f64 {
    round_down(value + 0.5)
}
