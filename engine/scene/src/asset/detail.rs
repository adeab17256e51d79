//! A dense model's levels of detail, by vertex clustering, which is quick enough to do at each reload.
//!
//! Vertices that lie in one cell of a grid, and are joined by edges there, become one of their number.
//! So a level needs only indices of its own. A vertex on an open edge, a seam or a large triangle
//! stays, so no crack opens, no texture is smeared and no flat face tilts. Those that face different
//! ways stay apart, so a wire keeps its thickness.

use glam::Vec3;

use crate::Vertex;

/// A level will do while its cells are no wider than this.
const MAX_CELL_PX: f32 = 2.5;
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
    pub fn with_coarser_levels(self, vertices: &[Vertex]) -> Vec<Self> {
        let positions: Vec<_> = vertices.iter().map(|vertex| vertex.position).collect();
        let sides: Vec<_> = vertices.iter().map(|vertex| side(vertex.normal)).collect();
        let mut cell_m = 1.5 * self.mean_edge_m(&positions);
        let mut levels = vec![self];
        while let Some(last) = levels.last().filter(|last| last.count() >= LEAST_TRIANGLES) {
            let next = last.clustered(&positions, &sides, cell_m);
            if next.count() == 0 || next.count() as f32 > last.count() as f32 * MAX_KEPT_SHARE {
                break;
            }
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

    fn clustered(&self, positions: &[Vec3], sides: &[u8], cell_m: f32) -> Self {
        let is_fixed = self.fixed_vertices(positions, cell_m * LONG_EDGE_CELLS);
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
        let parts = self.parts.iter().map(|triangles| {
            let moved = triangles.iter().map(|it| it.map(|corner| clusters.first(corner)));
            moved.filter(|[a, b, c]| a != b && b != c && c != a).collect()
        });
        Self { least_pixel_m: cell_m / MAX_CELL_PX, parts: parts.collect() }
    }

    /// Whether each vertex is on a long edge, or on one that no second triangle shares.
    fn fixed_vertices(&self, positions: &[Vec3], long_m: f32) -> Vec<bool> {
        // Where triangles close round a vertex, each neighbour ends as many of its edges as it starts.
        let mut balances = vec![0_i64; positions.len()];
        let mut is_on_long = vec![false; positions.len()];
        self.each_edge(|from, to| {
            balances[from] += to as i64;
            balances[to] -= from as i64;
            if positions[from].distance_squared(positions[to]) > long_m * long_m {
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
