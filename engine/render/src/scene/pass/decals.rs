//! Paint on the ground and the props.

use std::ops::Range;

use glam::Vec3Swizzles;
use nightjar_scene::Bounds;
use wgpu::vertex_attr_array;

use super::{
    decal_cut::{Cut, Vertex, fitted, offer_model, reach},
    eye::Eye,
    models::Models,
    recorder::{Buffers, Pass},
    solids::Solids,
};
use crate::{
    Decal, Gpu, Scene,
    buffer::{self, Stream},
    shader::Program,
};

pub(super) const PROGRAM: Program = &[
    "shaders/frame.wgsl",
    "shaders/torch.wgsl",
    "shaders/surface.wgsl",
    "shaders/lighting.wgsl",
    "shaders/splat.wgsl",
];

const VERTICES: Buffers = &[buffer::per_vertex::<Vertex>(
    &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4, 4 => Float32x3],
)];

/// A decal's radius is held to this many cells of the terrain, which bounds its cost on a fine grid.
const MAX_RADIUS_CELLS: f32 = 8.0;

/// A decal on the scenery.
struct Placed {
    decal: Decal,
    cut: Cut,
    is_on_blended: bool,
}

pub(super) struct Decals {
    placed: Vec<Placed>,
    /// All of their vertices, in that order.
    vertices: Stream,
    /// The indices of those in view that are drawn before what can be seen through, and of those that lie on it.
    on_opaque: Range<u32>,
    on_blended: Range<u32>,
    indices: Stream,
}

impl Decals {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let (vertices, indices) = (Stream::of_vertices(gpu), Stream::of_indices(gpu));
        Self { placed: Vec::new(), vertices, on_opaque: 0..0, on_blended: 0..0, indices }
    }

    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        solids: &mut Solids,
        models: &Models,
        changed: Option<Bounds>,
    ) {
        let decals = &scene.decals[scene.decals.len().saturating_sub(Scene::MAX_DECALS)..];
        let known = self.placed.len();
        if let Some(changed) = changed {
            self.placed.retain(|placed| !changed.meets(&reach(&placed.decal)));
        }
        if self.placed.len() == known && self.placed.iter().map(|it| &it.decal).eq(decals) {
            return;
        }
        let mut vertices = Vec::new();
        for (index, &decal) in decals.iter().enumerate() {
            let same_place = |known: &Placed| Decal { color: decal.color, ..known.decal } == decal;
            let found = self.placed[index..].iter().position(same_place);
            let found = found.map(|offset| index + offset).unwrap_or_else(|| {
                let cut = on_scenery(gpu, &decal, scene, solids, models);
                self.placed.push(Placed {
                    decal,
                    cut,
                    is_on_blended: is_on_blended(&decal, models),
                });
                self.placed.len() - 1
            });
            self.placed.swap(index, found);
            self.placed[index].decal = decal;
            let cut = self.placed[index].cut.vertices.iter();
            vertices.extend(cut.map(|vertex| Vertex { color: decal.color.0, ..*vertex }));
        }
        self.placed.truncate(decals.len());
        self.vertices.write(gpu, &vertices);
    }

    pub(super) fn cull(&mut self, gpu: &Gpu, eye: &Eye) {
        let (mut on_opaque, mut on_blended, mut first) = (Vec::new(), Vec::new(), 0);
        for Placed { decal, cut, is_on_blended } in &self.placed {
            let indices = if *is_on_blended { &mut on_blended } else { &mut on_opaque };
            indices.extend(seen(decal, cut, eye).map(|index| (first + index) as u32));
            first += cut.vertices.len();
        }
        self.on_opaque = 0..on_opaque.len() as u32;
        self.on_blended = self.on_opaque.end..self.on_opaque.end + on_blended.len() as u32;
        self.indices.write(gpu, &[on_opaque, on_blended].concat());
    }

    pub(super) fn draw_on_opaque(&self, pass: &mut Pass) {
        self.draw(pass, self.on_opaque.clone());
    }

    pub(super) fn draw_on_blended(&self, pass: &mut Pass) {
        self.draw(pass, self.on_blended.clone());
    }

    fn draw(&self, pass: &mut Pass, indices: Range<u32>) {
        if !indices.is_empty() {
            begin(pass, &self.vertices);
            pass.inner.set_index_buffer(self.indices.slice(), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(indices, 0..1);
        }
    }
}

/// Readies `pass` to draw decals from `vertices`.
pub(super) fn begin(pass: &mut Pass, vertices: &Stream) {
    let pipeline = pass.blended(("splat_vertex", "splat_fragment"), VERTICES);
    pass.use_lit(PROGRAM, &pipeline, pass.shared.shadows.spots.all());
    pass.inner.set_vertex_buffer(0, vertices.slice());
}

/// Those of the vertices of `cut` that are to be drawn, with its `decal` where it is in the world.
pub(super) fn seen(decal: &Decal, cut: &Cut, eye: &Eye) -> Range<usize> {
    match eye.frustum.may_hold(&reach(decal)) {
        true => cut.at_detail(eye.pixel_m(decal.position.distance(eye.camera.position))),
        false => 0..0,
    }
}

/// Whether `decal` may lie on a triangle that can be seen through.
fn is_on_blended(decal: &Decal, models: &Models) -> bool {
    let (around, mut is_found) = (reach(decal), false);
    for placed in models.placed.paintable(&around, 0) {
        let Some(model) = &placed.model else { continue };
        let own = placed.placement.bounds_in_model(&around);
        model.blended_shape.visit(
            |bounds| bounds.meets(&own),
            |triangle| is_found |= Bounds::of_points(triangle).is_some_and(|it| it.meets(&own)),
        );
    }
    is_found
}

fn on_scenery(
    gpu: &Gpu,
    decal: &Decal,
    scene: &Scene,
    solids: &mut Solids,
    models: &Models,
) -> Cut {
    let radius_m = decal.radius_m.min(MAX_RADIUS_CELLS * scene.terrain.cell_m());
    fitted(&Decal { radius_m, ..*decal }, |decal, paint| {
        let around = reach(decal);
        scene.terrain.triangles_within(around.min.xz(), around.max.xz()).for_each(&mut *paint);
        let props = solids.placed.paintable(&around, scene.resting_props.0);
        for solid in props.into_iter().map(|prop| prop.solid).collect::<Vec<_>>() {
            solids.triangles(gpu, &solid).for_each(&mut *paint);
        }
        for placed in models.placed.paintable(&around, scene.resting_props.1) {
            offer_model(placed, decal, paint);
        }
    })
}
