//! Where a player can walk: a grid over the arena, with every floor above each cell.
//!
//! A cell is probed only when something first asks about it, so a world that is rebuilt at every step
//! of a drag pays for no grid. A probe depends on the world alone, so the order changes nothing.

mod crossing;
mod links;
mod node_map;
mod reach;
mod search;
mod stance;

use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use nightjar_physics::MoveParams;
use nightjar_scene::Bounds;

use self::{
    links::Links,
    stance::{Stance, StanceProbe},
};
use crate::World;

pub use self::reach::Walkable;
pub(crate) use self::{
    links::Traversal,
    node_map::NodeMap,
    reach::{are_connected, reaches},
    search::{Effort, Goal, Waypoint},
};

const MAX_CELLS_A_SIDE: f32 = 384.0;
/// A cell's width in player's radii. Under 2, no wall can hide between two neighbours.
const CELL_RADII: f32 = 1.8;
/// A cell among more colliders than this is taken to be solid, which bounds the time of a probe.
const MAX_COLLIDERS_A_CELL: usize = 256;

/// One cell's share of a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// Its middle.
    pub center: Vec3,
    /// The way that it faces.
    pub normal: Vec3,
    /// Its size along x and z, which is less than a cell's beside a wall and on top of one.
    pub size_m: Vec2,
}

/// Names one floor of one cell. Cells are numbered row by row, and floors from the top down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node {
    cell: u32,
    level: u8,
}

#[derive(Debug)]
struct Floor {
    stance: Stance,
    links: OnceLock<Links>,
}

#[derive(Debug)]
struct Column {
    floors: Box<[Floor]>,
    /// About how long one of its floors takes to probe, where open ground takes 1.
    work: u32,
}

/// What is known so far of a world's floors.
#[derive(Debug)]
pub(crate) struct Floors {
    side: i32,
    cell_m: f32,
    columns: OnceLock<Box<[OnceLock<Column>]>>,
}

impl Floors {
    pub(crate) fn new(size_m: f32, move_params: &MoveParams) -> Self {
        // The outermost cells stay clear of the walls.
        let open_m = size_m - move_params.capsule.radius_m;
        let side = (open_m / (CELL_RADII * move_params.capsule.radius_m))
            .clamp(1.0, MAX_CELLS_A_SIDE)
            .floor();
        Self { side: side as i32, cell_m: open_m / side, columns: OnceLock::new() }
    }
}

/// A world's floors, ready to be asked about.
pub(crate) struct FloorGrid<'a> {
    world: &'a World,
    side: i32,
    columns: &'a [OnceLock<Column>],
    stance_probe: StanceProbe<'a>,
}

impl<'a> FloorGrid<'a> {
    pub(crate) fn of(world: &'a World) -> Self {
        let Floors { side, cell_m, ref columns } = world.floors;
        let columns = columns.get_or_init(|| (0..side * side).map(|_| OnceLock::new()).collect());
        Self { world, side, columns, stance_probe: StanceProbe::new(world, cell_m) }
    }

    pub(crate) fn cell_m(&self) -> f32 {
        self.stance_probe.cell_m
    }

