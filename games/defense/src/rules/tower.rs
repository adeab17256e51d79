//! A tower that has been built.

use std::sync::Arc;

use nightjar_core::Color;
use serde::{Deserialize, Serialize};

use crate::{
    Aim, Attack, Cell, CellKind, Figures, Hits, Placement, Refusal, TowerKind, World,
    data::round_half_up, rules::world::Stretches,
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
    /// The aim that a player has given it.
    #[serde(default)]
    pub(super) chosen_aim: Option<Aim>,
    /// Looked up once, not every tick. `None` while it sleeps.
    #[serde(skip)]
    pub(super) weapon: Option<Weapon>,
}

/// What the data says of one tower.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weapon {
    pub(super) figures: Figures,
    pub(super) attack: Attack,
    pub(super) aim: Aim,
    pub(super) hits: Hits,
    pub(super) color: Color,
    /// Where it may find an enemy that it can hit.
    pub(super) reach: Stretches,
}

impl Tower {
    pub(super) fn new(kind: &TowerKind, cell: Cell, world: &World) -> Self {
        let (name, spent) = (kind.name.as_str().into(), kind.price);
        let mut tower = Self {
            kind: name,
            cell,
            level: 1,
            cooldown_s: 0.0,
            spent,
            chosen_aim: None,
            weapon: None,
        };
        tower.fit(world);
        tower
    }

    /// Its kind, unless it sleeps because the data has taken away its cell or its kind.
    pub fn awake<'a>(&self, world: &'a World) -> Option<&'a TowerKind> {
        world.tower(&self.kind).filter(|_| world.cell_kind(self.cell) == CellKind::Free)
    }

    /// Its kind and its cell.
    pub fn placement(&self) -> Placement {
        Placement { tower: self.kind.to_string(), cell: self.cell }
    }

    /// Which enemy it picks, if it is of `kind`.
    pub fn aim(&self, kind: &TowerKind) -> Aim {
        self.chosen_aim.unwrap_or(kind.aim)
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

    /// Looks up its weapon, as it is with no aura.
    pub(super) fn fit(&mut self, world: &World) {
        self.weapon = self.awake(world).map(|kind| {
            let figures = world.figures(kind, self.level);
            let reach = match figures.aura_factor {
                Some(_) => 0,
                None => world.stretches_near(self.cell.centre(), figures.range_cells),
            };
            let (attack, hits, color) = (kind.attack, kind.hits, kind.color);
            Weapon {
                figures,
                attack,
                aim: self.aim(kind),
                hits,
                color,
                reach: reach & hits.stretches(),
            }
        });
    }
}

/// Looks up the weapon of each of `towers`, with what the auras among them add.
pub(super) fn fit_all(towers: &mut [Tower], world: &World) {
    let auras = Aura::all(towers, world);
    for tower in towers {
        tower.fit(world);
        if let Some(weapon) = &mut tower.weapon {
            weapon.figures = weapon.figures.boosted(Aura::best(&auras, tower.cell));
        }
    }
}

/// The effect of a tower that strengthens others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aura {
    pub(crate) cell: Cell,
    range_cells: f64,
    factor: f64,
}

impl Aura {
    /// That of a tower with these figures on `cell`, if it has one.
    pub(super) fn of(figures: &Figures, cell: Cell) -> Option<Self> {
        Some(Self { cell, range_cells: figures.range_cells, factor: figures.aura_factor? })
    }

    pub(crate) fn all(towers: &[Tower], world: &World) -> Vec<Self> {
        let aura = |tower: &Tower| {
            let kind = tower.awake(world).filter(|it| matches!(it.attack, Attack::Aura { .. }))?;
            Self::of(&world.figures(kind, tower.level), tower.cell)
        };
        towers.iter().filter_map(aura).collect()
    }

    /// What the best of `auras` multiplies the damage of a tower on `cell` by.
    pub(super) fn best(auras: &[Self], cell: Cell) -> f64 {
        Self::counting(auras, cell).map_or(1.0, |aura| aura.factor)
    }

    /// The one of `auras` that strengthens a tower on `cell`.
    pub(crate) fn counting(auras: &[Self], cell: Cell) -> Option<&Self> {
        let reaches = |aura: &&Self| aura.cell.centre().distance(cell.centre()) <= aura.range_cells;
        let helpful = auras.iter().filter(|aura| aura.factor > 1.0);
        helpful.filter(reaches).max_by(|a, b| a.factor.total_cmp(&b.factor))
    }
}
