//! The bot's tower list for a map that stores none.

use std::cmp::Reverse;

use super::{CellKind, World};
use crate::{Cell, Placement, TowerKind, balance::TOWER_COUNTS};

/// Enough towers for the balance table's largest plan, each on the free cell that covers most road.
pub(super) fn choose(world: &World) -> Vec<Placement> {
    let road: Vec<Cell> =
        world.cells().filter(|&cell| world.cell_kind(cell) == CellKind::Road).collect();
    let kinds: Vec<&TowerKind> = world.towers().collect();
    let mut chosen: Vec<Placement> = Vec::new();
    for _ in 0..TOWER_COUNTS[TOWER_COUNTS.len() - 1] {
        let Some(kind) = next_kind(&kinds, &chosen) else { break };
        let covered = |cell: &Cell| {
            let range_squared = kind.range_cells * kind.range_cells;
            road.iter()
                .filter(|on| on.centre().distance_squared(cell.centre()) <= range_squared)
                .count()
        };
        let free = |cell: &Cell| {
            world.cell_kind(*cell) == CellKind::Free
                && chosen.iter().all(|other| other.cell != *cell)
        };
        let Some(cell) = world.cells().filter(free).min_by_key(|cell| Reverse(covered(cell)))
        else {
            break;
        };
        chosen.push(Placement { tower: kind.name.clone(), cell });
    }
    chosen
}

/// The kind that is furthest behind its weight. A tie goes to the earlier in the list.
fn next_kind<'a>(kinds: &[&'a TowerKind], chosen: &[Placement]) -> Option<&'a TowerKind> {
    let claim = |kind: &TowerKind| {
        let built = chosen.iter().filter(|placement| placement.tower == kind.name).count();
        f64::from(kind.bot_weight) / (built + 1) as f64
    };
    kinds.iter().copied().reduce(|best, kind| if claim(kind) > claim(best) { kind } else { best })
}
