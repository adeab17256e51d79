//! The record of a run.
//!
//! It is a chain of segments. Each starts from a stored state and has one version of the data
//! throughout, so reaching any tick takes at most one world and a second's worth of steps.

use std::{collections::VecDeque, ops::RangeInclusive, sync::Arc};

use super::TestControl;
use crate::{Rules, Seat, Version, rules::state_bytes};

/// The longest segment.
const SEGMENT_TICKS: usize = 60;
/// The oldest segments are dropped to keep the record within this.
const MAX_BYTES: usize = 64_000_000;
/// A state in memory is larger than its packed bytes: wider integers, and headers of strings.
const BYTES_PER_PACKED_BYTE: usize = 3;

/// A change to the state that no input made.
#[derive(Clone)]
pub(super) enum Amendment {
    /// A replay makes it again, under whatever data it has.
    Control(TestControl),
    /// Only its result is known, which is the segment's state.
    Replacement,
}

/// An event on the timeline's bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimelineMarker {
    /// The tick at whose end it had happened.
    pub tick: u64,
    /// What happened.
    pub label: String,
}

pub(super) struct Segment<R: Rules> {
    pub(super) first_tick: u64,
    /// The state at `first_tick`, adapted to `version` and with `amendments` made.
    pub(super) state: R::State,
    pub(super) version: Version<R::Data>,
    pub(super) amendments: Vec<Amendment>,
    inputs: Vec<(Seat, R::Input)>,
    /// Where each tick's inputs end in `inputs`.
    input_ends: Vec<u32>,
    /// Its share of the record's size, apart from its inputs.
    weight: usize,
}

impl<R: Rules> Segment<R> {
    pub(super) fn end_tick(&self) -> u64 {
        self.first_tick + self.input_ends.len() as u64
    }

    /// The inputs of the step that leads from `tick` to the next.
    pub(super) fn inputs(&self, tick: u64) -> &[(Seat, R::Input)] {
        let index = (tick - self.first_tick) as usize;
        let start = index.checked_sub(1).map_or(0, |before| self.input_ends[before]);
        &self.inputs[start as usize..self.input_ends[index] as usize]
    }

    fn bytes(&self) -> usize {
        self.weight + size_of_val(&*self.inputs) + size_of_val(&*self.input_ends)
    }
}

impl<R: Rules> Clone for Segment<R> {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            version: self.version.clone(),
            amendments: self.amendments.clone(),
            inputs: self.inputs.clone(),
            input_ends: self.input_ends.clone(),
            ..*self
        }
    }
}

pub(super) struct Timeline<R: Rules> {
    /// Shared with playbacks, which may be on other threads.
    closed: VecDeque<Arc<Segment<R>>>,
    closed_bytes: usize,
    open: Segment<R>,
    marks: Vec<TimelineMarker>,
}

impl<R: Rules> Timeline<R> {
    pub(super) fn new(state: &R::State, version: &Version<R::Data>) -> Self {
        let open = segment(0, state, version, None);
        Self { closed: VecDeque::new(), closed_bytes: 0, open, marks: Vec::new() }
    }

    pub(super) fn ticks(&self) -> RangeInclusive<u64> {
        self.oldest().first_tick..=self.open.end_tick()
    }

    pub(super) fn markers(&self) -> &[TimelineMarker] {
        &self.marks
    }

    pub(super) fn bytes(&self) -> usize {
        // Each segment counts only what the one before lacks, and the oldest has none before it.
        self.closed_bytes + self.open.bytes() + self.oldest().version.parsed().weight(None)
    }

    /// Records one step, which led to `state`.
    pub(super) fn record(&mut self, inputs: &[(Seat, R::Input)], state: &R::State) {
        self.open.inputs.extend_from_slice(inputs);
        self.open.input_ends.push(self.open.inputs.len() as u32);
        if self.open.input_ends.len() >= SEGMENT_TICKS {
            self.keep(state, &self.open.version.clone(), None);
        }
    }

    pub(super) fn mark(&mut self, label: String) {
        self.marks.push(TimelineMarker { tick: self.open.end_tick(), label });
    }

    /// Starts a segment at the last tick. Changes with no step between them share one.
    pub(super) fn keep(
        &mut self,
        state: &R::State,
        version: &Version<R::Data>,
        amendment: Option<Amendment>,
    ) {
        let is_replaced = self.open.input_ends.is_empty();
        let before =
            if is_replaced { self.closed.back().map(|last| &**last) } else { Some(&self.open) };
        let next = segment(self.open.end_tick(), state, version, before);
        let mut last = std::mem::replace(&mut self.open, next);
        if is_replaced {
            self.open.amendments = last.amendments;
        } else {
            last.inputs.shrink_to_fit();
            self.closed_bytes += last.bytes();
            self.closed.push_back(Arc::new(last));
        }
        self.open.amendments.extend(amendment);
        self.drop_oldest();
    }

    fn drop_oldest(&mut self) {
        let mut excess = self.bytes().saturating_sub(MAX_BYTES);
        while excess > 0
            && let Some(oldest) = self.closed.pop_front()
        {
            self.closed_bytes -= oldest.bytes();
            excess = excess.saturating_sub(oldest.bytes());
            self.marks.drain(..self.marks.partition_point(|mark| mark.tick < oldest.end_tick()));
        }
    }

    /// Forgets everything after `tick`.
    pub(super) fn cut(&mut self, tick: u64) {
        while self.open.first_tick > tick
            && let Some(last) = self.closed.pop_back()
        {
            self.closed_bytes -= last.bytes();
            self.open = Arc::unwrap_or_clone(last);
        }
        self.open.input_ends.truncate((tick - self.open.first_tick) as usize);
        self.open.inputs.truncate(self.open.input_ends.last().map_or(0, |&end| end as usize));
        self.marks.retain(|mark| mark.tick <= tick);
    }

    /// The segments from the one that holds `tick` to the last.
    pub(super) fn since(&self, tick: u64) -> VecDeque<Arc<Segment<R>>> {
        let first = self.closed.partition_point(|segment| segment.end_tick() <= tick);
        self.closed.range(first..).cloned().chain([Arc::new(self.open.clone())]).collect()
    }

    fn oldest(&self) -> &Segment<R> {
        self.closed.front().map_or(&self.open, |oldest| oldest)
    }
}

fn segment<R: Rules>(
    first_tick: u64,
    state: &R::State,
    version: &Version<R::Data>,
    before: Option<&Segment<R>>,
) -> Segment<R> {
    let data_bytes = match before {
        Some(before) if !before.version.is(version) => {
            version.parsed().weight(Some(before.version.parsed()))
        }
        _ => 0,
    };
    Segment {
        first_tick,
        state: state.clone(),
        version: version.clone(),
        amendments: Vec::new(),
        inputs: Vec::with_capacity(SEGMENT_TICKS),
        input_ends: Vec::with_capacity(SEGMENT_TICKS),
        weight: size_of::<Segment<R>>()
            + BYTES_PER_PACKED_BYTE * state_bytes(state).len()
            + data_bytes,
    }
}
