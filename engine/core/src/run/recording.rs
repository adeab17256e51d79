//! A run apart from its session, which can go to another thread.

use std::{ops::RangeInclusive, sync::Arc};

use super::{Standing, Viewer, named};
use crate::{
    Playback, Rules, TimelineMarker, Version,
    play::{
        playback::{Built, Moment},
        timeline::{Segment, Segments},
    },
};

/// A run as it went. Cloning it is cheap.
pub struct Recording<R: Rules> {
    pub(crate) map: String,
    pub(crate) seed: u64,
    pub(crate) viewer: Viewer,
    /// There is at least one.
    pub(crate) segments: Segments<R>,
    /// The state after the last tick, if that is at hand.
    pub(crate) last_state: Option<R::State>,
    /// A world of its map, for others to share parts with.
    pub(crate) like: Built<R>,
    pub(crate) standing: Standing,
}

impl<R: Rules> Clone for Recording<R> {
    fn clone(&self) -> Self {
        Self {
            map: self.map.clone(),
            viewer: self.viewer.clone(),
            segments: self.segments.clone(),
            last_state: self.last_state.clone(),
            like: self.like.clone(),
            ..*self
        }
    }
}

impl<R: Rules> Recording<R> {
    /// The map's name.
    pub fn map(&self) -> &str {
        &self.map
    }

    /// Its first and last tick.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.segments[0].first_tick..=self.last().end_tick()
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        R::tick_rate(&self.like.world).max(1)
    }

    /// Its marks, oldest first.
    pub fn markers(&self) -> impl Iterator<Item = &TimelineMarker> {
        self.segments.iter().flat_map(|segment| &segment.marks)
    }

    /// The data that it ended under.
    pub fn data(&self) -> &Version<R::Data> {
        &self.last().version
    }

    /// It with a stored state after its last tick, so that all of it can be checked.
    pub(super) fn closed(&self) -> Self {
        let mut closed = self.clone();
        closed.store_state_at(self.last().end_tick());
        closed
    }

    /// Forgets what came after `tick`, unless that is all of it.
    pub(crate) fn end_at(&mut self, tick: u64) {
        if (self.ticks().start() + 1..*self.ticks().end()).contains(&tick) {
            let index = self.index_of(tick);
            self.segments.truncate(index + 1);
            Arc::make_mut(&mut self.segments[index]).cut(tick);
            self.last_state = None;
        }
    }

    /// Has its file hold the state at `tick`.
    pub(super) fn store_state_at(&mut self, tick: u64) {
        let index = self.index_of(tick);
        let whole = self.segments[index].clone();
        let mut later = if whole.first_tick == tick {
            self.segments.remove(index);
            Arc::unwrap_or_clone(whole)
        } else {
            let state =
                if tick == *self.ticks().end() { self.end() } else { self.playback(tick).now };
            let mut later = Segment::new(tick, state.state, &whole.version, None);
            (tick..whole.end_tick()).for_each(|tick| later.push(whole.inputs(tick)));
            later.marks = whole.marks.iter().filter(|it| it.tick > tick).cloned().collect();
            Arc::make_mut(&mut self.segments[index]).cut(tick);
            later
        };
        later.as_stored.get_or_insert_with(|| named::encode(&later.state).into());
        let place = self.segments.partition_point(|segment| segment.first_tick < tick);
        self.segments.insert(place, Arc::new(later));
    }

    fn last(&self) -> &Segment<R> {
        &self.segments[self.segments.len() - 1]
    }

    /// The place of the segment that holds `tick`.
    pub(super) fn index_of(&self, tick: u64) -> usize {
        self.segments.partition_point(|segment| segment.first_tick <= tick).saturating_sub(1)
    }

    /// The run from `tick` on, as it went.
    pub(super) fn playback(&self, tick: u64) -> Playback<R> {
        let segments = self.segments.range(self.index_of(tick)..).cloned().collect();
        Playback::at(tick, segments, &self.map, &self.like)
    }

    /// The game after its last tick.
    pub(crate) fn end(&self) -> Moment<R> {
        let tick = self.last().end_tick();
        match self.last_state.clone() {
            Some(state) => {
                Moment { tick, state, built: self.like.recorded(self.last(), &self.map) }
            }
            None => self.playback(tick).now,
        }
    }
}
