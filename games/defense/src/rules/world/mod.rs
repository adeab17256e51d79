//! One map's data, with what follows from the data alone.

mod road;
mod siting;

use std::sync::{Arc, OnceLock};

pub use road::Road;
pub(crate) use road::Stretches;

use crate::{
    Cell, Data, EffectsFile, MapFile, Placement, RulesFile, TowerKind, WavesFile,
    data::round_half_up,
};

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// It takes a tower.
    Free,
    /// The road runs over it.
    Road,
    /// The map keeps towers off it.
    Blocked,
    /// It is not on the board.
    Outside,
}

/// A tower's figures at one level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// The HP that one hit takes.
    pub damage: f64,
    /// How far it reaches.
    pub range_cells: f64,
    /// The time between two attacks.
    pub cooldown_s: f64,
}

/// One map, ready to be played.
#[derive(Debug)]
pub struct World {
    /// The economy, towers and enemies.
    pub rules: Arc<RulesFile>,
    /// The waves that the map names.
    pub waves: Arc<WavesFile>,
    /// The particles.
    pub effects: Arc<EffectsFile>,
    /// The board.
    pub map: Arc<MapFile>,
    /// The line that enemies walk.
    pub road: Road,
    /// The time that one tick covers.
    pub tick_s: f64,
    ground: Vec<CellKind>,
    /// Only bots need these, and a world is built for every step of a drag.
    sited_towers: OnceLock<Vec<Placement>>,
}

impl World {
    /// The world of the map called `name` in valid data, if there is one.
    pub(crate) fn new(data: &Data, name: &str) -> Option<Self> {
        let (rules, effects, map) =
            (data.rules.clone(), data.effects.clone(), data.maps.get(name)?.clone());
        let waves = data.waves_of(&map)?.clone();
        let mut ground = vec![CellKind::Free; (map.columns * map.rows) as usize];
        let blocked = map.blocked.iter().map(|&cell| (cell, CellKind::Blocked));
        for (cell, kind) in blocked.chain(map.road_cells().map(|cell| (cell, CellKind::Road))) {
            if let Some(index) = index_of(&map, cell) {
                ground[index] = kind;
            }
        }
        let (road, tick_s) = (Road::through(&map.waypoints), 1.0 / f64::from(rules.tick_rate));
        Some(Self {
            rules,
            waves,
            effects,
            map,
            road,
            tick_s,
            ground,
            sited_towers: OnceLock::new(),
        })
    }

    /// What `cell` is.
    pub fn cell_kind(&self, cell: Cell) -> CellKind {
        self.index_of(cell).map_or(CellKind::Outside, |index| self.ground[index])
    }

    /// The board's cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell([0, 0]).rectangle_to(Cell([self.map.columns - 1, self.map.rows - 1]))
    }

    /// The place of `cell` among [`cells`](Self::cells).
    pub(crate) fn index_of(&self, cell: Cell) -> Option<usize> {
        index_of(&self.map, cell)
    }

    /// The figures of a tower at `level`, or at the highest level if that is lower.
    pub fn figures(&self, kind: &TowerKind, level: u8) -> Figures {
        let upgrades = &self.rules.upgrades;
        let gained = f64::from(level.min(upgrades.max_level) - 1);
        Figures {
            damage: kind.damage * libm::pow(upgrades.damage_factor, gained),
            range_cells: kind.range_cells + upgrades.extra_range_cells * gained,
            cooldown_s: kind.cooldown_s * libm::pow(upgrades.cooldown_factor, gained),
        }
    }

    /// What the level after `level` costs, if there is one.
    pub fn upgrade_cost(&self, kind: &TowerKind, level: u8) -> Option<u64> {
        let upgrades = &self.rules.upgrades;
        let cost = round_half_up(kind.price as f64 * upgrades.cost_factor * f64::from(level));
        (level < upgrades.max_level).then_some(cost as u64)
    }

    /// What the bot builds here: the map's list, or else the cells that cover most road.
    pub fn bot_towers(&self) -> &[Placement] {
        if self.map.bot_towers.is_empty() {
            self.sited_towers.get_or_init(|| siting::choose(self))
        } else {
            &self.map.bot_towers
        }
    }
}

fn index_of(map: &MapFile, cell: Cell) -> Option<usize> {
    map.contains(cell).then(|| (cell.0[1] * map.columns + cell.0[0]) as usize)
}
