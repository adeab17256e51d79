//! glTF models: posed, culled for each view, and instanced by file.

use std::{cmp::Ordering, collections::BTreeMap, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use nightjar_scene::{Alpha, AssetPath, Bounds, ModelInstance, Placement, Vertex};
use wgpu::vertex_attr_array;

use super::{
    assets::{Assets, GpuModel, GpuPart},
    batches::Batches,
    cull::union,
    eye::Eye,
    instance::{Instance, Role, View},
    joints::Joints,
    layouts::Layouts,
    prop_list::{Bounded, Placements},
    recorder::{Buffers, Faces, Lighting, Pass},
    shadows::{Caster, Light, Shadows, SpotLightSet},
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
    "shaders/mesh.wgsl",
    "shaders/model.wgsl",
];
pub(super) const SHADOW_PROGRAM: Program = &[
    "shaders/instance.wgsl",
    "shaders/shadow.wgsl",
    "shaders/mesh.wgsl",
    "shaders/model_shadow.wgsl",
];

const BUFFERS: Buffers = &[
    buffer::per_vertex::<Vertex>(&vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 7 => Unorm16x4, 8 => Uint16x4, 9 => Unorm16x4
    ]),
    buffer::per_instance::<ModelCopy>(&vertex_attr_array![
        3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Unorm8x4, 10 => Float32x3
    ]),
];

/// On Low, a model with a longer edge than this is lit at each pixel all the same.
const LONGEST_VERTEX_LIT_M: f32 = 4.5;
/// A model that is smaller than this many pixels, or texels of a shadow map, is left out.
const LEAST_PX: f32 = 0.5;

/// See `Corner` in mesh.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ModelCopy {
    instance: Instance,
    first_joint: f32,
    cut_at_m: f32,
    takes_cover: f32,
}

/// What a draw does about alpha. The numbers are those of `ALPHA` in mesh.wgsl.
#[derive(Clone, Copy, PartialEq)]
enum AlphaPass {
    Opaque,
    CutOut,
    SeeThrough,
}

/// An instance, with the model that its path stands for.
pub(super) struct Placed {
    pub(super) instance: ModelInstance,
    /// `None` until its file has been read.
    pub(super) model: Option<Arc<GpuModel>>,
    pub(super) placement: Placement,
    pub(super) bounds: Bounds,
}

impl Bounded for Placed {
    fn bounds(&self) -> Bounds {
        self.bounds
    }
}

impl Placed {
    pub(super) fn new(instance: &ModelInstance, assets: &mut Assets) -> Self {
        let model = assets.model(instance);
        let own = model.as_ref().map(|model| model.shape.bounds()).unwrap_or_default();
        // A clip may stretch it, or lay it on the ground.
        let room_m = if instance.pose.is_empty() { 0.0 } else { 2.0 * own.half().max_element() };
        let placement = instance.placement_for(&own);
        let bounds = placement.bounds_in_world(&own.grown(Vec3::splat(room_m)));
        Self { instance: instance.clone(), model, placement, bounds }
    }

    pub(super) fn address(&self) -> Option<usize> {
        self.model.as_ref().map(|model| Arc::as_ptr(model).addr())
    }

    /// Its size along its own axes.
    fn size_m(&self, model: &GpuModel) -> Vec3 {
        2.0 * model.shape.bounds().half() * self.placement.scale.abs()
    }

    /// Its batch in a shadow map, at the detail that pixels of `pixel_m` need.
    fn batch(&self, model: &Arc<GpuModel>, pixel_m: f32) -> Batch {
        Batch {
            spot_lights: SpotLightSet::default(),
            is_lit_per_pixel: false,
            is_cut: self.instance.cut_at_m.is_some_and(|y_m| y_m < self.bounds.max.y),
            model: ModelKey(self.instance.path, model.clone()),
            level: model.level(pixel_m / self.placement.scale.abs().max_element()),
        }
    }

    fn copy(&self, first_joint: u32) -> ModelCopy {
        let ModelInstance { tint, glow, selected, cut_at_m, takes_cover, .. } = self.instance;
        let Placement { foot, rotation, scale, .. } = self.placement;
        let role = if selected { Role::Selected } else { Role::Ordinary };
        let mut instance = Instance::new(foot, rotation, scale, tint, role);
        instance.glow = glow;
        let cut_at_m = cut_at_m.unwrap_or(self.bounds.max.y + 1000.0);
        ModelCopy {
            instance,
            first_joint: first_joint as f32,
            cut_at_m,
            takes_cover: takes_cover.into(),
        }
    }
}

