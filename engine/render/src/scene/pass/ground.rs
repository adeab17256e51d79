//! The terrain on the GPU: one buffer of all its points, and one of the patterns in which chunks join them.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use nightjar_scene::{Bounds, BoundsTree};
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    cull::{EVERYWHERE, Frustum, union},
    eye::Eye,
    recorder::{Buffers, Faces, Pass},
    shadows::{self, Light, Shadows, SpotLightSet},
};
use crate::{
    Gpu, TerrainMesh,
    buffer::{self, Stream},
    scene::{
        terrain::TerrainVertex,
        terrain_detail::{Chunk, Pattern, fitted_pattern},
    },
    shader::{Pipeline, Program},
};

pub(super) const PROGRAM: Program = &[
    "shaders/frame.wgsl",
    "shaders/details.wgsl",
    "shaders/torch.wgsl",
    "shaders/surface.wgsl",
    "shaders/lighting.wgsl",
    "shaders/ground.wgsl",
];

pub(super) const VERTICES: Buffers =
    &[buffer::per_vertex::<TerrainVertex>(&vertex_attr_array![0 => Float32x3, 1 => Float32x3])];

/// On Low, ground that a spot light may reach is cut into quarters until a part's side is less than this
/// share of its distance, or than `LEAST_PART_M`. The parts outside the light's cone then pay nothing for it.
const PART_PER_DISTANCE: f32 = 0.6;
const LEAST_PART_M: f32 = 2.0;

/// One chunk or a part of it, in one pattern.
struct Draw {
    chunk: usize,
    pattern: Pattern,
    indices: Range<u32>,
}

pub(super) struct TerrainPass {
    /// What `vertices` holds.
    uploaded: TerrainMesh,
    vertices: Option<wgpu::Buffer>,
    chunks: Vec<Chunk>,
    tree: BoundsTree,
    /// Where in `indices` each pattern that has been needed lies.
    patterns: BTreeMap<Pattern, Range<u32>>,
    indices: Vec<u32>,
    index_stream: Stream,
    /// The chunks in view, nearest first so that hills hide what is behind them before it is shaded.
    visible: Vec<(Draw, SpotLightSet)>,
    /// Those in each of the frame's shadow views.
    casting: Vec<Vec<Draw>>,
}

impl TerrainPass {
    pub(super) fn new(gpu: &Gpu, points: [usize; 2]) -> Self {
        let size = points[0] * points[1] * size_of::<TerrainVertex>();
        let vertices = (size > 0).then(|| buffer::buffer(gpu, size as u64, BufferUsages::VERTEX));
        let (tree, uploaded, patterns, indices, visible, casting) = Default::default();
        let (chunks, index_stream) = (Chunk::of_grid(points), Stream::of_indices(gpu));
        Self { tree, uploaded, vertices, chunks, patterns, indices, index_stream, visible, casting }
    }

    /// Uploads the rows that have changed, and returns the part of the world that differs.
    pub(super) fn update(&mut self, gpu: &Gpu, mesh: &TerrainMesh) -> Option<Bounds> {
        let is_new = (mesh.points, mesh.size_m) != (self.uploaded.points, self.uploaded.size_m);
        if is_new {
            *self = Self::new(gpu, mesh.points);
        }
        let is_changed = |&z: &usize| is_new || !Arc::ptr_eq(&self.uploaded.rows[z], &mesh.rows[z]);
        let rows: Vec<_> = (0..mesh.rows.len()).filter(is_changed).collect();
        let Some(vertices) = self.vertices.as_ref().filter(|_| !rows.is_empty()) else {
            return is_new.then_some(EVERYWHERE);
        };
        for z in rows {
            let bytes: &[u8] = bytemuck::cast_slice(&mesh.rows[z].vertices);
            gpu.queue.write_buffer(vertices, (z * bytes.len()) as u64, bytes);
        }
        let before = std::mem::replace(&mut self.uploaded, mesh.clone());
        let differing =
            self.chunks.iter_mut().filter(|chunk| is_new || chunk.differs(mesh, &before));
        let changed = union(differing.map(|chunk| {
            let old = chunk.bounds;
            chunk.measure(mesh);
            old.union(chunk.bounds)
        }));
        self.tree = BoundsTree::new(&self.chunks, |chunk| chunk.bounds);
        if is_new { Some(EVERYWHERE) } else { changed }
    }

    /// The part of the world that the sun's shadow map covers. Scenery far beyond the ground would blur it.
    pub(super) fn sunlit_part(&self, props: Bounds) -> Bounds {
        let Some(ground) = self.tree.bounds() else { return props };
        let all = ground.union(props);
        let half = (ground.half() * 1.1).with_y(all.half().y);
        Bounds::around(ground.center().with_y(all.center().y), half)
    }

