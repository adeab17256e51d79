//! The terrain on the GPU: one vertex buffer, and indices laid out chunk by chunk.

use std::{ops::Range, sync::Arc};

use glam::Vec3;
use nightjar_scene::Bounds;
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    cull::{EVERYWHERE, union},
    frame::Eye,
    recorder::{Buffers, Pass},
    shadows::{SUN, Shadows, SpotLightSet},
};
use crate::{
    Gpu, TerrainMesh, buffer,
    scene::terrain::{CHUNK_CELLS, Row, TerrainVertex, cell_triangles},
    shader::{Pipeline, Program},
};

pub(super) const PROGRAM: Program = &[
    "shaders/frame.wgsl",
    "shaders/details.wgsl",
    "shaders/torch.wgsl",
    "shaders/surface.wgsl",
    "shaders/ground.wgsl",
];

pub(super) const VERTICES: Buffers =
    &[buffer::per_vertex::<TerrainVertex>(&vertex_attr_array![0 => Float32x3, 1 => Float32x3])];

struct Chunk {
    /// The grid points at its corners, along x and z.
    first: [usize; 2],
    last: [usize; 2],
    indices: Range<u32>,
    bounds: Bounds,
    spot_lights: SpotLightSet,
}

#[derive(Default)]
pub(super) struct TerrainPass {
    bounds: Bounds,
    points: [usize; 2],
    uploaded: Vec<Arc<Row>>,
    /// Vertices and indices.
    buffers: Option<(wgpu::Buffer, wgpu::Buffer)>,
    chunks: Vec<Chunk>,
    /// The chunks in view, nearest first so that hills hide what is behind them before it is shaded.
    visible: Vec<(f32, usize)>,
}

