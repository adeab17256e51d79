//! One run of a game on one map.

mod playhead;
mod record;

use std::sync::Arc;

use serde::Serialize;

use self::playhead::Playhead;
use super::{
    playback::{Built, Moment},
    timeline::{Amendment, Cause, Segment, Segments, Timeline},
};
use crate::{
    Panicked, Rules, Seat, TestControl, Version, panics::catch_panic, run::Viewer, state_hash,
};

/// A game being played, with a record of how it got here.
///
/// Its data can be [changed](Self::change) between any two ticks, and it can [go back](Self::seek)
/// to any tick of the last 64 MB of play.
pub struct Session<R: Rules> {
    map: String,
    seed: u64,
    viewer: Viewer,
    /// The newest data. `current` has its values in all the files that this run reads.
    data: Version<R::Data>,
    current: Built<R>,
    now: Moment<R>,
    previous: R::State,
    timeline: Timeline<R>,
    playhead: Playhead<R>,
    /// The tick at which the latest round began.
    round_start: u64,
    /// The tick at which it ended, once it has.
    round_end: Option<u64>,
    /// The tick of the last change to the data, and the label of its mark.
    last_edit: Option<(u64, String)>,
    /// Whether the data has changed in the course of this round.
    is_edited: bool,
    /// Whether the state has been amended, or the record gone back through or read from a file.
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

impl<R: Rules> Session<R> {
    /// Starts a game. `None` if the data has no such map, or it is broken.
    pub fn new(version: Version<R::Data>, map: &str, seed: u64) -> Option<Self> {
        let world = Arc::new(version.can_play(map).then(|| R::build(&version, map))??);
        Some(Self::in_world(version, world, map, seed))
    }

    /// Starts a game in the world that [`Rules::build`] gave for `version` and `map`, which others
    /// may share.
    pub fn in_world(version: Version<R::Data>, world: Arc<R::World>, map: &str, seed: u64) -> Self {
        let first = Segment::<R>::new(0, R::start(&world, seed), &version, None);
        let now = Moment { tick: 0, state: first.state.clone(), built: Built { version, world } };
        Self::at(now, Timeline::new(Segments::new(), first), map, seed)
    }

    /// A game at the end of `timeline`, which is `now`.
    fn at(now: Moment<R>, timeline: Timeline<R>, map: &str, seed: u64) -> Self {
        Self {
            map: map.to_owned(),
            seed,
            viewer: Viewer::default(),
            data: now.built.version.clone(),
            current: now.built.clone(),
            previous: now.state.clone(),
            round_start: *timeline.ticks().start(),
            round_end: None,
            timeline,
            now,
            playhead: Playhead::Live,
            last_edit: None,
            is_edited: false,
            is_amended: false,
            ended_round: None,
        }
    }

    /// Starts again under the current values, with an empty record.
    pub fn restart(&mut self, seed: u64) {
        *self = Self::in_world(self.data.clone(), self.current.world.clone(), &self.map, seed);
    }

    /// Runs one tick and appends its events. After a [`seek`](Self::seek), this takes over: what
    /// came later is forgotten, and play goes on under the current values.
    pub fn step(&mut self, inputs: &[(Seat, R::Input)], events: &mut Vec<R::Event>) {
        if self.step_playback(events) {
            return;
        }
        self.take_over();
        let earlier_events = events.len();
        let ended = R::is_over(&self.now.state).then(|| EndedRound { score: self.score() });
        // On a copy, so that a panic leaves the tick before.
        self.previous.clone_from(&self.now.state);
        R::step(&mut self.previous, &self.now.built.world, inputs, events);
        std::mem::swap(&mut self.previous, &mut self.now.state);
        self.now.tick += 1;
        let Moment { tick, state, built } = &self.now;
        self.timeline.record(inputs, state);
        self.round_end = R::is_over(state).then(|| self.round_end.unwrap_or(*tick));
        if ended.is_some() && !R::is_over(state) {
            self.ended_round = ended;
            self.is_edited = false;
            self.round_start = *tick;
            self.timeline.keep(state, &built.version, Cause::Time);
        }
        for event in &events[earlier_events..] {
            if let Some(mark) = R::mark_in(event, state, &built.world) {
                self.timeline.mark(mark);
            }
        }
    }

