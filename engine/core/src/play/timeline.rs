//! The record of a run.
//!
//! It is a chain of segments. Each starts from a stored state and has one version of the data
//! throughout, so reaching any tick takes at most one world and a few seconds' worth of steps.

use std::{
    collections::VecDeque,
    ops::RangeInclusive,
    sync::{Arc, OnceLock},
};

use crate::{Bytes, Mark, Rules, Seat, TestControl, TimelineMarker, Version, rules::state_bytes};

/// A state in memory is larger than its packed bytes: wider integers, and headers of strings.
pub(crate) const BYTES_PER_PACKED_BYTE: usize = 3;
/// The most work that a seek does, in usual steps.
pub(crate) const SEEK_STEPS: usize = 60;

/// The game's [`Rules::extra_work`], held so low that no state is kept for every tick. Those would soon
/// crowd all else out of the record.
pub(crate) fn extra_work<R: Rules>(state: &R::State) -> usize {
    R::extra_work(state).min(SEEK_STEPS / 2)
}

/// How much a record holds.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The longest segment.
    pub(super) segment_ticks: usize,
    /// Whether a segment ends sooner for steps that are [extra work](Rules::extra_work).
    pub(super) counts_extra_work: bool,
    /// The oldest segments are dropped to keep the record within this.
    pub(super) bytes: usize,
    /// Whether the oldest version of the data counts toward that.
    pub(super) counts_first_data: bool,
}

impl Bounds {
    const USUAL: Self = Self {
        segment_ticks: SEEK_STEPS,
        counts_extra_work: true,
        bytes: 64_000_000,
        counts_first_data: true,
    };
}

/// A change to the state that no input made.
#[derive(Clone)]
pub(crate) enum Amendment {
    /// A replay makes it again, under whatever data it has.
    Control(TestControl),
    /// Only its result is known, which is the segment's state.
    Replacement,
}

/// Why a segment begins.
pub(super) enum Cause {
    /// The last is long enough.
    Time,
    /// The state was adapted to new data, once.
    Edit,
    /// Play goes on from a recorded tick.
    TakeOver,
    Amendment(Amendment),
}

pub(crate) struct Segment<R: Rules> {
    pub(crate) first_tick: u64,
    /// The state at `first_tick`, adapted to `version` and with `amendments` made.
    pub(crate) state: R::State,
    /// That state as a run file held it, which tells what fields its release knew.
    pub(crate) as_stored: Option<Bytes>,
    pub(crate) version: Version<R::Data>,
    pub(crate) amendments: Vec<Amendment>,
    /// Whether `state` is what the segment before leads to, by at most one `adapt` and then the
    /// controls. Only then can a replay be checked against it.
    pub(crate) is_derived: bool,
    pub(crate) marks: Vec<TimelineMarker>,
    /// Later states, each with its tick, which shorten a seek where a run file's segment is slow to play.
    pub(crate) checkpoints: OnceLock<Vec<(u64, R::State)>>,
    inputs: Vec<(Seat, R::Input)>,
    /// Where each tick's inputs end in `inputs`.
    input_ends: Vec<u32>,
    /// The sum of [`Rules::extra_work`] over the ticks recorded in it.
    extra_work: usize,
    /// Its share of the record's size, apart from its inputs.
    weight: usize,
}

impl<R: Rules> Segment<R> {
    /// One with no ticks yet, which follows from `before`.
    pub(crate) fn new(
        first_tick: u64,
        state: R::State,
        version: &Version<R::Data>,
        before: Option<&Self>,
    ) -> Self {
        let data_bytes = match before {
            Some(before) if !before.version.is(version) => {
                version.parsed().weight(Some(before.version.parsed()))
            }
            _ => 0,
        };
        let state_bytes = BYTES_PER_PACKED_BYTE * state_bytes(&state).len();
        Self {
            first_tick,
            state,
            as_stored: None,
            version: version.clone(),
            amendments: Vec::new(),
            is_derived: true,
            marks: Vec::new(),
            checkpoints: OnceLock::new(),
            inputs: Vec::new(),
            input_ends: Vec::new(),
            extra_work: 0,
            weight: size_of::<Self>() + state_bytes + data_bytes,
        }
    }

