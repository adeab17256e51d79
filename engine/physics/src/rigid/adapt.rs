//! Fitting bodies to a world that has been edited.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Bodies, BodyId, BodySet, BodyStatus, RigidBody, bodies::TOUCH_M};
use crate::CollisionWorld;

/// After a change to more than this, such as a new mass for every barrel, all are woken a few at a time.
const MAX_WOKEN_AT_ONCE: usize = 100;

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
        let is_new = |body: &&RigidBody| old_set.get(body.id).is_none();
        let is_a_move = set.bodies().iter().any(|body| is_new(&body));
        let mut vacated = Vec::new();
        for old in old_set.bodies() {
            let (pose, new) = (self.pose(old), set.get(old.id));
            if new.is_none_or(|new| new.shape != old.shape || new.home != old.home) {
                vacated.extend(pose.map(|pose| old.bounds(pose)));
            }
            match new {
                None if is_a_move || pose == old.home => self.set_status(old.id, BodyStatus::Home),
                None => self.rename(old.id, id_while_deleted(old)),
                // It has not moved since it woke, so it follows its home as the ground does.
                Some(new) if pose == old.home && new.home != old.home => {
                    self.set_status(old.id, BodyStatus::Home)
                }
                Some(_) => {}
            }
        }
        for body in set.bodies().iter().filter(is_new) {
            self.rename(id_while_deleted(body), body.id);
        }

        let is_touched = |body: &&RigidBody| {
            self.pose(body).is_some_and(|pose| {
                old_set.get(body.id).is_none_or(|old| !is_alike(old, body))
                    || !collision.is_like_within(
                        old_collision,
                        &body.bounds(pose).grown(Vec3::splat(TOUCH_M)),
                    )
            })
        };
        let touched: Vec<_> = set.bodies().iter().filter(is_touched).collect();
        // They may have been for a thousand times the mass.
        let ids: BTreeSet<_> = touched.iter().map(|body| Some(body.id)).collect();
        self.supports.retain(|it| !ids.contains(&Some(it.body)) && !ids.contains(&it.other));
        if touched.len() + vacated.len() > MAX_WOKEN_AT_ONCE {
            self.untried_from = Self::default().untried_from;
            return;
        }
        for body in touched {
            self.wake_briefly(body);
        }
        for bounds in vacated {
            self.wake_within(set, &bounds);
        }
    }

    /// Has what is known of one id be known of another, at rest.
    fn rename(&mut self, from: BodyId, to: BodyId) {
        let status = match self.status(from) {
            BodyStatus::Awake(pose) => BodyStatus::Asleep(pose),
            status => status,
        };
        self.set_status(from, BodyStatus::Home);
        self.set_status(to, status);
    }

    fn has_not_begun(&self) -> bool {
        self.stored_count() == 0 && self.untried_from == Self::default().untried_from
    }
}

/// Whether they are the same but for their tags, which change with an object's place in its list.
fn is_alike(a: &RigidBody, b: &RigidBody) -> bool {
    *a == RigidBody { tag: a.tag, ..b.clone() }
}

/// It goes by the shape too, so that something else which is given a deleted body's id starts at home.
fn id_while_deleted(body: &RigidBody) -> BodyId {
    let bounds = body.shape.bounds();
    BodyId::of(&(body.id, bounds.min, bounds.max))
}
