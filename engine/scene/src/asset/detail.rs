//! A dense model's levels of detail, by vertex clustering, which is quick enough to do at each reload.
//!
//! Vertices that lie in one cell of a grid, and are joined by edges there, become one of their number.
//! So a level needs only indices of its own. A vertex on an open edge, a seam or a large triangle
//! stays, so no crack opens, no texture is smeared and no flat face tilts. Those that face different
//! ways stay apart, so a wire keeps its thickness. A model that is shaded flat is welded first.

use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64;

use super::weld::Welded;
use crate::Vertex;

/// A level will do while its cells are no wider than this.
const MAX_CELL_PX: f32 = 2.5;
/// The same for an even surface, where it can keep each vertex that would be missed.
const MAX_EVEN_CELL_PX: f32 = 5.0;
/// A vertex is missed if it lies this far off the surface that takes its place, or has another colour.
const MISSED_PX: f32 = 0.75;
const MISSED_COLOR: u16 = u16::MAX / 64;
/// A surface is even if at most this share of the vertices that clustering drops would be.
const MAX_MISSED_SHARE: f32 = 0.05;
/// A level with fewer triangles than this is cheap enough.
const LEAST_TRIANGLES: usize = 2_000;
/// A level is worth keeping if it has at most this share of the last one's triangles.
const MAX_KEPT_SHARE: f32 = 0.7;
/// A triangle with an edge longer than this many cells is a large one.
const LONG_EDGE_CELLS: f32 = 3.0;

/// A model's triangles at one level of detail.
#[derive(Clone, Debug)]
pub struct DetailLevel {
    /// The smallest size of pixel at which it may be drawn.
    pub least_pixel_m: f32,
    /// The triangles of each material.
    pub parts: Vec<Vec<[u32; 3]>>,
}

impl DetailLevel {
    /// It, and ever coarser levels among the same `vertices`. A model that is not dense has none of those.
    pub(super) fn with_coarser_levels(self, vertices: &[Vertex]) -> Vec<Self> {
        if self.count() < LEAST_TRIANGLES {
            return vec![self];
        }
        let positions: Vec<_> = vertices.iter().map(|vertex| vertex.position).collect();
        let cell_m = 1.5 * self.mean_edge_m(&positions);
        // A smooth surface has about half as many vertices as triangles, and a flat one two or three times.
        let mut levels = if vertices.len() > self.count() {
            let welded = Welded::new(vertices, &self.welding_groups(&positions, cell_m));
            let whole = self.renumbered(0.0, |corner| welded.twins[corner as usize]);
            let original = |corner: u32| welded.originals[corner as usize];
            let levels = whole.coarser_levels(&welded.vertices, cell_m);
            levels.iter().map(|level| level.renumbered(level.least_pixel_m, original)).collect()
        } else {
            self.coarser_levels(vertices, cell_m)
        };
        levels.insert(0, self);
        levels
    }

    /// The first has cells of `cell_m`, and each of the others twice the last one's.
    fn coarser_levels(&self, vertices: &[Vertex], mut cell_m: f32) -> Vec<Self> {
        let positions: Vec<_> = vertices.iter().map(|vertex| vertex.position).collect();
        let sides: Vec<_> = vertices.iter().map(|vertex| side(vertex.normal)).collect();
        let mut levels: Vec<Self> = Vec::new();
        while let Some(last) =
            levels.last().or(Some(self)).filter(|it| it.count() >= LEAST_TRIANGLES)
        {
            let next = last.clustered(vertices, &positions, &sides, cell_m);
            if next.count() == 0 || next.count() as f32 > last.count() as f32 * MAX_KEPT_SHARE {
                break;
            }
            levels.pop_if(|last| last.least_pixel_m >= next.least_pixel_m);
            levels.push(next);
            cell_m *= 2.0;
        }
        levels
    }

    fn count(&self) -> usize {
        self.parts.iter().map(Vec::len).sum()
    }

    fn each_edge(&self, mut visit: impl FnMut(usize, usize)) {
        for triangle in self.parts.iter().flatten() {
            let [a, b, c] = triangle.map(|corner| corner as usize);
            visit(a, b);
            visit(b, c);
            visit(c, a);
        }
    }

    fn mean_edge_m(&self, positions: &[Vec3]) -> f32 {
        let mut sum_m = 0.0;
        self.each_edge(|from, to| sum_m += f64::from(positions[from].distance(positions[to])));
        (sum_m / (3 * self.count()) as f64) as f32
    }