    /// Runs `action`. If the rules panic in it, the game stays on the last tick that they finished,
    /// and the record is whole.
    ///
    /// # Errors
    /// With what the panic said.
    pub fn guarded<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> Result<T, Panicked> {
        catch_panic(|| action(self)).inspect_err(|_| {
            self.previous.clone_from(&self.now.state);
            if self.is_rewound() {
                self.playhead = Playhead::Rewound;
            }
        })
    }

    /// Swaps in new data. If that lacks this map, or the map is broken in it, the game keeps its
    /// world and this returns false.
    pub fn change(&mut self, version: Version<R::Data>) -> bool {
        self.change_by(version, |current, version, map| current.rebuilt(version, map))
    }

    /// As [`change`](Self::change), with the world that [`Rules::build`] gave for `version`.
    pub fn change_to(&mut self, version: Version<R::Data>, world: Arc<R::World>) -> bool {
        self.change_by(version, |_, version, _| Some(Built { version: version.clone(), world }))
    }

    fn change_by(
        &mut self,
        version: Version<R::Data>,
        build: impl FnOnce(&Built<R>, &Version<R::Data>, &str) -> Option<Built<R>>,
    ) -> bool {
        if !version.can_play(&self.map) {
            return false;
        }
        let changed = version.played_differences::<R>(&self.current.version, &self.map);
        if !changed.is_empty() {
            let Some(built) = build(&self.current, &version, &self.map) else { return false };
            self.adapt(built, &changed);
        }
        self.data = version;
        true
    }

    fn adapt(&mut self, built: Built<R>, changed: &[String]) {
        // Before the first tick and after the end, a change is no help to anyone's score.
        let is_under_way = self.now.tick > 0 && !R::is_over(&self.now.state);
        if !self.is_watching() {
            R::adapt(&mut self.previous, &self.now.built.world, &built.world);
            self.now.adapt(&built);
        }
        self.current = built;
        self.is_edited |= is_under_way;
        match &mut self.playhead {
            Playhead::Live => {
                self.timeline.keep(&self.now.state, &self.current.version, Cause::Edit);
                self.mark_edit(changed);
            }
            Playhead::Rewound | Playhead::Watching(_) => {}
            Playhead::Looping(_, playback) => playback.change(&self.current),
        }
    }

    /// Has [`Rules::control`] change the state. Replays make the same change again, under their own data.
    pub fn control(&mut self, control: &impl Serialize) {
        self.apply_control(TestControl::new(control));
    }

    pub(crate) fn apply_control(&mut self, control: TestControl) {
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
        self.previous.clone_from(&self.now.state);
        change(&mut self.previous, &self.now.built.world);
        self.now.state.clone_from(&self.previous);
        self.timeline.keep(&self.now.state, &self.current.version, Cause::Amendment(amendment));
        self.is_amended = true;
    }

    /// The map's name.
    pub fn map(&self) -> &str {
        &self.map
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whose run it is.
    pub fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    /// Says whose run it is.
    pub fn set_viewer(&mut self, viewer: Viewer) {
        self.viewer = viewer;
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

    /// The world of the current values, which differs from [`world`](Self::world) after a seek.
    pub fn current_world(&self) -> &R::World {
        &self.current.world
    }

    /// The newest data that it has taken.
    pub fn data(&self) -> &Version<R::Data> {
        &self.data
    }

    /// The [`state_hash`] of the state at the playhead.
    pub fn hash(&self) -> u64 {
        state_hash(&self.now.state)
    }

    /// The run's score, unless it has been edited, rewound or received.
    pub fn score(&self) -> Option<i64> {
        R::score(&self.now.state).filter(|_| self.is_scored())
    }

    /// Whether it may still set a score.
    pub fn is_scored(&self) -> bool {
        !self.is_edited && !self.is_amended
    }

    /// The round that has given way to the one being played, the first time that this is called.
    pub fn take_ended_round(&mut self) -> Option<EndedRound> {
        self.ended_round.take()
    }
}
