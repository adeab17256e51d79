//! Where a player can walk: a grid of floors over the arena.
//!
//! A cell is probed only when a search first reaches it, so a world that is rebuilt at every step
//! of a drag pays for no grid. A probe depends on the world alone, so the order changes nothing.

use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use nightjar_physics::MoveParams;

use crate::World;

const MAX_CELLS_A_SIDE: f32 = 384.0;
/// A cell's width in player's radii. Under 2, no wall can hide between two neighbours' probes.
const CELL_RADII: f32 = 1.8;

/// What a player in one cell stands on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    pub(super) height_m: f32,
    /// Whether it is gentle enough to stand on.
    is_firm: bool,
    on_collider: bool,
}

#[derive(Debug)]
pub(crate) struct Floors {
    side: i32,
    cell_m: f32,
    cells: OnceLock<Box<[OnceLock<Floor>]>>,
}

impl Floors {
    pub(crate) fn new(size_m: f32, move_params: &MoveParams) -> Self {
        // The outermost cells stay clear of the walls.
        let open_m = size_m - move_params.capsule.radius_m;
        let side = (open_m / (CELL_RADII * move_params.capsule.radius_m))
            .clamp(1.0, MAX_CELLS_A_SIDE)
            .floor();
        Self { side: side as i32, cell_m: open_m / side, cells: OnceLock::new() }
    }
}

/// A world's floors, ready to be searched. Cells are numbered row by row.
pub(super) struct Plan<'a> {
    world: &'a World,
    side: i32,
    pub(super) cell_m: f32,
    cells: &'a [OnceLock<Floor>],
    min_normal_y: f32,
    max_grade: f32,
}

impl<'a> Plan<'a> {
    pub(super) fn of(world: &'a World) -> Self {
        let Floors { side, cell_m, ref cells } = world.floors;
        let cells = cells.get_or_init(|| (0..side * side).map(|_| OnceLock::new()).collect());
        let max_grade = libm::tanf(world.move_params.max_slope_rad);
        Self {
            world,
            side,
            cell_m,
            cells,
            min_normal_y: world.move_params.min_normal_y(),
            max_grade,
        }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn center(&self, cell: usize) -> Vec2 {
        (self.coordinates(cell).as_vec2() + 0.5 - self.side as f32 / 2.0) * self.cell_m
    }

    pub(super) fn floor(&self, cell: usize) -> Floor {
        *self.cells[cell].get_or_init(|| {
            let footing =
                self.world.collision.footing(self.world.move_params.capsule, self.center(cell));
            let is_firm = footing.normal.y >= self.min_normal_y;
            Floor { height_m: footing.height_m, is_firm, on_collider: footing.on_collider }
        })
    }

    /// The cell that best stands for a place. Beside a wall, the nearest cell may be the wall's top.
    pub(super) fn cell_of(&self, feet: Vec3) -> usize {
        let place = feet.xz() / self.cell_m + self.side as f32 / 2.0;
        let nearest = place.as_ivec2().clamp(IVec2::ZERO, IVec2::splat(self.side - 1));
        let misfit = |&cell: &usize| {
            self.center(cell).distance(feet.xz()) + 2.0 * (self.floor(cell).height_m - feet.y).abs()
        };
        let around = (0..9)
            .filter_map(|index| self.cell(nearest + IVec2::new(index % 3 - 1, index / 3 - 1)));
        around.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or_default()
    }

    /// Visits each neighbour that can be reached from `cell`, with the cost of that in cells.
    pub(super) fn each_move(&self, cell: usize, mut visit: impl FnMut(usize, f32)) {
        let (at, from) = (self.coordinates(cell), self.floor(cell));
        let step = |by: IVec2| {
            let to = self.cell(at + by)?;
            Some((to, self.effort(from, self.floor(to))?))
        };
        let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        let straight = ways.map(step);
        let is_easy = |way: usize| straight[way].is_some_and(|(_, effort)| effort == 0.0);
        for way in 0..4 {
            if let Some((to, effort)) = straight[way] {
                visit(to, 1.0 + effort);
            }
            // A diagonal must not cut a corner.
            let next = (way + 1) % 4;
            if is_easy(way)
                && is_easy(next)
                && let Some((to, effort)) = step(ways[way] + ways[next])
            {
                visit(to, std::f32::consts::SQRT_2 + effort);
            }
        }
    }

    /// What a move costs beyond its length, if it can be made.
    fn effort(&self, from: Floor, to: Floor) -> Option<f32> {
        let (move_params, bots) = (&self.world.move_params, &self.world.tuning.bots);
        let rise_m = to.height_m - from.height_m;
        let walkable_m =
            if to.on_collider { move_params.step_m } else { self.cell_m * self.max_grade };
        if !to.is_firm {
            (rise_m < 0.0).then_some(bots.detour_cells as f32)
        } else if rise_m <= walkable_m {
            Some(0.0)
        } else {
            let sure_m = move_params.jump_height_m() * (bots.sure_jump_percent / 100.0) as f32;
            let in_reach_m = sure_m.max(self.cell_m * self.max_grade);
            (from.is_firm && rise_m <= in_reach_m).then_some(bots.detour_cells as f32)
        }
    }

    fn cell(&self, at: IVec2) -> Option<usize> {
        (at.min_element() >= 0 && at.max_element() < self.side)
            .then(|| (at.y * self.side + at.x) as usize)
    }

    fn coordinates(&self, cell: usize) -> IVec2 {
        IVec2::new(cell as i32 % self.side, cell as i32 / self.side)
    }
}
