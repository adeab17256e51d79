//! Floods of the floors: what can be reached from the spawns.

use std::collections::VecDeque;

use glam::Vec3;
use nightjar_core::Progress;

use super::{FloorGrid, Node, NodeMap, Patch, Traversal};
use crate::World;

/// The most work of the check for cut-off spawns. Those that it leaves undecided pass.
const MAX_CHECK_WORK: u64 = 3_000_000;

/// Where one can walk on a map, on every floor.
#[derive(Clone, Debug, Default)]
pub struct Walkable {
    /// The width of a cell of the grid.
    pub cell_m: f32,
    /// The floor that some walk, jump or drop leads to from a spawn.
    pub reached: Vec<Patch>,
    /// The rest of the floor, but for ledges and the tops of walls.
    pub cut_off: Vec<Patch>,
}

impl Walkable {
    /// Probes all of `world`. `None` if that was cancelled.
    pub fn of(world: &World, progress: &Progress) -> Option<Self> {
        let grid = FloorGrid::of(world);
        let mut reached = NodeMap::new(&grid);
        let entries =
            world.map.spawns.iter().filter_map(|spawn| grid.nearest(world.entry_point(spawn)));
        let mut frontier: Vec<Node> = entries.filter(|&node| reached.mark(&grid, node)).collect();
        while let Some(node) = frontier.pop().filter(|_| !progress.is_cancelled()) {
            let next = grid.straight_moves(node).map(|step| step.to);
            frontier.extend(next.filter(|&to| reached.mark(&grid, to)));
        }
        let mut walkable = Self { cell_m: grid.cell_m(), ..Self::default() };
        for cell in 0..grid.columns.len() as u32 {
            if progress.is_cancelled() {
                return None;
            }
            for node in grid.nodes_in(cell).filter(|&node| grid.stance(node).is_firm) {
                if *reached.entry(&grid, node) {
                    walkable.reached.push(grid.patch(node));
                } else if grid.is_wide(node) {
                    walkable.cut_off.push(grid.patch(node));
                }
            }
        }
        Some(walkable)
    }
}

impl FloorGrid<'_> {
    /// Whether `node` is part of a floor, rather than of a ledge or the top of a wall.
    pub(crate) fn is_wide(&self, node: Node) -> bool {
        self.diagonal_moves(node).next().is_some()
            || self.straight_moves(node).filter(|step| step.traversal == Traversal::Walk).count()
                >= 3
    }
}

/// For each of `places`, whether a way leads to it from any of `starts`. Those that cannot be told count.
pub(crate) fn reaches(world: &World, starts: &[Vec3], places: &[Vec3]) -> Vec<bool> {
    let grid = FloorGrid::of(world);
    if grid.side as f32 >= super::MAX_CELLS_A_SIDE || starts.is_empty() {
        return vec![true; places.len()];
    }
    let nodes: Vec<Option<Node>> = places.iter().map(|&feet| grid.nearest(feet)).collect();
    let (mut reached, mut work) = (NodeMap::new(&grid), 0);
    let starts = starts.iter().filter_map(|&feet| grid.nearest(feet));
    let mut frontier: VecDeque<Node> = starts.filter(|&node| reached.mark(&grid, node)).collect();
    let mut verdicts = vec![false; places.len()];
    while verdicts.contains(&false)
        && let Some(node) = frontier.pop_front()
    {
        work += u64::from(grid.column(node.cell).work);
        for (verdict, &place) in verdicts.iter_mut().zip(&nodes) {
            *verdict |= place == Some(node) || work > MAX_CHECK_WORK;
        }
        let next = grid.straight_moves(node).map(|step| step.to);
        frontier.extend(next.filter(|&to| reached.mark(&grid, to)));
    }
    verdicts
}

/// For each of `places`, whether it has a way to at least half of the others. One that can only be
/// left, such as a rooftop, counts. Where the cells are so wide that a door may lie between them, that
/// cannot be told, and every place counts.
pub(crate) fn are_connected(world: &World, places: &[Vec3]) -> Vec<bool> {
    let grid = FloorGrid::of(world);
    if grid.side as f32 >= super::MAX_CELLS_A_SIDE {
        return vec![true; places.len()];
    }
    let nodes: Vec<Option<Node>> = places.iter().map(|&feet| grid.nearest(feet)).collect();
    let (mut verdicts, mut work) = (Vec::<bool>::new(), 0);
    for &start in &nodes {
        let (mut reached, mut found) = (NodeMap::new(&grid), 0);
        let mut frontier: VecDeque<Node> =
            start.into_iter().filter(|&node| reached.mark(&grid, node)).collect();
        let mut is_connected = false;
        while !is_connected && let Some(node) = frontier.pop_front() {
            for place in (0..nodes.len()).filter(|&place| nodes[place] == Some(node)) {
                found += 1;
                // A way to a connected place is a way to all that it reaches, so most searches are short.
                is_connected |= 2 * found > nodes.len() || verdicts.get(place) == Some(&true);
            }
            if grid.floor(node).links.get().is_none() {
                work += u64::from(grid.column(node.cell).work);
                is_connected |= work > MAX_CHECK_WORK;
            }
            let next = grid.straight_moves(node).map(|step| step.to);
            frontier.extend(next.filter(|&to| reached.mark(&grid, to)));
        }
        verdicts.push(is_connected);
    }
    verdicts
}
