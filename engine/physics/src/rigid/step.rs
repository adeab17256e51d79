//! One tick of the bodies: waking those that are in reach, and having them solved.

use glam::{Vec3, Vec3Swizzles};
use rapier3d::parry::query;

use super::{
    Bodies, BodyEvent, BodySet, BodyStatus, RigidBody, Surroundings,
    bodies::{Awake, TOUCH_M},
    solver::{self, Span},
};
use crate::{Collider, CollisionWorld, Pose};

/// A longer tick is solved in several parts.
const LONGEST_SOLVE_S: f32 = 1.0 / 29.0;
/// How many bodies are woken in each of a game's first ticks, to see whether they stand.
const TRIED_PER_TICK: usize = 16;
/// One that is this far under everything has fallen off the world.
const LOST_M: f32 = 20.0;
const FASTEST_M_PER_S: f32 = 60.0;
const FASTEST_RAD_PER_S: f32 = 40.0;

impl Bodies {
    /// Runs one tick, and appends its events. With nothing awake it does nothing.
    pub fn step(&mut self, set: &BodySet, around: &Surroundings<'_>, events: &mut Vec<BodyEvent>) {
        self.try_some(set);
        for kinematic in around.kinematics.iter().filter(|it| it.is_moving()) {
            for (body, _) in self.near(set, &kinematic.swept().grown(Vec3::splat(TOUCH_M))) {
                // However slowly it is carried, it must not sleep.
                if let Some(awake) = self.wake(body) {
                    awake.still_s = 0.0;
                }
            }
        }
        self.awake.retain(|it| set.get(it.id).is_some());
        let parts = (around.tick_s / LONGEST_SOLVE_S).ceil();
        for part in 0..parts as u32 {
            if self.awake.is_empty() {
                break;
            }
            let shares = [part, part + 1].map(|end| end as f32 / parts);
            self.solve(set, around, Span { time_s: around.tick_s / parts, shares }, events);
        }
    }

    fn try_some(&mut self, set: &BodySet) {
        let Some(first) = self.untried_from else { return };
        let mut ids = set.ids_from(first);
        for body in ids.by_ref().take(TRIED_PER_TICK).filter_map(|id| set.get(id)) {
            self.wake_briefly(body);
        }
        self.untried_from = ids.next();
    }

    fn solve(
        &mut self,
        set: &BodySet,
        around: &Surroundings<'_>,
        span: Span,
        events: &mut Vec<BodyEvent>,
    ) {
        self.wake_those_in_reach(set, around, span.time_s);
        let bodies: Vec<_> = self.awake.iter().filter_map(|it| set.get(it.id)).collect();
        let before: Vec<_> = self.awake.iter().map(|it| it.pose).collect();
        let touching =
            solver::solve(&bodies, &mut self.awake, &mut self.supports, around, span, events);

        let lowest_m = around.collision.extent().min.y - LOST_M;
        let mut lost = Vec::new();
        for ((body, awake), &before) in bodies.iter().zip(&mut self.awake).zip(&before) {
            let is_finite = awake.pose.position.is_finite() && awake.pose.rotation.is_finite();
            if !is_finite || body.bounds(awake.pose).max.y < lowest_m {
                lost.push(body.id);
                continue;
            }
            awake.note_stillness(body, span.time_s);
            note_triggers(body, [before, awake.pose], around.triggers, events);
        }
        if around.allows_sleep {
            self.sleep(&bodies, &touching);
        }
        for id in lost {
            self.set_status(id, BodyStatus::Gone);
            events.push(BodyEvent::Lost(id));
        }
        let awake = &self.awake;
        self.supports.retain(|it| awake.binary_search_by_key(&it.body, |it| it.id).is_ok());
    }

    /// Rapier is given no sleeping body, so all that an awake one may touch are woken, and all that those do.
    fn wake_those_in_reach(&mut self, set: &BodySet, around: &Surroundings<'_>, time_s: f32) {
        let mut waiting: Vec<_> = self.awake.iter().filter_map(|it| set.get(it.id)).collect();
        while let Some(body) = waiting.pop() {
            let Some(awake) = self.wake(body) else { continue };
            awake.velocity = awake.velocity.clamp_length_max(FASTEST_M_PER_S);
            awake.spin = awake.spin.clamp_length_max(FASTEST_RAD_PER_S);
            unbury(body, awake, around.collision);
            let still_s = awake.still_s;
            let (pose, reach_m) = (awake.pose, solver::reach_m(body, awake, time_s));
            let built = body.shape.built();
            for (other, at) in
                self.asleep_near(set, &body.bounds(pose).grown(Vec3::splat(reach_m)), |_| true)
            {
                let others = other.shape.built();
                let contact = query::contact(
                    &built.pose(pose),
                    &*built.shape,
                    &others.pose(at),
                    &*others.shape,
                    reach_m,
                );
                // Rapier finds no contact between shapes that are exactly concentric.
                if contact.is_ok_and(|it| it.is_some()) || body.center(pose) == other.center(at) {
                    // Or two that are near, and do not touch, would take turns to wake each other.
                    if let Some(woken) = self.wake(other) {
                        woken.still_s = woken.still_s.max(still_s);
                    }
                    waiting.push(other);
                }
            }
        }
    }
}

/// Stands a body on the ground, if that has been raised over its middle.
fn unbury(body: &RigidBody, awake: &mut Awake, collision: &CollisionWorld) {
    let (terrain, center) = (collision.terrain(), body.center(awake.pose));
    let ground_m = terrain.height_m(center.xz());
    if terrain.spans(center) && center.y < ground_m {
        awake.pose.position.y += ground_m - body.bounds(awake.pose).min.y;
        awake.velocity.y = awake.velocity.y.max(0.0);
    }
}

fn note_triggers(
    body: &RigidBody,
    poses: [Pose; 2],
    triggers: &[Collider],
    events: &mut Vec<BodyEvent>,
) {
    let (built, swept) = (body.shape.built(), body.bounds(poses[0]).union(body.bounds(poses[1])));
    for volume in triggers.iter().filter(|it| it.may_meet(&swept)) {
        let (shape, at) = (volume.shape(), volume.pose());
        let is_inside = |pose| {
            query::intersection_test(&at, &*shape, &built.pose(pose), &*built.shape)
                .is_ok_and(|test| test.intersecting)
        };
        match poses.map(is_inside) {
            [false, true] => events.push(BodyEvent::Entered { body: body.id, trigger: volume.tag }),
            [true, false] => events.push(BodyEvent::Left { body: body.id, trigger: volume.tag }),
            _ => {}
        }
    }
}