impl TerrainPass {
    /// Uploads the rows that have changed, and returns the part of the world that they cross.
    pub(super) fn update(&mut self, gpu: &Gpu, mesh: &TerrainMesh) -> Option<Bounds> {
        let is_new = mesh.points != self.points;
        if is_new {
            *self = Self::for_grid(gpu, mesh.points);
        }
        let Some((vertices, _)) = &self.buffers else {
            return is_new.then_some(EVERYWHERE);
        };
        let is_changed =
            |&z: &usize| self.uploaded.get(z).is_none_or(|row| !Arc::ptr_eq(row, &mesh.rows[z]));
        let rows = 0..mesh.rows.len();
        let (first, last) = (rows.clone().find(is_changed)?, rows.clone().rfind(is_changed)?);
        let z_m = |z: usize| mesh.rows[z.min(mesh.rows.len() - 1)].vertices[0].position.z;
        let strip = |side: f32, z| (EVERYWHERE.max * side).with_z(z_m(z));
        // If every row is new, the ground may have had another size.
        let changed = if last + 1 - first == mesh.rows.len() {
            EVERYWHERE
        } else {
            Bounds { min: strip(-1.0, first.saturating_sub(1)), max: strip(1.0, last + 1) }
        };
        for z in rows.filter(is_changed) {
            let bytes: &[u8] = bytemuck::cast_slice(&mesh.rows[z].vertices);
            gpu.queue.write_buffer(vertices, (z * bytes.len()) as u64, bytes);
        }
        self.uploaded.clone_from(&mesh.rows);
        for chunk in
            self.chunks.iter_mut().filter(|chunk| chunk.first[1] <= last && chunk.last[1] >= first)
        {
            let spans = mesh.rows[chunk.first[1]..=chunk.last[1]]
                .iter()
                .map(|row| row.spans_m[chunk.first[0] / CHUNK_CELLS]);
            let [low, high] =
                spans.fold([f32::MAX, f32::MIN], |a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            let corner = |[x, z]: [usize; 2]| -> Vec3 { mesh.rows[z].vertices[x].position };
            chunk.bounds = Bounds {
                min: corner(chunk.first).with_y(low),
                max: corner(chunk.last).with_y(high),
            };
        }
        self.bounds = union(self.chunks.iter().map(|chunk| chunk.bounds)).unwrap_or_default();
        Some(changed)
    }

    fn for_grid(gpu: &Gpu, points: [usize; 2]) -> Self {
        let [cells_x, cells_z] = points.map(|count| count.saturating_sub(1));
        let (mut indices, mut chunks) =
            (Vec::<u32>::with_capacity(6 * cells_x * cells_z), Vec::new());
        for first_z in (0..cells_z).step_by(CHUNK_CELLS) {
            for first_x in (0..cells_x).step_by(CHUNK_CELLS) {
                let last =
                    [(first_x + CHUNK_CELLS).min(cells_x), (first_z + CHUNK_CELLS).min(cells_z)];
                let start = indices.len() as u32;
                let triangles = (first_z..last[1])
                    .flat_map(|z| (first_x..last[0]).flat_map(move |x| cell_triangles(x, z)));
                indices.extend(triangles.flatten().map(|[x, z]| (z * points[0] + x) as u32));
                let (bounds, spot_lights) = Default::default();
                chunks.push(Chunk {
                    first: [first_x, first_z],
                    last,
                    indices: start..indices.len() as u32,
                    bounds,
                    spot_lights,
                });
            }
        }
        let buffers = (!indices.is_empty()).then(|| {
            let size = points[0] * points[1] * size_of::<TerrainVertex>();
            (
                buffer::buffer(gpu, size as u64, BufferUsages::VERTEX),
                buffer::filled(gpu, &indices, BufferUsages::INDEX),
            )
        });
        Self { points, buffers, chunks, ..Self::default() }
    }

    /// The part of the world that the sun's shadow map covers. Scenery far beyond the ground would blur it.
    pub(super) fn sunlit_part(&self, props: Bounds) -> Bounds {
        if self.chunks.is_empty() {
            return props;
        }
        let all = self.bounds.union(props);
        let half = (self.bounds.half() * 1.1).with_y(all.half().y);
        Bounds::around(self.bounds.center().with_y(all.center().y), half)
    }

    pub(super) fn cull(&mut self, eye: &Eye, shadows: &Shadows) {
        self.visible.clear();
        for (index, chunk) in self.chunks.iter_mut().enumerate() {
            chunk.spot_lights = shadows.reaching(&chunk.bounds);
            if eye.frustum.may_hold(&chunk.bounds) {
                self.visible.push((chunk.bounds.distance(eye.camera.position), index));
            }
        }
        self.visible.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    pub(super) fn draw(&self, pass: &mut Pass) {
        let pipeline = pass.opaque(("ground_vertex", "ground_fragment"), VERTICES);
        self.draw_chunks(pass, PROGRAM, &pipeline, |_| true);
    }

    /// Draws the chunks in view that `is_wanted` picks by their index, which runs along x first.
    pub(super) fn draw_chunks(
        &self,
        pass: &mut Pass,
        program: Program,
        pipeline: &Pipeline,
        is_wanted: impl Fn(usize) -> bool,
    ) {
        if !self.bind(pass) {
            return;
        }
        let mut lit_by = None;
        let wanted = self.visible.iter().filter(|&&(_, index)| is_wanted(index));
        for chunk in wanted.map(|&(_, index)| &self.chunks[index]) {
            if lit_by.replace(chunk.spot_lights) != Some(chunk.spot_lights) {
                pass.use_lit(program, pipeline, chunk.spot_lights);
            }
            pass.draw_indexed(chunk.indices.clone(), 0..1);
        }
    }

    pub(super) fn draw_shadow(&self, pass: &mut Pass, light: usize) {
        if !self.bind(pass) {
            return;
        }
        pass.use_caster("ground_vertex", VERTICES);
        let casts = |chunk: &Chunk| {
            light == SUN || chunk.spot_lights.members().any(|spot_light| spot_light == light)
        };
        for run in self.chunks.chunk_by(|a, b| casts(a) == casts(b)).filter(|run| casts(&run[0])) {
            pass.draw_indexed(run[0].indices.start..run[run.len() - 1].indices.end, 0..1);
        }
    }

    /// Returns whether there is any ground.
    fn bind(&self, pass: &mut Pass) -> bool {
        if let Some((vertices, indices)) = &self.buffers {
            pass.inner.set_vertex_buffer(0, vertices.slice(..));
            pass.inner.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        self.buffers.is_some()
    }
}
