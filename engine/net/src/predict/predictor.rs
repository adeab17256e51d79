//! Running one's own inputs ahead of the server, and checking the result against it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::protocol::encode;

/// More unconfirmed inputs than the longest outage leaves. Only a broken server gets here.
const MAX_PENDING: usize = 4096;

/// The part of a game's state that its owner's inputs alone decide.
///
/// It must be all of that part: a field left out is a correction at every snapshot.
pub trait Predict: Clone + Serialize {
    /// What it moves in.
    type World;
    /// One step's input, exactly as the server will run it.
    type Input;

    /// Takes one step, through the same function as the server.
    fn step(&mut self, world: &Self::World, input: &Self::Input);
}

/// Counts of what the server did that no client could foresee. Only their changes matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CorrectionCounters {
    /// The player was knocked out or placed anew.
    pub respawns: u8,
    /// Steps were added or inputs dropped.
    pub stalls: u16,
    /// The version of the data.
    pub revision: u16,
}

/// How often the server's state differed from the prediction, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Corrections {
    /// With no known cause. Any at all is a bug.
    pub unexplained: u64,
    /// After a knockout or a new start.
    pub respawn: u64,
    /// After the server gave neutral steps or dropped inputs.
    pub stall: u64,
    /// While client and server had different data.
    pub reload: u64,
}

impl Corrections {
    /// All of them.
    pub fn total(&self) -> u64 {
        self.unexplained + self.respawn + self.stall + self.reload
    }
}

impl std::ops::AddAssign for Corrections {
    fn add_assign(&mut self, other: Self) {
        self.unexplained += other.unexplained;
        self.respawn += other.respawn;
        self.stall += other.stall;
        self.reload += other.reload;
    }
}

/// A predicted state, with the inputs that the server has not confirmed.
pub struct Predictor<P: Predict> {
    /// The server's last word, the input that it had then run, and its marks.
    confirmed: P,
    acknowledged: u16,
    marks: CorrectionCounters,
    /// The inputs after that one, each with the state that it led to.
    pending: VecDeque<(P::Input, P)>,
    /// The version of the data that the pending states were computed on, unless it changed among them.
    revision: Option<u16>,
    compared: u64,
    corrections: Corrections,
}

impl<P: Predict> Predictor<P> {
    /// Starts from the server's state. The first input will have the number `first_sequence`.
    pub fn new(state: P, marks: CorrectionCounters, first_sequence: u16) -> Self {
        Self {
            confirmed: state,
            acknowledged: first_sequence.wrapping_sub(1),
            marks,
            pending: VecDeque::new(),
            revision: Some(marks.revision),
            compared: 0,
            corrections: Corrections::default(),
        }
    }

    /// The state after every input so far.
    pub fn predicted(&self) -> &P {
        self.pending.back().map_or(&self.confirmed, |(_, state)| state)
    }

    /// The server's last word.
    pub fn confirmed(&self) -> &P {
        &self.confirmed
    }

    /// How many snapshots have been compared with a prediction.
    pub fn compared(&self) -> u64 {
        self.compared
    }

    /// How many of them differed.
    pub fn corrections(&self) -> Corrections {
        self.corrections
    }

    /// Runs an input on version `revision` of the world, and returns the number to send it with.
    pub fn push(&mut self, world: &P::World, revision: u16, input: P::Input) -> u16 {
        if self.pending.len() == MAX_PENDING {
            self.pending.pop_front();
            self.acknowledged = self.acknowledged.wrapping_add(1);
        }
        let mut state = self.predicted().clone();
        state.step(world, &input);
        self.pending.push_back((input, state));
        self.revision = self.revision.filter(|&old| old == revision);
        self.acknowledged.wrapping_add(self.pending.len() as u16)
    }

    /// Takes the server's state after the input `acknowledged`, and compares it bit for bit with what
    /// was predicted for that input. If they differ, it replays the later inputs from there.
    pub fn reconcile(
        &mut self,
        (world, revision): (&P::World, u16),
        acknowledged: Option<u16>,
        state: P,
        marks: CorrectionCounters,
    ) {
        let newly = acknowledged.map_or(0, |number| number.wrapping_sub(self.acknowledged));
        let newly = usize::from(newly).min(self.pending.len());
        let expected = self.pending.drain(..newly).next_back().map(|(_, state)| state);
        let differs = encode(expected.as_ref().unwrap_or(&self.confirmed)) != encode(&state);
        self.compared += 1;
        if differs {
            *self.cause(marks) += 1;
        }
        self.acknowledged = self.acknowledged.wrapping_add(newly as u16);
        self.confirmed = state;
        self.marks = marks;
        if differs || self.revision != Some(revision) {
            let mut replayed = self.confirmed.clone();
            for (input, state) in &mut self.pending {
                replayed.step(world, input);
                *state = replayed.clone();
            }
            self.revision = Some(revision);
        }
    }

    fn cause(&mut self, marks: CorrectionCounters) -> &mut u64 {
        if marks.stalls != self.marks.stalls {
            &mut self.corrections.stall
        } else if marks.respawns != self.marks.respawns {
            &mut self.corrections.respawn
        } else if marks.revision != self.marks.revision || self.revision != Some(marks.revision) {
            &mut self.corrections.reload
        } else {
            &mut self.corrections.unexplained
        }
    }
}
