//! Moving, turning and sizing several objects as one.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use nightjar_editor::{Documents, widgets};
use nightjar_paintball_rules::data::Map;

use crate::tools::scene::{ObjectRef, Pose};

/// A change to a group, as the whole way since its gesture began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// Along x and z, and up from the ground.
    Move(DVec3),
    /// To the left, about the group's middle.
    Rotate { deg: f64 },
    /// Each object about its own foot.
    Scale(DVec3),
}

/// Objects, as they stood when a gesture began.
#[derive(Debug)]
pub struct Group {
    /// The map as it was when they were taken up.
    map: Arc<Map>,
    poses: Vec<(ObjectRef, Pose)>,
    /// The one that snaps. The others keep their places beside it.
    pub lead: Pose,
    middle_m: DVec2,
}

impl Group {
    /// The last of `pieces` leads. `None` if the map has none of them.
    pub fn take(map: &Arc<Map>, pieces: &[ObjectRef]) -> Option<Self> {
        let poses: Vec<_> =
            pieces.iter().filter_map(|&piece| Some((piece, piece.pose(map)?))).collect();
        let lead = poses.last()?.1;
        let middle_m = poses.iter().map(|(_, pose)| pose.at_m).sum::<DVec2>() / poses.len() as f64;
        Some(Self { map: map.clone(), poses, lead, middle_m })
    }

    pub fn apply(&self, documents: &mut Documents, name: &str, change: Change) {
        let verb = match change {
            Change::Move(_) => "Move",
            Change::Rotate { .. } => "Rotate",
            Change::Scale(_) => "Scale",
        };
        let step = format!("{verb} {}", widgets::count(self.poses.len(), "object"));
        let mut map = Map::clone(&self.map);
        for &(piece, pose) in &self.poses {
            piece.set_pose(&mut map, self.changed(pose, change));
        }
        // The map on screen is the game's while the file does not parse.
        if documents.get::<Map>(name).is_some() {
            documents.put(name, &step, map);
        }
    }

    /// What `change` makes of one of the group's poses.
    pub fn changed(&self, pose: Pose, change: Change) -> Pose {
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