    pub(crate) fn end_tick(&self) -> u64 {
        self.first_tick + self.input_ends.len() as u64
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.input_ends.is_empty()
    }

    /// The inputs of the step that leads from `tick` to the next.
    pub(crate) fn inputs(&self, tick: u64) -> &[(Seat, R::Input)] {
        let index = (tick - self.first_tick) as usize;
        let start = index.checked_sub(1).map_or(0, |before| self.input_ends[before]);
        &self.inputs[start as usize..self.input_ends[index] as usize]
    }

    /// Adds a tick.
    pub(crate) fn push(&mut self, inputs: &[(Seat, R::Input)]) {
        self.inputs.extend_from_slice(inputs);
        self.input_ends.push(self.inputs.len() as u32);
    }

    /// Forgets everything after `tick`.
    pub(crate) fn cut(&mut self, tick: u64) {
        self.input_ends.truncate((tick - self.first_tick) as usize);
        self.inputs.truncate(self.input_ends.last().map_or(0, |&end| end as usize));
        self.marks.retain(|mark| mark.tick <= tick);
        if let Some(checkpoints) = self.checkpoints.get_mut() {
            checkpoints.retain(|(at, _)| *at <= tick);
        }
    }

    /// Whether its state was set outright.
    pub(crate) fn is_replaced(&self) -> bool {
        self.amendments.iter().any(|it| matches!(it, Amendment::Replacement))
    }

    pub(crate) fn controls(&self) -> impl Iterator<Item = &TestControl> {
        self.amendments.iter().filter_map(|amendment| match amendment {
            Amendment::Control(control) => Some(control),
            Amendment::Replacement => None,
        })
    }

    pub(crate) fn apply_controls(&self, state: &mut R::State, world: &R::World) {
        self.controls().for_each(|control| R::control(state, world, control));
    }

    fn bytes(&self) -> usize {
        let stored = self.as_stored.as_ref().map_or(0, |bytes| bytes.len());
        self.weight + stored + size_of_val(&*self.inputs) + size_of_val(&*self.input_ends)
    }
}

impl<R: Rules> Clone for Segment<R> {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            as_stored: self.as_stored.clone(),
            version: self.version.clone(),
            amendments: self.amendments.clone(),
            marks: self.marks.clone(),
            checkpoints: self.checkpoints.clone(),
            inputs: self.inputs.clone(),
            input_ends: self.input_ends.clone(),
            ..*self
        }
    }
}

/// Segments in order. They are shared with playbacks, which may be on other threads.
pub(crate) type Segments<R> = VecDeque<Arc<Segment<R>>>;

pub(super) struct Timeline<R: Rules> {
    pub(super) bounds: Bounds,
    closed: Segments<R>,
    closed_bytes: usize,
    open: Segment<R>,
    /// Those of all the segments.
    marks: Vec<TimelineMarker>,
}

impl<R: Rules> Timeline<R> {
    /// A record of `closed`, and then `open`.
    pub(super) fn new(closed: Segments<R>, open: Segment<R>) -> Self {
        let marks = closed.iter().flat_map(|segment| &segment.marks).chain(&open.marks);
        Self {
            bounds: Bounds::USUAL,
            marks: marks.cloned().collect(),
            closed_bytes: closed.iter().map(|segment| segment.bytes()).sum(),
            closed,
            open,
        }
    }

    pub(super) fn ticks(&self) -> RangeInclusive<u64> {
        self.oldest().first_tick..=self.open.end_tick()
    }

    pub(super) fn markers(&self) -> &[TimelineMarker] {
        &self.marks
    }

    pub(super) fn bytes(&self) -> usize {
        // Each segment counts only what the one before lacks, and the oldest has none before it.
        let first_data =
            self.bounds.counts_first_data.then(|| self.oldest().version.parsed().weight(None));
        self.closed_bytes + self.open.bytes() + first_data.unwrap_or(0)
    }

    /// Records one step, which led to `state`.
    pub(super) fn record(&mut self, inputs: &[(Seat, R::Input)], state: &R::State) {
        self.open.push(inputs);
        let ticks = self.open.input_ends.len();
        if self.bounds.counts_extra_work {
            self.open.extra_work += extra_work::<R>(state);
        }
        if ticks + self.open.extra_work >= self.bounds.segment_ticks {
            self.keep(state, &self.open.version.clone(), Cause::Time);
        }
    }

