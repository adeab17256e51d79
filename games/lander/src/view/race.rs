//! The race against the player's best: each try is recorded, and the best docking on a stage is saved.

use std::sync::Arc;

use super::Frame;
use crate::{
    data::{Stage, Tuning},
    rules::{Attempt, Event, Ghost, Keys, Outcome},
};

/// How a docking compares with the best before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    First,
    /// By so many points.
    Ahead(u32),
    /// The best is this score.
    Behind(u32),
}

#[derive(Default)]
pub(super) struct Race {
    /// The try under way.
    attempt: Attempt,
    best: Option<Ghost>,
    /// The data that `best` was flown under.
    flown_under: Option<(Arc<Stage>, Arc<Tuning>)>,
    /// That of the docking which is being shown.
    pub(super) standing: Option<Standing>,
}

/// Whether the one who flies is the player, in their own game.
fn is_players(frame: &Frame<'_>) -> bool {
    frame.has_hud && !frame.is_in_editor && !frame.is_replay
}

fn save_name(frame: &Frame<'_>) -> String {
    format!("ghost {}", frame.state.stage_name)
}

impl Race {
    /// Flies the saved best again if the stage or the rules are not those that it was flown under.
    pub(super) fn update(&mut self, frame: &Frame<'_>) {
        let (stage, tuning) = (frame.state.stage(frame.world), &frame.world.tuning);
        let is_current = (self.flown_under.as_ref())
            .is_some_and(|flown| Arc::ptr_eq(&flown.0, stage) && Arc::ptr_eq(&flown.1, tuning));
        if !is_current && is_players(frame) {
            let saved = frame.saves.get::<Attempt>(&save_name(frame));
            self.best = saved.and_then(|attempt| attempt.fly(frame.state, frame.world));
            self.flown_under = Some((stage.clone(), tuning.clone()));
        }
    }

    pub(super) fn record(&mut self, frame: &Frame<'_>, keys: Keys) {
        self.attempt.record(frame.state, keys);
    }

    pub(super) fn react(&mut self, frame: &Frame<'_>, events: &[Event]) {
        for event in events.iter().filter(|_| is_players(frame)) {
            match event {
                Event::Landed(Outcome::Docked(tally)) => self.finish(frame, tally.total()),
                Event::Ready(_) => {
                    self.standing = None;
                    self.flown_under = None;
                }
                _ => {}
            }
        }
        self.update(frame);
    }

    fn finish(&mut self, frame: &Frame<'_>, score: u32) {
        // A flight that was edited or resumed half way cannot be flown again.
        let is_whole = |it: Ghost| it.score == score && it.ticks() == frame.state.flight_ticks;
        self.standing = match self.best.as_ref().map(|best| best.score) {
            Some(best) if best >= score => Some(Standing::Behind(best)),
            _ if !self.attempt.fly(frame.state, frame.world).is_some_and(is_whole) => None,
            best => {
                frame.saves.put(&save_name(frame), &self.attempt);
                Some(best.map_or(Standing::First, |best| Standing::Ahead(score - best)))
            }
        };
    }

    /// The best docking on this stage, unless the player wants no race.
    pub(super) fn best(&self, frame: &Frame<'_>) -> Option<&Ghost> {
        self.best.as_ref().filter(|_| frame.options.race_your_best && is_players(frame))
    }

    /// The ghost to show. It stays away from a try whose body may stand elsewhere than its own did.
    pub(super) fn ghost(&self, frame: &Frame<'_>) -> Option<&Ghost> {
        let state = frame.state;
        let is_fixed = state.stage(frame.world).has_fixed_body();
        self.best(frame).filter(|ghost| is_fixed || ghost.deal == state.deal())
    }
}
