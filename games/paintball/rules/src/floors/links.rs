//! The moves from each floor to those of the cells beside it.

use std::{cell::LazyCell, f32::consts::SQRT_2};

use glam::{BVec2, IVec2, Vec3};

use super::{FloorGrid, Node, shaft, stance::Stance};

/// In order round a cell, so that the way back from each is two further on.
const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Bounds the floors of one cell that a jump or a drop is tried to.
const MAX_LEAPS_TRIED: usize = 2;

/// How a move is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Traversal {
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
    straight: [Option<(u8, Traversal)>; 4],
    /// The level walked to between each of them and the next.
    diagonal: [Option<u8>; 4],
}

/// One way on from a floor.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) to: Node,
    pub(crate) traversal: Traversal,
    /// Its length.
    pub(crate) cells: f32,
}

impl FloorGrid<'_> {
    /// The moves along the grid's axes, which reach all that diagonal ones do.
    pub(crate) fn straight_moves(&self, from: Node) -> impl Iterator<Item = Move> {
        self.links(from).straight.iter().zip(WAYS).filter_map(move |(link, way)| {
            let (level, traversal) = (*link)?;
            Some(Move { to: self.offset(from, way, level), traversal, cells: 1.0 })
        })
    }

    pub(super) fn diagonal_moves(&self, from: Node) -> impl Iterator<Item = Move> {
        self.links(from).diagonal.iter().zip(WAYS).filter_map(move |(level, way)| {
            let to = self.offset(from, way + way.perp(), (*level)?);
            Some(Move { to, traversal: Traversal::Walk, cells: SQRT_2 })
        })
    }

    /// The floors from which a straight move leads to `to`, and how.
    pub(super) fn ways_in(&self, to: Node) -> impl Iterator<Item = (Node, Traversal)> {
        let cells = (0..4).filter_map(move |way| Some((way, self.beside(to.cell, -WAYS[way])?)));
        cells.flat_map(move |(way, cell)| {
            self.nodes_in(cell).filter_map(move |from| {
                let (level, traversal) = self.links(from).straight[way]?;
                (level == to.level).then_some((from, traversal))
            })
        })
    }

    /// Whether a careless step from `node` is a fall.
    pub(super) fn is_at_edge(&self, node: Node) -> bool {
        self.links(node)
            .straight
            .iter()
            .flatten()
            .any(|&(_, traversal)| traversal == Traversal::Drop)
    }

    /// Along x and along z, whether there is a drop on both sides of `node`.
    pub(super) fn is_ridge(&self, node: Node) -> BVec2 {
        let drops =
            self.links(node).straight.map(|link| matches!(link, Some((_, Traversal::Drop))));
        BVec2::new(drops[0] && drops[2], drops[1] && drops[3])
    }

    /// The level way from `node` that leads off its edges and onto its floor, or zero if there is none.
    pub(super) fn inward(&self, node: Node) -> Vec3 {
        let traversal =
            |way: usize| self.links(node).straight[way % 4].map(|(_, traversal)| traversal);
        let is_inward = |&way: &usize| {
            [traversal(way), traversal(way + 2)] == [Some(Traversal::Walk), Some(Traversal::Drop)]
        };
        let sum = (0..4).filter(is_inward).map(|way| WAYS[way]).sum::<IVec2>().as_vec2();
        Vec3::new(sum.x, 0.0, sum.y).normalize_or_zero()
    }

    /// Whether a move ends further down than a jump would climb back.
    pub(super) fn is_fall(&self, from: Node, to: Node, traversal: Traversal) -> bool {
        let (from, to) = (self.stance(from), self.stance(to));
        traversal != Traversal::Walk
            && from.is_firm
            && (!to.is_firm || from.feet.y - to.feet.y > self.stance_probe.jump_m)
    }

    fn offset(&self, from: Node, by: IVec2, level: u8) -> Node {
        Node { cell: from.cell.wrapping_add_signed(by.y * self.side + by.x), level }
    }

    fn links(&self, node: Node) -> &Links {
        self.floor(node).links.get_or_init(|| {
            let from = self.stance(node);
            // Most floors are in the open, and need none.
            let probe = LazyCell::new(|| {
                let reach_m =
                    self.cell_m() + self.stance_probe.max_shift_m() + self.stance_probe.reach_m();
                self.world.collision.probe(&shaft(self.center(node.cell), reach_m))
            });
            let straight = WAYS.map(|way| {
                let cell = self.beside(node.cell, way)?;
                let floors = || self.nodes_in(cell).map(|to| (to.level, self.stance(to)));
                let walk = floors().find(|(_, to)| self.stance_probe.can_walk(&probe, from, to));
                walk.map(|(level, _)| (level, Traversal::Walk)).or_else(|| {
                    let is_low =
                        |to: &Stance| to.feet.y - from.feet.y <= self.stance_probe.highest_m();
                    let mut low = floors().filter(|(_, to)| is_low(to)).take(MAX_LEAPS_TRIED);
                    low.find_map(|(level, to)| {
                        Some((level, self.stance_probe.leap(&probe, from, to)?))
                    })
                })
            });
            let side = |way: usize| {
                let (level, traversal) = straight[way]?;
                let stance = self.stance(self.offset(node, WAYS[way], level));
                (traversal == Traversal::Walk && stance.is_roomy && from.is_roomy)
                    .then_some(stance.feet.y)
            };
            let diagonal = std::array::from_fn(|way| {
                let in_plane_m = side(way)? + side((way + 1) % 4)? - from.feet.y;
                let mut floors =
                    self.nodes_in(self.beside(node.cell, WAYS[way] + WAYS[way].perp())?);
                let to = floors.find(|&to| {
                    let to = self.stance(to);
                    to.is_firm
                        && to.is_roomy
                        && (to.feet.y - in_plane_m).abs() <= self.stance_probe.step_m
                });
                Some(to?.level)
            });
            Links { straight, diagonal }
        })
    }
}
