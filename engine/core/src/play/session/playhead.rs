//! Moving about in a session's record: seeking, looping, watching and taking over.

use std::ops::{Range, RangeInclusive};

use super::Session;
use crate::{Playback, Rules, Seat, play::timeline::Cause};

pub(super) enum Playhead<R: Rules> {
    /// At the end of the record, which grows.
    Live,
    /// Showing a recorded tick. The record is whole until a step takes over.
    Rewound,
    /// Playing recorded inputs over and over, under the current values.
    Looping(Range<u64>, Playback<R>),
    /// Playing the record as it went, and stopping at its end.
    Watching(Playback<R>),
}

impl<R: Rules> Session<R> {
    /// Shows the recorded tick nearest to `tick`, as it was. It ends a loop, or watching.
    pub fn seek(&mut self, tick: u64) {
        self.show(&self.recording_from(tick));
        self.playhead = Playhead::Rewound;
    }

    /// The ticks that [`seek`](Self::seek) can reach.
    pub fn recorded(&self) -> RangeInclusive<u64> {
        self.timeline.ticks()
    }

    /// Makes [`step`](Self::step) ignore its inputs and play the record from `tick` on, as it went.
    pub fn watch(&mut self, tick: u64) {
        let playback = self.recording_from(tick);
        self.show(&playback);
        self.playhead = Playhead::Watching(playback);
    }

    /// Whether the record is being [watched](Self::watch).
    pub fn is_watching(&self) -> bool {
        matches!(self.playhead, Playhead::Watching(_))
    }

    /// Makes [`step`](Self::step) ignore its inputs and play those recorded for `ticks`, over and
    /// over, under the current values.
    pub fn start_loop(&mut self, ticks: Range<u64>) {
        let playback = self.replay_from(ticks.start);
        let end = ticks.end.clamp(playback.tick(), *self.recorded().end());
        self.show(&playback);
        self.playhead = Playhead::Looping(playback.tick()..end, playback);
    }

    /// Stops a loop, and shows the tick that it had reached as it was in play.
    pub fn end_loop(&mut self) {
        if self.looped().is_some() {
            self.seek(self.now.tick);
        }
    }

    /// The ticks being looped.
    pub fn looped(&self) -> Option<Range<u64>> {
        match &self.playhead {
            Playhead::Looping(range, _) => Some(range.clone()),
            Playhead::Live | Playhead::Rewound | Playhead::Watching(_) => None,
        }
    }

    /// Whether the playhead is somewhere in the record, rather than adding to it.
    pub fn is_rewound(&self) -> bool {
        !matches!(self.playhead, Playhead::Live)
    }

    /// Plays `ticks` again under the current values, as if no others had been in force, and forgets
    /// any after them.
    /// `pilot` gives the inputs, if it is what gave them; otherwise they are the recorded ones.
    pub fn redo(
        &mut self,
        ticks: Range<u64>,
        mut pilot: impl FnMut(&R::State, &R::World) -> Option<R::Input>,
    ) {
        let tick = ticks.start;
        if self.is_rewound() || tick == self.now.tick || !self.recorded().contains(&tick) {
            return;
        }
        let segments = self.timeline.since(tick);
        self.seek(tick);
        self.take_over();
        for segment in segments {
            for tick in segment.first_tick.max(tick)..segment.end_tick().min(ticks.end) {
                match pilot(self.state(), self.world()) {
                    Some(input) => self.step(&[(Seat(0), input)], &mut Vec::new()),
                    None => self.step(segment.inputs(tick), &mut Vec::new()),
                }
            }
        }
    }

    /// The run from `tick` on, exactly as it went.
    pub fn recording_from(&self, tick: u64) -> Playback<R> {
        let tick = tick.clamp(*self.recorded().start(), *self.recorded().end());
        Playback::at(tick, self.timeline.since(tick), &self.map, &self.now.built)
    }

    /// The recorded inputs from `tick` on, under the current values.
    pub fn replay_from(&self, tick: u64) -> Playback<R> {
        let mut playback = self.recording_from(tick);
        playback.change(&self.current);
        playback
    }

    fn show(&mut self, playback: &Playback<R>) {
        self.now = playback.now.clone();
        self.previous.clone_from(&self.now.state);
        self.is_amended = true;
    }

    pub(super) fn take_over(&mut self) {
        if !self.is_rewound() {
            return;
        }
        self.end_loop();
        self.now.adapt(&self.current);
        self.playhead = Playhead::Live;
        self.timeline.cut(self.now.tick);
        self.round_start = self.round_start.min(self.now.tick);
        self.round_end.take_if(|end| *end > self.now.tick);
        self.viewer.nickname = None;
        self.last_edit = None;
        let recorded = self.data_at(self.now.tick);
        let changed = recorded.played_differences::<R>(&self.current.version, &self.map);
        self.timeline.keep(&self.now.state, &self.current.version, Cause::TakeOver);
        if !changed.is_empty() {
            self.mark_edit(&changed);
        }
    }

    /// Runs a tick of the loop or of watching. False if there is neither.
    pub(super) fn step_playback(&mut self, events: &mut Vec<R::Event>) -> bool {
        let playback = match &mut self.playhead {
            Playhead::Live | Playhead::Rewound => return false,
            Playhead::Looping(range, playback) if playback.tick() >= range.end => {
                let range = range.clone();
                self.start_loop(range);
                return true;
            }
            Playhead::Watching(playback) if playback.is_past_recording() => {
                self.previous.clone_from(&self.now.state);
                return true;
            }
            Playhead::Looping(_, playback) | Playhead::Watching(playback) => playback,
        };
        playback.step(events);
        self.previous = std::mem::replace(&mut self.now, playback.now.clone()).state;
        true
    }
}
