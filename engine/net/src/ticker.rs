//! Fixed ticks from a time that the caller supplies.

use std::time::Duration;

const NANOS_PER_S: u128 = 1_000_000_000;

/// Counts ticks on a grid that starts at time zero, in integers, so it is as exact after months.
#[derive(Clone, Debug, Default)]
pub struct Ticker {
    /// The rate and the index of the last tick counted.
    last: Option<(u32, u64)>,
}

impl Ticker {
    /// The index of the tick that `now` falls in.
    pub fn index(now: Duration, rate: u32) -> u64 {
        (now.as_nanos() * u128::from(rate) / NANOS_PER_S) as u64
    }

    /// How far `now` is through its tick, from 0 to 1.
    pub fn blend(now: Duration, rate: u32) -> f32 {
        (now.as_nanos() * u128::from(rate) % NANOS_PER_S) as f32 / NANOS_PER_S as f32
    }

    /// When the tick with this index begins.
    pub fn start_of(index: u64, rate: u32) -> Duration {
        let nanos = (u128::from(index) * NANOS_PER_S).div_ceil(u128::from(rate.max(1)));
        Duration::from_nanos(nanos as u64)
    }

    /// When the tick after that of `now` begins.
    pub fn next_after(now: Duration, rate: u32) -> Duration {
        Self::start_of(Self::index(now, rate) + 1, rate)
    }

    /// The ticks that have begun since the last call. Any beyond `most` are dropped.
    pub fn due(&mut self, now: Duration, rate: u32, most: u32) -> u32 {
        let index = Self::index(now, rate);
        match self.last.replace((rate, index)) {
            Some((last_rate, last)) if last_rate == rate => {
                index.saturating_sub(last).min(most.into()) as u32
            }
            Some(_) | None => 1,
        }
    }

    /// The ticks that a client runs now: after a stall it catches up by a quarter of a second.
    pub fn due_online(&mut self, now: Duration, rate: u32) -> u32 {
        self.due(now, rate, rate.div_ceil(4))
    }
}
