//! The moment of the server's past that a client shows.

use std::{collections::VecDeque, time::Duration};

/// How far in the past others are drawn on a good link.
const LEAST_DELAY_S: f64 = 0.1;
/// The furthest in the past that others are drawn. Beyond this a short freeze is better than more delay.
pub const MOST_DELAY_S: f64 = 0.3;
/// How long a late snapshot keeps the delay up.
const MEMORY: Duration = Duration::from_secs(8);
/// A server cannot honestly send more snapshots than this within that time.
const MAX_ARRIVALS: usize = 1024;
/// The most that the picture runs fast or slow while the delay changes. The server judges a ball at
/// the delay that it was fired at, so a target drawn at another pace is not where the ball meets it.
const MAX_SLEW: f64 = 0.02;
/// A greater error is skipped over.
const SNAP_S: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
struct Arrival {
    at: Duration,
    /// The snapshot's tick minus the client's clock, in ticks. The quickest snapshot has the highest.
    lead: f64,
    /// The same for the oldest pose that had to last until this snapshot came.
    worst_lead: f64,
}

/// Follows the server's ticks at a distance at which the next snapshot has nearly always arrived.
#[derive(Clone, Debug)]
pub struct Playhead {
    rate: f64,
    arrivals: VecDeque<Arrival>,
    /// The step up to which the last snapshot let everyone be drawn.
    covered: Option<i64>,
    tick: Option<f64>,
}

impl Playhead {
    /// A playhead for a server with this many ticks in a second.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.into(), arrivals: VecDeque::new(), covered: None, tick: None }
    }

    /// Notes that the snapshot of `tick` came at `at`, with everyone's poses up to step `covered`.
    pub fn arrived(&mut self, tick: i64, covered: i64, at: Duration) {
        let clock = at.as_secs_f64() * self.rate;
        let lasted = self.covered.replace(covered).unwrap_or(covered);
        let (lead, worst_lead) = (tick as f64 - clock, lasted as f64 - clock);
        self.arrivals.push_back(Arrival { at, lead, worst_lead });
        while self.arrivals.len() > MAX_ARRIVALS
            || self.arrivals.front().is_some_and(|oldest| oldest.at + MEMORY < at)
        {
            self.arrivals.pop_front();
        }
    }

    /// The best lead, and the delay behind it in ticks.
    fn lead_and_delay(&self) -> Option<(f64, f64)> {
        let best = self.arrivals.iter().map(|arrival| arrival.lead).reduce(f64::max)?;
        let worst = self.arrivals.iter().map(|arrival| arrival.worst_lead).fold(best, f64::min);
        Some((best, (best - worst).clamp(LEAST_DELAY_S * self.rate, MOST_DELAY_S * self.rate)))
    }

    /// How far in the past it aims to be.
    pub fn delay(&self) -> Duration {
        let delay_s = self.lead_and_delay().map_or(LEAST_DELAY_S, |(_, delay)| delay / self.rate);
        Duration::from_secs_f64(delay_s)
    }

    /// Moves on by the client's tick that begins at `now`, and returns the server's tick to show.
    pub fn step(&mut self, now: Duration) -> Option<f64> {
        let (lead, delay) = self.lead_and_delay()?;
        let aim = now.as_secs_f64() * self.rate + lead - delay;
        let next = self.tick.map_or(aim, |tick| tick + 1.0);
        let error = aim - next;
        let far = error.abs() > SNAP_S * self.rate;
        self.tick = Some(if far { aim } else { next + error.clamp(-MAX_SLEW, MAX_SLEW) });
        self.tick
    }
}
