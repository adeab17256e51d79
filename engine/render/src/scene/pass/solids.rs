//! Props, figures and the view model: culled for each view, then instanced by mesh.

use std::{collections::BTreeMap, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3};
use nightjar_scene::{AssetPath, Bounds, Material, Solid};
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    assets::Assets,
    changes::splice,
    cull::union,
    frame::Eye,
    instance::{Instance, Role, View, in_view},
    layers::Layers,
    mesh::{Mesh, MeshKey, Vertex},
    recorder::{Buffers, Faces, Pass},
    shadows::{self, Caster, Light, Shadows, SpotLightSet},
};
use crate::{
    Gpu, Scene,
    buffer::{self, Stream},
    shader::{Pipeline, Program},
};

pub(super) const PROGRAM: Program = &[
    "shaders/frame.wgsl",
    "shaders/details.wgsl",
    "shaders/torch.wgsl",
    "shaders/surface.wgsl",
    "shaders/lighting.wgsl",
    "shaders/instance.wgsl",
    "shaders/tint.wgsl",
    "shaders/solid.wgsl",
];
pub(super) const TEXTURED_PROGRAM: Program = &[
    "shaders/frame.wgsl",
    "shaders/details.wgsl",
    "shaders/torch.wgsl",
    "shaders/surface.wgsl",
    "shaders/lighting.wgsl",
    "shaders/instance.wgsl",
    "shaders/tint.wgsl",
    "shaders/textured.wgsl",
];

const BUFFERS: Buffers = &[
    buffer::per_vertex::<Vertex>(
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4],
    ),
    buffer::per_instance::<SolidCopy>(
        &vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Unorm8x4, 7 => Float32],
    ),
];

/// The view model's depths are squeezed in above this one, where the world's do not reach.
const VIEW_MODEL_DEPTH: f32 = 0.99;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct SolidCopy {
    instance: Instance,
    /// The size of one repeat of its texture.
    repeat_m: f32,
}

/// A solid, with what follows from it alone.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) solid: Solid,
    pub(super) bounds: Bounds,
    mesh: MeshKey,
}

impl Placed {
    fn new(solid: &Solid) -> Self {
        // Boughs hang a little outside their box.
        let half = Mat3::from_quat(solid.rotation).abs() * solid.size_m.abs() * 0.56;
        Self { solid: *solid, bounds: Bounds::around(solid.center, half), mesh: MeshKey::of(solid) }
    }

    /// Its mesh, where one pixel covers `pixel_m`.
    fn mesh_for(&self, pixel_m: f32) -> MeshKey {
        self.mesh.at_width(self.solid.size_m.x.max(self.solid.size_m.z) / pixel_m)
    }

    fn copy(&self, view: View) -> SolidCopy {
        let Solid { center, glow, rotation, size_m, material, color, selected, texture, .. } =
            self.solid;
        let role = match (view, selected) {
            (View::Held, _) => Role::Held,
            (_, true) => Role::Selected,
            (_, false) => Role::Ordinary,
        };
        let mut instance = Instance::new(center, rotation, size_m, color, role);
        instance.glow = glow;
        instance.material = f32::from(material as u8);
        SolidCopy { instance, repeat_m: texture.map_or(1.0, |tiling| tiling.size_m) }
    }

    fn look(&self) -> Look {
        match (self.solid.texture, self.solid.material) {
            (Some(tiling), _) => Look::Textured(tiling.image),
            (None, Material::Plain) => Look::Plain,
            (None, _) => Look::Patterned,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Plain,
    Patterned,
    Textured(AssetPath),
}

/// What the instances of one draw call have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    view: View,
    spot_lights: SpotLightSet,
    look: Look,
    mesh: MeshKey,
}

struct UploadedMesh {
    mesh: Mesh,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

pub(super) struct Solids {
    /// Of the props.
    pub(super) bounds: Option<Bounds>,
    /// The props, then this frame's figures and view model.
    placed: Vec<Placed>,
    prop_count: usize,
    first_held: usize,
    meshes: BTreeMap<MeshKey, UploadedMesh>,
    /// Each solid in each view that holds it: its batch, its distance in centimetres and its index.
    entries: Vec<(Batch, u32, u32)>,
    batches: Vec<(Batch, Range<u32>)>,
    instances: Vec<SolidCopy>,
    stream: Stream,
}

impl Solids {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let (bounds, placed, meshes, entries, batches, instances) = Default::default();
        Self {
            bounds,
            placed,
            prop_count: 0,
            first_held: 0,
            meshes,
            entries,
            batches,
            instances,
            stream: Stream::of_vertices(gpu),
        }
    }

    pub(super) fn props(&self) -> &[Placed] {
        &self.placed[..self.prop_count]
    }

    pub(super) fn figures(&self) -> &[Placed] {
        &self.placed[self.prop_count..self.first_held]
    }

    /// Returns the part of the world in which the props have changed.
    pub(super) fn update(&mut self, scene: &Scene, eye: &Eye) -> Option<Bounds> {
        self.placed.truncate(self.prop_count);
        self.prop_count = scene.props.len();
        let changed = splice(
            &mut self.placed,
            &scene.props,
            |it, prop| it.solid == *prop,
            Placed::new,
            |it| it.bounds,
        );
        if changed.is_some() {
            self.bounds = union(self.placed.iter().map(|placed| placed.bounds));
        }
        self.placed.extend(scene.figures.iter().map(Placed::new));
        self.first_held = self.placed.len();
        let (position, rotation) = (eye.camera.position, eye.camera.rotation());
        self.placed.extend(
            scene.view_model.iter().map(|part| Placed::new(&part.placed(position, rotation))),
        );
        changed
    }

