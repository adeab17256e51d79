//! Fitting bodies to a world that has been edited.

use glam::Vec3;

use super::{Bodies, BodySet, BodyStatus, RigidBody, bodies::TOUCH_M};
use crate::CollisionWorld;

impl Bodies {
    /// Wakes each body that has changed, and each that lies on something which has. Call it from
    /// `Rules::adapt`, with the bodies and the collision of the old world and of the new.
    ///
    /// A body that was only deleted is remembered, so that undo brings it back where it lay. One that
    /// went as another came has been moved, and is forgotten.
    pub fn adapt(
        &mut self,
        (old_set, old_collision): (&BodySet, &CollisionWorld),
        (set, collision): (&BodySet, &CollisionWorld),
    ) {
        if self.has_not_begun() {
            return;
        }
        let has_newcomers = set.bodies().iter().any(|body| old_set.get(body.id).is_none());
        let mut vacated = Vec::new();
        for old in old_set.bodies() {
            let (Some(pose), new) = (self.pose(old), set.get(old.id)) else { continue };
            if new.is_none_or(|new| new.shape != old.shape || new.home != old.home) {
                vacated.push(old.bounds(pose));
            }
            let is_awake = self.find_awake(old.id).is_ok();
            match new {
                // It has not moved since it woke, so it follows its home as the ground does.
                _ if Some(pose) == old.home && new.is_none_or(|new| new.home != old.home) => {
                    self.set_status(old.id, BodyStatus::Home);
                }
                None if has_newcomers => self.set_status(old.id, BodyStatus::Home),
                None if is_awake => self.set_status(old.id, BodyStatus::Asleep(pose)),
                Some(_) | None => {}
            }
        }
        for body in set.bodies() {
            let Some(pose) = self.pose(body) else { continue };
            let around = body.bounds(pose).grown(Vec3::splat(TOUCH_M));
            if old_set.get(body.id).is_none_or(|old| !is_alike(old, body))
                || !collision.is_like_within(old_collision, &around)
            {
                self.put_on_trial(body);
                // They may have been for a thousand times its mass.
                self.supports.retain(|it| it.body != body.id && it.other != Some(body.id));
            }
        }
        for bounds in vacated {
            self.wake_within(set, &bounds);
        }
    }

    fn has_not_begun(&self) -> bool {
        self.entries() == 0 && self.untried_from == Self::default().untried_from
    }
}

/// Whether they are the same but for their tags, which change with an object's place in its list.
fn is_alike(a: &RigidBody, b: &RigidBody) -> bool {
    *a == RigidBody { tag: a.tag, ..b.clone() }
}
