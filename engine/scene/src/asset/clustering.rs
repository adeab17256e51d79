//! Simplifying triangles by vertex clustering, which is quick enough to do at each reload.
//!
//! Vertices that lie in one cell of a grid, and are joined by edges there, become one of their number.
//! A vertex on an open edge, a seam, a large triangle or a border between colours stays, so no crack
//! opens, nothing is smeared and no flat face tilts. So does one where a material lies just over
//! another, which would show through. Those that face different ways stay apart, so a wire keeps its
//! thickness.

use std::collections::HashMap;

use glam::{UVec3, Vec3};
use xxhash_rust::xxh3::xxh3_64;

use crate::{DetailLevel, Vertex};

/// A level will do while its cells are no wider than this.
const MAX_CELL_PX: f32 = 2.5;
/// The same for an even surface, where it can keep each vertex that would be missed.
const MAX_EVEN_CELL_PX: f32 = 5.0;
/// A vertex is missed if it lies this far off the surface that takes its place, or has another colour.
const MISSED_PX: f32 = 0.75;
const MISSED_COLOR: u16 = u16::MAX / 64;
/// A surface is even if at most this share of the vertices that clustering drops would be.
const MAX_MISSED_SHARE: f32 = 0.05;
/// An edge whose ends differ by more than this in some channel crosses a border between colours.
const BORDER_COLOR: u16 = u16::MAX / 8;
/// A triangle with an edge longer than this many cells is a large one.
const LONG_EDGE_CELLS: f32 = 3.0;

/// Some vertices, with what each level asks of them packed close.
pub(super) struct Clustering<'a> {
    vertices: &'a [Vertex],
    positions: Vec<Vec3>,
    /// The corner of every level's grid.
    least: Vec3,
    sides: Vec<u8>,
    /// A hash of each index. Sums of plain ones would not do: on a grid, those of two pairs are often equal.
    marks: Vec<u64>,
    has_colors: bool,
}

impl<'a> Clustering<'a> {
    pub(super) fn new(vertices: &'a [Vertex]) -> Self {
        let positions: Vec<_> = vertices.iter().map(|vertex| vertex.position).collect();
        Self {
            vertices,
            least: positions.iter().copied().fold(Vec3::MAX, Vec3::min),
            positions,
            marks: (0..vertices.len() as u32).map(|index| xxh3_64(&index.to_le_bytes())).collect(),
            sides: vertices.iter().map(|vertex| side(vertex.normal)).collect(),
            has_colors: vertices.array_windows().any(|[a, b]| a.color != b.color),
        }
    }

    /// What is left of `level` with cells of `cell_m`.
    pub(super) fn simplify(&self, level: &DetailLevel, cell_m: f32) -> DetailLevel {
        let Self { positions, least, sides, .. } = self;
        let cells: Vec<_> = positions.iter().map(|at| ((at - least) / cell_m).as_uvec3()).collect();
        let mut is_fixed = self.fixed_vertices(level, cell_m);
        if level.parts.len() > 1 {
            self.fix_layers(level, &cells, &mut is_fixed);
        }
        let mut clusters = Clusters((0..positions.len() as u32).collect());
        level.each_edge(|from, to| {
            let is_alike = || cells[from] == cells[to] && sides[from] == sides[to];
            // The triangle on the edge's other side has it the other way round.
            if from < to && is_alike() && !is_fixed[from] && !is_fixed[to] {
                clusters.join(from as u32, to as u32);
            }
        });
        let mut firsts: Vec<_> = (0..positions.len() as u32).map(|it| clusters.first(it)).collect();
        let is_even = self.keep_missed(&mut firsts, cell_m / MAX_EVEN_CELL_PX);
        let cell_px = if is_even { MAX_EVEN_CELL_PX } else { MAX_CELL_PX };
        level.renumbered(cell_m / cell_px, |corner| firsts[corner as usize])
    }

    /// Whether each vertex is on an edge that is long, crosses a border, or has no second triangle.
    fn fixed_vertices(&self, level: &DetailLevel, cell_m: f32) -> Vec<bool> {
        let Self { vertices, positions, marks, has_colors, .. } = self;
        // Where triangles close round a vertex, each neighbour ends as many of its edges as it starts.
        let mut balances = vec![0_u64; positions.len()];
        let mut is_fixed = vec![false; positions.len()];
        level.each_edge(|from, to| {
            balances[from] = balances[from].wrapping_add(marks[to]);
            balances[to] = balances[to].wrapping_sub(marks[from]);
            let is_border = *has_colors && color_gap(&vertices[from], &vertices[to]) > BORDER_COLOR;
            if is_border || is_long(positions[from], positions[to], cell_m) {
                is_fixed[from] = true;
                is_fixed[to] = true;
            }
        });
        is_fixed
            .into_iter()
            .zip(balances)
            .map(|(is_fixed, balance)| is_fixed || balance != 0)
            .collect()
    }

    /// Fixes the vertices of each cell in which two materials face the same way.
    fn fix_layers(&self, level: &DetailLevel, cells: &[UVec3], is_fixed: &mut [bool]) {
        let parts = level.part_of_each_vertex(cells.len());
        let used = || parts.iter().enumerate().filter_map(|(index, part)| Some((index, (*part)?)));
        // Each cell's only material, if it has only one.
        let mut owners = HashMap::new();
        for (index, part) in used() {
            let owner = owners.entry((cells[index], self.sides[index])).or_insert(Some(part));
            owner.take_if(|owner| *owner != part);
        }
        for (index, _) in used() {
            is_fixed[index] |= owners[&(cells[index], self.sides[index])].is_none();
        }
    }

    /// `firsts` has the vertex that takes each one's place. If few would be missed where a pixel covers
    /// `pixel_m`, this gives those their own places back, and returns true.
    fn keep_missed(&self, firsts: &mut [u32], pixel_m: f32) -> bool {
        let dropped = (0..firsts.len()).filter(|&index| firsts[index] as usize != index);
        let is_missed = |&index: &usize| {
            let (vertex, kept) = (&self.vertices[index], &self.vertices[firsts[index] as usize]);
            (vertex.position - kept.position).dot(kept.normal).abs() > MISSED_PX * pixel_m
                || color_gap(vertex, kept) > MISSED_COLOR
        };
        let missed: Vec<_> = dropped.clone().filter(is_missed).collect();
        let is_even = missed.len() as f32 <= dropped.count() as f32 * MAX_MISSED_SHARE;
        if is_even {
            missed.into_iter().for_each(|index| firsts[index] = index as u32);
        }
        is_even
    }
}

/// Whether an edge makes its triangle a large one among cells of `cell_m`.
pub(super) fn is_long(from: Vec3, to: Vec3, cell_m: f32) -> bool {
    from.distance_squared(to) > (cell_m * LONG_EDGE_CELLS).powi(2)
}

fn color_gap(a: &Vertex, b: &Vertex) -> u16 {
    a.color.into_iter().zip(b.color).map(|(a, b)| a.abs_diff(b)).fold(0, u16::max)
}

/// Which side of a box faces most nearly as `normal` does.
fn side(normal: Vec3) -> u8 {
    let axis = normal.abs().max_position();
    2 * axis as u8 + u8::from(normal[axis] < 0.0)
}

/// Disjoint sets of vertices. Each vertex has an earlier one of its set, or itself if it is the first.
struct Clusters(Vec<u32>);

impl Clusters {
    fn first(&mut self, mut vertex: u32) -> u32 {
        while self.0[vertex as usize] != vertex {
            let further = self.0[self.0[vertex as usize] as usize];
            self.0[vertex as usize] = further;
            vertex = further;
        }
        vertex
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
