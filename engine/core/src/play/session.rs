//! One run of a game on one map.

use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

use serde::Serialize;

use super::{
    Playback, TestControl, TimelineMarker,
    playback::{Built, Moment},
    timeline::{Amendment, Timeline},
};
use crate::{Rules, Seat, Version, state_hash};

/// A game being played, with a record of how it got here.
///
/// Its data can be [changed](Self::change) between any two ticks, and it can [go back](Self::seek)
/// to any tick of the last 64 MB of play.
pub struct Session<R: Rules> {
    map: String,
    seed: u64,
    current: Built<R>,
    now: Moment<R>,
    previous: R::State,
    timeline: Timeline<R>,
    playhead: Playhead<R>,
    /// Whether the data has changed in the course of this round.
    is_edited: bool,
    /// Whether the state has been amended, or the record gone back through.
    is_amended: bool,
    /// The score of the last round to give way to another, until it is taken.
    ended_round: Option<EndedRound>,
}

/// A round that is over, in a game that has gone on to another by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndedRound {
    /// Its score, unless it was edited or rewound.
    pub score: Option<i64>,
}

enum Playhead<R: Rules> {
    /// At the end of the record, which grows.
    Live,
    /// Showing a recorded tick. The record is whole until a step takes over.
    Rewound,
    /// Playing recorded inputs over and over, under the current values.
    Looping(Range<u64>, Playback<R>),
}

impl<R: Rules> Session<R> {
    /// Starts a game. `None` if the data has no such map, or it is broken.
    pub fn new(version: Version<R::Data>, map: &str, seed: u64) -> Option<Self> {
        let world = Arc::new(version.can_play(map).then(|| R::build(&version, map))??);
        Some(Self::start(Built { version, world }, map, seed))
    }

    fn start(current: Built<R>, map: &str, seed: u64) -> Self {
        let state = R::start(&current.world, seed);
        Self {
            map: map.to_owned(),
            seed,
            previous: state.clone(),
            timeline: Timeline::new(&state, &current.version),
            now: Moment { tick: 0, state, built: current.clone() },
            current,
            playhead: Playhead::Live,
            is_edited: false,
            is_amended: false,
            ended_round: None,
        }
    }

    /// Starts again under the current values, with an empty record.
    pub fn restart(&mut self, seed: u64) {
        *self = Self::start(self.current.clone(), &self.map, seed);
    }

    /// Runs one tick and appends its events. After a [`seek`](Self::seek), this takes over: what
    /// came later is forgotten, and play goes on under the current values.
    pub fn step(&mut self, inputs: &[(Seat, R::Input)], events: &mut Vec<R::Event>) {
        if matches!(self.playhead, Playhead::Looping(..)) {
            return self.step_loop(events);
        }
        self.take_over();
        let earlier_events = events.len();
        let ended = R::is_over(&self.now.state).then(|| EndedRound { score: self.score() });
        self.previous.clone_from(&self.now.state);
        R::step(&mut self.now.state, &self.now.built.world, inputs, events);
        if ended.is_some() && !R::is_over(&self.now.state) {
            self.ended_round = ended;
            self.is_edited = false;
        }
        self.now.tick += 1;
        self.timeline.record(inputs, &self.now.state);
        events[earlier_events..]
            .iter()
            .filter_map(R::mark)
            .for_each(|label| self.timeline.mark(label));
    }

    /// Swaps in new data. If that lacks this map, or the map is broken in it, the game keeps its
    /// world and this returns false.
    pub fn change(&mut self, version: Version<R::Data>) -> bool {
        if !version.can_play(&self.map) {
            return false;
        }
        let changed = version.parsed().differences(self.current.version.parsed());
        if changed.is_empty() {
            return true;
        }
        let Some(current) = self.current.rebuilt(&version, &self.map) else { return false };
        self.current = current;
        // Before the first tick and after the end, a change is no help to anyone's score.
        let is_under_way = self.now.tick > 0 && !R::is_over(&self.now.state);
        self.is_edited = self.is_edited || (is_under_way && self.depends_on_any(&changed));
        R::adapt(&mut self.previous, &self.now.built.world, &self.current.world);
        self.now.adapt(&self.current);
        match &mut self.playhead {
            Playhead::Live => self.timeline.keep(&self.now.state, &self.current.version, None),
            Playhead::Rewound => {}
            Playhead::Looping(_, playback) => playback.change(&self.current),
        }
        true
    }

    /// Has [`Rules::control`] change the state. Replays make the same change again, under their own data.
    pub fn control(&mut self, control: &impl Serialize) {
        let control = TestControl::new(control);
        self.change_state(Amendment::Control(control.clone()), |state, world| {
            R::control(state, world, &control)
        });
    }

