//! Choosing the levels of detail that a dense model gets.

use glam::Vec3;

use super::{
    DetailLevel,
    clustering::{Clustering, is_long},
    weld::Welded,
};
use crate::Vertex;

/// A level with fewer triangles than this is cheap enough.
const LEAST_TRIANGLES: usize = 2_000;
/// A level is worth keeping if it has at most this share of the last one's triangles.
const MAX_KEPT_SHARE: f32 = 0.7;

impl DetailLevel {
    /// It, and ever coarser levels among the same `vertices`. A model that is not dense has none of those.
    pub(crate) fn with_coarser_levels(self, vertices: &[Vertex]) -> Vec<Self> {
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
        let clustering = Clustering::new(vertices);
        let mut levels: Vec<Self> = Vec::new();
        while let Some(last) =
            levels.last().or(Some(self)).filter(|it| it.count() >= LEAST_TRIANGLES)
        {
            let next = clustering.simplify(last, cell_m);
            if next.count() == 0 || next.count() as f32 > last.count() as f32 * MAX_KEPT_SHARE {
                break;
            }
            levels.pop_if(|last| last.least_pixel_m >= next.least_pixel_m);
            levels.push(next);
            cell_m *= 2.0;
        }
        levels
    }

    fn mean_edge_m(&self, positions: &[Vec3]) -> f32 {
        let mut sum_m = 0.0;
        self.each_edge(|from, to| sum_m += f64::from(positions[from].distance(positions[to])));
        (sum_m / (3 * self.count()) as f64) as f32
    }

    /// Each vertex's material, unless it is on a large triangle, which must keep its own normals.
    fn welding_groups(&self, positions: &[Vec3], cell_m: f32) -> Vec<Option<u16>> {
        let mut groups = self.part_of_each_vertex(positions.len());
        self.each_edge(|from, to| {
            if is_long(positions[from], positions[to], cell_m) {
                groups[from] = None;
                groups[to] = None;
            }
        });
        groups
    }
}
