//! glTF models: posed, culled for each view, and instanced by file.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use nightjar_scene::{Alpha, AssetPath, Bounds, ModelInstance, Placement, Vertex};
use wgpu::vertex_attr_array;

use super::{
    assets::{Assets, GpuModel, GpuPart},
    changes::splice,
    cull::union,
    frame::Eye,
    instance::{Instance, Role, View, in_view},
    joints::Joints,
    recorder::{Buffers, Faces, Layouts, Lighting, Pass},
    shadows::{Caster, Light, Shadows, SpotLightSet},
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    view: View,
    spot_lights: SpotLightSet,
    /// Whether it must be lit at each pixel, whatever the preset.
    is_lit_per_pixel: bool,
    is_cut: bool,
    path: AssetPath,
    /// One path may stand for two versions at once.
    model: usize,
    /// Its level of detail.
    level: usize,
}

pub(super) struct Models {
    /// Of the props.
    pub(super) bounds: Option<Bounds>,
    pub(super) props: Vec<Placed>,
    pub(super) figures: Vec<Placed>,
    /// That of the assets, when the props were last looked up.
    revision: u64,
    batches: Vec<(Batch, Arc<GpuModel>, Range<u32>)>,
    joints: Joints,
    stream: Stream,
}

impl Models {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let (bounds, props, figures, revision, batches) = Default::default();
        Self {
            bounds,
            props,
            figures,
            revision,
            batches,
            joints: Joints::new(gpu, layouts, 1),
            stream: Stream::of_vertices(gpu),
        }
    }

    /// Returns the part of the world in which the props have changed.
    pub(super) fn update(&mut self, scene: &Scene, assets: &mut Assets) -> Option<Bounds> {
        let is_same = |placed: &Placed, wanted: &ModelInstance| placed.instance == *wanted;
        let mut changed = splice(
            &mut self.props,
            &scene.model_props,
            is_same,
            |it| Placed::new(it, assets),
            |it| it.bounds,
        );
        if std::mem::replace(&mut self.revision, assets.revision) != assets.revision {
            for placed in &mut self.props {
                let old = std::mem::replace(placed, Placed::new(&placed.instance, assets));
                if old.address() != placed.address() {
                    changed = union(changed.into_iter().chain([old.bounds, placed.bounds]));
                }
            }
        }
        if changed.is_some() {
            self.bounds = union(self.props.iter().map(|placed| placed.bounds));
        }
        self.figures = scene.model_figures.iter().map(|it| Placed::new(it, assets)).collect();
        changed
    }

    pub(super) fn cull(&mut self, gpu: &Gpu, layouts: &Layouts, eye: &Eye, shadows: &Shadows) {
        let (mut entries, mut rest_poses) = (Vec::new(), BTreeMap::new());
        let all =
            self.props.iter().map(|it| (it, false)).chain(self.figures.iter().map(|it| (it, true)));
        for (placed, is_figure) in all {
            let Placed { instance, model: Some(model), placement, bounds } = placed else {
                continue;
            };
            let (scale, address) = (placement.scale.abs(), Arc::as_ptr(model).addr());
            let size_m = 2.0 * model.shape.bounds().half() * scale;
            let is_cut = instance.cut_at_m.is_some_and(|y_m| y_m < bounds.max.y);
            let batch = |view, spot_lights, is_lit_per_pixel, pixel_m: f32| Batch {
                view,
                spot_lights,
                is_lit_per_pixel,
                is_cut,
                path: instance.path,
                model: address,
                level: model.level(pixel_m / scale.max_element()),
            };
            let is_seen = |detail_m: f32| size_m.max_element() >= LEAST_PX * detail_m;
            let distance_m = bounds.distance(eye.camera.position);
            let pixel_m = eye.pixel_m(distance_m);
            let seen = (eye.frustum.may_hold(bounds) && is_seen(pixel_m)).then(|| {
                let is_lit_per_pixel =
                    is_cut || model.longest_edge_m * scale.max_element() > LONGEST_VERTEX_LIT_M;
                batch(View::at(distance_m), shadows.lighting(bounds), is_lit_per_pixel, pixel_m)
            });
            let caster =
                Caster { bounds: *bounds, size_m, is_figure, is_bulb: false, is_porous: false };
            let shaded =
                shadows.shaded_by(caster).filter(|(_, view)| is_seen(view.detail_m(bounds, eye)));
            let shaded = shaded.map(|(index, view)| {
                batch(
                    View::Light(index),
                    SpotLightSet::default(),
                    false,
                    view.caster_pixel_m().unwrap_or(pixel_m),
                )
            });
            let mut batches = seen.into_iter().chain(shaded).peekable();
            if batches.peek().is_none() {
                continue;
            }
            let first_joint = match &model.rig {
                Some(rig) if !instance.pose.is_empty() => {
                    self.joints.add(&rig.pose(&instance.pose))
                }
                _ => {
                    *rest_poses.entry(address).or_insert_with(|| self.joints.add(&model.rest_pose))
                }
            };
            let Some(copy) = first_joint.map(|first| placed.copy(first)) else { continue };
            entries.extend(batches.map(|batch| (batch, distance_m.to_bits(), model, copy)));
        }
        entries.sort_unstable_by_key(|&(batch, distance, ..)| (batch, distance));
        self.batches.clear();
        for entries in entries.chunk_by(|a, b| a.0 == b.0) {
            let start = self.batches.last().map_or(0, |last| last.2.end);
            self.batches.push((
                entries[0].0,
                entries[0].2.clone(),
                start..start + entries.len() as u32,
            ));
        }
        self.stream.write(gpu, &entries.iter().map(|entry| entry.3).collect::<Vec<_>>());
        self.joints.upload(gpu, layouts);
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
        for (batch, model, copies) in in_view(&self.batches, view, |(batch, ..)| batch.view) {
            pass.inner.set_vertex_buffer(0, model.vertices.slice(..));
            pass.inner.set_vertex_buffer(1, self.stream.slice());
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
        .with("TEXTURED", !part.images.is_empty())
        .with("TWO_SIDED", part.is_two_sided);
    pass.use_lit_as(lighting, PROGRAM, &pipeline, batch.spot_lights);
}
