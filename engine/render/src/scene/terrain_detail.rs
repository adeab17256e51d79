//! The terrain's levels of detail.
//!
//! A chunk is drawn with every point, every second one, every fourth and so on. Where its neighbour is
//! coarser, the points of their shared edge that the neighbour lacks are moved onto ones that it has,
//! so both have the very same edge and no crack opens.

use std::ops::Range;

use glam::Vec3;
use nightjar_scene::Bounds;

use super::terrain::{CHUNK_CELLS, TerrainMesh, cell_triangles};

/// The steps between the points that are drawn, from the finest.
const STEPS: [usize; 5] = [1, 2, 4, 8, CHUNK_CELLS];
/// A coarser level may be this many pixels from the true ground.
const MAX_ERROR_PX: f32 = 0.75;
/// Slopes are shaded from the points' normals, so even flat ground has cells no wider than this.
const MAX_CELL_PX: f32 = 20.0;

/// A square of the grid that is culled and drawn as one.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    /// The grid point at its lowest x and z.
    pub(crate) first: [usize; 2],
    cells: [usize; 2],
    pub(crate) bounds: Bounds,
    /// For each step, the size of a pixel from which on it will do.
    least_pixel_m: [f32; STEPS.len()],
}

/// Which of a chunk's points are joined into triangles. Chunks that are alike in this share their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern {
    cells: [usize; 2],
    step: usize,
    /// The steps along its edges: at its first and last x, and its first and last z.
    edge_steps: [[usize; 2]; 2],
    /// The square of the chunk that it covers: its first point, and its side in cells.
    part: ([usize; 2], usize),
}

impl Chunk {
    /// Those of a grid of `points`, along x first. They have yet to be [measured](Self::measure).
    pub(crate) fn of_grid(points: [usize; 2]) -> Vec<Self> {
        let starts = |axis: usize| (0..points[axis].saturating_sub(1)).step_by(CHUNK_CELLS);
        let chunk = |first: [usize; 2]| {
            let cells = [0, 1].map(|axis| (points[axis] - 1 - first[axis]).min(CHUNK_CELLS));
            Self { first, cells, bounds: Bounds::default(), least_pixel_m: [0.0; STEPS.len()] }
        };
        starts(1).flat_map(|z| starts(0).map(move |x| [x, z])).map(chunk).collect()
    }

    /// Whether `other`, which has the same grid, has other heights under it.
    pub(crate) fn differs(&self, mesh: &TerrainMesh, other: &TerrainMesh) -> bool {
        let [x, z] = [0, 1].map(|axis| self.first[axis]..=self.first[axis] + self.cells[axis]);
        mesh.rows[z.clone()].iter().zip(&other.rows[z]).any(|(a, b)| {
            let [a_bytes, b_bytes] =
                [a, b].map(|row| bytemuck::cast_slice::<_, u8>(&row.vertices[x.clone()]));
            !std::sync::Arc::ptr_eq(a, b) && a_bytes != b_bytes
        })
    }

    /// Finds its bounds, and how far each level is from the true ground.
    pub(crate) fn measure(&mut self, mesh: &TerrainMesh) {
        let ([first_x, first_z], [cells_x, cells_z]) = (self.first, self.cells);
        let at = |x: usize, z: usize| mesh.rows[first_z + z].vertices[first_x + x].position;
        let points = || (0..=cells_z).flat_map(move |z| (0..=cells_x).map(move |x| (x, z)));
        self.bounds = Bounds::of_points(points().map(|(x, z)| at(x, z))).unwrap_or_default();
        for (level, step) in STEPS.into_iter().enumerate().skip(1) {
            let error_m = |(x, z): (usize, usize)| {
                // The coarse cell that the point is in, and its place there.
                let span = |along: usize, cells: usize| {
                    let low = along.min(cells - 1) / step * step;
                    let high = (low + step).min(cells);
                    (low, high, (along - low) as f32 / (high - low) as f32)
                };
                let ((x0, x1, u), (z0, z1, v)) = (span(x, cells_x), span(z, cells_z));
                let (along_x, along_z) = (at(x1, z0).y, at(x0, z1).y);
                let coarse_m = match u + v <= 1.0 {
                    true => at(x0, z0).y * (1.0 - u - v) + along_x * u + along_z * v,
                    false => {
                        at(x1, z1).y * (u + v - 1.0) + along_x * (1.0 - v) + along_z * (1.0 - u)
                    }
                };
                (coarse_m - at(x, z).y).abs()
            };
            let for_error_m = points().map(error_m).fold(0.0, f32::max) / MAX_ERROR_PX;
            let for_cell_m = mesh.cell_m() * step as f32 / MAX_CELL_PX;
            self.least_pixel_m[level] =
                for_error_m.max(for_cell_m).max(self.least_pixel_m[level - 1]);
        }
    }

    fn step(&self, pixel_m: f32) -> usize {
        STEPS[self.least_pixel_m.iter().rposition(|least_m| *least_m <= pixel_m).unwrap_or(0)]
    }

