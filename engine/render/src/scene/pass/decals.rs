//! Paint. Each decal is the part of the ground's and the props' own triangles that lies in a box
//! about it, so it follows bumps and curves and never hangs over an edge.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Quat, Vec3, Vec3Swizzles};
use nightjar_scene::Bounds;
use wgpu::vertex_attr_array;

use super::{
    mesh::scatter,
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

/// A face takes paint if the cosine of its angle to the one that was hit is above this.
const LEAST_FACING: f32 = 0.25;
/// How far the corners of a decal's box lie from its middle, in radii.
const REACH: f32 = 1.75;
/// A decal's radius is held to this many cells of the terrain, which bounds its cost on a fine grid.
const MAX_RADIUS_CELLS: f32 = 8.0;
/// Bounds its cost on a dense model, or in a heap of props: it is made smaller until it has no more.
const MAX_VERTICES_EACH: usize = 12_288;
const MAX_SHRINKINGS: i32 = 6;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    /// Its place in the decal, from -1 to 1, and the number that picks the outline.
    blot: Vec3,
    color: [u8; 4],
    /// The normal where the decal hit.
    facing: Vec3,
}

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
        Self { cut: Vec::new(), on_opaque: 0..0, on_blended: 0..0, stream: Stream::new(gpu) }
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
                let vertices = fitted(gpu, decal, scene, solids, models);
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
        self.draw(pass, self.on_opaque.clone());
    }

    pub(super) fn draw_on_blended(&self, pass: &mut Pass) {
        self.draw(pass, self.on_blended.clone());
    }

    fn draw(&self, pass: &mut Pass, vertices: Range<u32>) {
        if vertices.is_empty() {
            return;
        }
        let pipeline = pass.blended(("splat_vertex", "splat_fragment"), VERTICES);
        pass.use_lit(PROGRAM, &pipeline, pass.shared.shadows.spots.all());
        pass.inner.set_vertex_buffer(0, self.stream.slice());
        pass.draw(vertices, 0..1);
    }
}

/// The part of the world that `decal` may lie in.
fn reach(decal: &Decal) -> Bounds {
    Bounds::around(decal.position, Vec3::splat(decal.radius_m * REACH))
}

/// Whether `decal` may lie on a triangle that can be seen through.
fn is_on_blended(decal: &Decal, models: &Models) -> bool {
    let (around, mut is_found) = (reach(decal), false);
    for placed in models.props.iter().filter(|placed| placed.bounds.meets(&around)) {
        let Some(model) = &placed.model else { continue };
        let own = placed.placement.bounds_in_model(&around);
        model.blended_shape.visit(
            |bounds| bounds.meets(&own),
            |triangle| is_found |= Bounds::of_points(triangle).is_some_and(|it| it.meets(&own)),
        );
    }
    is_found
}

fn fitted(
    gpu: &Gpu,
    decal: &Decal,
    scene: &Scene,
    solids: &mut Solids,
    models: &Models,
) -> Vec<Vertex> {
    let radius_m = decal.radius_m.min(MAX_RADIUS_CELLS * scene.terrain.cell_m());
    let mut vertices = Vec::new();
    for shrinkings in 0..=MAX_SHRINKINGS {
        let decal = Decal { radius_m: radius_m * 0.7_f32.powi(shrinkings), ..*decal };
        vertices = cut_out(gpu, &decal, scene, solids, models);
        if vertices.len() <= MAX_VERTICES_EACH {
            break;
        }
    }
    vertices
}

fn cut_out(
    gpu: &Gpu,
    decal: &Decal,
    scene: &Scene,
    solids: &mut Solids,
    models: &Models,
) -> Vec<Vertex> {
    let (seed, facing) = (scatter(decal.position), decal.normal.normalize_or(Vec3::Y));
    let turn = Quat::from_rotation_arc(Vec3::Z, facing) * Quat::from_rotation_z(seed * 100.0);
    let world_from_blot =
        Affine3A::from_mat3_translation(Mat3::from_quat(turn) * decal.radius_m, decal.position);
    let blot_from_world = world_from_blot.inverse();
    let (mut vertices, mut polygon) = (Vec::new(), Vec::new());
    let mut paint = |[a, b, c]: [Vec3; 3]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        if normal.dot(facing) < LEAST_FACING || vertices.len() > MAX_VERTICES_EACH {
            return;
        }
        polygon.clear();
        polygon.extend([a, b, c].map(|corner| blot_from_world.transform_point3(corner)));
        for outward in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            clip(&mut polygon, outward);
        }
        let fan =
            (2..polygon.len()).flat_map(|index| [polygon[0], polygon[index - 1], polygon[index]]);
        vertices.extend(fan.map(|point| Vertex {
            position: world_from_blot.transform_point3(point),
            normal,
            blot: point.with_z(seed),
            color: [0; 4],
            facing,
        }));
    };
    let around = reach(decal);
    scene.terrain.triangles_within(around.min.xz(), around.max.xz()).for_each(&mut paint);
    for index in 0..solids.props().len() {
        if solids.props()[index].bounds.meets(&around) {
            solids.prop_triangles(gpu, index).for_each(&mut paint);
        }
    }
    for placed in models.props.iter().filter(|placed| placed.bounds.meets(&around)) {
        let Some(model) = &placed.model else { continue };
        let at = &placed.placement;
        let own = at.bounds_in_model(&around);
        // The rules' copy has built its tree already.
        let shared = placed.instance.shape.as_ref().filter(|shape| **shape == model.shape);
        shared.unwrap_or(&model.shape).visit(
            |bounds| bounds.meets(&own),
            |triangle| {
                // Either side may have been hit. Paint on the far side of a wall ends up inside it.
                let [a, b, c] = triangle.map(|corner| at.world_from_model(corner));
                paint(if (b - a).cross(c - a).dot(facing) < 0.0 { [a, c, b] } else { [a, b, c] });
            },
        );
    }
    vertices
}

/// Cuts off the part of a convex polygon that is more than 1 along `outward`.
fn clip(polygon: &mut Vec<Vec3>, outward: Vec3) {
    let count = polygon.len();
    for index in 0..count {
        let (from, to) = (polygon[index], polygon[(index + 1) % count]);
        let (from_beyond, to_beyond) = (from.dot(outward) - 1.0, to.dot(outward) - 1.0);
        if from_beyond <= 0.0 {
            polygon.push(from);
        }
        if from_beyond * to_beyond < 0.0 {
            polygon.push(from.lerp(to, from_beyond / (from_beyond - to_beyond)));
        }
    }
    polygon.drain(..count);
}