    /// Changes the state directly, as a test does to set a scene. Replays go on from the result.
    pub fn amend(&mut self, change: impl FnOnce(&mut R::State, &R::World)) {
        self.change_state(Amendment::Replacement, change);
    }

    fn change_state(
        &mut self,
        amendment: Amendment,
        change: impl FnOnce(&mut R::State, &R::World),
    ) {
        self.take_over();
        change(&mut self.now.state, &self.now.built.world);
        self.previous.clone_from(&self.now.state);
        self.timeline.keep(&self.now.state, &self.current.version, Some(amendment));
        self.is_amended = true;
    }

    /// Shows the recorded tick nearest to `tick`, as it was. It ends a loop.
    pub fn seek(&mut self, tick: u64) {
        self.now = self.recording_from(tick).now;
        self.previous.clone_from(&self.now.state);
        self.playhead = Playhead::Rewound;
        self.is_amended = true;
    }

    /// The ticks that [`seek`](Self::seek) can reach.
    pub fn recorded(&self) -> RangeInclusive<u64> {
        self.timeline.ticks()
    }

    /// The map's name.
    pub fn map(&self) -> &str {
        &self.map
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of steps that led to [`state`](Self::state).
    pub fn tick(&self) -> u64 {
        self.now.tick
    }

    /// The state at the playhead.
    pub fn state(&self) -> &R::State {
        &self.now.state
    }

    /// The state one tick earlier, to blend from.
    pub fn previous(&self) -> &R::State {
        &self.previous
    }

    /// The world at the playhead.
    pub fn world(&self) -> &R::World {
        &self.now.built.world
    }

    /// The newest data that it has taken.
    pub fn data(&self) -> &Version<R::Data> {
        &self.current.version
    }

    /// The [`state_hash`] of the state at the playhead.
    pub fn hash(&self) -> u64 {
        state_hash(&self.now.state)
    }

    /// The run's score, unless it has been edited or rewound.
    pub fn score(&self) -> Option<i64> {
        R::score(&self.now.state).filter(|_| !self.is_edited && !self.is_amended)
    }

    /// Whether a change to the files at `paths` can make a difference to this run.
    fn depends_on_any(&self, paths: &[String]) -> bool {
        let (data, needed) = (self.data(), self.data().files_for(&self.map));
        // A map that no menu lists starts in the middle of one, and goes on through other files.
        paths.iter().any(|path| needed.contains(path))
            || R::maps(data).iter().all(|map| map.name != self.map)
    }

    fn take_over(&mut self) {
        if matches!(self.playhead, Playhead::Live) {
            return;
        }
        self.end_loop();
        self.playhead = Playhead::Live;
        self.now.adapt(&self.current);
        self.timeline.cut(self.now.tick);
        self.timeline.keep(&self.now.state, &self.current.version, None);
    }

    fn step_loop(&mut self, events: &mut Vec<R::Event>) {
        match &mut self.playhead {
            Playhead::Looping(range, playback) if playback.tick() < range.end => {
                playback.step(events);
                self.previous = std::mem::replace(&mut self.now, playback.now.clone()).state;
            }
            Playhead::Looping(range, _) => {
                let range = range.clone();
                self.start_loop(range);
            }
            Playhead::Live | Playhead::Rewound => {}
        }
    }
}

/// For the editor's timeline, and the window that keeps the scores.
impl<R: Rules> Session<R> {
    /// Makes [`step`](Self::step) ignore its inputs and play those recorded for `ticks`, over and
    /// over, under the current values.
    pub fn start_loop(&mut self, ticks: Range<u64>) {
        let playback = self.replay_from(ticks.start);
        let end = ticks.end.clamp(playback.tick(), *self.recorded().end());
        self.now = playback.now.clone();
        self.previous.clone_from(&self.now.state);
        self.playhead = Playhead::Looping(playback.tick()..end, playback);
        self.is_amended = true;
    }

    /// The round that has given way to the one being played, the first time that this is called.
    pub fn take_ended_round(&mut self) -> Option<EndedRound> {
        self.ended_round.take()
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
            Playhead::Live | Playhead::Rewound => None,
        }
    }

    /// Whether the playhead is somewhere in the record, rather than adding to it.
    pub fn is_rewound(&self) -> bool {
        !matches!(self.playhead, Playhead::Live)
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

    /// The world of the current values, which differs from [`world`](Self::world) after a seek.
    pub fn current_world(&self) -> &R::World {
        &self.current.world
    }

    /// The recorded events, oldest first.
    pub fn markers(&self) -> &[TimelineMarker] {
        self.timeline.markers()
    }

    /// About how much memory the record holds.
    pub fn recorded_bytes(&self) -> usize {
        self.timeline.bytes()
    }
}
