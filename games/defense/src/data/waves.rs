//! A waves file: which enemies come on which wave, and how tough they are.

use nightjar_core::DataFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EnemyKind, RulesFile, one, round_down, round_half_up};

/// The most enemies in one wave. Endless waves stop growing here.
pub(crate) const MAX_WAVE_SIZE: u32 = 10_000;
/// The highest wave that a file or a test control can name.
pub const MAX_NAMED_WAVE: u32 = 999;
/// The most groups in one file.
pub const MAX_GROUPS: usize = 64;
const MAX_HP: f64 = 1e15;

/// Which enemies come on which wave, and how tough they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WavesFile {
    /// Clearing this wave wins. Endless waves follow it.
    #[schemars(range(min = 1, max = MAX_NAMED_WAVE))]
    pub waves_to_win: u32,
    /// The HP of an enemy with a factor of 1 on the first wave.
    #[schemars(range(min = 1.0, max = 1_000_000.0))]
    pub base_hp: f64,
    /// What each wave multiplies HP by.
    #[schemars(range(min = 0.5, max = 3.0))]
    pub hp_growth: f64,
    /// The time from a wave's start to its first spawn.
    #[schemars(range(min = 0.0, max = 60.0))]
    pub first_spawn_s: f64,
    /// What clearing any wave pays.
    #[schemars(range(min = 0, max = 100_000), extend("unit" = "credits"))]
    pub bonus: u64,
    /// What clearing a wave pays on top of that, times the wave's number.
    #[schemars(range(min = 0, max = 100_000), extend("unit" = "credits"))]
    pub bonus_per_wave: u64,
    /// The groups that make up each wave, put into its queue one after another.
    #[schemars(length(min = 1, max = MAX_GROUPS))]
    pub groups: Vec<Group>,
    /// Single waves that are written out, in place of what the groups give.
    #[serde(default)]
    #[schemars(length(max = MAX_NAMED_WAVE))]
    pub explicit: Vec<ExplicitWave>,
}

impl DataFile for WavesFile {
    const PATH: &'static str = "assets/defense/waves/*.toml";
}

/// Enemies of one kind that come by a formula.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Group {
    /// The kind of enemy.
    #[schemars(length(min = 1, max = 40), extend("names" = "enemies"))]
    pub enemy: String,
    /// How many come on every wave that has this group.
    #[schemars(range(min = 0, max = MAX_WAVE_SIZE))]
    pub count: u32,
    /// How many more come, times the wave's number, rounded down.
    #[schemars(range(min = 0.0, max = 1000.0))]
    pub count_per_wave: f64,
    /// The first wave that can have this group.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = MAX_NAMED_WAVE))]
    pub from_wave: u32,
    /// The last wave that can have this group.
    #[schemars(range(min = 1, max = MAX_NAMED_WAVE), extend("when_set" = 10))]
    pub to_wave: Option<u32>,
    /// The group comes on waves whose number is a multiple of this.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = MAX_NAMED_WAVE))]
    pub every: u32,
    /// Where each of them joins the queue.
    #[serde(default)]
    pub order: Order,
    /// The name of the road that they take. Without one, they take the map's roads in turn.
    #[schemars(length(min = 1, max = 40), extend("names" = "roads"))]
    pub road: Option<String>,
}

/// Where an enemy joins a wave's queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// At the end.
    #[default]
    Last,
    /// Before one of those already in it, picked at random.
    Random,
    /// Halfway along.
    Middle,
}

/// One wave, written out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ExplicitWave {
    /// The number of the wave that this replaces.
    #[schemars(range(min = 1, max = MAX_NAMED_WAVE))]
    pub wave: u32,
    /// What comes, in order.
    #[schemars(length(max = 256))]
    pub spawns: Vec<Spawns>,
}

