//! A docking that can be flown again, to race against.
//!
//! Only its keys are kept. They are flown under the current data, so a ghost lasts through any
//! change that still lets it dock, and never shows a flight that is no longer possible.

use serde::{Deserialize, Serialize};

use super::{Head, Keys, Outcome, Phase, State, World};

/// A longer flight leaves no ghost.
const MAX_TICKS: usize = 36_000;

/// The keys of one try.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// Its [deal](State::deal).
    pub deal: u64,
    /// Those of each tick of flight.
    pub keys: Vec<Keys>,
}

/// An attempt that docks.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    /// Its [deal](State::deal).
    pub deal: u64,
    /// What it scores.
    pub score: u32,
    /// The head as it starts, and after each tick.
    path: Vec<Head>,
}

impl Attempt {
    /// Notes the `keys` that the next tick after `state` has.
    pub fn record(&mut self, state: &State, keys: Keys) {
        if matches!(state.phase, Phase::Ready | Phase::Flying) {
            self.deal = state.deal();
            self.keys.truncate((state.flight_ticks as usize).min(MAX_TICKS));
            self.keys.push(keys);
        }
    }

    /// Flies it on the stage that `state` is at. `None` unless it docks.
    pub fn fly(&self, state: &State, world: &World) -> Option<Ghost> {
        let mut state = state.relaunched(world, self.deal);
        let mut path = vec![state.head];
        for &keys in self.keys.iter().take(MAX_TICKS) {
            state.step(world, keys, &mut Vec::new());
            path.push(state.head);
            match state.outcome() {
                Some(Outcome::Docked(tally)) => {
                    return Some(Ghost { deal: self.deal, score: tally.total(), path });
                }
                Some(Outcome::Crashed(_)) => return None,
                None => {}
            }
        }
        None
    }
}

impl Ghost {
    /// How long it takes to dock.
    pub fn ticks(&self) -> u32 {
        self.path.len() as u32 - 1
    }

    /// Its head after so many ticks of flight. Once it has docked, it stays.
    pub fn head(&self, ticks: u32) -> &Head {
        &self.path[ticks.min(self.ticks()) as usize]
    }
}
