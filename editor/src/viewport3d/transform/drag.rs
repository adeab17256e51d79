//! Turning the pointer's travel into a change to the selection.

use std::collections::HashSet;

use egui::Pos2;
use glam::{DVec3, Vec3, Vec3Swizzles};
use nightjar_scene::ObjectRef;

use super::{
    Change, GizmoMode, ObjectGroup,
    gizmo::{ARM, Gizmo, GizmoPart},
};
use crate::viewport3d::{ToolInput, raycast::snapped};

pub(crate) const ROTATE_STEP_DEG: f64 = 15.0;
/// Sizes snap to a tenth, and heights to this share of the grid.
const SIZE_STEP: f64 = 0.1;
const HEIGHT_STEP_SHARE: f64 = 0.5;
/// The steps with snapping off, which keep the file's numbers short.
const FINEST_DEG: f64 = 0.1;
const FINEST: f64 = 0.01;
/// What an object stands on is looked for from this far above its foot.
const FOOT_M: f32 = 0.05;
/// The most things in front of an object that a slide looks through.
const MAX_OCCLUDERS: usize = 8;

/// A drag of the selection.
#[derive(Debug)]
pub(crate) struct Drag {
    pub group: ObjectGroup,
    pub part: GizmoPart,
    /// As they were at the start.
    gizmo: Gizmo,
    from: Pos2,
    slide: Slide,
}

/// What it takes to slide a group over whatever is under the pointer.
#[derive(Debug)]
struct Slide {
    /// From the pointer to the place that the leading object stands on.
    offset: egui::Vec2,
    /// How far that object floats over that place, or is sunk into it.
    lift_m: f64,
    radius_m: f32,
    /// The group itself, and what hid that place at the start. It would otherwise jump onto that.
    ignored: HashSet<ObjectRef>,
}

impl Drag {
    /// The last of `objects` leads, as in `group`.
    pub(crate) fn new(
        input: &ToolInput<'_>,
        group: ObjectGroup,
        objects: &[ObjectRef],
        gizmo: Gizmo,
        part: GizmoPart,
        from: Pos2,
    ) -> Option<Self> {
        let (map, mut ignored) = (input.map, objects.iter().copied().collect::<HashSet<_>>());
        let lead = map.placement(*objects.last()?)?;
        let base = map.support(lead.foot + Vec3::Y * FOOT_M, |object| {
            input.bears(object) && !ignored.contains(&object)
        });
        let base_at = input.view.to_screen(base).unwrap_or(from);
        let mut sight = input.view.ray(base_at);
        sight.length_m = sight.origin.distance(base) - FOOT_M;
        for _ in 0..MAX_OCCLUDERS {
            let Some((_, Some(object))) = map.cast(sight, |object| !ignored.contains(&object))
            else {
                break;
            };
            ignored.insert(object);
        }
        let radius_m = map.hull(objects.last()?.list, lead).size_m.xz().min_element() / 2.0;
        let slide = Slide {
            offset: base_at - from,
            lift_m: f64::from(lead.foot.y - base.y),
            radius_m,
            ignored,
        };
        Some(Self { group, part, gizmo, from, slide })
    }

    /// The change that has the pointer at `to`. `None` where it points at nothing.
    pub(crate) fn change(&self, input: &ToolInput<'_>, to: Pos2) -> Option<Change> {
        let (Gizmo { mode, pivot, view, .. }, lead) = (self.gizmo, self.group.lead);
        let step = |coarse: f64, fine: f64| if input.grid_m.is_some() { coarse } else { fine };
        let along = |index| {
            let axis = self.gizmo.axis(index);
            Some(f64::from(
                input.view.along(to, pivot, axis)? - view.along(self.from, pivot, axis)?,
            ))
        };
        let factor = |wanted: f64, scale: f64| {
            rounded(wanted * scale, step(SIZE_STEP, FINEST)).max(step(SIZE_STEP, 5.0 * FINEST))
                / scale
        };
        Some(match (mode, self.part) {
            (_, GizmoPart::Ring) => {
                let from = (view.on_level(self.from, pivot.y)? - pivot).xz();
                let deg = f64::from(
                    (input.view.on_level(to, pivot.y)? - pivot).xz().angle_to(from).to_degrees(),
                );
                Change::Rotate {
                    deg: rounded(lead.yaw_deg + deg, step(ROTATE_STEP_DEG, FINEST_DEG))
                        - lead.yaw_deg,
                }
            }
            (GizmoMode::Scale, GizmoPart::Hub) => {
                let outward = (to.x - self.from.x + self.from.y - to.y) / ARM;
                Change::Scale(DVec3::splat(factor(f64::from(outward).exp2(), lead.scale.x)))
            }
            (GizmoMode::Scale, GizmoPart::Arm(index)) => {
                let mut factors = DVec3::ONE;
                factors[index] =
                    factor(1.0 + along(index)? / f64::from(self.gizmo.arm_m()), lead.scale[index]);
                Change::Scale(factors)
            }
            (_, GizmoPart::Arm(1)) => {
                let step_m = input.grid_m.map_or(FINEST, |grid_m| grid_m * HEIGHT_STEP_SHARE);
                Change::Move(DVec3::Y * (rounded(lead.above_m + along(1)?, step_m) - lead.above_m))
            }
            (_, GizmoPart::Arm(index)) => {
                let axis = DVec3::AXES[index];
                let by_m = snapped(lead.at_m + axis.xz() * along(index)?, input.grid_m) - lead.at_m;
                Change::Move(axis * axis.xz().dot(by_m))
            }
            (_, GizmoPart::Hub) => {
                let Slide { offset, lift_m, radius_m, ignored } = &self.slide;
                let bears = |object| input.bears(object) && !ignored.contains(&object);
                let rest = input.map.landing(
                    input.view.ray(to + *offset),
                    *radius_m,
                    input.grid_m,
                    bears,
                )?;
                let by_m = rest.at_m - lead.at_m;
                Change::Move(DVec3::new(by_m.x, rest.above_m + lift_m - lead.above_m, by_m.y))
            }
        })
    }

    /// The leading object's new values, to show beside the pointer.
    pub(crate) fn reading(&self, change: Change) -> String {
        let pose = self.group.changed(self.group.lead, change);
        match change {
            Change::Move(_) => format!(
                "x {:.2}   z {:.2}   above {:.2} m",
                pose.at_m.x,
                pose.at_m.y,
                pose.above_m.abs().copysign(pose.above_m + 1e-3)
            ),
            Change::Rotate { .. } => {
                format!("{:.1}°", pose.wrapped_yaw_deg())
            }
            Change::Scale(_) => {
                format!("× {:.2}   {:.2}   {:.2}", pose.scale.x, pose.scale.y, pose.scale.z)
            }
        }
    }
}

pub(crate) fn rounded(value: f64, step: f64) -> f64 {
    (value / step).round() * step
}