    pub(super) fn cull(&mut self, gpu: &Gpu, eye: &Eye, shadows: &Shadows) {
        let Self { chunks, tree, patterns: known, indices, .. } = self;
        let (uploaded_indices, row_length) = (indices.len(), self.uploaded.points[0]);
        let mut draw = |chunk: usize, pattern: Pattern| {
            let range = known.entry(pattern).or_insert_with(|| {
                let start = indices.len() as u32;
                indices.extend(
                    pattern.triangles().flatten().map(|[x, z]| (z * row_length + x) as u32),
                );
                start..indices.len() as u32
            });
            Draw { chunk, pattern, indices: range.clone() }
        };
        let distance_m = |bounds: &Bounds| bounds.distance(eye.camera.position);
        let seen = |index| fitted_pattern(chunks, index, |bounds| eye.pixel_m(distance_m(bounds)));
        let within = |frustum: &Frustum| {
            let mut found = Vec::new();
            tree.visit(|bounds| frustum.may_hold(bounds), |index| found.push(index as usize));
            found.retain(|&index| frustum.may_hold(&chunks[index].bounds));
            found
        };
        let mut in_view = within(&eye.frustum);
        in_view.sort_by_cached_key(|&index| distance_m(&chunks[index].bounds).to_bits());
        self.visible.clear();
        for index in in_view {
            let chunk = &chunks[index];
            let bounds_of = |part: Pattern| part.bounds(chunk, &self.uploaded);
            let mut parts = lit_parts(seen(index), &chunk.bounds, eye, shadows, &bounds_of);
            parts.sort_by_key(|(_, spot_lights)| *spot_lights);
            self.visible.extend(parts.into_iter().map(|(part, lit)| (draw(index, part), lit)));
        }

        self.casting.clear();
        for view in &shadows.views {
            let pattern = |index: usize| {
                view.caster_pixel_m()
                    .map_or_else(|| seen(index), |pixel_m| chunks[index].pattern(pixel_m))
            };
            // The ground is never over anything.
            let casts = !matches!(view.light, Light::Sky { .. });
            let in_view = if casts { within(&view.frustum) } else { Vec::new() };
            self.casting.push(in_view.into_iter().map(|it| draw(it, pattern(it))).collect());
        }
        if self.indices.len() > uploaded_indices {
            self.index_stream.write(gpu, &self.indices);
        }
    }

    pub(super) fn draw(&self, pass: &mut Pass) {
        let pipeline = pass.opaque(("ground_vertex", "ground_fragment"), VERTICES);
        let ranges = self.visible.iter().map(|(draw, _)| draw.indices.clone());
        self.draw_visible(pass, PROGRAM, &pipeline, &self.index_stream, ranges);
    }

    /// The chunks in view, and the pattern of each.
    pub(super) fn visible(&self) -> impl Iterator<Item = (&Chunk, Pattern)> {
        self.visible.iter().map(|(draw, _)| (&self.chunks[draw.chunk], draw.pattern))
    }

    /// Draws each of [those](Self::visible) with the next of `ranges` of `indices`.
    pub(super) fn draw_visible(
        &self,
        pass: &mut Pass,
        program: Program,
        pipeline: &Pipeline,
        indices: &Stream,
        ranges: impl Iterator<Item = Range<u32>>,
    ) {
        let mut lit_by = None;
        pass.inner.set_index_buffer(indices.slice(), wgpu::IndexFormat::Uint32);
        let draws = self.visible.iter().zip(ranges).filter(|(_, range)| !range.is_empty());
        for ((draw, spot_lights), range) in draws {
            if lit_by.replace(*spot_lights) != Some(*spot_lights) {
                pass.use_lit(program, pipeline, *spot_lights);
            }
            self.draw_chunk(pass, draw.chunk, range);
        }
    }

    pub(super) fn draw_shadow(&self, pass: &mut Pass, index: usize) {
        pass.use_pipeline(shadows::PROGRAM, &pass.caster("ground_vertex", VERTICES, Faces::Backs));
        pass.inner.set_index_buffer(self.index_stream.slice(), wgpu::IndexFormat::Uint32);
        for draw in &self.casting[index] {
            self.draw_chunk(pass, draw.chunk, draw.indices.clone());
        }
    }

    /// WebGL2 cannot add a base to indices, so the buffer is bound from the chunk's first point on.
    fn draw_chunk(&self, pass: &mut Pass, chunk: usize, indices: Range<u32>) {
        let Some(vertices) = &self.vertices else { return };
        let [x, z] = self.chunks[chunk].first;
        let offset = (z * self.uploaded.points[0] + x) * size_of::<TerrainVertex>();
        pass.inner.set_vertex_buffer(0, vertices.slice(offset as u64..));
        pass.draw_indexed(indices, 0..1);
    }
}

/// The parts in view that `pattern` is drawn in, each with the spot lights that may reach it.
fn lit_parts(
    pattern: Pattern,
    bounds: &Bounds,
    eye: &Eye,
    shadows: &Shadows,
    bounds_of: &impl Fn(Pattern) -> Bounds,
) -> Vec<(Pattern, SpotLightSet)> {
    let (spot_lights, side_m) = (shadows.lighting(bounds), bounds.max.x - bounds.min.x);
    let is_large =
        side_m > LEAST_PART_M.max(PART_PER_DISTANCE * bounds.distance(eye.camera.position));
    let mut parts = Vec::new();
    if is_large && !shadows.per_pixel && spot_lights.count() > 0 {
        for (quarter, bounds) in pattern.quarters().map(|it| (it, bounds_of(it))) {
            if eye.frustum.may_hold(&bounds) {
                parts.extend(lit_parts(quarter, &bounds, eye, shadows, bounds_of));
            }
        }
    }
    match parts.iter().all(|(_, own)| *own == spot_lights) {
        true => vec![(pattern, spot_lights)],
        false => parts,
    }
}
