//! A tower that has been built.

use std::sync::Arc;

use nightjar_core::Color;
use serde::{Deserialize, Serialize};

use crate::{
    Attack, Cell, CellKind, Figures, Refusal, TowerKind, World, data::round_half_up,
    rules::world::Stretches,
};

/// A tower that has been built.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tower {
    /// The name of its kind.
    pub kind: Arc<str>,
    /// Where it stands.
    pub cell: Cell,
    /// Its level, from 1.
    pub level: u8,
    /// The time until it can fire.
    pub cooldown_s: f64,
    pub(super) spent: u64,
    /// Looked up once, not every tick. `None` while it sleeps.
    #[serde(skip)]
    pub(super) weapon: Option<Weapon>,
}

/// What the data says of one tower.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weapon {
    pub(super) figures: Figures,
    pub(super) attack: Attack,
    pub(super) color: Color,
    pub(super) reach: Stretches,
}

impl Tower {
    pub(super) fn new(kind: &TowerKind, cell: Cell, world: &World) -> Self {
        let (name, spent) = (kind.name.as_str().into(), kind.price);
        let mut tower = Self { kind: name, cell, level: 1, cooldown_s: 0.0, spent, weapon: None };
        tower.fit(world);
        tower
    }

    /// Its kind, unless it sleeps because the data has taken away its cell or its kind.
    pub fn awake<'a>(&self, world: &'a World) -> Option<&'a TowerKind> {
        world.rules.tower(&self.kind).filter(|_| world.cell_kind(self.cell) == CellKind::Free)
    }

    /// What its next level costs, or why it has none.
    pub fn upgrade_cost(&self, world: &World) -> Result<u64, Refusal> {
        let kind = self.awake(world).ok_or(Refusal::Asleep)?;
        world.upgrade_cost(kind, self.level).ok_or(Refusal::TopLevel)
    }

    /// What selling it returns. A sleeping tower is not the player's fault, so it returns all.
    pub fn refund(&self, world: &World) -> u64 {
        let share = if self.awake(world).is_some() { world.rules.sale_share } else { 1.0 };
        round_half_up(self.spent as f64 * share) as u64
    }

    pub(super) fn fit(&mut self, world: &World) {
        self.weapon = self.awake(world).map(|kind| {
            let figures = world.figures(kind, self.level);
            let reach = world.road.stretches_near(self.cell.centre(), figures.range_cells);
            Weapon { figures, attack: kind.attack, color: kind.color, reach }
        });
    }
}
