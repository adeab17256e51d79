//! The good bot's shopping: again and again, whatever lowers the forecast's danger most for its price.

use std::collections::BTreeSet;

use super::forecast::{Forecast, Impact};
use crate::{
    Attack, Cell, CellKind, Command, Event, MAX_BOT_TOWERS, Placement, State, Tower, TowerKind,
    World, rules::tower::Aura,
};

/// It saves for the best buy rather than take one that is worth less than this share of it.
const LEAST_SHARE_OF_BEST: f64 = 0.5;
/// The most purchases before one wave, however rich it is.
const MAX_PURCHASES: usize = 100;
/// How many of the cells that cover most of a route it weighs for each kind of tower.
const CELLS_TO_TRY: usize = 3;

/// Buys towers that are not `denied` and upgrades, and returns what it bought.
pub(super) fn shop(
    state: &mut State,
    world: &World,
    denied: &[String],
    events: &mut Vec<Event>,
) -> Vec<Command> {
    let forecast = Forecast::from_wave(state.wave_number.saturating_add(1), world);
    let kinds = world.towers().filter(|kind| !denied.contains(&kind.name));
    let sites: Vec<_> = kinds.map(|kind| Sites::of(kind, &forecast, world)).collect();
    let buy = || {
        let offers = BuiltTowers::of(state, world, &forecast).offers(&sites);
        let best = offers.iter().map(|offer| offer.worth).fold(0.0, f64::max);
        let affordable = offers.into_iter().filter(|offer| offer.price <= state.credits);
        let offer = affordable.reduce(|a, b| if b.worth > a.worth { b } else { a })?;
        let is_bought = offer.worth > 0.0
            && offer.worth >= best * LEAST_SHARE_OF_BEST
            && state.obey(&offer.command, world, events).is_ok();
        is_bought.then_some(offer.command)
    };
    std::iter::from_fn(buy).take(MAX_PURCHASES).collect()
}

/// Where one kind of tower is worth trying.
struct Sites<'a> {
    kind: &'a TowerKind,
    /// The free cells by how much they cover: a ranking for each route, and one for all together.
    rankings: Vec<Vec<Cell>>,
}

impl<'a> Sites<'a> {
    fn of(kind: &'a TowerKind, forecast: &Forecast, world: &World) -> Self {
        let routes = forecast.routes_for(kind);
        let together = (routes.len() > 1).then_some(routes.as_slice());
        let rankings = routes.chunks(1).chain(together).map(|routes| {
            let cover = |cell: Cell| -> f64 {
                routes.iter().map(|route| route.cells_near(cell.centre(), kind.range_cells)).sum()
            };
            let free = world.cells().filter(|&cell| world.cell_kind(cell) == CellKind::Free);
            let mut cells: Vec<_> = free.map(|cell| (cell, cover(cell))).collect();
            cells.sort_by(|(_, a), (_, b)| b.total_cmp(a));
            cells.into_iter().map(|(cell, _)| cell).collect()
        });
        Self { kind, rankings: rankings.collect() }
    }
}

struct Offer {
    command: Command,
    price: u64,
    /// The fall in danger for each credit.
    worth: f64,
}

/// A tower that is awake.
struct Built<'a> {
    kind: &'a TowerKind,
    cell: Cell,
    level: u8,
    boost: f64,
    impacts: Vec<Impact>,
}

/// The towers as they stand, and what they do to the coming waves.
struct BuiltTowers<'a> {
    state: &'a State,
    world: &'a World,
    forecast: &'a Forecast<'a>,
    auras: Vec<Aura>,
    towers: Vec<Built<'a>>,
}

impl<'a> BuiltTowers<'a> {
    fn of(state: &'a State, world: &'a World, forecast: &'a Forecast<'a>) -> Self {
        let auras = Aura::all(&state.towers, world);
        let built = |tower: &Tower| {
            let kind = tower.awake(world)?;
            let (cell, level, boost) = (tower.cell, tower.level, Aura::best(&auras, tower.cell));
            let impacts = forecast.impacts(kind, &world.figures(kind, level).boosted(boost), cell);
            Some(Built { kind, cell, level, boost, impacts })
        };
        let towers = state.towers.iter().filter_map(built).collect();
        Self { state, world, forecast, auras, towers }
    }

    fn offers(&self, sites: &[Sites]) -> Vec<Offer> {
        let danger = self.danger_with(&[]);
        let offer = |command, price: u64, kind, level, cell| {
            let left = self.danger_with(&self.changes(kind, level, cell));
            Offer { command, price, worth: (danger - left) / price.max(1) as f64 }
        };
        let upgrades = self.towers.iter().filter_map(|&Built { kind, level, cell, .. }| {
            let price = self.world.upgrade_cost(kind, level)?;
            Some(offer(Command::Upgrade(cell), price, kind, level + 1, cell))
        });
        let mut offers: Vec<Offer> = upgrades.collect();
        for sites in sites.iter().filter(|_| self.state.towers.len() < MAX_BOT_TOWERS) {
            let kind = sites.kind;
            for cell in self.cells_to_try(sites) {
                let command = Command::Build(Placement { tower: kind.name.clone(), cell });
                offers.push(offer(command, kind.price, kind, 1, cell));
            }
        }
        offers
    }

    /// The best empty cells of each ranking, and the one with most towers' levels in range.
    fn cells_to_try(&self, sites: &Sites) -> BTreeSet<Cell> {
        let is_empty = |cell: &Cell| self.state.tower_on(*cell).is_none();
        let levels_near = |cell: &Cell| -> u32 {
            let is_near = |tower: &&Built| {
                tower.boost <= 1.0
                    && tower.cell.centre().distance(cell.centre()) <= sites.kind.range_cells
            };
            self.towers.iter().filter(is_near).map(|tower| u32::from(tower.level)).sum()
        };
        let helps_others = matches!(sites.kind.attack, Attack::Aura { .. } | Attack::Pulse { .. });
        let central = sites.rankings.last().filter(|_| helps_others);
        let central = central
            .and_then(|ranking| ranking.iter().copied().filter(is_empty).max_by_key(levels_near));
        let covering = sites
            .rankings
            .iter()
            .flat_map(|ranking| ranking.iter().copied().filter(is_empty).take(CELLS_TO_TRY));
        covering.chain(central).collect()
    }

    /// The cells whose impacts would change if `cell` had `kind` at `level`, with their new ones.
    fn changes(&self, kind: &TowerKind, level: u8, cell: Cell) -> Vec<(Cell, Vec<Impact>)> {
        let impacts = |kind, level, cell, boost| {
            (
                cell,
                self.forecast.impacts(kind, &self.world.figures(kind, level).boosted(boost), cell),
            )
        };
        let Some(aura) = Aura::of(&self.world.figures(kind, level), cell) else {
            return vec![impacts(kind, level, cell, Aura::best(&self.auras, cell))];
        };
        let boosts = self.towers.iter().map(|tower| (tower, Aura::best(&[aura], tower.cell)));
        let raised = boosts.filter(|(tower, boost)| *boost > tower.boost);
        raised.map(|(tower, boost)| impacts(tower.kind, tower.level, tower.cell, boost)).collect()
    }

    fn danger_with(&self, changes: &[(Cell, Vec<Impact>)]) -> f64 {
        let kept = self.towers.iter().filter(|it| changes.iter().all(|(cell, _)| *cell != it.cell));
        let impacts =
            kept.map(|tower| &tower.impacts).chain(changes.iter().map(|(_, impacts)| impacts));
        self.forecast.danger(&impacts.map(Vec::as_slice).collect::<Vec<_>>())
    }
}
