//! When bodies fall asleep.
//!
//! It goes by how far a body strays, since its speed is no guide: one that rocks on uneven ground goes
//! nowhere, and one that is being lifted out of another has no speed.

use super::{
    Bodies, BodyStatus, RigidBody,
    bodies::{Awake, SLEEP_AFTER_S},
};

/// A body is still while no part of it strays further than this,
const STILL_M: f32 = 0.008;
/// from a place that may itself drift this fast, as a barrel does on a slope too gentle to roll down.
const CREEP_M_PER_S: f32 = 0.03;
/// One that stays within this of a place,
const STRIDE_M: f32 = 1.0;
/// and awake for longer than this, may stray more and more. So one that is wedged and shakes does sleep.
const PATIENCE_S: f32 = 4.0;
/// One that comes to rest this near where it last did goes back there, so that waking moves nothing.
const SAME_PLACE_M: f32 = 0.015;

impl Awake {
    /// Runs its timers, after a step of `time_s`.
    pub(super) fn note_stillness(&mut self, body: &RigidBody, time_s: f32) {
        self.still_s += time_s;
        self.lingered_s += time_s;
        if self.pose.position.distance(self.lingers_at) > STRIDE_M {
            self.lingers_at = self.pose.position;
            self.lingered_s = 0.0;
        }
        let overdue = (self.lingered_s / PATIENCE_S).max(1.0);
        let (strayed_m, crept_m) =
            (body.travel_m(self.still_at, self.pose), CREEP_M_PER_S * time_s);
        if strayed_m > STILL_M * overdue * overdue * overdue + crept_m {
            self.still_at = self.pose;
            self.still_s = 0.0;
        } else {
            self.still_at = self.still_at.blend(self.pose, crept_m / strayed_m.max(crept_m));
        }
    }
}

impl Bodies {
    /// Puts to sleep each island whose bodies have all been still. `touching` has indices of `bodies`.
    pub(super) fn sleep(&mut self, bodies: &[&RigidBody], touching: &[[usize; 2]]) {
        let mut stays_awake: Vec<_> =
            self.awake.iter().map(|it| it.still_s < SLEEP_AFTER_S).collect();
        let mut neighbours = vec![Vec::new(); bodies.len()];
        for &[a, b] in touching {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let mut waiting: Vec<_> = (0..bodies.len()).filter(|&index| stays_awake[index]).collect();
        while let Some(index) = waiting.pop() {
            let newly = |other: &&usize| !std::mem::replace(&mut stays_awake[**other], true);
            waiting.extend(neighbours[index].iter().filter(newly));
        }
        for (index, body) in
            bodies.iter().enumerate().rev().filter(|(index, _)| !stays_awake[*index])
        {
            let pose = self.awake.remove(index).pose;
            if self.rest(body).is_none_or(|rest| body.travel_m(rest, pose) > SAME_PLACE_M) {
                self.set_status(body.id, BodyStatus::Asleep(pose));
            }
        }
    }
}
