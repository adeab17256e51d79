//! `rules.toml`: the economy, the towers and the enemies that every map shares.

use nightjar_core::DataFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EnemyKind, TowerKind, Upgrades};

/// The rules that every map shares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RulesFile {
    /// Credits at the start, unless the map sets its own.
    #[schemars(range(min = 0, max = 1_000_000), extend("at_start" = true))]
    pub start_credits: u64,
    /// The node's health at the start, unless the map sets its own.
    #[schemars(range(min = 1, max = 100_000), extend("at_start" = true))]
    pub start_node_hp: u32,
    /// Ticks in a second.
    #[schemars(range(min = 20, max = 240), extend("unit" = "Hz"))]
    pub tick_rate: u32,
    /// What a slowed enemy's speed is multiplied by.
    #[schemars(range(min = 0.05, max = 1.0))]
    pub slow_factor: f64,
    /// How long an enemy walks after a stun before it can be stunned again.
    #[serde(default = "usual_stun_rest_s")]
    #[schemars(range(min = 0.1, max = 60.0))]
    pub stun_rest_s: f64,
    /// The share of all that was spent on a tower that its sale returns.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub sale_share: f64,
    /// What each level does to a tower, and what it costs.
    pub upgrades: Upgrades,
    /// What a win needs for more than one star.
    #[serde(default)]
    pub stars: Stars,
    /// The kinds of tower. The keys 1 to 9 pick the first nine.
    #[schemars(length(min = 1, max = 32))]
    pub towers: Vec<TowerKind>,
    /// The kinds of enemy. A waves file says when each one comes.
    #[schemars(length(min = 1, max = 64))]
    pub enemies: Vec<EnemyKind>,
}

fn usual_stun_rest_s() -> f64 {
    0.25
}

impl DataFile for RulesFile {
    const PATH: &'static str = "assets/defense/rules.toml";
}

impl RulesFile {
    /// The kind of tower called `name`.
    pub fn tower(&self, name: &str) -> Option<&TowerKind> {
        self.towers.iter().find(|kind| kind.name == name)
    }

    /// The kind of enemy called `name`.
    pub fn enemy(&self, name: &str) -> Option<&EnemyKind> {
        self.enemies.iter().find(|kind| kind.name == name)
    }

    /// What each level does to a tower of this kind.
    pub fn upgrades_of(&self, kind: &TowerKind) -> Upgrades {
        kind.upgrades.unwrap_or_default().over(self.upgrades)
    }

    /// `kind`, what it splits into, and so on, each with how many of it one `kind` comes to.
    ///
    /// In rules that are not valid, where splitting goes round in a circle, it ends all the same.
    pub fn generations<'a>(
        &'a self,
        kind: &'a EnemyKind,
    ) -> impl Iterator<Item = (&'a EnemyKind, u32)> {
        let next = |&(kind, count): &(&EnemyKind, u32)| {
            let splits = kind.splits.as_ref()?;
            Some((self.enemy(&splits.into)?, count.saturating_mul(splits.count)))
        };
        std::iter::successors(Some((kind, 1)), next).take(self.enemies.len() + 1)
    }
}

/// What a win needs for more than one star.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Stars {
    /// The share of the node's HP that must be left for two stars.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub two_hp_share: f64,
    /// The share for three.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub three_hp_share: f64,
}

impl Default for Stars {
    fn default() -> Self {
        Self { two_hp_share: 0.5, three_hp_share: 0.9 }
    }
}

impl Stars {
    /// The stars of a win with `hp` of `full_hp` left.
    pub fn earned(self, hp: u32, full_hp: u32) -> u8 {
        let has = |share: f64| f64::from(hp) + super::DECIMAL_SLACK >= share * f64::from(full_hp);
        1 + u8::from(has(self.two_hp_share)) + u8::from(has(self.three_hp_share))
    }
}
