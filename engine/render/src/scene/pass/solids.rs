//! Props, figures and the view model: culled for each view, then instanced by mesh.

use std::{collections::BTreeMap, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3};
use nightjar_scene::{AssetPath, Bounds, Material, Solid};
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    assets::Assets,
    batches::Batches,
    cull::union,
    eye::Eye,
    instance::{Instance, Role, View},
    layers::Layers,
    mesh::{Mesh, MeshKey, Vertex},
    prop_list::{Bounded, Placements},
    recorder::{Buffers, Faces, Pass},
    shadows::{self, Caster, Light, Shadows, SpotLightSet},
};
use crate::{
    Gpu, Scene, StaticProps, buffer,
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
    bounds: Bounds,
    mesh: MeshKey,
}

impl Bounded for Placed {
    fn bounds(&self) -> Bounds {
        self.bounds
    }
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

    fn caster(&self, is_figure: bool) -> Caster {
        Caster {
            bounds: self.bounds,
            size_m: self.solid.size_m.abs(),
            is_figure,
            is_bulb: self.solid.glow >= 1.0,
            is_porous: self.solid.material == Material::Foliage,
        }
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
    pub(super) placed: Placements<Placed>,
    meshes: BTreeMap<MeshKey, UploadedMesh>,
    batches: Batches<Batch, SolidCopy>,
}

impl Solids {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { placed: Placements::default(), meshes: BTreeMap::new(), batches: Batches::new(gpu) }
    }

    /// Returns the part of the world in which the props have changed.
    pub(super) fn update(&mut self, scene: &Scene) -> Option<Bounds> {
        let is_same = |placed: &Placed, solid: &Solid| placed.solid == *solid;
        let all = &mut self.placed;
        all.figures.sync(&scene.figures, is_same, Placed::new);
        let changes = [
            all.props.sync(&scene.props, is_same, Placed::new),
            all.sync_static(&scene.static_props, StaticProps::solids, is_same, Placed::new),
        ];
        union(changes.into_iter().flatten())
    }

    pub(super) fn cull(&mut self, gpu: &Gpu, scene: &Scene, eye: &Eye, shadows: &Shadows) {
        let Self { placed: all, batches, .. } = self;
        let mut add_seen = |placed: &Placed, view, mesh, distance_m| {
            let (spot_lights, look) = (shadows.lighting(&placed.bounds), placed.look());
            batches.add(view, Batch { spot_lights, look, mesh }, distance_m, placed.copy(view));
        };
        for part in &scene.view_model {
            let placed = Placed::new(&part.placed(eye.camera.position, eye.camera.rotation()));
            add_seen(&placed, View::Held, placed.mesh, 0.0);
        }
        all.visit(
            |bounds| eye.frustum.may_hold(bounds),
            |placed, _| {
                let distance_m = placed.bounds.distance(eye.camera.position);
                let mesh = placed.mesh_for(eye.pixel_m(distance_m));
                add_seen(placed, View::at(distance_m), mesh, distance_m);
            },
        );
        for (index, shadow) in shadows.views.iter().enumerate() {
            let add_caster = |placed: &Placed, is_figure| {
                if !shadow.is_shaded_by(&placed.caster(is_figure)) {
                    return;
                }
                let mesh = placed.mesh_for(shadow.detail_m(&placed.bounds, eye)).uncut();
                let distance_m = match shadow.light {
                    Light::Spot(position) => placed.bounds.distance(position),
                    _ => 0.0,
                };
                let batch = Batch { spot_lights: SpotLightSet::default(), look: Look::Plain, mesh };
                let view = View::Light(index);
                batches.add(view, batch, distance_m, placed.copy(view));
            };
            all.visit(|bounds| shadow.frustum.may_hold(bounds), add_caster);
        }
        batches.upload(gpu);
        for batch in batches.keys() {
            upload(&mut self.meshes, gpu, batch.mesh);
        }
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
        pass.inner.set_vertex_buffer(1, self.batches.buffer());
        let mut in_use = None;
        for (batch, instances) in self.batches.of(view) {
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
        pass.inner.set_vertex_buffer(1, self.batches.buffer());
        for (batch, instances) in self.batches.of(View::Light(index)) {
            self.draw_batch(pass, batch, instances);
        }
    }

    fn draw_batch(&self, pass: &mut Pass, batch: &Batch, instances: Range<u32>) {
        let UploadedMesh { mesh, vertices, indices } = &self.meshes[&batch.mesh];
        pass.inner.set_vertex_buffer(0, vertices.slice(..));
        pass.inner.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..mesh.indices.len() as u32, instances);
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
