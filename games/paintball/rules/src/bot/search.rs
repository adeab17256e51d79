//! Searches of the floors: A* for a bot's route, and a flood for the validator.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use glam::{Vec2, Vec3};

use super::floors::Plan;
use crate::World;

/// A search gives up after this many cells, which bounds the time of a tick.
const MAX_CELLS_SEARCHED: usize = 2500;
/// Overstating the distance left gives a slightly longer route for a fraction of the search.
const HASTE: f32 = 1.4;
/// A route is cut short at this many cells, which bounds the size of the state.
const MAX_WAYPOINTS: usize = 64;

/// The way from `feet` to `goal`, or to the nearest place found. The next waypoint is last.
pub(super) fn route(world: &World, feet: Vec3, goal: Vec2) -> Vec<Vec3> {
    let plan = Plan::of(world);
    let start = plan.cell_of(feet);
    let cells_left = |cell: usize| plan.center(cell).distance(goal) / plan.cell_m;
    let mut costs = vec![f32::MAX; plan.cell_count()];
    let mut came_from = vec![0_u32; plan.cell_count()];
    // The bits of positive floats sort as the floats do.
    let mut frontier = BinaryHeap::from([(Reverse(0_u32), start)]);
    costs[start] = 0.0;
    let (mut best, mut searched) = (start, 0);
    while let Some((_, cell)) = frontier.pop() {
        // A cell is done once it has been searched; a negative cost marks that.
        let cost = std::mem::replace(&mut costs[cell], -1.0);
        if cost < 0.0 {
            continue;
        }
        if cells_left(cell) < cells_left(best) {
            best = cell;
        }
        searched += 1;
        if cells_left(cell) < 2.0 || searched == MAX_CELLS_SEARCHED {
            break;
        }
        plan.each_move(cell, |next, step| {
            if cost + step < costs[next] {
                (costs[next], came_from[next]) = (cost + step, cell as u32);
                frontier.push((Reverse((cost + step + HASTE * cells_left(next)).to_bits()), next));
            }
        });
    }
    let back = std::iter::successors(Some(best), |&cell| {
        (cell != start).then(|| came_from[cell] as usize)
    });
    let waypoint = |cell| {
        let at = plan.center(cell);
        Vec3::new(at.x, plan.floor(cell).height_m, at.y)
    };
    let mut route: Vec<Vec3> = back.map(waypoint).collect();
    route.split_off(route.len().saturating_sub(MAX_WAYPOINTS))
}

/// For each of `places`, whether it has a way to at least half of the others. One that can only be
/// left, such as a rooftop, counts.
pub(crate) fn are_connected(world: &World, places: &[Vec3]) -> Vec<bool> {
    let plan = Plan::of(world);
    let cells: Vec<usize> = places.iter().map(|&feet| plan.cell_of(feet)).collect();
    let mut verdicts: Vec<bool> = Vec::new();
    for &start in &cells {
        let mut is_reached = vec![false; plan.cell_count()];
        let (mut frontier, mut found) = (VecDeque::from([start]), 0);
        is_reached[start] = true;
        let mut is_connected = false;
        while !is_connected && let Some(cell) = frontier.pop_front() {
            for place in (0..cells.len()).filter(|&place| cells[place] == cell) {
                found += 1;
                // A way to a connected place is a way to all that it reaches, so most searches are short.
                is_connected |= 2 * found > cells.len() || verdicts.get(place) == Some(&true);
            }
            plan.each_move(cell, |next, _| {
                if !std::mem::replace(&mut is_reached[next], true) {
                    frontier.push_back(next);
                }
            });
        }
        verdicts.push(is_connected);
    }
    verdicts
}
