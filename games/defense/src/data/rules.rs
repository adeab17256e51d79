//! `rules.toml`: the economy, the towers and the enemies that every map shares.

use nightjar_core::{Color, DataFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    /// The share of all that was spent on a tower that its sale returns.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub sale_share: f64,
    /// What each level does to a tower, and what it costs.
    pub upgrades: Upgrades,
    /// The kinds of tower. The keys 1 to 9 pick the first nine.
    #[schemars(length(min = 1, max = 32))]
    pub towers: Vec<TowerKind>,
    /// The kinds of enemy. A waves file says when each one comes.
    #[schemars(length(min = 1, max = 64))]
    pub enemies: Vec<EnemyKind>,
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
}

/// What each level does to a tower, and what it costs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Upgrades {
    /// The highest level. A new tower is at level 1.
    #[schemars(range(min = 1, max = 9))]
    pub max_level: u8,
    /// An upgrade costs the tower's price, times this, times its current level.
    #[schemars(range(min = 0.0, max = 10.0))]
    pub cost_factor: f64,
    /// What each level multiplies damage by.
    #[schemars(range(min = 0.1, max = 10.0))]
    pub damage_factor: f64,
    /// What each level adds to range.
    #[schemars(range(min = 0.0, max = 3.0))]
    pub extra_range_cells: f64,
    /// What each level multiplies the cooldown by.
    #[schemars(range(min = 0.1, max = 2.0))]
    pub cooldown_factor: f64,
}

/// One kind of tower, at level 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TowerKind {
    /// What maps and the command line call it.
    #[schemars(length(min = 1, max = 40), extend("name_of" = "towers"))]
    pub name: String,
    /// What players see.
    #[schemars(length(min = 1, max = 60))]
    pub title: String,
    /// What it costs to build.
    #[schemars(range(min = 1, max = 100_000), extend("unit" = "credits"))]
    pub price: u64,
    /// The HP that one hit takes.
    #[schemars(range(min = 0.0, max = 1_000_000.0), extend("unit" = "HP"))]
    pub damage: f64,
    /// How far it reaches, from its centre to an enemy's.
    #[schemars(range(min = 0.5, max = 20.0))]
    pub range_cells: f64,
    /// The time between two attacks.
    #[schemars(range(min = 0.02, max = 60.0))]
    pub cooldown_s: f64,
    /// How it attacks.
    pub attack: Attack,
    /// Its outline.
    pub shape: Shape,
    /// The colour of the tower and its attack.
    pub color: Color,
    /// How often the balance bot picks it, against the other kinds, on a map with no tower list.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 100))]
    pub bot_weight: u32,
}

pub(super) fn one() -> u32 {
    1
}

/// How a tower attacks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Attack {
    /// Hits one enemy at once.
    Single,
    /// Hits every enemy in range, and slows them.
    Pulse {
        /// How long those that it hits stay slow.
        #[schemars(range(min = 0.0, max = 60.0))]
        slow_s: f64,
    },
    /// Fires a shell at where the target stands, which hits everything near that point.
    Shell {
        /// How fast the shell flies.
        #[schemars(range(min = 0.5, max = 100.0))]
        speed_cells_per_s: f64,
        /// How far from its landing point the shell hits.
        #[schemars(range(min = 0.1, max = 20.0))]
        blast_cells: f64,
    },
}

/// One kind of enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EnemyKind {
    /// What waves files call it.
    #[schemars(length(min = 1, max = 40), extend("name_of" = "enemies"))]
    pub name: String,
    /// What players see.
    #[schemars(length(min = 1, max = 60))]
    pub title: String,
    /// What the wave's base HP is multiplied by.
    #[schemars(range(min = 0.01, max = 1000.0))]
    pub hp_factor: f64,
    /// How fast it walks.
    #[schemars(range(min = 0.05, max = 20.0))]
    pub speed_cells_per_s: f64,
    /// What stopping it pays.
    #[schemars(range(min = 0, max = 100_000), extend("unit" = "credits"))]
    pub reward: u64,
    /// What the node loses if it gets through.
    #[schemars(range(min = 0, max = 100_000), extend("unit" = "HP"))]
    pub node_damage: u32,
    /// The time from its spawn to the next one.
    #[schemars(range(min = 0.0, max = 60.0))]
    pub gap_s: f64,
    /// Its outline.
    pub shape: Shape,
    /// Its colour.
    pub color: Color,
    /// How large it is drawn. Hits go by its centre.
    #[schemars(range(min = 0.05, max = 1.0))]
    pub radius_cells: f64,
}

/// An outline, so that kinds can be told apart without their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Round.
    Circle,
    /// Three corners.
    Triangle,
    /// Four corners, lying on a side.
    Square,
    /// Four corners, standing on one.
    Diamond,
    /// Five corners.
    Pentagon,
    /// Six corners.
    Hexagon,
    /// Spiked all round.
    Star,
    /// Three sharp points.
    Dart,
}