    pub(crate) fn stance(&self, node: Node) -> &'a Stance {
        &self.floor(node).stance
    }

    pub(crate) fn patch(&self, node: Node) -> Patch {
        let &Stance { feet, normal, .. } = self.stance(node);
        let shift = feet.xz() - self.center(node.cell);
        let rise_m = normal.xz().dot(shift / 2.0) / normal.y.max(self.stance_probe.min_normal_y);
        let center = feet + Vec3::new(-shift.x / 2.0, rise_m, -shift.y / 2.0);
        let cells = Vec2::select(self.is_ridge(node), Vec2::splat(0.5), Vec2::ONE);
        Patch { center, normal, size_m: (self.cell_m() - shift.abs()).min(cells * self.cell_m()) }
    }

    /// How many floors lie under `node` with headroom. The ground counts, however steep.
    pub(crate) fn storey(&self, node: Node) -> usize {
        let ceiling_m = self.stance(node).feet.y - self.world.move_params.capsule.height_m();
        let stances = self.nodes_in(node.cell).map(|other| self.stance(other));
        let floors = stances.filter(|it| (it.is_firm || it.on_ground) && !it.is_shifted);
        floors.filter(|floor| floor.feet.y < ceiling_m).count()
    }

    /// The floors over an x and z, from the top down.
    pub(crate) fn nodes_at(&self, at: Vec2) -> impl Iterator<Item = Node> + use<> {
        self.nodes_in(self.cell_at(at))
    }

    /// The floor that best stands for a place. Beside a wall, the nearest cell may hold only its top.
    pub(crate) fn nearest(&self, feet: Vec3) -> Option<Node> {
        let own = self.cell_at(feet.xz());
        let misfit = |&node: &Node| {
            let Stance { feet: floor, is_firm, .. } = *self.stance(node);
            // Someone in the air belongs to the floor below, not to one overhead.
            let rise_m = floor.y - feet.y;
            let steepness = if is_firm { 0.0 } else { self.cell_m() / 2.0 };
            floor.xz().distance(feet.xz()) + (2.0 * rise_m).max(-0.75 * rise_m) + steepness
        };
        let is_underfoot = |node: &Node| {
            let stance = self.stance(*node);
            stance.is_roomy
                && stance.is_firm
                && (stance.feet.y - feet.y).abs() < self.stance_probe.step_m
        };
        self.nodes_in(own).find(is_underfoot).or_else(|| {
            let offsets = (0..9).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1));
            let cells = offsets.filter_map(|by| self.beside(own, by));
            let fits = cells.flat_map(|cell| self.nodes_in(cell)).map(|node| (misfit(&node), node));
            fits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
        })
    }

    fn nodes_in(&self, cell: u32) -> impl Iterator<Item = Node> + use<> {
        (0..self.column(cell).floors.len() as u8).map(move |level| Node { cell, level })
    }

    fn floor(&self, node: Node) -> &'a Floor {
        &self.column(node.cell).floors[usize::from(node.level)]
    }

    fn column(&self, cell: u32) -> &'a Column {
        self.columns[cell as usize].get_or_init(|| {
            let at = self.center(cell);
            let probe = self.world.collision.probe(&shaft(at, self.stance_probe.reach_m()));
            let colliders = probe.colliders();
            let floor = |stance| Floor { stance, links: OnceLock::new() };
            let floors = match colliders {
                0 => Box::from([floor(self.stance_probe.ground(at))]),
                1..=MAX_COLLIDERS_A_CELL => {
                    self.stance_probe.stances(&probe, at).into_iter().map(floor).collect()
                }
                _ => Box::default(),
            };
            Column { floors, work: (1 + colliders + colliders * colliders / 8) as u32 }
        })
    }

    fn center(&self, cell: u32) -> Vec2 {
        (self.coordinates(cell).as_vec2() + 0.5 - self.side as f32 / 2.0) * self.cell_m()
    }

    fn cell_at(&self, at: Vec2) -> u32 {
        let place = (at / self.cell_m() + self.side as f32 / 2.0).as_ivec2();
        let IVec2 { x, y } = place.clamp(IVec2::ZERO, IVec2::splat(self.side - 1));
        (y * self.side + x) as u32
    }

    fn beside(&self, cell: u32, by: IVec2) -> Option<u32> {
        let at = self.coordinates(cell) + by;
        (at.min_element() >= 0 && at.max_element() < self.side)
            .then(|| (at.y * self.side + at.x) as u32)
    }

    fn coordinates(&self, cell: u32) -> IVec2 {
        IVec2::new(cell as i32 % self.side, cell as i32 / self.side)
    }
}

/// All that is within `reach_m` of an x and z, at any height that a map can have.
fn shaft(at: Vec2, reach_m: f32) -> Bounds {
    const HIGHEST_M: f32 = 50_000.0;
    Bounds::around(Vec3::new(at.x, 0.0, at.y), Vec3::new(reach_m, HIGHEST_M, reach_m))
}
