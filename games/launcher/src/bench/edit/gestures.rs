//! The gestures that `nightjar bench edit` times.

use anyhow::{Context, ensure};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use nightjar_core::{DataFile, Files, field};
use nightjar_editor::viewport3d::{
    Brush, Change, EditableMap, ObjectGroup, PaintBrush, PaintStroke, Pull, Stroke,
};
use nightjar_paintball_rules::data::{GroundPaint, Map, Props, Sculpt};
use nightjar_scene::{ObjectRef, Ray};

use super::path::{EditPath, Timing};
use crate::bench::crowded_map::{many_blocks, many_objects};

const FRAME_S: f32 = 1.0 / 60.0;
/// The pointer goes round a circle of this share of the arena's side, by this angle at each step.
const CIRCLE: (f32, f32) = (0.2, 0.03);

/// A gesture on the default map.
#[derive(Clone, Copy)]
pub(super) enum Gesture {
    /// With the map's own objects, on a grid of so many points.
    DabOnGrid(u32),
    /// The rest are among so many objects.
    Dab(usize),
    Paint(usize),
    Slide(usize),
    /// Of the first so many of them.
    Tilt(usize, usize),
    /// Of one of so many blocks.
    PullFace(usize, usize),
    /// Of a part of the first prop.
    MovePart(usize),
}

impl Gesture {
    pub(super) fn time(self, files: &Files, steps: u32) -> anyhow::Result<Timing> {
        let mut path = EditPath::open(files, |map, props| match self {
            Self::DabOnGrid(points) => map.terrain.grid_points = points,
            Self::PullFace(objects, blocks) => {
                map.objects = many_objects(map, props, objects);
                map.blocks = many_blocks(map, blocks);
            }
            Self::Dab(objects)
            | Self::Paint(objects)
            | Self::Slide(objects)
            | Self::Tilt(objects, _)
            | Self::MovePart(objects) => {
                map.objects = many_objects(map, props, objects);
            }
        })?;
        let first = path.update()?;
        let object = |index| ObjectRef { list: Map::OBJECTS, index };
        let group = |path: &EditPath, objects: &[ObjectRef]| {
            ObjectGroup::take(&path.documents, &first, objects).context("there is no prop to place")
        };
        let ground = |step| Some(first.terrain.cast(pointer(&first, step))?.point.xz());
        let start = ground(0).context("there is no ground")?;
        let further_m = |step: u32| 0.01 * f64::from(step + 1);
        match self {
            Self::DabOnGrid(_) | Self::Dab(_) => {
                let layer = path.session.world().sculpt.as_ref().map(|it| it.0.clone());
                let mut stroke =
                    Stroke::begin(Brush::default(), first.terrain.clone(), layer, start, 0);
                let timing = path.time(steps, |documents, map, _, step| {
                    let layer = documents.get::<Sculpt>(map);
                    let layer = stroke.extend(
                        layer.as_ref().map(|it| &it.0),
                        ground(step).unwrap_or(start),
                        FRAME_S,
                    );
                    documents.put(map, &stroke.name(), Sculpt(layer));
                })?;
                let raised_m = path.session.world().terrain().height_m(start);
                ensure!(
                    raised_m > first.terrain.height_m(start),
                    "the brush did not raise the collider"
                );
                Ok(timing)
            }
            Self::Paint(_) => {
                let brush = PaintBrush { material: Some(0), radius_m: 7.0, opacity: 1.0 };
                let mut stroke = PaintStroke::begin(brush, None, first.terrain.size_m(), start);
                path.time(steps, |documents, map, _, step| {
                    if let Some(weights) = ground(step).and_then(|at| stroke.extend(at)) {
                        documents.put(map, "Paint", GroundPaint::from(weights));
                    }
                })
            }
            Self::Slide(objects) => {
                let held = object(objects / 2);
                let group = group(&path, &[held])?;
                path.time(steps, |documents, _, editable, step| {
                    if let Some(rest) =
                        editable
                            .landing(documents, pointer(&first, step), 0.5, None, |it| it != held)
                    {
                        group.apply(
                            documents,
                            Change::Move(editable.foot(rest) - editable.foot(group.lead)),
                        );
                    }
                })
            }
            Self::Tilt(_, selected) => {
                let group = group(&path, &(0..selected).map(object).collect::<Vec<_>>())?;
                path.time(steps, |documents, _, _, step| {
                    group.apply(documents, Change::Tilt { axis: DVec3::X, deg: further_m(step) })
                })
            }
            Self::PullFace(_, blocks) => {
                let block = ObjectRef { list: Map::BLOCKS, index: blocks / 2 };
                let pull = Pull::begin(&first, &[block], DVec3::Y).context("there is no block")?;
                path.time(steps, |documents, _, editable, step| {
                    pull.apply(documents, editable, further_m(step))
                })
            }
            Self::MovePart(_) => path.time(steps, |documents, _, _, step| {
                let height = (field!["props", 0, "parts", 0, "at_m", 1], further_m(step).into());
                documents.set_values(Props::PATH, "Move", &[height]);
            }),
        }
    }
}

/// The ray from a camera over the arena's edge through the pointer.
fn pointer(editable: &EditableMap, step: u32) -> Ray {
    let side_m = editable.terrain.size_m().x;
    let target = editable.on_ground(Vec2::from_angle(step as f32 * CIRCLE.1) * side_m * CIRCLE.0);
    let eye = target.with_x(0.0).with_z(0.0) + Vec3::new(0.0, 0.5, 0.5) * side_m;
    Ray { length_m: 2.0 * side_m, ..Ray::between(eye, target) }
}
