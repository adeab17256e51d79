//! The server's queue of one player's inputs.
//!
//! A player moves only on their own inputs, so that their client can foresee every step. Each tick
//! earns one step of credit: a late input is caught up from it, and a fast clock runs out of it.

use std::collections::VecDeque;

use crate::protocol::Fault;

/// The most steps that can be saved up.
pub const MAX_CREDIT: u32 = 15;
/// The ticks without an input after which the player is moved anyway, so as not to hang in the air.
const PATIENCE_TICKS: u32 = 15;
/// How many inputs may wait beyond the credit.
const SLACK: usize = 2;

/// One player's inputs that have not been run.
#[derive(Clone, Debug)]
pub struct InputQueue<I> {
    waiting: VecDeque<I>,
    /// The sequence number and value of the last input received.
    newest: Option<(u16, I)>,
    /// Whether any input has been run or dropped.
    started: bool,
    credit: u32,
    silent_ticks: u32,
    stalls: u16,
}

impl<I> Default for InputQueue<I> {
    fn default() -> Self {
        let waiting = VecDeque::new();
        Self {
            waiting,
            newest: None,
            started: false,
            credit: MAX_CREDIT,
            silent_ticks: 0,
            stalls: 0,
        }
    }
}

impl<I: Clone> InputQueue<I> {
    /// Adds an input. The first may have any sequence number, and each later one the next.
    pub fn push(&mut self, sequence: u16, input: I) -> Result<(), Fault> {
        if self.newest.as_ref().is_some_and(|(last, _)| last.wrapping_add(1) != sequence) {
            return Err(Fault::new("An input came out of order."));
        }
        self.newest = Some((sequence, input.clone()));
        self.waiting.push_back(input);
        Ok(())
    }

    /// Gives `run` the steps of this tick. `neutral` makes a step of doing nothing from the last input.
    pub fn tick(&mut self, neutral: impl FnOnce(&I) -> I, mut run: impl FnMut(I)) {
        let Some((_, newest)) = &self.newest else { return };
        self.started = true;
        self.credit = (self.credit + 1).min(MAX_CREDIT);
        if self.waiting.is_empty() {
            self.silent_ticks = self.silent_ticks.saturating_add(1);
            if self.silent_ticks > PATIENCE_TICKS {
                self.credit -= 1;
                self.stalls = self.stalls.wrapping_add(1);
                run(neutral(newest));
            }
            return;
        }
        self.silent_ticks = 0;
        let credit = self.credit as usize;
        if self.waiting.len() > credit + SLACK {
            // Otherwise the backlog of one outage would stay, as lag, for the rest of the match.
            self.waiting.drain(..self.waiting.len() - credit);
            self.stalls = self.stalls.wrapping_add(1);
        }
        let steps = credit.min(self.waiting.len());
        self.credit -= steps as u32;
        self.waiting.drain(..steps).for_each(run);
    }

    /// The sequence number of the last input that was run or dropped.
    pub fn acknowledged(&self) -> Option<u16> {
        let (newest, _) = self.newest.as_ref().filter(|_| self.started)?;
        Some(newest.wrapping_sub(self.waiting.len() as u16))
    }

    /// How many inputs wait.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// A count that changes whenever the steps run are not the inputs sent.
    pub fn stalls(&self) -> u16 {
        self.stalls
    }
}
