//! From real time to whole ticks.

use std::time::Duration;

/// Accumulates real time and pays it out in whole ticks.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    catch_up: Duration,
    leftover_ticks: f64,
}

impl Clock {
    /// A clock that, after a stall, makes up for at most `catch_up` and drops the rest.
    pub fn new(catch_up: Duration) -> Self {
        Self { catch_up, leftover_ticks: 0.0 }
    }

    /// The number of ticks to run now that `elapsed` more has passed.
    pub fn advance(&mut self, elapsed: Duration, ticks_per_s: f64) -> u32 {
        let due = self.leftover_ticks + elapsed.min(self.catch_up).as_secs_f64() * ticks_per_s;
        self.leftover_ticks = due.fract();
        due as u32
    }

    /// How far real time is between the last tick and the next, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.leftover_ticks as f32
    }
}
