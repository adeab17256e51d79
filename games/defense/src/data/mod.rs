//! Everything that a designer edits.

mod campaign;
mod effects;
mod enemy;
mod look;
mod map;
mod media;
mod rules;
mod shape;
pub(crate) mod sound_paths;
mod tower;
mod upgrades;
mod used_media;
mod validate;
mod waves;

use std::{collections::BTreeSet, sync::Arc};

use nightjar_core::{Broken, DataFile, FileKind, GameData, Named, Parsed, Problems, names};

pub use self::{
    campaign::CampaignFile,
    effects::EffectsFile,
    enemy::{EnemyKind, Splits},
    look::{BoardSprites, Colors, EventSounds, LookFile, LookStyle, Music},
    map::{
        Cell, MAIN_ROAD, MAX_BOARD_CELLS, MAX_BOT_TOWERS, MAX_ROADS, MAX_WAYPOINTS, MapFile,
        NamedRoad, Placement,
    },
    media::{SoundName, SpriteName},
    rules::{RulesFile, Stars},
    shape::Shape,
    tower::{Aim, Attack, Hits, OnHit, TowerKind, TowerSounds},
    upgrades::{OwnUpgrades, Upgrades},
    waves::{
        ExplicitWave, Group, MAX_GROUPS, MAX_NAMED_WAVE, Order, Spawns, WaveSummary, WavesFile,
    },
};
pub(crate) use self::{enemy::through_armor, look::USUAL_ACCENT, waves::MAX_WAVE_SIZE};

/// Every file under `assets/defense`.
#[derive(Clone, Debug)]
pub struct Data {
    /// The economy, towers and enemies.
    pub rules: Arc<RulesFile>,
    /// The particles.
    pub effects: Arc<EffectsFile>,
    /// The colours, sprites and music.
    pub look: Arc<LookFile>,
    /// The waves files, by name.
    pub waves: Named<WavesFile>,
    /// The maps, by name.
    pub maps: Named<MapFile>,
    /// The maps that have errors, or whose waves have.
    pub broken_maps: Broken<MapFile>,
    /// The campaigns, by name.
    pub campaigns: Named<CampaignFile>,
}

impl Data {
    /// The waves that `map` names.
    pub fn waves_of(&self, map: &MapFile) -> Option<&Arc<WavesFile>> {
        self.waves.get(names::spelt_as(&map.waves, self.waves.keys().map(String::as_str)))
    }

    /// The map that a campaign means by `name`, valid or not, as its file is spelt.
    pub fn map_called<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let known = || self.maps.keys().chain(self.broken_maps.keys()).map(String::as_str);
        let name = names::spelt_as(name, known());
        known().find(|&known| known == name)
    }
}

/// The path of the waves file that the map called `map` names, if the map parses.
pub fn waves_path(parsed: &Parsed, map: &str) -> Option<String> {
    let map = parsed.named::<MapFile>(map)?;
    Some(WavesFile::path(names::spelt_as(&map.waves, parsed.names::<WavesFile>())))
}

impl GameData for Data {
    const NAME: &'static str = "defense";

    fn kinds() -> Vec<FileKind> {
        vec![
            FileKind::toml::<MapFile>().standalone(),
            FileKind::toml::<RulesFile>(),
            FileKind::toml::<WavesFile>().standalone(),
            FileKind::toml::<CampaignFile>().standalone(),
            FileKind::toml::<LookFile>().optional(),
            FileKind::toml::<EffectsFile>(),
        ]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self {
            rules: parsed.one()?,
            effects: parsed.one()?,
            look: parsed.one().unwrap_or_default(),
            waves: parsed.many(),
            maps: parsed.many(),
            broken_maps: parsed.broken(),
            campaigns: parsed.many(),
        })
    }

    fn validate(&self, problems: &mut Problems) {
        validate::whole(self, problems);
    }

    fn validate_file(&self, path: &str, problems: &mut Problems) {
        if let Some(name) = MapFile::name(path) {
            validate::map::errors(self, name, &self.maps[name], problems);
        } else if let Some(name) = WavesFile::name(path) {
            validate::waves::errors(self, name, &self.waves[name], problems);
        }
    }

    fn review_file(&self, path: &str, problems: &mut Problems) {
        if let Some(name) = MapFile::name(path) {
            validate::map::warnings(self, name, problems);
        }
    }

    fn uses(parsed: &Parsed, path: &str) -> Vec<String> {
        let waves = MapFile::name(path).and_then(|map| waves_path(parsed, map));
        [RulesFile::PATH.to_owned()].into_iter().chain(waves).collect()
    }

    fn map_files(_: &Parsed, map: &str) -> Vec<String> {
        vec![MapFile::path(map)]
    }

    fn media(&self) -> Vec<String> {
        let maps =
            || self.maps.values().chain(self.broken_maps.values().flatten()).map(Arc::as_ref);
        let named = self.sprites(maps()).chain(self.named_sounds(maps()));
        let paths: BTreeSet<_> = named.chain(sound_paths::ALL.iter().copied()).collect();
        paths.into_iter().map(str::to_owned).collect()
    }

    fn shown_files(&self, map: &str) -> Vec<String> {
        self.sprites(self.maps.get(map).map(Arc::as_ref).into_iter()).map(str::to_owned).collect()
    }

    fn names(&self, set: &str) -> Vec<String> {
        match set {
            "towers" => self.rules.towers.iter().map(|kind| kind.name.clone()).collect(),
            "enemies" => self.rules.enemies.iter().map(|kind| kind.name.clone()).collect(),
            "waves" => self.waves.keys().cloned().collect(),
            "maps" => self.maps.keys().chain(self.broken_maps.keys()).cloned().collect(),
            "roads" => {
                let maps = self.maps.values().chain(self.broken_maps.values().flatten());
                let roads = maps.flat_map(|map| map.all_roads()).map(|(name, _)| name.to_owned());
                roads.collect::<BTreeSet<_>>().into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}

fn one() -> u32 {
    1
}

/// Designers write decimals, and mean 0.7 x 45 to be 31.5 although binary makes it a hair less.
const DECIMAL_SLACK: f64 = 1e-9;

fn round_down(value: f64) -> f64 {
    (value + DECIMAL_SLACK).floor()
}

pub(crate) fn round_half_up(value: f64) -> f64 {
    round_down(value + 0.5)
}
