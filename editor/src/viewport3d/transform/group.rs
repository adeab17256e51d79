//! Moving, rotating and scaling several objects as one.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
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
    /// Along x and z, and up from the ground.
    Move(DVec3),
    /// To the left, about the group's middle.
    Rotate {
        /// The angle.
        deg: f64,
    },
    /// Each object about its own foot.
    Scale(DVec3),
}

/// Objects, as they stood when a gesture began.
#[derive(Debug)]
pub struct ObjectGroup {
    map: Arc<EditableMap>,
    /// Each with its values in the file.
    poses: Vec<(ObjectRef, Value, Pose)>,
    /// The one that snaps. The others keep their places beside it.
    pub lead: Pose,
    middle_m: DVec2,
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
        let lead = poses.last()?.2;
        let middle_m = poses.iter().map(|(.., pose)| pose.at_m).sum::<DVec2>() / poses.len() as f64;
        Some(Self { map: map.clone(), poses, lead, middle_m })
    }

    /// Makes `change` to them, from where they stood.
    pub fn apply(&self, documents: &mut Documents, change: Change) {
        let verb = match change {
            Change::Move(_) => "Move",
            Change::Rotate { .. } => "Rotate",
            Change::Scale(_) => "Scale",
        };
        let step = format!("{verb} {}", widgets::count(self.poses.len(), "object"));
        let poses = self
            .poses
            .iter()
            .map(|(object, item, pose)| (*object, item, self.changed(*pose, change)));
        self.map.write(documents, &step, poses);
    }

    /// What `change` makes of one of the group's poses.
    pub(crate) fn changed(&self, pose: Pose, change: Change) -> Pose {
        match change {
            Change::Move(by_m) => {
                Pose { at_m: pose.at_m + by_m.xz(), above_m: pose.above_m + by_m.y, ..pose }
            }
            Change::Rotate { deg } => {
                // Seen from above, z points down the page, so a turn to the left is a negative angle.
                let arm = pose.at_m - self.middle_m;
                let at_m = pose.at_m + (DVec2::from_angle(-deg.to_radians()).rotate(arm) - arm);
                Pose { at_m, yaw_deg: pose.yaw_deg + deg, ..pose }
            }
            Change::Scale(factors) => Pose { scale: pose.scale * factors, ..pose },
        }
    }
}
