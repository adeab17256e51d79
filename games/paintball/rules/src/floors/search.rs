//! A* over the floors, for a bot's route.
//!
//! A search is bounded by work rather than by cells, since a cell among many colliders is slow to
//! probe. Before a long one, it looks back from the goal, which soon shows a roof to be out of reach.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{FloorGrid, Node, NodeMap, Traversal, links::Move};

/// Overstating the distance left gives a slightly longer route for a fraction of the search.
const HEURISTIC_WEIGHT: f32 = 1.4;
/// The work of a first look back from a goal that is off the ground.
const GLANCE_WORK: u32 = 400;
/// The work of a short search, and of a second look back before it goes on.
const SHORT_WORK: u32 = 4000;
/// The work of a long search: all of a village 150 m across.
const LONG_WORK: u32 = 80_000;
/// A floor of fewer cells than this is left by a fall, if there is no other way off it.
const CONFINED_CELLS: usize = 600;
/// What a cell beside a drop costs more than one in the open, which keeps routes to a bridge's middle.
const EDGE_CELLS: f32 = 1.0;
/// The same for a cell beside a wall.
const WALL_CELLS: f32 = 0.3;

/// Where a route is to lead.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Goal {
    pub(crate) feet: Vec3,
    /// Whether the way may have a fall that cannot be climbed back.
    may_fall: bool,
}

impl Goal {
    pub(crate) fn at_any_cost(feet: Vec3) -> Self {
        Self { feet, may_fall: true }
    }

    /// One that is not worth a fall, unless that is the only way off the floor that the route starts on.
    pub(crate) fn in_passing(feet: Vec3) -> Self {
        Self { feet, may_fall: false }
    }
}

/// How far a search may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Short,
    Long,
}

/// One place on a route.
pub(crate) struct Waypoint {
    pub(crate) feet: Vec3,
    /// How it is reached from the one before.
    pub(crate) traversal: Traversal,
    /// Whether a wall or a drop is close by.
    pub(crate) is_narrow: bool,
}

/// What a search found.
#[derive(Default)]
pub(crate) struct Found {
    /// The way to the goal or else to the nearest place seen, from the end back, without the start.
    pub(crate) waypoints: Vec<Waypoint>,
    pub(crate) arrives: bool,
    /// Whether it went further than a short search would have, and still did not arrive.
    pub(crate) was_in_vain: bool,
}

#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    came_by: Option<(Node, Traversal)>,
    is_done: bool,
}

impl Default for Visit {
    fn default() -> Self {
        Self { cost: f32::MAX, came_by: None, is_done: false }
    }
}

