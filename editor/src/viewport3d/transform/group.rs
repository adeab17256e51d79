//! Moving, rotating and scaling several objects as one rigid thing, whatever the ground does under them.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use nightjar_scene::ObjectRef;
use serde_json::Value;

use crate::{
    Documents,
    viewport3d::{EditableMap, Pose},
    widgets,
};

/// A change to a group, as the whole way since its gesture began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// Along the world's axes.
    Move(DVec3),
    /// The same, onto or off something whose height is fixed.
    Land {
        /// The way.
        by_m: DVec3,
        /// Whether their own heights are fixed from now on.
        is_fixed: bool,
    },
    /// To the left, about the group's middle.
    Rotate {
        /// The angle.
        deg: f64,
    },
    /// About a level axis through the group's middle.
    Tilt {
        /// The axis.
        axis: DVec3,
        /// The angle.
        deg: f64,
    },
    /// Each object about its own foot. A group with blocks in it grows as a whole.
    Scale(DVec3),
}

/// Objects, as they stood when a gesture began.
#[derive(Debug)]
pub struct ObjectGroup {
    map: Arc<EditableMap>,
    /// Each with its values in the file.
    pub(crate) poses: Vec<(ObjectRef, Value, Pose)>,
    /// The one that snaps. The others keep their places beside it.
    pub lead: Pose,
    /// The mean of their feet.
    middle_m: DVec3,
    lowest_m: f64,
    /// Whether any of them is a block.
    pub(crate) is_built: bool,
    /// Whether any of them keeps its height when the ground changes.
    pub(crate) is_fixed: bool,
}

impl ObjectGroup {
    /// The last of `objects` leads. `None` if the map has none of them, or its file does not parse.
    pub fn take(
        documents: &Documents,
        map: &Arc<EditableMap>,
        objects: &[ObjectRef],
    ) -> Option<Self> {
        let read = |&object: &ObjectRef| {
            map.read(documents, object).map(|(item, pose)| (object, item, pose))
        };
        let poses: Vec<_> = objects.iter().filter_map(read).collect();
        let feet = || poses.iter().map(|(.., pose)| map.foot(*pose));
        Some(Self {
            map: map.clone(),
            lead: poses.last()?.2,
            middle_m: feet().sum::<DVec3>() / poses.len() as f64,
            lowest_m: feet().map(|foot| foot.y).fold(f64::MAX, f64::min),
            is_built: poses.iter().any(|(object, ..)| map.list(object.list).is_blocks()),
            is_fixed: poses.iter().any(|(.., pose)| pose.is_fixed),
            poses,
        })
    }

    /// The move by an x and z. The group rises with the ground under its lead, unless its height is fixed.
    pub fn across(&self, by_m: DVec2) -> Change {
        let there = Pose { at_m: self.lead.at_m + by_m, ..self.lead };
        let rise_m = self.map.foot(there).y - self.map.foot(self.lead).y;
        Change::Move(DVec3::new(by_m.x, if self.is_fixed { 0.0 } else { rise_m }, by_m.y))
    }

    /// Makes `change` to them, from where they stood.
    pub fn apply(&self, documents: &mut Documents, change: Change) {
        let verb = match change {
            Change::Move(_) | Change::Land { .. } => "Move",
            Change::Rotate { .. } => "Rotate",
            Change::Tilt { .. } => "Tilt",
            Change::Scale(_) => "Scale",
        };
        self.apply_each(documents, verb, |_, pose| self.changed(pose, change));
    }

    /// Gives each the pose that `change` makes of its own, in a step called by `verb`.
    pub(crate) fn apply_each(
        &self,
        documents: &mut Documents,
        verb: &str,
        change: impl Fn(ObjectRef, Pose) -> Pose,
    ) {
        let step = format!("{verb} {}", widgets::count(self.poses.len(), "object"));
        let poses =
            self.poses.iter().map(|(object, item, pose)| (*object, item, change(*object, *pose)));
        self.map.write(documents, &step, poses);
    }

    /// What `change` makes of one of the group's poses.
    pub(crate) fn changed(&self, pose: Pose, change: Change) -> Pose {
        let (map, foot) = (&self.map, self.map.foot(pose));
        let about_middle = |turn: DQuat| self.middle_m + turn * (foot - self.middle_m);
        match change {
            Change::Move(by_m) => map.with_foot(pose, foot + by_m),
            Change::Land { by_m, is_fixed } => {
                map.with_foot(Pose { is_fixed, ..pose }, foot + by_m)
            }
            Change::Rotate { deg } => {
                let foot = about_middle(DQuat::from_rotation_y(deg.to_radians()));
                map.with_foot(Pose { yaw_deg: pose.yaw_deg + deg, ..pose }, foot)
            }
            Change::Tilt { axis, deg } => {
                let turn = DQuat::from_axis_angle(axis, deg.to_radians());
                map.with_foot(pose.with_rotation(turn * pose.rotation()), about_middle(turn))
            }
            Change::Scale(factors) if self.is_built => {
                let (lead, base) =
                    (self.lead.rotation(), self.middle_m.xz().extend(self.lowest_m).xzy());
                let stretched = |way: DVec3| lead * (lead.inverse() * way * factors);
                let growth = DVec3::AXES.map(|axis| stretched(pose.rotation() * axis).length());
                let pose = Pose { scale: pose.scale * DVec3::from(growth), ..pose };
                map.with_foot(pose, base + stretched(foot - base))
            }
            Change::Scale(factors) => Pose { scale: pose.scale * factors, ..pose },
        }
    }
}