    /// Its pattern where a pixel covers `pixel_m`, with no regard to its neighbours.
    pub(crate) fn pattern(&self, pixel_m: f32) -> Pattern {
        let step = self.step(pixel_m);
        Pattern { cells: self.cells, step, edge_steps: [[step; 2]; 2], part: Pattern::WHOLE }
    }
}

/// The pattern of one of a grid's `chunks`, fitted to its neighbours'. `pixel_m` is a pixel's size at a chunk.
pub(crate) fn fitted_pattern(
    chunks: &[Chunk],
    index: usize,
    pixel_m: impl Fn(&Bounds) -> f32,
) -> Pattern {
    let across = chunks.partition_point(|chunk| chunk.first[1] == 0);
    let step_of = |chunk: &Chunk| chunk.step(pixel_m(&chunk.bounds));
    let (step, x) = (step_of(&chunks[index]), index % across);
    let sides = [(x > 0).then(|| index - 1), (x + 1 < across).then_some(index + 1)];
    let ends = [index.checked_sub(across), Some(index + across)];
    let shared = |other: Option<usize>| {
        other.and_then(|it| chunks.get(it)).map_or(step, |it| step.max(step_of(it)))
    };
    let edge_steps = [sides.map(shared), ends.map(shared)];
    Pattern { cells: chunks[index].cells, step, edge_steps, part: Pattern::WHOLE }
}

impl Pattern {
    const WHOLE: ([usize; 2], usize) = ([0; 2], CHUNK_CELLS);

    /// The parts that it can be drawn in. There are none if it is one step across.
    pub(crate) fn quarters(self) -> impl Iterator<Item = Self> {
        let ([x, z], half) = (self.part.0, self.part.1 / 2);
        let firsts = [[x, z], [x + half, z], [x, z + half], [x + half, z + half]].into_iter();
        firsts
            .filter(move |[x, z]| half >= self.step && *x < self.cells[0] && *z < self.cells[1])
            .map(move |first| Self { part: (first, half), ..self })
    }

    /// The box that holds its triangles on `chunk`.
    pub(crate) fn bounds(self, chunk: &Chunk, mesh: &TerrainMesh) -> Bounds {
        let [along_x, along_z] = [0, 1].map(|axis| self.steps(axis));
        let points = (along_z.start..=along_z.end)
            .flat_map(|z| (along_x.start..=along_x.end).map(move |x| self.place([x, z])));
        let at = |[x, z]: [usize; 2]| mesh.rows[chunk.first[1] + z].vertices[chunk.first[0] + x];
        Bounds::of_points(points.map(|point| at(point).position)).unwrap_or_default()
    }

    /// The steps that it covers along an axis.
    fn steps(&self, axis: usize) -> Range<usize> {
        let (first, side) = (self.part.0[axis], self.part.1);
        first / self.step..(first + side).min(self.cells[axis]).div_ceil(self.step)
    }

    /// Its triangles, as grid points counted from the chunk's first.
    pub(crate) fn triangles(self) -> impl Iterator<Item = [[usize; 2]; 3]> {
        let all =
            self.steps(1).flat_map(move |z| self.steps(0).flat_map(move |x| cell_triangles(x, z)));
        let placed = all.map(move |triangle| triangle.map(|point| self.place(point)));
        placed.filter(|[a, b, c]| a != b && b != c && c != a)
    }

    /// The grid point of a point that is counted in steps.
    fn place(&self, in_steps: [usize; 2]) -> [usize; 2] {
        let point = [0, 1].map(|axis| (in_steps[axis] * self.step).min(self.cells[axis]));
        [0, 1].map(|axis| {
            let (along, cells, other) = (point[axis], self.cells[axis], 1 - axis);
            let edge = [0, self.cells[other]].iter().position(|end| *end == point[other]);
            let step = edge.map_or(self.step, |edge| self.edge_steps[other][edge]);
            // Toward the nearer corner, so that no triangle there is turned over.
            if 2 * along < cells {
                along / step * step
            } else {
                along.next_multiple_of(step).min(cells)
            }
        })
    }
}

impl TerrainMesh {
    /// The triangles that are drawn from `eye`, where a pixel one metre ahead covers `pixel_m`.
    pub fn triangles_seen_from(&self, eye: Vec3, pixel_m: f32) -> Vec<[Vec3; 3]> {
        let mut chunks = Chunk::of_grid(self.points);
        chunks.iter_mut().for_each(|chunk| chunk.measure(self));
        let pattern = |index| fitted_pattern(&chunks, index, |it| pixel_m * it.distance(eye));
        let in_world = |(chunk, pattern): (&Chunk, Pattern)| {
            let [first_x, first_z] = chunk.first;
            let at =
                move |[x, z]: [usize; 2]| self.rows[first_z + z].vertices[first_x + x].position;
            pattern.triangles().map(move |triangle| triangle.map(at))
        };
        chunks.iter().zip((0..chunks.len()).map(pattern)).flat_map(in_world).collect()
    }
}