/// What the instances of one draw call have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    spot_lights: SpotLightSet,
    /// Whether it must be lit at each pixel, whatever the preset.
    is_lit_per_pixel: bool,
    is_cut: bool,
    model: ModelKey,
    /// Its level of detail.
    level: usize,
}

/// A model in the order of its path, which may stand for two versions at once.
#[derive(Clone)]
struct ModelKey(AssetPath, Arc<GpuModel>);

impl Ord for ModelKey {
    fn cmp(&self, other: &Self) -> Ordering {
        match Arc::as_ptr(&self.1).cmp(&Arc::as_ptr(&other.1)) {
            Ordering::Equal => Ordering::Equal,
            by_address => self.0.cmp(&other.0).then(by_address),
        }
    }
}

impl PartialOrd for ModelKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ModelKey {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ModelKey {}

pub(super) struct Models {
    pub(super) placed: Placements<Placed>,
    /// That of the assets, when the props were last looked up.
    revision: u64,
    batches: Batches<Batch, ModelCopy>,
    joints: Joints,
}

impl Models {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let (batches, joints) = (Batches::new(gpu), Joints::new(gpu, layouts, 1));
        Self { placed: Placements::default(), revision: 0, batches, joints }
    }

    /// Returns the part of the world in which the props have changed.
    pub(super) fn update(&mut self, scene: &Scene, assets: &mut Assets) -> Option<Bounds> {
        let is_same = |placed: &Placed, wanted: &ModelInstance| placed.instance == *wanted;
        let (all, mut place) = (&mut self.placed, |it: &ModelInstance| Placed::new(it, assets));
        all.figures.sync(&scene.model_figures, |_, _| false, &mut place);
        let mut changes = vec![
            all.props.sync(&scene.model_props, is_same, &mut place),
            all.sync_static(&scene.static_props, StaticProps::models, is_same, place),
        ];
        if std::mem::replace(&mut self.revision, assets.revision) != assets.revision {
            let mut renewed = |old: &Placed| {
                Some(Placed::new(&old.instance, assets))
                    .filter(|new| new.address() != old.address())
            };
            changes.extend([all.static_props.renew(&mut renewed), all.props.renew(&mut renewed)]);
        }
        union(changes.into_iter().flatten())
    }

    pub(super) fn cull(&mut self, gpu: &Gpu, layouts: &Layouts, eye: &Eye, shadows: &Shadows) {
        let Self { placed: all, batches, joints, .. } = self;
        let mut poses = BTreeMap::new();
        let mut add = |placed: &Placed, view, batch: Batch, distance_m| {
            let (model, pose) = (&batch.model.1, &placed.instance.pose);
            // A pose is worked out once for all views, and a rest pose once for all copies.
            let first_joint = match &model.rig {
                None => Some(0),
                Some(_) if pose.is_empty() => *poses
                    .entry(Arc::as_ptr(model).addr())
                    .or_insert_with(|| joints.add(&model.rest_pose)),
                Some(rig) => *poses
                    .entry(std::ptr::from_ref(placed).addr())
                    .or_insert_with(|| joints.add(&rig.pose(pose))),
            };
            if let Some(first_joint) = first_joint {
                batches.add(view, batch, distance_m, placed.copy(first_joint));
            }
        };
        let add_seen = |placed: &Placed, _| {
            let Some(model) = &placed.model else { return };
            let distance_m = placed.bounds.distance(eye.camera.position);
            let pixel_m = eye.pixel_m(distance_m);
            if placed.size_m(model).max_element() >= LEAST_PX * pixel_m {
                let mut batch = placed.batch(model, pixel_m);
                let edge_m = model.longest_edge_m * placed.placement.scale.abs().max_element();
                batch.spot_lights = shadows.lighting(&placed.bounds);
                batch.is_lit_per_pixel = batch.is_cut || edge_m > LONGEST_VERTEX_LIT_M;
                add(placed, View::at(distance_m), batch, distance_m);
            }
        };
        all.visit(|bounds| eye.frustum.may_hold(bounds), add_seen);
        for (index, shadow) in shadows.views.iter().enumerate() {
            let add_caster = |placed: &Placed, is_figure| {
                let Placed { model: Some(model), bounds, .. } = placed else { return };
                let size_m = placed.size_m(model);
                let caster =
                    Caster { bounds: *bounds, size_m, is_figure, is_bulb: false, is_porous: false };
                if shadow.is_shaded_by(&caster)
                    && size_m.max_element() >= LEAST_PX * shadow.detail_m(bounds, eye)
                {
                    let distance_m = bounds.distance(eye.camera.position);
                    let pixel_m = shadow.caster_pixel_m().unwrap_or(eye.pixel_m(distance_m));
                    add(placed, View::Light(index), placed.batch(model, pixel_m), distance_m);
                }
            };
            all.visit(|bounds| shadow.frustum.may_hold(bounds), add_caster);
        }
        batches.upload(gpu);
        joints.upload(gpu, layouts);
    }