    /// Each vertex's material, unless it is on a large triangle, which must keep its own normals.
    fn welding_groups(&self, positions: &[Vec3], cell_m: f32) -> Vec<Option<u16>> {
        let mut groups = vec![None; positions.len()];
        for (part, triangles) in (0..).zip(&self.parts) {
            triangles
                .as_flattened()
                .iter()
                .for_each(|&corner| groups[corner as usize] = Some(part));
        }
        self.each_edge(|from, to| {
            if is_long(positions[from], positions[to], cell_m) {
                groups[from] = None;
                groups[to] = None;
            }
        });
        groups
    }

    /// Its triangles with other corners, less those that have come to have two alike.
    fn renumbered(&self, least_pixel_m: f32, mut renumber: impl FnMut(u32) -> u32) -> Self {
        let parts = self.parts.iter().map(|triangles| {
            let moved = triangles.iter().map(|corners| corners.map(&mut renumber));
            moved.filter(|[a, b, c]| a != b && b != c && c != a).collect()
        });
        Self { least_pixel_m, parts: parts.collect() }
    }

    fn clustered(
        &self,
        vertices: &[Vertex],
        positions: &[Vec3],
        sides: &[u8],
        cell_m: f32,
    ) -> Self {
        let is_fixed = self.fixed_vertices(positions, cell_m);
        let least = positions.iter().copied().fold(Vec3::MAX, Vec3::min);
        let cells: Vec<_> = positions.iter().map(|at| ((at - least) / cell_m).as_uvec3()).collect();
        let mut clusters = Clusters((0..positions.len() as u32).collect());
        self.each_edge(|from, to| {
            let is_alike = || cells[from] == cells[to] && sides[from] == sides[to];
            // The triangle on the edge's other side has it the other way round.
            if from < to && is_alike() && !is_fixed[from] && !is_fixed[to] {
                clusters.join(from as u32, to as u32);
            }
        });
        let mut firsts: Vec<_> = (0..positions.len() as u32).map(|it| clusters.first(it)).collect();
        let is_even = keep_missed(&mut firsts, vertices, cell_m / MAX_EVEN_CELL_PX);
        let cell_px = if is_even { MAX_EVEN_CELL_PX } else { MAX_CELL_PX };
        self.renumbered(cell_m / cell_px, |corner| firsts[corner as usize])
    }

    /// Whether each vertex is on a long edge, or on one that no second triangle shares.
    fn fixed_vertices(&self, positions: &[Vec3], cell_m: f32) -> Vec<bool> {
        // Where triangles close round a vertex, each neighbour ends as many of its edges as it starts.
        // Plain indices would not do for the sum: on a grid, those of two pairs are often equal.
        let marks: Vec<_> =
            (0..positions.len() as u32).map(|it| xxh3_64(&it.to_le_bytes())).collect();
        let mut balances = vec![0_u64; positions.len()];
        let mut is_on_long = vec![false; positions.len()];
        self.each_edge(|from, to| {
            balances[from] = balances[from].wrapping_add(marks[to]);
            balances[to] = balances[to].wrapping_sub(marks[from]);
            if is_long(positions[from], positions[to], cell_m) {
                is_on_long[from] = true;
                is_on_long[to] = true;
            }
        });
        balances
            .into_iter()
            .zip(is_on_long)
            .map(|(balance, is_on_long)| balance != 0 || is_on_long)
            .collect()
    }
}

/// `firsts` has the vertex that takes each one's place. If few would be missed where a pixel covers
/// `pixel_m`, this gives those their own places back, and returns true.
fn keep_missed(firsts: &mut [u32], vertices: &[Vertex], pixel_m: f32) -> bool {
    let dropped = (0..firsts.len()).filter(|&index| firsts[index] as usize != index);
    let is_missed = |&index: &usize| {
        let (vertex, kept) = (&vertices[index], &vertices[firsts[index] as usize]);
        let mut channels = vertex.color.into_iter().zip(kept.color);
        (vertex.position - kept.position).dot(kept.normal).abs() > MISSED_PX * pixel_m
            || channels.any(|(a, b)| a.abs_diff(b) > MISSED_COLOR)
    };
    let missed: Vec<_> = dropped.clone().filter(is_missed).collect();
    let is_even = missed.len() as f32 <= dropped.count() as f32 * MAX_MISSED_SHARE;
    if is_even {
        missed.into_iter().for_each(|index| firsts[index] = index as u32);
    }
    is_even
}

fn is_long(from: Vec3, to: Vec3, cell_m: f32) -> bool {
    from.distance_squared(to) > (cell_m * LONG_EDGE_CELLS).powi(2)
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
