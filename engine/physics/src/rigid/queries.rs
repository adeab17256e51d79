//! Finding bodies by where they are.

use glam::Vec3;
use nightjar_scene::{Bounds, Ray};

use super::{Bodies, BodySet, BodyStatus, RigidBody, bodies::Awake};
use crate::{Hit, Pose, Surface};

impl Bodies {
    /// The first body that a ray meets.
    pub fn cast<'a>(&self, set: &'a BodySet, ray: Ray) -> Option<(&'a RigidBody, Hit)> {
        self.cast_among(set, ray, |_, _| true)
    }

    /// The first that it meets of those that `count`, which is told where each is.
    pub fn cast_among<'a>(
        &self,
        set: &'a BodySet,
        ray: Ray,
        counts: impl Fn(&RigidBody, Pose) -> bool,
    ) -> Option<(&'a RigidBody, Hit)> {
        if set.bodies().is_empty() {
            return None;
        }
        let around = Bounds::of_points([ray.origin, ray.at(ray.length_m)])?;
        let is_beside = |pose: Pose| {
            (pose.position - ray.origin).reject_from_normalized(ray.direction).length()
                <= set.reach_m()
        };
        let hits =
            self.near_among(set, &around, is_beside).into_iter().filter_map(|(body, pose)| {
                let hit = body.shape.cast(pose, ray).filter(|_| counts(body, pose))?;
                Some((body, Hit { surface: Surface::Collider(body.tag), ..hit }))
            });
        hits.min_by(|a, b| a.1.distance_m.total_cmp(&b.1.distance_m))
    }

    /// The bodies whose upright boxes meet `around`: those that sleep, and then those awake.
    pub fn near<'a>(&self, set: &'a BodySet, around: &Bounds) -> Vec<(&'a RigidBody, Pose)> {
        if set.bodies().is_empty() { Vec::new() } else { self.near_among(set, around, |_| true) }
    }

    fn near_among<'a>(
        &self,
        set: &'a BodySet,
        around: &Bounds,
        counts: impl Fn(Pose) -> bool,
    ) -> Vec<(&'a RigidBody, Pose)> {
        let mut found = self.asleep_near(set, around, &counts);
        let may_meet =
            |it: &&Awake| around.distance(it.pose.position) <= set.reach_m() && counts(it.pose);
        let awake =
            self.awake.iter().filter(may_meet).filter_map(|it| Some((set.get(it.id)?, it.pose)));
        found.extend(awake.filter(|(body, pose)| body.bounds(*pose).meets(around)));
        found
    }

    /// The sleeping bodies whose upright boxes meet `around` and whose pose `counts`, in order of id.
    pub(super) fn asleep_near<'a>(
        &self,
        set: &'a BodySet,
        around: &Bounds,
        counts: impl Fn(Pose) -> bool,
    ) -> Vec<(&'a RigidBody, Pose)> {
        let mut found = Vec::new();
        set.homes_near(around, |body| {
            if body.home.is_some_and(&counts) && self.status(body.id) == BodyStatus::Home {
                found.extend(body.home.map(|home| (body, home)));
            }
        });
        let away = self.asleep.within(around.grown(Vec3::splat(set.reach_m())));
        let away = away.filter(|&(id, pose)| counts(pose) && self.find_awake(id).is_err());
        let away = away.filter_map(|(id, pose)| Some((set.get(id)?, pose)));
        found.extend(away.filter(|(body, pose)| body.bounds(*pose).meets(around)));
        found.sort_unstable_by_key(|(body, _)| body.id);
        found.dedup_by_key(|(body, _)| body.id);
        found
    }
}