impl FloorGrid<'_> {
    /// The way from `feet` to `goal`.
    pub(crate) fn search(&self, feet: Vec3, goal: Goal, effort: Effort) -> Found {
        let Some(start) = self.nearest(feet) else { return Found::default() };
        let end = self.nearest(goal.feet).filter(|&end| {
            let stance = self.stance(end);
            stance.is_firm && (stance.on_ground || !self.is_shut(start, end, goal, GLANCE_WORK))
        });
        // With no floor to end on, it is enough to get under the goal.
        let cells_left = |node: Node| {
            let left = self.stance(node).feet - goal.feet;
            (if end.is_some() { left.length() } else { left.xz().length() }) / self.cell_m()
        };
        let is_end = |node: Node| end.map_or_else(|| cells_left(node) < 2.0, |end| end == node);
        let may_go_on = || {
            effort == Effort::Long
                && end.is_some_and(|end| !self.is_shut(start, end, goal, SHORT_WORK))
        };

        let mut visits = NodeMap::<Visit>::new(self);
        visits.entry(self, start).cost = 0.0;
        // The bits of positive floats sort as the floats do.
        let mut frontier = BinaryHeap::from([(Reverse(0_u32), start)]);
        let (mut best, mut work, mut most_work) = ((f32::MAX, start), 0, SHORT_WORK);
        while let Some((_, node)) = frontier.pop() {
            let visit = visits.entry(self, node);
            if std::mem::replace(&mut visit.is_done, true) {
                continue;
            } else if is_end(node) {
                let waypoints = self.waypoints(&mut visits, node);
                return Found { waypoints, arrives: end.is_some(), was_in_vain: false };
            } else if self.stance(node).is_firm && cells_left(node) < best.0 {
                best = (cells_left(node), node);
            }
            work += self.column(node.cell).work;
            if work > most_work {
                if most_work == LONG_WORK || !may_go_on() {
                    break;
                }
                most_work = LONG_WORK;
            }
            let so_far = visit.cost + self.awkwardness(node);
            for step in self.straight_moves(node).chain(self.diagonal_moves(node)) {
                let Some(cost) = self.cost(node, step, goal) else { continue };
                let next = visits.entry(self, step.to);
                if !next.is_done && so_far + cost < next.cost {
                    next.cost = so_far + cost;
                    next.came_by = Some((node, step.traversal));
                    let in_all = next.cost + HEURISTIC_WEIGHT * cells_left(step.to);
                    frontier.push((Reverse(in_all.to_bits()), step.to));
                }
            }
        }
        if !goal.may_fall
            && work <= most_work
            && visits.iter().filter(|it| it.1.is_done).count() < CONFINED_CELLS
        {
            return self.search(feet, Goal::at_any_cost(goal.feet), effort);
        }
        let waypoints = self.waypoints(&mut visits, best.1);
        Found { waypoints, arrives: false, was_in_vain: most_work == LONG_WORK }
    }

    /// Whether `most_work` is enough to show that no way leads from `start` to `end`.
    fn is_shut(&self, start: Node, end: Node, goal: Goal, most_work: u32) -> bool {
        let (mut seen, mut frontier, mut work) = (NodeMap::new(self), VecDeque::from([end]), 0);
        seen.mark(self, end);
        while let Some(node) = frontier.pop_front() {
            work += self.column(node.cell).work;
            if node == start || work > most_work {
                return false;
            }
            for (from, traversal) in self.ways_in(node) {
                if (goal.may_fall || !self.is_fall(from, node, traversal)) && seen.mark(self, from)
                {
                    frontier.push_back(from);
                }
            }
        }
        true
    }

    fn awkwardness(&self, node: Node) -> f32 {
        if self.is_at_edge(node) {
            EDGE_CELLS
        } else if self.stance(node).is_roomy {
            0.0
        } else {
            WALL_CELLS
        }
    }

    /// What a move costs in cells, unless `goal` is not worth it.
    fn cost(&self, from: Node, step: Move, goal: Goal) -> Option<f32> {
        let detour = self.world.tuning.bots.detour_cells as f32;
        if self.is_fall(from, step.to, step.traversal) {
            let depth_m = self.stance(from).feet.y - self.stance(step.to).feet.y;
            return goal.may_fall.then_some(step.cells + detour * (1.0 + depth_m.max(0.0)));
        }
        let is_effort = step.traversal == Traversal::Jump || !self.stance(step.to).is_firm;
        Some(step.cells + if is_effort { detour } else { 0.0 })
    }

    fn waypoints(&self, visits: &mut NodeMap<Visit>, mut node: Node) -> Vec<Waypoint> {
        let mut waypoints = Vec::new();
        while let Some((from, traversal)) = visits.entry(self, node).came_by {
            let mut feet = self.stance(node).feet;
            if traversal == Traversal::Drop {
                // Right over the foot of a drop, a player may still be held up by its edge.
                let onward = (feet - self.stance(from).feet).with_y(0.0).normalize_or_zero();
                feet += onward * self.stance_probe.radius_m;
            } else {
                feet += self.inward(node) * self.stance_probe.radius_m.min(self.cell_m() / 2.0);
            }
            let is_narrow = traversal != Traversal::Drop && self.awkwardness(node) > 0.0;
            waypoints.push(Waypoint { feet, traversal, is_narrow });
            node = from;
        }
        waypoints
    }
}
