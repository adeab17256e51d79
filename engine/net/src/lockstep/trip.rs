//! The measured time to a partner and back, and the input delay that it calls for.

use std::time::Duration;

use crate::round_trips::RoundTrips;

const PING_EVERY: Duration = Duration::from_millis(200);
/// How long a ping is waited for.
const GIVE_UP: Duration = Duration::from_secs(20);
/// How many of the latest trips count.
const REMEMBERED: usize = 15;
/// Assumed until the first trip is measured.
const FIRST_GUESS: Duration = Duration::from_millis(100);
/// Beyond this the game slows down rather than feel any more sluggish.
const MOST_DELAY: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub(super) struct Trip {
    /// When the ping that has not been answered was sent.
    asked: Option<Duration>,
    next_ping: Duration,
    /// When the partner's last ping was answered.
    answered: Option<Duration>,
    latest: RoundTrips<REMEMBERED>,
}

impl Trip {
    /// Whether to send a ping now.
    pub(super) fn ping(&mut self, now: Duration) -> bool {
        let due = self.asked.map_or(now >= self.next_ping, |asked| now >= asked + GIVE_UP);
        if due {
            self.asked = Some(now);
            self.next_ping = now + PING_EVERY;
        }
        due
    }

    /// Whether to answer a ping that came at `at`. An honest partner sends them further apart than this,
    /// and one that is not answered is sent again.
    pub(super) fn may_answer(&mut self, at: Duration) -> bool {
        let may = self.answered.is_none_or(|last| at >= last + PING_EVERY / 4);
        self.answered = if may { Some(at) } else { self.answered };
        may
    }

    pub(super) fn answered(&mut self, at: Duration) {
        if let Some(asked) = self.asked.take() {
            self.latest.push(at.saturating_sub(asked));
        }
    }

    /// The trip that `share` of the latest were no longer than. One stall does not move it.
    pub(super) fn quantile(&self, share: f32) -> Option<Duration> {
        let sorted = self.latest.shortest_first();
        sorted.get((sorted.len().checked_sub(1)? as f32 * share) as usize).copied()
    }

    /// The ticks by which an input is sent ahead: one way of a slow trip, and one to spare.
    pub(super) fn delay_ticks(&self, rate: u32) -> usize {
        let one_way = (self.quantile(0.9).unwrap_or(FIRST_GUESS) / 2).min(MOST_DELAY);
        (one_way.as_secs_f64() * f64::from(rate)).ceil() as usize + 1
    }
}