/// A run of enemies of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spawns {
    /// The kind of enemy.
    #[schemars(length(min = 1, max = 40), extend("names" = "enemies"))]
    pub enemy: String,
    /// How many come.
    #[schemars(range(min = 0, max = MAX_WAVE_SIZE))]
    pub count: u32,
    /// Where each of them joins the queue.
    #[serde(default)]
    pub order: Order,
    /// The name of the road that they take. Without one, they take the map's roads in turn.
    #[schemars(length(min = 1, max = 40), extend("names" = "roads"))]
    pub road: Option<String>,
}

/// What one wave comes to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaveSummary<'a> {
    /// How many of each kind come.
    pub counts: Vec<(&'a EnemyKind, u32)>,
    /// The HP of them all, and of what they split into.
    pub total_hp: f64,
    /// The rewards for stopping them all, and the bonus.
    pub income: u64,
}

impl WavesFile {
    /// What `wave` puts into its queue, in order, leaving out runs of nothing.
    pub fn spawns(&self, wave: u32) -> Vec<Spawns> {
        let mut spawns = match self.explicit.iter().find(|explicit| explicit.wave == wave) {
            Some(explicit) => explicit.spawns.clone(),
            None => self.groups.iter().map(|group| group.on_wave(wave)).collect(),
        };
        let mut room = MAX_WAVE_SIZE;
        for run in &mut spawns {
            run.count = run.count.min(room);
            room -= run.count;
        }
        spawns.retain(|run| run.count > 0);
        spawns
    }

    /// The names of the roads that it sends enemies down, some more than once.
    pub fn roads(&self) -> impl Iterator<Item = &str> {
        let written = self.explicit.iter().flat_map(|wave| &wave.spawns).map(|run| &run.road);
        self.groups.iter().map(|group| &group.road).chain(written).flatten().map(String::as_str)
    }

    /// The HP with which an enemy of this kind starts on `wave`.
    pub fn hp(&self, kind: &EnemyKind, wave: u32) -> f64 {
        let growth = libm::pow(self.hp_growth, f64::from(wave) - 1.0);
        round_half_up(self.base_hp * growth * kind.hp_factor).clamp(1.0, MAX_HP)
    }

    /// What clearing `wave` pays.
    pub fn clear_bonus(&self, wave: u32) -> u64 {
        self.bonus.saturating_add(self.bonus_per_wave.saturating_mul(wave.into()))
    }

    /// What `wave` comes to. Enemies that `rules` lacks are left out.
    pub fn summary<'a>(&self, rules: &'a RulesFile, wave: u32) -> WaveSummary<'a> {
        let mut summary = WaveSummary { income: self.clear_bonus(wave), ..Default::default() };
        for run in self.spawns(wave) {
            let Some(kind) = rules.enemy(&run.enemy) else { continue };
            for (kind, each) in rules.generations(kind) {
                let count = run.count.saturating_mul(each);
                summary.total_hp += self.hp(kind, wave) * f64::from(count);
                summary.income =
                    summary.income.saturating_add(kind.reward.saturating_mul(count.into()));
            }
            match summary.counts.iter_mut().find(|(other, _)| other.name == kind.name) {
                Some((_, count)) => *count += run.count,
                None => summary.counts.push((kind, run.count)),
            }
        }
        summary
    }
}

impl Group {
    /// How many of its enemies come on `wave`.
    pub(crate) fn count_on(&self, wave: u32) -> u32 {
        let waves = self.from_wave..=self.to_wave.unwrap_or(u32::MAX);
        let comes = waves.contains(&wave) && wave.is_multiple_of(self.every);
        let growth = round_down(self.count_per_wave * f64::from(wave)) as u32;
        if comes { self.count.saturating_add(growth) } else { 0 }
    }

    fn on_wave(&self, wave: u32) -> Spawns {
        Spawns {
            enemy: self.enemy.clone(),
            count: self.count_on(wave),
            order: self.order,
            road: self.road.clone(),
        }
    }
}