    /// Marks the last tick.
    pub(super) fn mark(&mut self, mark: Mark) {
        let marker = TimelineMarker { tick: self.open.end_tick(), mark };
        self.open.marks.push(marker.clone());
        self.marks.push(marker);
    }

    /// Starts a segment at the last tick. Changes with no step between them share one.
    pub(super) fn keep(&mut self, state: &R::State, version: &Version<R::Data>, cause: Cause) {
        let is_shared = self.open.is_empty();
        let before =
            if is_shared { self.closed.back().map(|last| &**last) } else { Some(&self.open) };
        let is_first_change = !is_shared
            || (self.open.amendments.is_empty()
                && before.is_some_and(|before| before.version.is(&self.open.version)));
        let next = Segment::new(self.open.end_tick(), state.clone(), version, before);
        let mut last = std::mem::replace(&mut self.open, next);
        self.open.is_derived = (!is_shared || last.is_derived)
            && match cause {
                Cause::Time | Cause::Amendment(Amendment::Control(_)) => true,
                Cause::Edit => is_first_change,
                Cause::TakeOver => last.version.is(version),
                Cause::Amendment(Amendment::Replacement) => false,
            };
        if is_shared {
            self.open.amendments = last.amendments;
            self.open.marks = last.marks;
        } else {
            last.inputs.shrink_to_fit();
            self.closed_bytes += last.bytes();
            self.closed.push_back(Arc::new(last));
        }
        if let Cause::Amendment(amendment) = cause {
            self.open.amendments.push(amendment);
        }
        self.drop_oldest();
    }

    fn drop_oldest(&mut self) {
        let mut excess = self.bytes().saturating_sub(self.bounds.bytes);
        while excess > 0
            && let Some(freed) = self.pop_oldest()
        {
            excess = excess.saturating_sub(freed);
        }
    }

    /// Forgets the segments that end by `tick`.
    pub(super) fn drop_before(&mut self, tick: u64) {
        for _ in 0..self.closed_by(tick) {
            self.pop_oldest();
        }
    }

    /// Forgets the oldest closed segment, and returns its size.
    fn pop_oldest(&mut self) -> Option<usize> {
        let oldest = self.closed.pop_front()?;
        self.closed_bytes -= oldest.bytes();
        self.marks.drain(..oldest.marks.len());
        Some(oldest.bytes())
    }

    /// Forgets everything after `tick`.
    pub(super) fn cut(&mut self, tick: u64) {
        while self.open.first_tick > tick
            && let Some(last) = self.closed.pop_back()
        {
            self.closed_bytes -= last.bytes();
            self.open = Arc::unwrap_or_clone(last);
        }
        self.open.cut(tick);
        let kept = self.closed.iter().flat_map(|segment| &segment.marks).chain(&self.open.marks);
        self.marks.truncate(kept.count());
    }

    /// The segments from the one that holds `tick` to the last.
    pub(super) fn since(&self, tick: u64) -> Segments<R> {
        let closed = self.closed.range(self.closed_by(tick)..);
        closed.cloned().chain([Arc::new(self.open.clone())]).collect()
    }

    /// The segment that holds `tick`, or the nearest.
    pub(super) fn segment_at(&self, tick: u64) -> &Segment<R> {
        self.closed.get(self.closed_by(tick)).map_or(&self.open, |segment| segment)
    }

    /// How many of the closed segments end by `tick`.
    fn closed_by(&self, tick: u64) -> usize {
        self.closed.partition_point(|segment| segment.end_tick() <= tick)
    }

    /// The tick at which each version of the data came in, oldest first.
    pub(super) fn versions(&self) -> Vec<(u64, &Version<R::Data>)> {
        let segments = self.closed.iter().map(|segment| &**segment).chain([&self.open]);
        let mut versions: Vec<_> = segments.map(|it| (it.first_tick, &it.version)).collect();
        versions.dedup_by(|(_, later), (_, earlier)| later.is(earlier));
        versions
    }

    fn oldest(&self) -> &Segment<R> {
        self.closed.front().map_or(&self.open, |oldest| oldest)
    }
}
