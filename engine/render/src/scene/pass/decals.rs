//! Paint on the ground and the props.

use std::ops::Range;

use glam::Vec3Swizzles;
use nightjar_scene::Bounds;
use wgpu::vertex_attr_array;

use super::{
    decal_cut::{Vertex, fitted, offer_model, reach},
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

/// The triangles of one decal.
struct Cut {
    vertices: Vec<Vertex>,
    is_on_blended: bool,
}

pub(super) struct Decals {
    cut: Vec<(Decal, Cut)>,
    /// The vertices of those that are drawn before what can be seen through, and of those that lie on it.
    on_opaque: Range<u32>,
    on_blended: Range<u32>,
    stream: Stream,
}

impl Decals {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            cut: Vec::new(),
            on_opaque: 0..0,
            on_blended: 0..0,
            stream: Stream::of_vertices(gpu),
        }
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
        let known = self.cut.len();
        if let Some(changed) = changed {
            self.cut.retain(|(decal, _)| !changed.meets(&reach(decal)));
        }
        if self.cut.len() == known && self.cut.iter().map(|(decal, _)| decal).eq(decals) {
            return;
        }
        let (mut on_opaque, mut on_blended) = (Vec::new(), Vec::new());

        for (index, decal) in decals.iter().enumerate() {
            let same_place =
                |(known, _): &(Decal, _)| Decal { color: decal.color, ..*known } == *decal;
            let found = self.cut[index..].iter().position(same_place).map(|offset| index + offset);
            let found = found.unwrap_or_else(|| {
                let vertices = on_scenery(gpu, decal, scene, solids, models);
                self.cut
                    .push((*decal, Cut { vertices, is_on_blended: is_on_blended(decal, models) }));
                self.cut.len() - 1
            });
            self.cut.swap(index, found);
            self.cut[index].0 = *decal;
            let cut = &self.cut[index].1;
            let vertices = if cut.is_on_blended { &mut on_blended } else { &mut on_opaque };
            vertices.extend(
                cut.vertices.iter().map(|vertex| Vertex { color: decal.color.0, ..*vertex }),
            );
        }
        self.cut.truncate(decals.len());
        self.on_opaque = 0..on_opaque.len() as u32;
        self.on_blended = self.on_opaque.end..self.on_opaque.end + on_blended.len() as u32;
        let mut vertices = on_opaque;
        vertices.append(&mut on_blended);
        self.stream.write(gpu, &vertices);
    }

    pub(super) fn draw_on_opaque(&self, pass: &mut Pass) {
        draw(pass, &self.stream, self.on_opaque.clone());
    }

    pub(super) fn draw_on_blended(&self, pass: &mut Pass) {
        draw(pass, &self.stream, self.on_blended.clone());
    }
}

pub(super) fn draw(pass: &mut Pass, stream: &Stream, vertices: Range<u32>) {
    if vertices.is_empty() {
        return;
    }
    let pipeline = pass.blended(("splat_vertex", "splat_fragment"), VERTICES);
    pass.use_lit(PROGRAM, &pipeline, pass.shared.shadows.spots.all());
    pass.inner.set_vertex_buffer(0, stream.slice());
    pass.draw(vertices, 0..1);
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
) -> Vec<Vertex> {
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
