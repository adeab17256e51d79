//! What a tower does at one level.

use serde::{Deserialize, Serialize};

use crate::{Attack, EnemyKind, OnHit, TowerKind, Upgrades};

/// A tower's figures at one level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// The HP that one hit takes. An aura's is 0.
    pub damage: f64,
    /// How far it reaches.
    pub range_cells: f64,
    /// The time between two attacks.
    pub cooldown_s: f64,
    /// What a hit does besides.
    pub effects: HitEffects,
    /// What it multiplies the damage of the towers in range by, if it is an aura.
    pub aura_factor: Option<f64>,
}

/// What a hit does besides its damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HitEffects {
    /// The poison that it leaves.
    pub poison: Option<Poison>,
    /// How it jumps on.
    pub chain: Option<Chain>,
    /// How long it stuns.
    pub stun_s: Option<f64>,
}

/// A dose of poison.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Poison {
    /// The HP that it takes in a second.
    pub damage_per_s: f64,
    /// How long it lasts.
    pub duration_s: f64,
}

/// How a hit jumps from enemy to enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    /// How many more enemies it can reach.
    pub jumps: u8,
    /// The longest jump.
    pub range_cells: f64,
    /// What each jump multiplies the damage by.
    pub damage_factor: f64,
}

impl Figures {
    /// Those of `kind` at `level`, or at the highest level if that is lower.
    pub fn of(kind: &TowerKind, upgrades: Upgrades, level: u8) -> Self {
        let gained = f64::from(level.min(upgrades.max_level).saturating_sub(1));
        let growth = libm::pow(upgrades.damage_factor, gained);
        let unarmed = Self {
            damage: 0.0,
            range_cells: kind.range_cells + upgrades.extra_range_cells * gained,
            cooldown_s: kind.cooldown_s * libm::pow(upgrades.cooldown_factor, gained),
            effects: HitEffects::default(),
            aura_factor: None,
        };
        match kind.attack {
            Attack::Aura { damage_factor } => {
                Self { aura_factor: Some(1.0 + (damage_factor - 1.0) * growth), ..unarmed }
            }
            Attack::Single | Attack::Pulse { .. } | Attack::Shell { .. } => {
                let effects = HitEffects::of(&kind.on_hit);
                Self { damage: kind.damage, effects, ..unarmed }.boosted(growth)
            }
        }
    }

    /// These with their damage and poison multiplied by `factor`.
    pub fn boosted(mut self, factor: f64) -> Self {
        self.damage *= factor;
        if let Some(poison) = &mut self.effects.poison {
            poison.damage_per_s *= factor;
        }
        self
    }

    /// The HP that it takes in a second from one enemy that stays in range, poison included. The
    /// armour of `enemy` counts; whether the tower can hit it does not.
    pub fn damage_per_s(&self, enemy: Option<&EnemyKind>) -> f64 {
        let hit = enemy.map_or(self.damage, |kind| kind.damage_through(self.damage));
        let poison = self.effects.poison.map_or(0.0, |poison| {
            poison.damage_per_s * (poison.duration_s / self.cooldown_s).min(1.0)
        });
        hit / self.cooldown_s + poison
    }
}

impl HitEffects {
    fn of(listed: &[OnHit]) -> Self {
        let mut effects = Self::default();
        for &effect in listed {
            match effect {
                OnHit::Poison { damage_per_s, duration_s } => {
                    effects.poison = Some(Poison { damage_per_s, duration_s });
                }
                OnHit::Chain { jumps, range_cells, damage_factor } => {
                    effects.chain = Some(Chain { jumps, range_cells, damage_factor });
                }
                OnHit::Stun { duration_s } => effects.stun_s = Some(duration_s),
            }
        }
        effects
    }
}
