//! An enemy on its way, and what hits do to it.

use serde::{Deserialize, Serialize};

use crate::{
    EnemyKind, HitEffects, Poison, Route, World, data::through_armor, rules::world::Stretches,
};

/// An enemy on its way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enemy {
    /// How many came before it in its wave.
    pub id: u32,
    /// How long it stays slow.
    pub slow_s: f64,
    pub(super) breed: u16,
    pub(super) distance_cells: f64,
    pub(super) speed_cells_per_s: f64,
    pub(super) hp: f64,
    /// Its road's place among its wave's names, unless it is on the main road.
    #[serde(default)]
    pub(super) road: Option<u16>,
    /// The length of the route that its distance was measured on, unless it walks the main road.
    #[serde(default)]
    pub(super) route_cells: Option<f64>,
    /// What is left of its poison.
    #[serde(default)]
    poison: Option<Poison>,
    /// What is left of its stun. This runs on below 0 for as long as it cannot be stunned again.
    #[serde(default)]
    stun_s: Option<f64>,
    #[serde(skip)]
    pub(super) traits: Traits,
    /// Its HP before this tick's attacks.
    #[serde(skip)]
    pub(super) hp_before: f64,
    /// Where this tick's move took it.
    #[serde(skip)]
    pub(super) stretch: Stretches,
}

/// What the data says of one enemy, looked up once and not every tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traits {
    /// Its road's place among the world's.
    pub(super) road: usize,
    pub(super) flying: bool,
    armor: f64,
}

impl Enemy {
    /// One at the start of no road yet: [`fit`](Self::fit) puts it on one.
    pub(super) fn new(id: u32, breed: u16, hp: f64, road: Option<u16>) -> Self {
        Self {
            id,
            slow_s: 0.0,
            breed,
            distance_cells: 0.0,
            speed_cells_per_s: 0.0,
            hp,
            road,
            route_cells: None,
            poison: None,
            stun_s: None,
            traits: Traits::default(),
            hp_before: hp,
            stretch: 0,
        }
    }

    /// Whether poison is taking its HP.
    pub fn is_poisoned(&self) -> bool {
        self.poison.is_some()
    }

    /// Whether it stands still.
    pub fn is_stunned(&self) -> bool {
        self.stun_s.is_some_and(|left_s| left_s > 0.0)
    }

    /// The HP that it has left.
    pub fn hp(&self) -> f64 {
        self.hp
    }

    /// Takes on the figures of `kind`, and the world's `road` with this place.
    pub(super) fn fit(&mut self, kind: &EnemyKind, road: usize, world: &World) {
        self.speed_cells_per_s = kind.speed_cells_per_s;
        self.traits = Traits { road, flying: kind.flying, armor: kind.armor };
        self.route_cells = (road > 0 || kind.flying).then(|| self.route(world).length_cells());
    }

    pub(super) fn route<'a>(&self, world: &'a World) -> &'a Route {
        world.roads[self.traits.road].route(self.traits.flying)
    }

    /// Moves it on by one tick, and lets its poison work.
    pub(super) fn advance(&mut self, world: &World) {
        let (mut speed, mut moving_s) = (self.speed_cells_per_s, world.tick_s);
        if self.slow_s > 0.0 {
            speed *= world.rules.slow_factor;
            self.slow_s -= world.tick_s;
        }
        if let Some(left_s) = self.stun_s {
            moving_s -= left_s.max(0.0).min(world.tick_s);
            self.stun_s = Some(left_s - world.tick_s).filter(|it| *it > -world.rules.stun_rest_s);
        }
        if let Some(poison) = &mut self.poison {
            self.hp -= poison.damage_per_s * poison.duration_s.min(world.tick_s);
            poison.duration_s -= world.tick_s;
            self.poison = self.poison.filter(|poison| poison.duration_s > 0.0);
        }
        self.distance_cells += speed * moving_s;
    }

    /// Takes a hit, and says whether its armour stopped half of it or more.
    pub(super) fn take(&mut self, damage: f64, effects: &HitEffects) -> bool {
        let through = through_armor(damage, self.traits.armor);
        self.hp -= through;
        // A weaker poison must neither replace a stronger one nor keep it going.
        if let Some(dose) = effects.poison
            && self.poison.is_none_or(|own| dose.damage_per_s >= own.damage_per_s)
        {
            self.poison = Some(dose);
        }
        self.stun_s = self.stun_s.or(effects.stun_s);
        damage > 0.0 && 2.0 * through <= damage
    }
}
