//! Running recorded inputs again.

use std::{collections::VecDeque, sync::Arc};

use super::timeline::Segment;
use crate::{Rules, Seat, Version};

/// A version of the data, with the world of the session's map built from it.
pub(crate) struct Built<R: Rules> {
    pub(crate) version: Version<R::Data>,
    pub(crate) world: Arc<R::World>,
}

impl<R: Rules> Built<R> {
    /// `None` if `version` has no such map.
    pub(crate) fn new(version: &Version<R::Data>, map: &str) -> Option<Self> {
        Some(Self { version: version.clone(), world: Arc::new(R::build(version, map)?) })
    }

    /// The world of `version`, sharing what it can with this one.
    pub(crate) fn rebuilt(&self, version: &Version<R::Data>, map: &str) -> Option<Self> {
        if self.version.is(version) {
            return Some(self.clone());
        }
        let world = Arc::new(R::rebuild(version, map, &self.world)?);
        Some(Self { version: version.clone(), world })
    }

    pub(crate) fn recorded(&self, segment: &Segment<R>, map: &str) -> Self {
        self.rebuilt(&segment.version, map).expect("data that was played has the session's map")
    }
}

impl<R: Rules> Clone for Built<R> {
    fn clone(&self) -> Self {
        Self { version: self.version.clone(), world: self.world.clone() }
    }
}

/// A game at one tick.
pub(crate) struct Moment<R: Rules> {
    pub(crate) tick: u64,
    pub(crate) state: R::State,
    pub(crate) built: Built<R>,
}

impl<R: Rules> Moment<R> {
    pub(crate) fn adapt(&mut self, to: &Built<R>) {
        if !self.built.version.is(&to.version) {
            // On a copy, so that a panic leaves this moment as it was.
            let mut state = self.state.clone();
            R::adapt(&mut state, &self.built.world, &to.world);
            self.state = state;
            self.built = to.clone();
        }
    }
}

impl<R: Rules> Clone for Moment<R> {
    fn clone(&self) -> Self {
        Self { tick: self.tick, state: self.state.clone(), built: self.built.clone() }
    }
}

/// A run's recorded inputs, played again from one of its ticks. It can be sent to another thread.
pub struct Playback<R: Rules> {
    map: String,
    /// The first holds the tick that it is at, until the recording runs out.
    segments: VecDeque<Arc<Segment<R>>>,
    pub(crate) now: Moment<R>,
    /// Whether the data changes where it did in play.
    as_recorded: bool,
}

impl<R: Rules> Playback<R> {
    /// The game at `tick` exactly as it was. `segments` start with the one that holds that tick.
    pub(crate) fn at(
        tick: u64,
        segments: VecDeque<Arc<Segment<R>>>,
        map: &str,
        like: &Built<R>,
    ) -> Self {
        let first = &segments[0];
        let built = like.recorded(first, map);
        let checkpoint =
            first.checkpoints.get().and_then(|all| all.iter().rfind(|(at, _)| *at <= tick));
        let (from, state) =
            checkpoint.map_or((first.first_tick, &first.state), |(at, state)| (*at, state));
        let now = Moment { tick: from, state: state.clone(), built };
        let mut playback = Self { map: map.to_owned(), segments, now, as_recorded: true };
        let mut events = Vec::new();
        while playback.now.tick < tick {
            playback.step(&mut events);
            events.clear();
        }
        playback
    }

    /// Goes on under `built` from here, whatever the data did in play.
    pub(crate) fn change(&mut self, built: &Built<R>) {
        self.as_recorded = false;
        self.now.adapt(built);
    }

    /// Runs one tick: a recorded one or, past the recording, one with no keys held.
    pub fn step(&mut self, events: &mut Vec<R::Event>) {
        let idle = [(Seat(0), R::Input::default())];
        let inputs =
            if self.is_past_recording() { &idle } else { self.segments[0].inputs(self.now.tick) };
        R::step(&mut self.now.state, &self.now.built.world, inputs, events);
        self.now.tick += 1;
        if self.segments.get(1).is_some_and(|next| next.first_tick == self.now.tick) {
            self.segments.pop_front();
            let (segment, now) = (&self.segments[0], &mut self.now);
            if self.as_recorded || segment.is_replaced() {
                let recorded = now.built.recorded(segment, &self.map);
                let current = std::mem::replace(&mut now.built, recorded);
                now.state.clone_from(&segment.state);
                if !self.as_recorded {
                    now.adapt(&current);
                }
                return;
            }
            segment.apply_controls(&mut now.state, &now.built.world);
        }
    }

    /// Whether the recorded inputs have run out.
    pub fn is_past_recording(&self) -> bool {
        self.now.tick >= self.segments[0].end_tick()
    }

    /// The tick that it has reached.
    pub fn tick(&self) -> u64 {
        self.now.tick
    }

    /// The state at that tick.
    pub fn state(&self) -> &R::State {
        &self.now.state
    }

    /// The world at that tick.
    pub fn world(&self) -> &R::World {
        &self.now.built.world
    }
}
