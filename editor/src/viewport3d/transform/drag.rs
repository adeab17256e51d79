//! Turning the pointer's travel into a change to the selection.

use std::collections::HashSet;

use egui::Pos2;
use glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles};
use nightjar_scene::ObjectRef;

use super::{
    Change, GizmoMode, ObjectGroup,
    gizmo::{ARM, Gizmo, GizmoPart},
};
use crate::{
    Documents,
    viewport3d::{ToolInput, raycast::snapped},
};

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
    /// The point of the group that was under the pointer.
    grabbed: Option<Vec3>,
    slide: Slide,
}

/// What it takes to slide a group over whatever is under the pointer.
#[derive(Debug)]
struct Slide {
    /// From the pointer to the place that the leading object stands on.
    offset: egui::Vec2,
    /// How far that object floats over that place, or is sunk into it.
    lift_m: f64,
    /// Whether that place is on something whose height is fixed.
    is_on_fixed: bool,
    radius_m: f32,
    /// The group itself, and what hid that place at the start. It would otherwise jump onto that.
    ignored: HashSet<ObjectRef>,
}

impl Drag {
    /// The last of `objects` leads, as in `group`.
    pub(crate) fn new(
        input: &ToolInput<'_>,
        documents: &Documents,
        objects: &[ObjectRef],
        gizmo: Gizmo,
        part: GizmoPart,
        from: Pos2,
    ) -> Option<Self> {
        let (map, mut ignored) = (input.map, objects.iter().copied().collect::<HashSet<_>>());
        let lead = map.placement(*objects.last()?)?;
        let group = ObjectGroup::take(documents, map, objects)?;
        let (base, bearer) = map.bearer(lead.foot + Vec3::Y * FOOT_M, |object| {
            input.bears(object) && !ignored.contains(&object)
        });
        let grabbed = map.cast(input.view.ray(from), |object| ignored.contains(&object));
        let grabbed = grabbed.and_then(|(hit, object)| object.map(|_| hit.point));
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
            is_on_fixed: bearer.is_some_and(|bearer| map.is_fixed(documents, bearer)),
            radius_m,
            ignored,
        };
        Some(Self { group, part, gizmo, from, grabbed, slide })
    }

    /// The change that has the pointer at `to`. `None` where it points at nothing.
    pub(crate) fn change(
        &self,
        input: &ToolInput<'_>,
        documents: &Documents,
        to: Pos2,
    ) -> Option<Change> {
        let (Gizmo { mode, pivot, view, .. }, lead) = (self.gizmo, self.group.lead);
        let step = |coarse: f64, fine: f64| if input.grid_m.is_some() { coarse } else { fine };
        let along = |index| {
            let axis = self.gizmo.axis(index);
            Some(f64::from(
                input.view.along(to, pivot, axis)? - view.along(self.from, pivot, axis)?,
            ))
        };
        let factor = |wanted: f64, scale: f64| {
            // A block's scale is its size, which may be less than a step.
            let scale = if self.group.is_built { 1.0 } else { scale };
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
            (_, GizmoPart::Tilt(index)) => {
                let axis = self.gizmo.tilt_axis(index);
                let from = view.on_plane(self.from, pivot, axis)? - pivot;
                let to = input.view.on_plane(to, pivot, axis)? - pivot;
                let deg = f64::from(from.cross(to).dot(axis).atan2(from.dot(to)).to_degrees());
                let axis = DQuat::from_rotation_y(lead.yaw_deg.to_radians()) * DVec3::AXES[index];
                Change::Tilt { axis, deg: rounded(deg, step(ROTATE_STEP_DEG, FINEST_DEG)) }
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
            (_, GizmoPart::Arm(1)) => Change::Move(DVec3::Y * self.rise(input, along(1)?)),
            (_, GizmoPart::Arm(index)) => {
                let axis = DVec3::AXES[index].xz();
                self.group.across(axis * axis.dot(self.travel(input, axis * along(index)?)))
            }
            (_, GizmoPart::Hub) => self.slide(input, documents, to)?,
        })
    }

    /// A way along x and z, snapped. What is built goes by whole steps, which keeps its faces on the grid.
    fn travel(&self, input: &ToolInput<'_>, by_m: DVec2) -> DVec2 {
        let from_m = if self.group.is_built { DVec2::ZERO } else { self.group.lead.at_m };
        snapped(from_m + by_m, input.grid_m) - from_m
    }

    /// A way up, snapped.
    fn rise(&self, input: &ToolInput<'_>, by_m: f64) -> f64 {
        let lead = self.group.lead;
        let from_m = if lead.is_fixed { input.map.foot(lead).y } else { lead.above_m };
        rounded(from_m + by_m, input.grid_m.map_or(FINEST, |grid_m| grid_m * HEIGHT_STEP_SHARE))
            - from_m
    }

    /// Things that stand on something go onto whatever is under the pointer. The rest keep their height.
    fn slide(&self, input: &ToolInput<'_>, documents: &Documents, to: Pos2) -> Option<Change> {
        let (Gizmo { pivot, view, .. }, lead) = (self.gizmo, self.group.lead);
        let Slide { offset, lift_m, is_on_fixed, radius_m, ignored } = &self.slide;
        let is_in_the_air = lead.is_fixed && lift_m.abs() > FOOT_M.into();
        if view.is_elevation() || self.group.is_built || is_in_the_air {
            let normal = if view.is_elevation() { view.camera.forward() } else { Vec3::Y };
            let plane = self.grabbed.unwrap_or(pivot);
            let by_m = input.view.on_plane(to, plane, normal)?
                - view.on_plane(self.from, plane, normal)?;
            let level = DVec2::select(
                by_m.xz().abs().cmplt(glam::Vec2::splat(1e-3)),
                DVec2::ZERO,
                self.travel(input, by_m.xz().as_dvec2()),
            );
            let rise_m = if view.is_elevation() { self.rise(input, by_m.y.into()) } else { 0.0 };
            return Some(Change::Move(DVec3::new(level.x, rise_m, level.y)));
        }
        let bears = |object| input.bears(object) && !ignored.contains(&object);
        let rest = input.map.landing(
            documents,
            input.view.ray(to + *offset),
            *radius_m,
            input.grid_m,
            bears,
        )?;
        let by_m = input.map.foot(rest) + DVec3::Y * lift_m - input.map.foot(lead);
        Some(match rest.is_fixed || *is_on_fixed {
            true => Change::Land { by_m, is_fixed: rest.is_fixed },
            false => Change::Move(by_m),
        })
    }

    /// The leading object's new values, to show beside the pointer.
    pub(crate) fn reading(&self, input: &ToolInput<'_>, change: Change) -> String {
        let pose = self.group.changed(self.group.lead, change);
        match change {
            Change::Move(_) | Change::Land { .. } if pose.is_fixed => {
                let DVec3 { x, y, z } = input.map.foot(pose).map(crate::tidy);
                format!("x {x:.2}   z {z:.2}   height {y:.2} m")
            }
            Change::Tilt { deg, .. } => format!("{deg:+.1}°"),
            Change::Move(_) | Change::Land { .. } => format!(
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
