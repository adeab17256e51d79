//! Props, figures and the view model: culled for each view, then instanced by mesh.

use std::{collections::BTreeMap, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3};
use nightjar_scene::{Bounds, Material, Solid};
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    cull::union,
    frame::Eye,
    layers::Layers,
    mesh::{Mesh, MeshKey, Vertex},
    recorder::{Buffers, Pass},
    shadows::{SUN, Shadows, SpotLightSet},
};
use crate::{
    Gpu, Scene,
    buffer::{self, Stream},
    shader::Program,
};

pub(super) const PROGRAM: Program = &[
    "shaders/frame.wgsl",
    "shaders/details.wgsl",
    "shaders/torch.wgsl",
    "shaders/surface.wgsl",
    "shaders/instance.wgsl",
    "shaders/solid.wgsl",
];

const BUFFERS: Buffers = &[
    buffer::per_vertex::<Vertex>(
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4],
    ),
    buffer::per_instance::<Instance>(
        &vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Unorm8x4],
    ),
];

const NEAR_M: f32 = 12.0;
/// A figure this near a spot light is taken to be holding it, and casts no shadow from it.
const HOLDING_M: f32 = 0.1;
/// The view model's depths are squeezed in above this one, where the world's do not reach.
const VIEW_MODEL_DEPTH: f32 = 0.99;

/// See `Instance` in instance.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    center: Vec3,
    glow: f32,
    rotation: [f32; 4],
    size_m: Vec3,
    material: f32,
    color: [u8; 3],
    role: Role,
}

