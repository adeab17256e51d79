//! When a match or its scoreboard ends.
//!
//! A change to the length applies at once, unless it would end the phase now or in a moment. Such a
//! value may be one that a drag is only passing through, and an ended match cannot be taken back.

use serde::{Deserialize, Serialize};

use super::Phase;
use crate::World;

/// A new length that leaves less than this waits for the next match.
const LEAST_NOTICE_S: f64 = 5.0;

/// The length of the phase under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deadline {
    ticks: u32,
    /// The length that the phase began with.
    first_ticks: u32,
    /// The length that the rules last asked for. `None` where a server decides.
    asked_ticks: Option<u32>,
}

impl Deadline {
    /// That of a phase which is beginning.
    pub(super) fn of(phase: Phase, world: &World) -> Self {
        let ticks = world.ticks(match phase {
            Phase::WarmUp => world.tuning.r#match.countdown_s,
            Phase::Fight => world.tuning.r#match.length_s,
            Phase::Scoreboard => world.tuning.r#match.scoreboard_s,
        });
        Self { ticks, first_ticks: ticks, asked_ticks: Some(ticks) }
    }

    /// One that a server has given.
    pub(crate) fn given(ticks: u32) -> Self {
        Self { ticks, first_ticks: ticks, asked_ticks: None }
    }

    /// The ticks from the phase's beginning to its end.
    pub fn ticks(self) -> u32 {
        self.ticks
    }

    /// This deadline under the rules of `world`, `elapsed_ticks` into `phase`.
    pub(super) fn fitted(self, phase: Phase, elapsed_ticks: u32, world: &World) -> Self {
        let fresh = Self::of(phase, world);
        if self.asked_ticks.is_none_or(|asked| asked == fresh.ticks) {
            return self;
        } else if elapsed_ticks == 0 && phase == Phase::Fight {
            return fresh;
        }
        let earliest = elapsed_ticks.saturating_add(world.ticks(LEAST_NOTICE_S));
        let ticks = if fresh.ticks >= earliest.min(self.first_ticks.max(elapsed_ticks + 1)) {
            fresh.ticks
        } else if self.first_ticks > elapsed_ticks {
            self.first_ticks
        } else {
            self.ticks
        };
        Self { ticks, asked_ticks: fresh.asked_ticks, ..self }
    }
}
