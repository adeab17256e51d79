//! A pilot with a person's limits.
//!
//! It sees the flight as it was a reaction time ago, and not quite right. From that and the keys that
//! it has pressed since, it works out where it is now, as people do, so its errors grow with the
//! delay. It then means to do what the autopilot would, in one press of each key, and fumbles that.

use std::collections::VecDeque;

use glam::dvec2;
use nightjar_core::Rng;
use rand::{RngExt, SeedableRng};

use super::autopilot::plan;
use crate::{
    data::HumanPilot,
    rules::{Keys, State, World},
};

/// Keeps its mistakes apart from the wobble of a try with the same seed.
const SEED_SALT: u64 = 0x6875_6d61_6e00_0000;

/// How long a misreading takes to fade to about a third.
const MISREADING_TICKS: f64 = 60.0;
/// How far off the body's centre it is content to come down, in times its error of place.
const SLACK: f64 = 2.0;

/// A human pilot in the course of a try.
pub struct Human {
    skill: HumanPilot,
    rng: Rng,
    /// How it misreads x, y, their speeds, spin and tilt, each from -1 to 1.
    errors: [f64; 6],
    /// The ticks that it has yet to see, oldest first, each with the keys that it then pressed.
    unseen: VecDeque<(State, Keys)>,
    /// The keys that it has decided on for the coming ticks.
    decided: VecDeque<Keys>,
}

impl Human {
    /// One whose mistakes follow from `seed`.
    pub fn new(skill: &HumanPilot, seed: u64) -> Self {
        let mut rng = Rng::seed_from_u64(seed ^ SEED_SALT);
        let errors = std::array::from_fn(|_| rng.random_range(-1.0..=1.0));
        Self {
            skill: skill.clone(),
            rng,
            errors,
            unseen: VecDeque::new(),
            decided: VecDeque::new(),
        }
    }

    /// What it presses in the tick after `state`. Ask once for each tick.
    pub fn keys(&mut self, state: &State, world: &World) -> Keys {
        let has_seen_anything = self.unseen.len() >= self.skill.reaction_ticks as usize;
        if has_seen_anything && self.decided.is_empty() {
            let believed = self.believed(state, world);
            let slack_px = SLACK * self.skill.misjudgement * world.tuning.head_radius_px;
            self.decided =
                self.presses(&plan(&believed, world, self.skill.decision_ticks, slack_px));
        }
        let keys = self.decided.pop_front().unwrap_or_default();
        self.unseen.push_back((state.clone(), keys));
        if has_seen_anything {
            self.unseen.pop_front();
        }
        keys
    }

    /// How it takes things to stand now.
    fn believed(&mut self, now: &State, world: &World) -> State {
        let mut state = self.unseen.front().map_or(now, |(seen, _)| seen).clone();
        let (head, limits) = (&mut state.head, &world.tuning.limits);
        let kept = libm::exp(-f64::from(self.skill.decision_ticks) / MISREADING_TICKS);
        for error in &mut self.errors {
            let fresh = (1.0 - kept * kept).sqrt() * self.rng.random_range(-1.0..=1.0);
            *error = (kept * *error + fresh).clamp(-1.0, 1.0);
        }
        let [x, y, drift, fall, spin, tilt] = self.errors.map(|it| it * self.skill.misjudgement);
        head.position += dvec2(x, y) * world.tuning.head_radius_px;
        head.velocity += dvec2(drift * limits.drift, fall * limits.fall);
        head.spin += spin * limits.spin;
        head.angle += tilt * limits.tilt_rad;
        for &(_, keys) in &self.unseen {
            state.advance(world, keys, 0.0);
        }
        state
    }

    /// One press of thrust and one of spin that add up to about what `plan` does.
    fn presses(&mut self, plan: &[Keys]) -> VecDeque<Keys> {
        let fumble = self.skill.fumble_ticks as i32;
        let mut fumbled = |ticks: i32| match ticks {
            0 => 0,
            _ => (ticks + self.rng.random_range(-fumble..=fumble)).max(0),
        };
        let turn: i32 = plan.iter().map(|keys| i32::from(keys.right) - i32::from(keys.left)).sum();
        let up_ticks = fumbled(plan.iter().map(|keys| i32::from(keys.up)).sum());
        let turn_ticks = fumbled(turn.abs());
        let keys = |tick: i32| Keys {
            up: tick < up_ticks,
            left: tick < turn_ticks && turn < 0,
            right: tick < turn_ticks && turn > 0,
        };
        (0..plan.len() as i32).map(keys).collect()
    }
}