    pub(super) fn cull(&mut self, gpu: &Gpu, eye: &Eye, shadows: &Shadows) {
        self.entries.clear();
        for (index, placed) in self.placed.iter().enumerate() {
            let (&Placed { solid, bounds, mesh }, is_held) = (placed, index >= self.first_held);
            let mut add = |batch, distance_m: f32| {
                self.entries.push((batch, (distance_m * 100.0) as u32, index as u32))
            };
            let seen = |view, mesh: MeshKey| Batch {
                view,
                spot_lights: shadows.lighting(&bounds),
                look: placed.look(),
                mesh,
            };
            if is_held {
                add(seen(View::Held, mesh), 0.0);
                continue;
            }
            if eye.frustum.may_hold(&bounds) {
                let distance_m = bounds.distance(eye.camera.position);
                add(
                    seen(View::at(distance_m), placed.mesh_for(eye.pixel_m(distance_m))),
                    distance_m,
                );
            }
            let caster = Caster {
                bounds,
                size_m: solid.size_m.abs(),
                is_figure: index >= self.prop_count,
                is_bulb: solid.glow >= 1.0,
                is_porous: solid.material == Material::Foliage,
            };
            for (index, view) in shadows.shaded_by(caster) {
                let mesh = placed.mesh_for(view.detail_m(&bounds, eye)).uncut();
                let distance_m =
                    if let Light::Spot(at) = view.light { bounds.distance(at) } else { 0.0 };
                let spot_lights = SpotLightSet::default();
                add(
                    Batch { view: View::Light(index), spot_lights, look: Look::Plain, mesh },
                    distance_m,
                );
            }
        }
        self.batch(gpu);
    }

    fn batch(&mut self, gpu: &Gpu) {
        self.entries.sort_unstable();
        self.instances.clear();
        self.batches.clear();
        for entries in self.entries.chunk_by(|a, b| a.0 == b.0) {
            let (batch, start) = (entries[0].0, self.instances.len() as u32);
            self.instances.extend(
                entries.iter().map(|&(_, _, index)| self.placed[index as usize].copy(batch.view)),
            );
            self.batches.push((batch, start..self.instances.len() as u32));
            upload(&mut self.meshes, gpu, batch.mesh);
        }
        self.stream.write(gpu, &self.instances);
    }

    /// The triangles of a solid, where it is.
    pub(super) fn triangles(
        &mut self,
        gpu: &Gpu,
        solid: &Solid,
    ) -> impl Iterator<Item = [Vec3; 3]> {
        let (mesh, solid) = (MeshKey::of(solid), *solid);
        let in_world = move |vertex: Vertex| {
            solid.center + solid.rotation * (vertex.position * solid.size_m.abs())
        };
        upload(&mut self.meshes, gpu, mesh)
            .mesh
            .triangles()
            .map(move |triangle| triangle.map(in_world))
    }

    pub(super) fn draw(&self, pass: &mut Pass, layers: &Layers, assets: &Assets, view: View) {
        let furthest_depth = if view == View::Held { VIEW_MODEL_DEPTH } else { 0.0 };
        pass.inner.set_viewport(
            0.0,
            0.0,
            layers.render_px.x,
            layers.render_px.y,
            furthest_depth,
            1.0,
        );
        let mut in_use = None;
        for (batch, instances) in in_view(&self.batches, view, |(batch, _)| batch.view) {
            let wanted = (batch.spot_lights, batch.look);
            if in_use.replace(wanted) != Some(wanted) {
                let (program, pipeline) = match batch.look {
                    Look::Plain => {
                        (PROGRAM, pass.opaque(("solid_vertex", "plain_fragment"), BUFFERS))
                    }
                    Look::Patterned => {
                        (PROGRAM, pass.opaque(("solid_vertex", "patterned_fragment"), BUFFERS))
                    }
                    Look::Textured(path) => {
                        pass.inner.set_bind_group(2, assets.texture_group(path), &[]);
                        let plain = pass.opaque(("textured_vertex", "textured_fragment"), BUFFERS);
                        (
                            TEXTURED_PROGRAM,
                            Pipeline { layout: pass.shared.layouts.textured.clone(), ..plain },
                        )
                    }
                };
                pass.use_lit(program, &pipeline, batch.spot_lights);
            }
            self.draw_batch(pass, batch, instances);
        }
    }

    pub(super) fn draw_shadow(&self, pass: &mut Pass, index: usize) {
        let faces = if pass.shared.shadows.per_pixel { Faces::Fronts } else { Faces::Backs };
        pass.use_pipeline(shadows::PROGRAM, &pass.caster("solid_vertex", BUFFERS, faces));
        for (batch, instances) in
            in_view(&self.batches, View::Light(index), |(batch, _)| batch.view)
        {
            self.draw_batch(pass, batch, instances);
        }
    }

    fn draw_batch(&self, pass: &mut Pass, batch: &Batch, instances: &Range<u32>) {
        let UploadedMesh { mesh, vertices, indices } = &self.meshes[&batch.mesh];
        pass.inner.set_vertex_buffer(0, vertices.slice(..));
        pass.inner.set_vertex_buffer(1, self.stream.slice());
        pass.inner.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..mesh.indices.len() as u32, instances.clone());
    }
}

fn upload<'a>(
    meshes: &'a mut BTreeMap<MeshKey, UploadedMesh>,
    gpu: &Gpu,
    key: MeshKey,
) -> &'a UploadedMesh {
    meshes.entry(key).or_insert_with(|| {
        let mesh = Mesh::new(key);
        let vertices = buffer::filled(gpu, &mesh.vertices, BufferUsages::VERTEX);
        UploadedMesh {
            vertices,
            indices: buffer::filled(gpu, &mesh.indices, BufferUsages::INDEX),
            mesh,
        }
    })
}
