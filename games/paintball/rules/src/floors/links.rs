//! How a player gets from a floor to those of the cells beside it.

use std::{cell::LazyCell, f32::consts::SQRT_2};

use glam::{IVec2, Vec3, Vec3Swizzles};
use nightjar_physics::Probe;
use nightjar_scene::Ray;

use super::{
    Node, Plan, shaft,
    stance::{Gauge, Stance},
};

/// In order round a cell, so that the way back from each is two further on.
const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Between two stances this many radii apart, nothing can be in the way.
const TOUCHING_RADII: f32 = 0.75;
/// A walk is halved at most this often in the search for what is in its way.
const MAX_HALVINGS: u32 = 5;
/// Bounds the floors of one cell that a jump or a drop is tried to.
const MAX_LEAPS_TRIED: usize = 2;
/// Allows for rounding in a height.
const TOLERANCE_M: f32 = 0.01;

/// How a move is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Walk,
    /// Onto something, or over it.
    Jump,
    /// Off an edge, or down a slope too steep to stand on.
    Drop,
}

/// The moves from one floor.
#[derive(Debug)]
pub(super) struct Links {
    /// The level reached along each of [`WAYS`], and how.
    straight: [Option<(u8, Gait)>; 4],
    /// The level walked to between each of them and the next.
    diagonal: [Option<u8>; 4],
}

/// One way on from a floor.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) to: Node,
    pub(crate) gait: Gait,
    /// Its length.
    pub(crate) cells: f32,
}

impl Plan<'_> {
    /// The moves along the grid's axes, which reach all that diagonal ones do.
    pub(crate) fn straight_moves(&self, from: Node) -> impl Iterator<Item = Move> {
        self.links(from).straight.iter().zip(WAYS).filter_map(move |(link, way)| {
            let (level, gait) = (*link)?;
            Some(Move { to: self.offset(from, way, level), gait, cells: 1.0 })
        })
    }

    pub(super) fn diagonal_moves(&self, from: Node) -> impl Iterator<Item = Move> {
        self.links(from).diagonal.iter().zip(WAYS).filter_map(move |(level, way)| {
            let to = self.offset(from, way + way.perp(), (*level)?);
            Some(Move { to, gait: Gait::Walk, cells: SQRT_2 })
        })
    }

    /// The floors from which a straight move leads to `to`, and how.
    pub(super) fn ways_in(&self, to: Node) -> impl Iterator<Item = (Node, Gait)> {
        let cells = (0..4).filter_map(move |way| Some((way, self.beside(to.cell, -WAYS[way])?)));
        cells.flat_map(move |(way, cell)| {
            self.nodes_in(cell).filter_map(move |from| {
                let (level, gait) = self.links(from).straight[way]?;
                (level == to.level).then_some((from, gait))
            })
        })
    }

    /// Whether a careless step from `node` is a fall.
    pub(super) fn is_at_edge(&self, node: Node) -> bool {
        self.links(node).straight.iter().flatten().any(|&(_, gait)| gait == Gait::Drop)
    }

    /// The level way from `node` that leads off its edges and onto its floor, or zero if there is none.
    pub(super) fn inward(&self, node: Node) -> Vec3 {
        let gait = |way: usize| self.links(node).straight[way % 4].map(|(_, gait)| gait);
        let is_inward =
            |&way: &usize| [gait(way), gait(way + 2)] == [Some(Gait::Walk), Some(Gait::Drop)];
        let sum = (0..4).filter(is_inward).map(|way| WAYS[way]).sum::<IVec2>().as_vec2();
        Vec3::new(sum.x, 0.0, sum.y).normalize_or_zero()
    }

    /// Whether a move ends further down than a jump would climb back.
    pub(super) fn is_fall(&self, from: Node, to: Node, gait: Gait) -> bool {
        let (from, to) = (self.stance(from), self.stance(to));
        gait != Gait::Walk
            && from.is_firm
            && (!to.is_firm || from.feet.y - to.feet.y > self.gauge.jump_m)
    }

    fn offset(&self, from: Node, by: IVec2, level: u8) -> Node {
        Node { cell: from.cell.wrapping_add_signed(by.y * self.side + by.x), level }
    }

    fn links(&self, node: Node) -> &Links {
        self.floor(node).links.get_or_init(|| {
            let from = self.stance(node);
            // Most floors are in the open, and need none.
            let probe = LazyCell::new(|| {
                let reach_m = self.cell_m() + self.gauge.max_shift_m() + self.gauge.reach_m();
                self.world.collision.probe(&shaft(self.center(node.cell), reach_m))
            });
            let straight = WAYS.map(|way| {
                let cell = self.beside(node.cell, way)?;
                let floors = || self.nodes_in(cell).map(|to| (to.level, self.stance(to)));
                let walk = floors().find(|(_, to)| self.gauge.can_walk(&probe, from, to));
                walk.map(|(level, _)| (level, Gait::Walk)).or_else(|| {
                    let is_low = |to: &Stance| to.feet.y - from.feet.y <= self.gauge.highest_m();
                    let mut low = floors().filter(|(_, to)| is_low(to)).take(MAX_LEAPS_TRIED);
                    low.find_map(|(level, to)| Some((level, self.gauge.leap(&probe, from, to)?)))
                })
            });
            let side = |way: usize| {
                let (level, gait) = straight[way]?;
                let stance = self.stance(self.offset(node, WAYS[way], level));
                (gait == Gait::Walk && stance.is_roomy && from.is_roomy).then_some(stance.feet.y)
            };
            let diagonal = std::array::from_fn(|way| {
                let in_plane_m = side(way)? + side((way + 1) % 4)? - from.feet.y;
                let mut floors =
                    self.nodes_in(self.beside(node.cell, WAYS[way] + WAYS[way].perp())?);
                let to = floors.find(|&to| {
                    let to = self.stance(to);
                    to.is_firm && to.is_roomy && (to.feet.y - in_plane_m).abs() <= self.gauge.step_m
                });
                Some(to?.level)
            });
            Links { straight, diagonal }
        })
    }
}

