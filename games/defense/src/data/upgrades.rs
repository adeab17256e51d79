//! What levels do to a tower.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What each level does to a tower, and what it costs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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

/// One kind of tower's own upgrades. What it leaves out is as for every tower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OwnUpgrades {
    /// The highest level. A new tower is at level 1.
    #[schemars(range(min = 1, max = 9), extend("when_set" = 3))]
    pub max_level: Option<u8>,
    /// An upgrade costs the tower's price, times this, times its current level.
    #[schemars(range(min = 0.0, max = 10.0), extend("when_set" = 0.85))]
    pub cost_factor: Option<f64>,
    /// What each level multiplies damage by.
    #[schemars(range(min = 0.1, max = 10.0), extend("when_set" = 1.55))]
    pub damage_factor: Option<f64>,
    /// What each level adds to range.
    #[schemars(range(min = 0.0, max = 3.0), extend("when_set" = 0.3))]
    pub extra_range_cells: Option<f64>,
    /// What each level multiplies the cooldown by.
    #[schemars(range(min = 0.1, max = 2.0), extend("when_set" = 0.9))]
    pub cooldown_factor: Option<f64>,
}

impl OwnUpgrades {
    pub(super) fn over(self, shared: Upgrades) -> Upgrades {
        Upgrades {
            max_level: self.max_level.unwrap_or(shared.max_level),
            cost_factor: self.cost_factor.unwrap_or(shared.cost_factor),
            damage_factor: self.damage_factor.unwrap_or(shared.damage_factor),
            extra_range_cells: self.extra_range_cells.unwrap_or(shared.extra_range_cells),
            cooldown_factor: self.cooldown_factor.unwrap_or(shared.cooldown_factor),
        }
    }
}
