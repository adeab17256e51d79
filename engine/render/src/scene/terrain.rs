//! The ground's mesh, before it reaches the GPU.
//!
//! Rows of vertices are shared and replaced whole, so a brush stroke rebuilds only the rows that it
//! touches, and the renderer tells by their addresses which ones to upload.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// The side of the squares in which terrain is culled.
pub(crate) const CHUNK_CELLS: usize = 16;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct TerrainVertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
}

/// The points at one z.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) vertices: Vec<TerrainVertex>,
}

/// A grid of heights, centred on the origin. The default has no points, and draws nothing.
#[derive(Clone, Debug, Default)]
pub struct TerrainMesh {
    pub(crate) size_m: Vec2,
    pub(crate) points: [usize; 2],
    heights_m: Arc<[f32]>,
    pub(crate) rows: Vec<Arc<Row>>,
}

impl TerrainMesh {
    /// Takes up new heights, at a cost in proportion to the rows that differ. Free if they are the same `Arc`.
    ///
    /// There are `points` along x and z. The heights run along x first, from the lowest x and z.
    ///
    /// # Panics
    /// If there are fewer than two points either way, or not one height for each point.
    pub fn update(&mut self, size_m: Vec2, points: [usize; 2], heights_m: &Arc<[f32]>) {
        let [along_x, along_z] = points;
        assert!(
            along_x > 1 && along_z > 1 && heights_m.len() == along_x * along_z,
            "one height for each point"
        );
        let same_grid = (size_m, points) == (self.size_m, self.points);
        if same_grid && Arc::ptr_eq(heights_m, &self.heights_m) {
            return;
        }
        let before = std::mem::replace(&mut self.heights_m, heights_m.clone());
        self.size_m = size_m;
        self.points = points;
        if !same_grid {
            self.rows = (0..along_z).map(|z| self.row(z, Vec::new(), 0..along_x)).collect();
            return;
        }
        let changes: Vec<_> =
            before.chunks(along_x).zip(heights_m.chunks(along_x)).map(changed_span).collect();
        for z in 0..along_z {
            // A normal depends on the four neighbours.
            let near = changes[z.saturating_sub(1)..(z + 2).min(along_z)].iter().flatten().cloned();
            if let Some(span) = near.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) {
                let span = span.start.saturating_sub(1)..(span.end + 1).min(along_x);
                self.rows[z] = self.row(z, self.rows[z].vertices.clone(), span);
            }
        }
    }

    /// Every triangle that is drawn from close by, anticlockwise as seen from above.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles_within(Vec2::MIN, Vec2::MAX)
    }

    /// The shorter side of a cell. It is endless if there is no ground.
    pub(crate) fn cell_m(&self) -> f32 {
        let cells = Vec2::from(self.points.map(|count| count as f32 - 1.0));
        if self.rows.is_empty() { f32::INFINITY } else { (self.size_m / cells).min_element() }
    }

    /// The triangles of the cells that a rectangle of x and z touches.
    pub(crate) fn triangles_within(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = [Vec3; 3]> {
        let cells = Vec2::from(self.points.map(|count| count.saturating_sub(1) as f32));
        let cell = |at: Vec2| ((at / self.size_m + 0.5) * cells).min(cells);
        let (first, end) = (cell(min).as_usizevec2(), cell(max).ceil().as_usizevec2());
        let corners = (first.y..end.y)
            .flat_map(move |z| (first.x..end.x).flat_map(move |x| cell_triangles(x, z)));
        corners.map(|triangle| triangle.map(|[x, z]| self.rows[z].vertices[x].position))
    }

    /// Row `z`, made of `vertices` with those in `span` worked out anew.
    fn row(&self, z: usize, mut vertices: Vec<TerrainVertex>, span: Range<usize>) -> Arc<Row> {
        let [along_x, along_z] = self.points;
        let cell_m = self.size_m / Vec2::new(along_x as f32 - 1.0, along_z as f32 - 1.0);
        let heights = |z: usize| &self.heights_m[z * along_x..][..along_x];
        let (north, south) = (z.saturating_sub(1), (z + 1).min(along_z - 1));
        let (here, to_north, to_south) = (heights(z), heights(north), heights(south));
        vertices.resize(along_x, TerrainVertex::zeroed());
        for x in span {
            let (west, east) = (x.saturating_sub(1), (x + 1).min(along_x - 1));
            let rise = Vec2::new(here[east] - here[west], to_south[x] - to_north[x]);
            let slope = rise / (Vec2::new((east - west) as f32, (south - north) as f32) * cell_m);
            let flat = Vec2::new(x as f32, z as f32) * cell_m - self.size_m / 2.0;
            let normal = Vec3::new(-slope.x, 1.0, -slope.y).normalize();
            vertices[x] = TerrainVertex { position: Vec3::new(flat.x, here[x], flat.y), normal };
        }
        Arc::new(Row { vertices })
    }
}

/// The grid points of a cell's two triangles. The split is the one that rapier's heightfield uses.
pub(crate) fn cell_triangles(x: usize, z: usize) -> [[[usize; 2]; 3]; 2] {
    [[[x, z], [x, z + 1], [x + 1, z]], [[x, z + 1], [x + 1, z + 1], [x + 1, z]]]
}

fn changed_span((before, after): (&[f32], &[f32])) -> Option<Range<usize>> {
    // Comparing bytes is one fast call, and most rows have not changed.
    if bytemuck::cast_slice::<f32, u8>(before) == bytemuck::cast_slice::<f32, u8>(after) {
        return None;
    }
    let differs = |&x: &usize| before[x] != after[x];
    Some((0..before.len()).find(differs)?..(0..before.len()).rfind(differs)? + 1)
}