type LazyProbe<'a, F> = LazyCell<Probe<'a>, F>;

impl Gauge<'_> {
    /// The most that any move rises.
    fn highest_m(&self) -> f32 {
        self.jump_m.max(self.cell_m * self.max_grade)
    }

    fn can_walk<'a>(
        &self,
        probe: &LazyProbe<'a, impl FnOnce() -> Probe<'a>>,
        from: &Stance,
        to: &Stance,
    ) -> bool {
        let (rise_m, run_m) = rise_and_run(from, to);
        if !(from.is_firm && to.is_firm) {
            false
        } else if is_open_ground(from, to) {
            rise_m.abs() <= run_m * self.max_grade
        } else if rise_m.abs() > run_m * self.max_grade + self.step_m {
            false
        } else {
            let is_plain = from.is_roomy && to.is_roomy && run_m < 2.0 * self.radius_m;
            is_plain && rise_m.abs() <= self.step_m || self.passes(probe, from, to, MAX_HALVINGS)
        }
    }

    /// Whether there is floor and room all the way, found by halving the way where there is doubt.
    fn passes(&self, probe: &Probe<'_>, from: &Stance, to: &Stance, halvings: u32) -> bool {
        let is_a_step = |from: &Stance, to: &Stance| {
            let (rise_m, run_m) = rise_and_run(from, to);
            let slope_m = run_m.min(TOUCHING_RADII * self.radius_m) * self.max_grade;
            rise_m.abs() <= self.step_m.max(slope_m) + TOLERANCE_M
        };
        let (_, run_m) = rise_and_run(from, to);
        if run_m <= TOUCHING_RADII * self.radius_m && is_a_step(from, to) {
            return true;
        } else if halvings == 0 {
            return false;
        }
        let (low_m, high_m) = (from.feet.y.min(to.feet.y), from.feet.y.max(to.feet.y));
        let heights_m = [low_m - self.step_m, high_m + self.step_m + TOLERANCE_M];
        let surface = self.surface(probe, from.feet.midpoint(to.feet).xz(), heights_m);
        let middle = surface.and_then(|surface| self.fit(probe, surface, 0.6 * self.radius_m));
        middle.filter(|middle| middle.is_firm).is_some_and(|middle| {
            let is_sure = !middle.is_shifted && run_m <= 3.0 * TOUCHING_RADII * self.radius_m;
            [(from, &middle), (&middle, to)].into_iter().all(|(from, to)| {
                is_sure && is_a_step(from, to) || self.passes(probe, from, to, halvings - 1)
            })
        })
    }

    /// How to get to a floor that cannot be walked to, if there is a way.
    fn leap<'a>(
        &self,
        probe: &LazyProbe<'a, impl FnOnce() -> Probe<'a>>,
        from: &Stance,
        to: &Stance,
    ) -> Option<Gait> {
        let (rise_m, run_m) = rise_and_run(from, to);
        if !(from.is_firm && to.is_firm) {
            let most_m = match (to.is_firm, to.on_ground) {
                (false, _) => 0.0,
                (true, false) => self.step_m,
                (true, true) => run_m * self.max_grade,
            };
            let is_clear = || is_open_ground(from, to) || self.can_slide(probe, from, to);
            return (rise_m < most_m && is_clear()).then_some(Gait::Drop);
        }
        let plainly = if rise_m > 0.0 { Gait::Jump } else { Gait::Drop };
        if is_open_ground(from, to) {
            return Some(plainly);
        } else if rise_m > self.jump_m {
            return None;
        }
        let higher_m = from.feet.y.max(to.feet.y);
        let level = [higher_m + self.step_m, higher_m + self.height_m];
        let apex = [0.0, self.height_m].map(|above_m| from.feet.y + self.jump_m + above_m);
        if rise_m.abs() > self.step_m && self.can_cross(probe, from, to, level) {
            Some(plainly)
        } else {
            self.can_cross(probe, from, to, apex).then_some(Gait::Jump)
        }
    }

    /// Whether there is room to go up from one stance to `heights_m`, across, and down to the other.
    fn can_cross(
        &self,
        probe: &Probe<'_>,
        from: &Stance,
        to: &Stance,
        heights_m: [f32; 2],
    ) -> bool {
        let over = |stance: &Stance| {
            let heights_m = [stance.feet.y + self.step_m, heights_m[1]];
            self.fit_in_air(probe, stance.feet.xz(), heights_m, self.max_shift_m())
        };
        let Some((start, end)) = over(from).and_then(|start| Some((start, over(to)?))) else {
            return false;
        };
        let pieces = (start.distance(end) / (TOUCHING_RADII * self.radius_m)).ceil();
        (1..pieces as u32).all(|piece| {
            let at = start.lerp(end, piece as f32 / pieces);
            self.fit_in_air(probe, at, heights_m, 0.4 * self.radius_m).is_some()
        })
    }

    /// Whether nothing stops a slide. A capsule would touch the slope itself, so a line stands for it.
    fn can_slide(&self, probe: &Probe<'_>, from: &Stance, to: &Stance) -> bool {
        let [start, end] = [from, to].map(|stance| stance.feet + Vec3::Y * self.height_m / 2.0);
        let corner = end.with_y(start.y.max(end.y) + TOLERANCE_M);
        [start, end].into_iter().all(|point| probe.cast(Ray::between(point, corner)).is_none())
    }
}

fn rise_and_run(from: &Stance, to: &Stance) -> (f32, f32) {
    (to.feet.y - from.feet.y, to.feet.xz().distance(from.feet.xz()))
}

fn is_open_ground(from: &Stance, to: &Stance) -> bool {
    from.on_ground && to.on_ground && from.is_roomy && to.is_roomy
}
