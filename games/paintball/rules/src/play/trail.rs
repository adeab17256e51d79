//! Where a player has been, step by step, for judging shots as their shooter saw them.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Moment;

/// A lateness that has lasted this long is the link's own, and will not be caught up.
const SETTLE_TICKS: u8 = 90;

/// A player's latest steps, laid one to a tick on the match's clock.
///
/// A late input leaves the newest step [`behind`](Self::behind) the clock until it is caught up.
/// Clients draw the player along the same count, so both sides agree on where they were when.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trail {
    /// Their feet after each step, the latest first.
    feet: VecDeque<Vec3>,
    /// Whether they crouched, likewise.
    #[serde(default)]
    crouched: VecDeque<bool>,
    behind: u8,
    /// The least that they have been behind lately, and for how many ticks that has been watched.
    least_behind: (u8, u8),
    has_stepped: bool,
}

impl Trail {
    /// The ticks by which their count of steps trails the match's count of ticks.
    pub(crate) fn behind(&self) -> u8 {
        self.behind
    }

    /// Drops the places, so that nobody is hit where their last life ended.
    pub(super) fn forget(&mut self) {
        self.feet.clear();
        self.crouched.clear();
    }

    pub(super) fn begin_tick(&mut self) {
        let (least, ticks) = &mut self.least_behind;
        *least = self.behind.min(*least);
        *ticks += 1;
        if *ticks == SETTLE_TICKS {
            self.behind -= *least;
            self.least_behind = (u8::MAX, 0);
        }
        self.behind = self.behind.saturating_add(self.has_stepped.into());
    }

    /// Notes a step, and keeps enough of them to look back by `max_lag` parts of a tick.
    pub(super) fn step(&mut self, feet: Vec3, is_crouched: bool, max_lag: u16) {
        match self.behind.checked_sub(1) {
            Some(behind) => self.behind = behind,
            // No step lies in the future: one too many takes the place of the last.
            None => {
                self.feet.pop_front();
                self.crouched.pop_front();
            }
        }
        self.has_stepped = true;
        self.feet.push_front(feet);
        self.feet.truncate(usize::from(max_lag / Moment::PARTS) + 2);
        self.crouched.push_front(is_crouched);
        self.crouched.truncate(self.feet.len());
    }

    /// Whether they crouched, `lag` parts of a tick ago. Between two steps it is the earlier one's
    /// word, as it is on a client's screen.
    pub(super) fn crouched_before(&self, lag: u16) -> Option<bool> {
        let ticks = lag.div_ceil(Moment::PARTS).saturating_sub(self.behind.into());
        self.crouched.get(ticks.into()).or(self.crouched.back()).copied()
    }

    /// Where their feet were, `lag` parts of a tick ago.
    pub(super) fn feet_before(&self, lag: u16) -> Option<Vec3> {
        let lag = lag.saturating_sub(u16::from(self.behind) * Moment::PARTS);
        let at = |ticks: u16| self.feet.get(ticks.into()).or(self.feet.back());
        let (ticks, parts) = (lag / Moment::PARTS, lag % Moment::PARTS);
        Some(at(ticks)?.lerp(*at(ticks + 1)?, f32::from(parts) / f32::from(Moment::PARTS)))
    }
}
