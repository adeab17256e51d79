//! The good bot's shopping: again and again, whatever lowers the forecast's danger most for its price.

use super::forecast::{Forecast, Toll};
use crate::{
    Cell, CellKind, Command, Event, Figures, MAX_BOT_TOWERS, Placement, State, TowerKind, World,
    rules::tower::Aura,
};

/// It saves for the best buy rather than take one that is worth less than this share of it.
const LEAST_SHARE_OF_BEST: f64 = 0.5;
/// The most purchases before one wave, however rich it is.
const MAX_PURCHASES: usize = 200;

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
        let offers = Defence::of(state, world, &forecast).offers(&sites);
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
    tolls: Vec<Toll>,
}

/// The towers as they stand, and what they do to the coming waves.
struct Defence<'a> {
    state: &'a State,
    world: &'a World,
    forecast: &'a Forecast<'a>,
    auras: Vec<Aura>,
    towers: Vec<Built<'a>>,
    tolls: Vec<Toll>,
}

impl<'a> Defence<'a> {
    fn of(state: &'a State, world: &'a World, forecast: &'a Forecast<'a>) -> Self {
        let auras = Aura::all(&state.towers, world);
        let (mut towers, mut total) = (Vec::new(), forecast.no_tolls());
        for tower in &state.towers {
            let Some(kind) = tower.awake(world) else { continue };
            let (cell, level, boost) = (tower.cell, tower.level, Aura::best(&auras, tower.cell));
            let tolls = forecast.tolls(kind, &world.figures(kind, level).boosted(boost), cell);
            add(&mut total, &tolls, 1.0);
            towers.push(Built { kind, cell, level, boost, tolls });
        }
        Self { state, world, forecast, auras, towers, tolls: total }
    }

    fn offers(&self, sites: &[Sites]) -> Vec<Offer> {
        let danger = self.forecast.danger(&self.tolls);
        let offer = |command, price: u64, tolls: Vec<Toll>| {
            let worth = (danger - self.forecast.danger(&tolls)) / price.max(1) as f64;
            Offer { command, price, worth }
        };
        let upgrades = self.towers.iter().filter_map(|tower| {
            let price = self.world.upgrade_cost(tower.kind, tower.level)?;
            let figures = self.world.figures(tower.kind, tower.level + 1);
            let mut tolls = self.with(tower.kind, figures, tower.cell);
            add(&mut tolls, &tower.tolls, -1.0);
            Some(offer(Command::Upgrade(tower.cell), price, tolls))
        });
        let mut offers: Vec<Offer> = upgrades.collect();
        for sites in sites.iter().filter(|_| self.state.towers.len() < MAX_BOT_TOWERS) {
            let (kind, figures) = (sites.kind, self.world.figures(sites.kind, 1));
            for cell in self.cells_to_try(sites, &figures) {
                let command = Command::Build(Placement { tower: kind.name.clone(), cell });
                offers.push(offer(command, kind.price, self.with(kind, figures, cell)));
            }
        }
        offers
    }

    /// The best empty cell of each ranking or, for an aura, the one with most unboosted levels in range.
    fn cells_to_try(&self, sites: &Sites, figures: &Figures) -> Vec<Cell> {
        let is_empty = |cell: &Cell| self.state.tower_on(*cell).is_none();
        if figures.aura_factor.is_none() {
            let best = |ranking: &Vec<Cell>| ranking.iter().copied().find(is_empty);
            return sites.rankings.iter().filter_map(best).collect();
        }
        let levels_near = |cell: &Cell| -> u32 {
            let gains = |tower: &&Built| {
                tower.boost <= 1.0
                    && tower.cell.centre().distance(cell.centre()) <= figures.range_cells
            };
            self.towers.iter().filter(gains).map(|tower| u32::from(tower.level)).sum()
        };
        // Of cells as good, the last is of least use to another tower.
        let cells = sites.rankings.last().into_iter().flatten().copied().filter(is_empty);
        cells.max_by_key(levels_near).into_iter().collect()
    }

    /// The tolls with one more tower, which has `figures` before any aura.
    fn with(&self, kind: &TowerKind, figures: Figures, cell: Cell) -> Vec<Toll> {
        let mut tolls = self.tolls.clone();
        let Some(aura) = Aura::of(&figures, cell) else {
            let figures = figures.boosted(Aura::best(&self.auras, cell));
            add(&mut tolls, &self.forecast.tolls(kind, &figures, cell), 1.0);
            return tolls;
        };
        for tower in &self.towers {
            let boost = Aura::best(&[aura], tower.cell);
            if boost > tower.boost {
                let figures = self.world.figures(tower.kind, tower.level).boosted(boost);
                add(&mut tolls, &self.forecast.tolls(tower.kind, &figures, tower.cell), 1.0);
                add(&mut tolls, &tower.tolls, -1.0);
            }
        }
        tolls
    }
}

fn add(total: &mut [Toll], tolls: &[Toll], times: f64) {
    total.iter_mut().zip(tolls).for_each(|(total, toll)| total.add(*toll, times));
}
