//! One map's data, with what follows from the data alone.

mod figures;
mod road;
mod siting;

use std::sync::{Arc, OnceLock};

pub use figures::{Chain, Figures, HitEffects, Poison};
use glam::DVec2;
pub(crate) use road::Stretches;
pub use road::{Road, Route};

use crate::{
    Cell, Data, EffectsFile, LookFile, MapFile, Placement, RulesFile, TowerKind, WavesFile,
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

/// One map, ready to be played.
#[derive(Debug)]
pub struct World {
    /// The economy, towers and enemies.
    pub rules: Arc<RulesFile>,
    /// The waves that the map names.
    pub waves: Arc<WavesFile>,
    /// The particles.
    pub effects: Arc<EffectsFile>,
    /// The colours, sprites and music.
    pub look: Arc<LookFile>,
    /// The board.
    pub map: Arc<MapFile>,
    /// The roads, the main one first.
    pub roads: Vec<Road>,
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
        let roads = map.all_roads().map(|(name, waypoints)| Road::new(name, waypoints)).collect();
        let tick_s = 1.0 / f64::from(rules.tick_rate);
        Some(Self {
            rules,
            waves,
            effects,
            look: data.look.clone(),
            map,
            roads,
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

    /// The kinds of tower that can be built here, in the rules' order.
    pub fn towers(&self) -> impl Iterator<Item = &TowerKind> + Clone {
        self.rules.towers.iter().filter(|kind| self.map.allows(kind))
    }

    /// The kind of tower called `name`, if it can be built here.
    pub fn tower(&self, name: &str) -> Option<&TowerKind> {
        self.rules.tower(name).filter(|kind| self.map.allows(kind))
    }

    /// The place among the roads of the one called `name`.
    pub(crate) fn road_called(&self, name: &str) -> Option<usize> {
        self.roads.iter().position(|road| road.name == name)
    }

    /// Every stretch of any road, or of the air over it, that may be within range of `centre`.
    pub(crate) fn stretches_near(&self, centre: DVec2, range_cells: f64) -> Stretches {
        let routes = self.roads.iter().flat_map(|road| [&road.walk, &road.flight]);
        routes.fold(0, |all, route| all | route.stretches_near(centre, range_cells))
    }

    /// The figures of a tower at `level`, or at the highest level if that is lower.
    pub fn figures(&self, kind: &TowerKind, level: u8) -> Figures {
        Figures::of(kind, self.rules.upgrades_of(kind), level)
    }

    /// What the level after `level` costs, if there is one.
    pub fn upgrade_cost(&self, kind: &TowerKind, level: u8) -> Option<u64> {
        let upgrades = self.rules.upgrades_of(kind);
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
