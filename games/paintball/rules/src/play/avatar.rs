//! The part of a player that follows from their own inputs, and that a client can predict.

use nightjar_core::Seat;
use nightjar_physics::{Body, MoveInput};
use serde::{Deserialize, Serialize};

use super::{Aim, Ball, BallId, Controls, Keys};
use crate::World;

/// The whole state of a player's movement, weapon and torch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Avatar {
    /// Position, speed and jump timers.
    pub body: Body,
    /// Where they look.
    pub aim: Aim,
    /// Whether their torch is on.
    pub torch: bool,
    /// Steps until they can fire again.
    pub cooldown_ticks: f32,
    /// Balls fired. It wraps.
    pub shots: u16,
    /// Steps taken. It wraps.
    pub steps: u16,
    /// False while knocked out and between matches, when they can only look about.
    pub in_play: bool,
    /// Changes whenever the rules move them or change `in_play`, which no client can predict.
    pub life: u8,
    /// Whether they crouch, by choice or for lack of room to stand.
    #[serde(default)]
    pub crouched: bool,
    /// Whether they have the lantern.
    #[serde(default)]
    pub carries: bool,
    /// Changes whenever `carries` does, which no client can predict either.
    #[serde(default)]
    pub handovers: u8,
}

impl Avatar {
    /// Runs one step, and returns the ball that it fired.
    pub fn step(&mut self, seat: Seat, controls: Controls, world: &World) -> Option<Ball> {
        self.steps = self.steps.wrapping_add(1);
        self.aim = controls.aim;
        self.torch ^= controls.keys.has(Keys::TORCH);
        self.crouched = (self.in_play && controls.keys.has(Keys::CROUCH))
            || (self.crouched && !world.can_stand(self.body.feet));
        let stride = if self.in_play { controls.stride() } else { MoveInput::default() };
        let pad = self.body.grounded.then(|| world.pad_under(self.body.feet)).flatten();
        if let Some(rise_m_per_s) =
            pad.filter(|_| self.in_play).and_then(|pad| world.launch_m_per_s(pad))
        {
            self.body.launch(rise_m_per_s);
        }
        self.body.step(
            stride,
            &world.move_params_for(self.crouched, self.carries),
            &world.collision,
        );

        let period_ticks =
            (f64::from(world.tuning.tick_rate_hz) / world.tuning.marker.shots_per_s) as f32;
        self.cooldown_ticks = self.cooldown_ticks.min(period_ticks) - 1.0;
        if self.cooldown_ticks > 0.0 {
            return None;
        }
        if !(self.in_play && controls.keys.has(Keys::FIRE)) {
            self.cooldown_ticks = 0.0;
            return None;
        }
        // A held trigger keeps the part of a tick that is left over, so any rate comes out right.
        let spare_ticks = if self.cooldown_ticks > -1.0 { self.cooldown_ticks } else { 0.0 };
        self.cooldown_ticks = period_ticks + spare_ticks;
        self.shots = self.shots.wrapping_add(1);
        Some(self.last_ball(seat, world))
    }

    /// The ball that its last step fired, if that step fired one.
    pub(crate) fn last_ball(&self, seat: Seat, world: &World) -> Ball {
        let id = BallId { owner: seat, shot: self.shots };
        Ball::launch(id, world.eye(self.body.feet, self.crouched), self.aim, world)
    }

    /// The controls of a step with no key held.
    pub fn idle(&self) -> Controls {
        Controls { aim: self.aim, ..Controls::default() }
    }

    pub(super) fn set_carries(&mut self, carries: bool) {
        self.handovers = self.handovers.wrapping_add((self.carries != carries).into());
        self.carries = carries;
    }

    pub(super) fn set_in_play(&mut self, in_play: bool) {
        self.in_play = in_play;
        self.life = self.life.wrapping_add(1);
    }
}
