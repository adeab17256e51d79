//! A client's own player: predicted, corrected, and eased over the correction.

use glam::Vec3;
use nightjar_core::Seat;
use nightjar_net::predict::{Predict, Predictor};

use super::wire::Snapshot;
use crate::{Avatar, Ball, Controls, World};

/// How long the picture takes to follow a correction.
const FADE_S: f32 = 0.08;
/// A greater correction is shown at once.
const SNAP_M: f32 = 2.0;

impl Predict for Avatar {
    type World = World;
    type Input = Controls;

    fn step(&mut self, world: &World, controls: &Controls) {
        // The seat only names the ball, and a replayed step fires none anew.
        Self::step(self, Seat::default(), *controls, world);
    }
}

pub(super) struct Own {
    pub(super) predictor: Predictor<Avatar>,
    pub(super) is_predicted: bool,
    seat: Seat,
    /// From the predicted feet to where they were shown at the last correction, and the share of
    /// that still to fade.
    error: (Vec3, f32),
}

impl Own {
    pub(super) fn new(seat: Seat, first: &Snapshot) -> Self {
        let predictor = Predictor::new(first.avatar, first.marks, first.tick);
        Self { predictor, is_predicted: true, seat, error: (Vec3::ZERO, 0.0) }
    }

    /// Runs an input. Returns its sequence number, and the ball that it fired.
    pub(super) fn step(
        &mut self,
        world: &World,
        revision: u16,
        controls: Controls,
    ) -> (u16, Option<Ball>) {
        let shots = self.predictor.predicted().shots;
        let sequence = self.predictor.push(world, revision, controls);
        self.error.1 = (self.error.1 - world.move_params.tick_s / FADE_S).max(0.0);
        let avatar = self.predictor.predicted();
        (sequence, (avatar.shots != shots).then(|| avatar.last_ball(self.seat, world)))
    }

    pub(super) fn reconcile(&mut self, world: &World, revision: u16, snapshot: &Snapshot) {
        let before = *self.predictor.predicted();
        let Snapshot { acknowledged, avatar, marks, .. } = *snapshot;
        self.predictor.reconcile((world, revision), acknowledged, avatar, marks);
        let jump = before.body.feet - self.predictor.predicted().body.feet;
        if jump != Vec3::ZERO {
            let error = self.error.0 * self.error.1 + jump;
            self.error = (if error.length() <= SNAP_M { error } else { Vec3::ZERO }, 1.0);
        }
    }

    /// The avatar to draw. Even with prediction off, the view turns at once.
    pub(super) fn shown(&self) -> Avatar {
        let mut avatar = *self.predictor.predicted();
        if !self.is_predicted {
            return Avatar { aim: avatar.aim, ..*self.predictor.confirmed() };
        }
        avatar.body.feet += self.error.0 * self.error.1;
        avatar
    }
}
