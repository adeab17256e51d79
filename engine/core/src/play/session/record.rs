//! What a session's record tells, and its way to and from a [`Recording`].

use std::sync::Arc;

use super::Session;
use crate::{
    Mark, MarkKind, Rules, TimelineMarker, Version, names,
    play::timeline::{Bounds, Timeline},
    run::{Recording, Standing, state_every_ticks},
};

/// An edit that comes within this long of the last shares its mark, as the steps of a drag do.
const SAME_EDIT_S: u64 = 1;

impl<R: Rules> Session<R> {
    /// The marks, oldest first.
    pub fn markers(&self) -> &[TimelineMarker] {
        self.timeline.markers()
    }

    /// Marks the end of the record with news of the game's code.
    pub fn mark_code(&mut self, label: &str) {
        let marker =
            TimelineMarker { tick: *self.recorded().end(), mark: Mark::of(MarkKind::Code, label) };
        if self.markers().last() != Some(&marker) {
            self.timeline.mark(marker.mark);
        }
    }

    pub(super) fn mark_edit(&mut self, paths: &[String]) {
        let (tick, label) = match paths {
            [path] => (self.now.tick, format!("Edited {}", names::file_name(path))),
            paths => (self.now.tick, format!("Edited {} files", paths.len())),
        };
        let last = self.last_edit.replace((tick, label.clone()));
        let goes_on =
            last.is_some_and(|(then, last)| last == label && self.is_same_edit(then, tick));
        if tick > 0 && !goes_on {
            self.timeline.mark(Mark::of(MarkKind::Edit, label));
        }
    }

    fn is_same_edit(&self, earlier: u64, later: u64) -> bool {
        later - earlier <= SAME_EDIT_S * u64::from(R::tick_rate(self.world()))
    }

    /// The data that was in force at `tick`.
    pub fn data_at(&self, tick: u64) -> &Version<R::Data> {
        &self.timeline.segment_at(tick).version
    }

    /// The data before and after the edit that is marked at `tick`.
    pub fn data_around_edit(&self, tick: u64) -> [&Version<R::Data>; 2] {
        let firsts = self.timeline.versions().into_iter().map(|(first, _)| first);
        let extend = |last, next| if self.is_same_edit(last, next) { next } else { last };
        let last = firsts.filter(|first| *first > tick).fold(tick, extend);
        [self.data_at(tick.saturating_sub(1)), self.data_at(last)]
    }

    /// About how much memory the record holds.
    pub fn recorded_bytes(&self) -> usize {
        self.timeline.bytes()
    }

    /// Keeps the record within `bytes`, with no more states than a run file has. That suits a
    /// server, which never seeks. The data that it starts from is shared, and does not count.
    pub fn limit_record(&mut self, bytes: usize) {
        let segment_ticks = state_every_ticks(R::tick_rate(self.world())) as usize;
        self.timeline.bounds =
            Bounds { segment_ticks, counts_extra_work: false, bytes, counts_first_data: false };
    }

    /// The tick at which the latest round began. In a game of one round, that is the first.
    pub fn round_start(&self) -> u64 {
        self.round_start
    }

    /// Drops the record of the rounds before the latest.
    pub fn forget_earlier_rounds(&mut self) {
        self.timeline.drop_before(self.round_start);
    }

    /// All of the record.
    pub fn recording(&self) -> Recording<R> {
        self.recording_since(0)
    }

    /// The latest round, without the time since it ended.
    pub fn recording_of_round(&self) -> Recording<R> {
        let mut recording = self.recording_since(self.round_start);
        if let Some(end) = self.round_end {
            recording.end_at(end);
        }
        recording
    }

    /// The record from the last stored state at or before `tick`.
    pub fn recording_since(&self, tick: u64) -> Recording<R> {
        let is_live = !self.is_rewound();
        Recording {
            map: self.map.clone(),
            seed: self.seed,
            viewer: self.viewer.clone(),
            segments: self.timeline.since(tick),
            last_state: is_live.then(|| self.now.state.clone()),
            like: self.now.built.clone(),
            standing: self.standing(),
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        let is_over = !self.is_rewound() && R::is_over(&self.now.state);
        Standing { is_scored: self.is_scored(), score: self.score(), is_over }
    }

    /// The game at the end of `recording`, ready to go on under the data that it ended with. It
    /// sets no score.
    pub fn at_end_of(recording: &Recording<R>) -> Self {
        let mut closed = recording.segments.clone();
        let open = Arc::unwrap_or_clone(closed.pop_back().expect("a recording has a state"));
        let timeline = Timeline::new(closed, open);
        let session = Self::at(recording.end(), timeline, &recording.map, recording.seed);
        Self { viewer: recording.viewer.clone(), is_amended: true, ..session }
    }

    /// The player's own game, going on from the end of `recording` under the project's data. It
    /// sets a score if it did before, and its data is the same.
    pub fn resume(recording: &Recording<R>, project: Option<&Version<R::Data>>) -> Self {
        let mut session = Self::at_end_of(recording);
        let is_taken = project.is_some_and(|version| session.change(version.clone()));
        session.is_edited |= !is_taken || !recording.standing.is_scored;
        session.is_amended = recording.viewer.is_online;
        session
    }

    /// Whether the rewound playhead shows the current values, as it does after an edit.
    pub(crate) fn shows_current(&self) -> bool {
        self.now.built.version.is(&self.current.version)
    }

    pub(crate) fn show_current(&mut self) {
        self.now.adapt(&self.current);
        self.previous.clone_from(&self.now.state);
    }
}