/// Read by the shader as a number from 0 to 1.
type Role = u8;
const ORDINARY: Role = 0;
const HELD: Role = 128;
const SELECTED: Role = 255;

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

    fn instance(&self, view: View) -> Instance {
        let Solid { center, glow, rotation, size_m, material, color, selected, .. } = self.solid;
        let [color @ .., _] = color.0;
        let role = match (view, selected) {
            (View::Held, _) => HELD,
            (_, true) => SELECTED,
            (_, false) => ORDINARY,
        };
        let size_m = size_m.abs().max(Vec3::splat(1e-4));
        Instance {
            center,
            glow,
            rotation: rotation.to_array(),
            size_m,
            material: f32::from(material as u8),
            color,
            role,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum View {
    Held,
    /// Near the camera, and so likely to hide some ground.
    Near,
    /// Likely to be hidden by the ground.
    Far,
    Light(usize),
}

/// What the instances of one draw call have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    view: View,
    spot_lights: SpotLightSet,
    is_plain: bool,
    mesh: MeshKey,
}

struct UploadedMesh {
    mesh: Mesh,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

pub(super) struct Solids {
    /// Of the props.
    pub(super) bounds: Bounds,
    /// The props, then this frame's figures and view model.
    placed: Vec<Placed>,
    prop_count: usize,
    meshes: BTreeMap<MeshKey, UploadedMesh>,
    /// Each solid in each view that holds it: its batch, its distance in centimetres and its index.
    entries: Vec<(Batch, u32, u32)>,
    batches: Vec<(Batch, Range<u32>)>,
    instances: Vec<Instance>,
    stream: Stream,
}

impl Solids {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let (bounds, placed, meshes, entries, batches, instances) = Default::default();
        Self {
            bounds,
            placed,
            prop_count: 0,
            meshes,
            entries,
            batches,
            instances,
            stream: Stream::new(gpu),
        }
    }

    pub(super) fn props(&self) -> &[Placed] {
        &self.placed[..self.prop_count]
    }

    /// Returns the part of the world in which they have changed.
    pub(super) fn update_props(&mut self, props: &[Solid]) -> Option<Bounds> {
        self.placed.truncate(self.prop_count);
        self.prop_count = props.len();
        let is_same = |(placed, prop): &(&Placed, &Solid)| placed.solid == **prop;
        let start = self.placed.iter().zip(props).take_while(is_same).count();
        let from_end = self.placed[start..].iter().rev().zip(props[start..].iter().rev());
        let same_end = from_end.take_while(is_same).count();

        let (old, new) = (start..self.placed.len() - same_end, start..props.len() - same_end);
        let gone = union(
            self.placed
                .splice(old, props[new.clone()].iter().map(Placed::new))
                .map(|placed| placed.bounds),
        );
        let changed =
            union(gone.into_iter().chain(self.placed[new].iter().map(|placed| placed.bounds)))?;
        self.bounds = union(self.placed.iter().map(|placed| placed.bounds)).unwrap_or_default();
        Some(changed)
    }

    pub(super) fn cull(&mut self, gpu: &Gpu, scene: &Scene, eye: &Eye, shadows: &Shadows) {
        let (position, rotation) = (eye.camera.position, eye.camera.rotation());
        self.placed.extend(scene.figures.iter().map(Placed::new));
        let first_held = self.placed.len();
        self.placed.extend(
            scene.view_model.iter().map(|part| Placed::new(&part.placed(position, rotation))),
        );

        self.entries.clear();
        for (index, placed) in self.placed.iter().enumerate() {
            let (is_prop, spot_lights) =
                (index < self.prop_count, shadows.reaching(&placed.bounds));
            let mut add = |view, spot_lights, mesh, distance_m: f32| {
                let is_plain =
                    placed.solid.material == Material::Plain || matches!(view, View::Light(_));
                self.entries.push((
                    Batch { view, spot_lights, is_plain, mesh },
                    (distance_m * 100.0) as u32,
                    index as u32,
                ));
            };
            if index >= first_held {
                add(View::Held, spot_lights, placed.mesh, 0.0);
                continue;
            }
            if eye.frustum.may_hold(&placed.bounds) {
                let distance_m = placed.bounds.distance(position);
                let view = if distance_m < NEAR_M { View::Near } else { View::Far };
                add(view, spot_lights, placed.mesh_for(eye.pixel_m(distance_m)), distance_m);
            }
            for light in spot_lights.members() {
                let distance_m =
                    placed.bounds.distance(shadows.spot_lights[light].spot_light.position);
                if is_prop || distance_m > HOLDING_M {
                    let mesh = placed.mesh_for(eye.pixel_m(distance_m)).uncut();
                    add(View::Light(light), SpotLightSet::default(), mesh, distance_m);
                }
            }
            // A lamp's bulb shades nothing.
            if is_prop && shadows.sun.is_stale && placed.solid.glow < 1.0 {
                add(
                    View::Light(SUN),
                    SpotLightSet::default(),
                    placed.mesh_for(shadows.sun.texel_m).uncut(),
                    0.0,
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
                entries
                    .iter()
                    .map(|&(_, _, index)| self.placed[index as usize].instance(batch.view)),
            );
            self.batches.push((batch, start..self.instances.len() as u32));
            upload(&mut self.meshes, gpu, batch.mesh);
        }
        self.stream.write(gpu, &self.instances);
    }

    /// The triangles of one prop, in the world.
    pub(super) fn prop_triangles(
        &mut self,
        gpu: &Gpu,
        index: usize,
    ) -> impl Iterator<Item = [Vec3; 3]> {
        let Placed { solid, mesh, .. } = self.placed[index];
        let in_world = move |vertex: Vertex| {
            solid.center + solid.rotation * (vertex.position * solid.size_m.abs())
        };
        upload(&mut self.meshes, gpu, mesh)
            .mesh
            .triangles()
            .map(move |triangle| triangle.map(in_world))
    }

    pub(super) fn draw(&self, pass: &mut Pass, layers: &Layers, view: View) {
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
        for (batch, instances) in self.batches.iter().filter(|(batch, _)| batch.view == view) {
            let wanted = (batch.spot_lights, batch.is_plain);
            if in_use.replace(wanted) != Some(wanted) {
                let fragment = if batch.is_plain { "plain_fragment" } else { "patterned_fragment" };
                pass.use_lit(
                    PROGRAM,
                    &pass.opaque(("solid_vertex", fragment), BUFFERS),
                    batch.spot_lights,
                );
            }
            self.draw_batch(pass, batch, instances);
        }
    }

    pub(super) fn draw_shadow(&self, pass: &mut Pass, light: usize) {
        pass.use_caster("solid_vertex", BUFFERS);
        for (batch, instances) in
            self.batches.iter().filter(|(batch, _)| batch.view == View::Light(light))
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
