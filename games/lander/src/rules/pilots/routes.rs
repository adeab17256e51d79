//! Ways round rock and wind, on a coarse grid over the picture.
//!
//! For each goal that is asked for, Dijkstra's algorithm gives every cell its next one. A step costs
//! more near rock and against the wind, and none is forbidden, so there is a way from everywhere.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::{
    data::{Stage, Tuning},
    rules::{State, Terrain, World},
};

const COLUMNS: i32 = 64;
const ROWS: i32 = 48;
const CELLS: usize = (COLUMNS * ROWS) as usize;
/// More room than this round the head makes no difference.
const AMPLE_ROOM_PX: f64 = 220.0;
/// What a step costs beside its length, as a multiple of that: with no room to spare, ...
const TIGHT_COST: f64 = 8.0;
/// ... inside rock, ...
const SOLID_COST: f64 = 2000.0;
/// ... where a rock comes by, ...
const SWEPT_COST: f64 = 2.0;
/// ... and against a wind that is a quarter as strong as thrust.
const HEADWIND_COST: f64 = 6.0;

/// The grid of each stage, made when a pilot first needs it.
#[derive(Default)]
pub(in crate::rules) struct Grids(Mutex<BTreeMap<String, Arc<Grid>>>);

struct Cell {
    /// From the head's edge to what is solid and never moves. It is negative where they overlap.
    room_px: f64,
    /// Of a step through it in still air, for each pixel.
    cost: f64,
    /// The wind at its strongest, as a share of a quarter of thrust.
    wind: DVec2,
}

pub(super) struct Grid {
    cell_px: DVec2,
    cells: Vec<Cell>,
    /// For each goal, the cell that follows each.
    routes: Vec<OnceLock<Vec<u16>>>,
}

impl Grid {
    /// That of the stage that `state` is at.
    pub(super) fn of(state: &State, world: &World) -> Arc<Self> {
        let mut grids = world.grids.0.lock().unwrap_or_else(PoisonError::into_inner);
        let make = || Arc::new(Self::new(state.stage(world), &world.tuning));
        grids.entry(state.stage_name.clone()).or_insert_with(make).clone()
    }

    fn new(stage: &Stage, tuning: &Tuning) -> Self {
        let (arena, radius) = (&tuning.arena, tuning.head_radius_px);
        let terrain = Terrain::of(stage, arena);
        let cell_px = dvec2(arena.width_px, arena.height_px) / ivec2(COLUMNS, ROWS).as_dvec2();
        let cell = |index: usize| {
            let centre = (place(index).as_dvec2() + 0.5) * cell_px;
            let room_px = terrain.fixed_clearance(centre, radius + AMPLE_ROOM_PX) - radius;
            let is_swept = stage.rocks.iter().any(|rock| {
                let eighth = |it: u32| rock.travel.map(|travel| it * travel.period_ticks / 8);
                let mut moments = (0..=4).filter_map(eighth).map(|it| terrain.after(it.into()));
                moments.any(|then| then.clearance_from([rock], centre, 2.0 * radius) < 2.0 * radius)
            });
            let tightness = 1.0 - room_px / AMPLE_ROOM_PX;
            let rock_cost =
                if room_px > 0.0 { TIGHT_COST * tightness * tightness } else { SOLID_COST };
            let winds = stage.winds.iter().filter(|wind| wind.covers(centre, arena));
            let wind: DVec2 = winds.map(|wind| DVec2::from(wind.push)).sum();
            Cell {
                room_px,
                cost: 1.0 + rock_cost + if is_swept { SWEPT_COST } else { 0.0 },
                wind: wind / (tuning.thrust / 4.0).max(0.01),
            }
        };
        Self {
            cell_px,
            cells: (0..CELLS).map(cell).collect(),
            routes: vec![OnceLock::new(); CELLS],
        }
    }

    /// The room that the head has at `point` from what is solid and never moves.
    pub(super) fn room_px(&self, point: DVec2) -> f64 {
        let exact = point / self.cell_px - 0.5;
        let (corner, share) = (exact.floor().as_ivec2(), exact - exact.floor());
        let room = |x, y| self.cells[index(corner.saturating_add(ivec2(x, y)))].room_px;
        let row = |y| room(0, y) + (room(1, y) - room(0, y)) * share.x;
        row(0) + (row(1) - row(0)) * share.y
    }

    /// The centres of the cells that lead from `from` to `goal`, without the first.
    pub(super) fn route(&self, from: DVec2, goal: DVec2) -> impl Iterator<Item = DVec2> {
        let [from, goal] = [from, goal].map(|at| index((at / self.cell_px).floor().as_ivec2()));
        let next = self.routes[goal].get_or_init(|| self.routes_to(goal));
        let follow = move |&cell: &usize| (cell != goal).then(|| usize::from(next[cell]));
        let cells = std::iter::successors(Some(from), follow).skip(1);
        cells.map(|cell| (place(cell).as_dvec2() + 0.5) * self.cell_px)
    }

    /// About how long a step of a route is.
    pub(super) fn step_px(&self) -> f64 {
        self.cell_px.element_sum() * 0.6
    }

    /// About how long the route from `from` to `goal` is.
    pub(super) fn distance_px(&self, from: DVec2, goal: DVec2) -> f64 {
        self.route(from, goal).count() as f64 * self.step_px()
    }

    fn routes_to(&self, goal: usize) -> Vec<u16> {
        const STEPS: [[i32; 2]; 8] =
            [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
        let (mut costs, mut next) = (vec![u64::MAX; CELLS], vec![goal as u16; CELLS]);
        let mut open = BinaryHeap::from([Reverse((0, goal))]);
        costs[goal] = 0;
        while let Some(Reverse((cost, to))) = open.pop() {
            if cost > costs[to] {
                continue;
            }
            for step in STEPS.map(IVec2::from) {
                let from = index(place(to) - step);
                let (cell, way) = (&self.cells[from], step.as_dvec2() * self.cell_px);
                let headwind = (-cell.wind.dot(way)).max(0.0);
                let cost = cost + 1 + (cell.cost * way.length() + HEADWIND_COST * headwind) as u64;
                if cost < costs[from] {
                    costs[from] = cost;
                    next[from] = to as u16;
                    open.push(Reverse((cost, from)));
                }
            }
        }
        next
    }
}

/// Columns wrap round, and what is above or below the picture counts as its first or last row.
fn index(place: IVec2) -> usize {
    (place.y.clamp(0, ROWS - 1) * COLUMNS + place.x.rem_euclid(COLUMNS)) as usize
}

fn place(index: usize) -> IVec2 {
    ivec2(index as i32 % COLUMNS, index as i32 / COLUMNS)
}
