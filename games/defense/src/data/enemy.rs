//! A kind of enemy, with its traits.

use nightjar_core::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Shape, SoundName, SpriteName};

/// The share of a hit that no armour stops.
const LEAST_SHARE_THROUGH: f64 = 0.1;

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
    /// Taken off each hit, though a tenth of the hit always gets through. Poison ignores it.
    #[serde(default)]
    #[schemars(range(min = 0.0, max = 1_000_000.0), extend("unit" = "HP"))]
    pub armor: f64,
    /// Whether it flies straight from its road's first corner to its last.
    #[serde(default)]
    pub flying: bool,
    /// What it leaves where it is stopped.
    pub splits: Option<Splits>,
    /// Its outline.
    pub shape: Shape,
    /// Its colour.
    pub color: Color,
    /// How large it is drawn. Hits go by its centre.
    #[schemars(range(min = 0.05, max = 1.0))]
    pub radius_cells: f64,
    /// Its picture from defense/sprites, in place of its outline. A sheet plays its tag "walk".
    #[serde(default)]
    pub sprite: Option<SpriteName>,
    /// Whether its sprite points up and turns with the road. If not, it faces right and is only mirrored.
    #[serde(default)]
    pub sprite_turns: bool,
    /// Its sound from defense/sounds as it is stopped, in place of stop.
    #[serde(default)]
    pub stop_sound: Option<SoundName>,
}

impl EnemyKind {
    /// What its armour leaves of a hit.
    pub fn damage_through(&self, damage: f64) -> f64 {
        through_armor(damage, self.armor)
    }
}

pub(crate) fn through_armor(damage: f64, armor: f64) -> f64 {
    (damage - armor).max(damage * LEAST_SHARE_THROUGH)
}

/// What an enemy leaves where it is stopped. Each pays and leaks as its own kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Splits {
    /// The kind of enemy that it leaves.
    #[schemars(length(min = 1, max = 40), extend("names" = "enemies"))]
    pub into: String,
    /// How many of them.
    #[schemars(range(min = 1, max = 100), extend("when_set" = 2))]
    pub count: u32,
}