    pub(super) fn draw(&self, pass: &mut Pass, view: View) {
        self.each_part(pass, view, |pass, batch, model, part| {
            let has_holes = part.alpha != Alpha::Opaque || batch.is_cut;
            use_lit(
                pass,
                batch,
                model,
                part,
                if has_holes { AlphaPass::CutOut } else { AlphaPass::Opaque },
            );
            true
        });
    }

    /// Draws what can be seen through, after all that is opaque.
    pub(super) fn draw_blended(&self, pass: &mut Pass) {
        for view in [View::Far, View::Near] {
            self.each_part(pass, view, |pass, batch, model, part| {
                let is_blended = part.alpha == Alpha::Blend;
                if is_blended {
                    use_lit(pass, batch, model, part, AlphaPass::SeeThrough);
                }
                is_blended
            });
        }
    }

    pub(super) fn draw_shadow(&self, pass: &mut Pass, index: usize) {
        let is_lamp = matches!(pass.shared.shadows.views[index].light, Light::Lamp { .. });
        self.each_part(pass, View::Light(index), |pass, batch, model, part| {
            let has_holes = part.alpha != Alpha::Opaque || batch.is_cut;
            let pipeline = Pipeline {
                layout: pass.shared.layouts.model_shadow.clone(),
                fragment: has_holes.then_some("caster_fragment"),
                ..pass.caster("caster_vertex", BUFFERS, Faces::All)
            };
            pass.use_pipeline(SHADOW_PROGRAM, &pipeline.with("SKINNED", model.rig.is_some()));
            !(is_lamp && part.is_bulb)
        });
    }

    /// Draws each part in `view` for which `ready` sets a pipeline and returns true.
    fn each_part(
        &self,
        pass: &mut Pass,
        view: View,
        ready: impl Fn(&mut Pass, &Batch, &GpuModel, &GpuPart) -> bool,
    ) {
        for (batch, copies) in self.batches.of(view) {
            let model = &batch.model.1;
            pass.inner.set_vertex_buffer(0, model.vertices.slice(..));
            pass.inner.set_vertex_buffer(1, self.batches.buffer());
            pass.inner.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
            for part in &model.parts {
                if ready(pass, batch, model, part) {
                    pass.inner.set_bind_group(2, &part.group, &[]);
                    pass.inner.set_bind_group(3, &self.joints.group, &[]);
                    pass.draw_indexed(part.indices[batch.level].clone(), copies.clone());
                }
            }
        }
    }
}

fn use_lit(pass: &mut Pass, batch: &Batch, model: &GpuModel, part: &GpuPart, alpha: AlphaPass) {
    let least =
        if batch.is_lit_per_pixel { Lighting::WithPlainShadows } else { Lighting::AtVertices };
    let lighting = pass.lighting().max(least);
    let is_quick = lighting == Lighting::AtVertices;
    let entry_points = if is_quick {
        ("quick_vertex", "quick_fragment")
    } else {
        ("model_vertex", "model_fragment")
    };
    let plain = match alpha {
        AlphaPass::Opaque | AlphaPass::CutOut => pass.opaque(entry_points, BUFFERS),
        AlphaPass::SeeThrough => pass.blended(entry_points, BUFFERS),
    };
    let cull = (!part.is_two_sided && !batch.is_cut).then_some(wgpu::Face::Back);
    let pipeline = Pipeline { layout: pass.shared.layouts.model.clone(), cull, ..plain }
        .with("ALPHA", alpha as u32)
        .with("SKINNED", model.rig.is_some())
        .with("TEXTURED", part.images[0].is_some())
        .with("MAPPED", part.images[1..].iter().any(Option::is_some))
        .with("TWO_SIDED", part.is_two_sided);
    pass.use_lit_as(lighting, PROGRAM, &pipeline, batch.spot_lights);
}
