//! Going back through a game's record.

use std::ops::Range;

use nightjar_app::View;
use nightjar_core::Session;

use super::Play;

impl<V: View> Play<V> {
    /// Pauses, and shows the recorded tick nearest to `tick`.
    pub fn seek(&mut self, tick: u64) {
        self.pause();
        let is_there =
            |it: &Session<_>| it.tick() == tick && it.looped().is_none() && !it.is_watching();
        if !self.session().is_some_and(is_there) {
            self.guarded(|session| session.seek(tick));
        }
    }

    /// Lets the game run from the playhead under the current values, even while it loops or is watched.
    pub fn take_over(&mut self) {
        if let Some(now) = self.session().map(Session::tick) {
            self.seek(now);
            self.start();
        }
    }

    /// Plays the record from `tick` on, as it went. Nothing is forgotten.
    pub fn watch(&mut self, tick: u64) {
        self.start();
        self.guarded(|session| session.watch(tick));
    }

    /// Plays the recorded inputs of `ticks` over and over, under the current values.
    pub fn start_loop(&mut self, ticks: Range<u64>) {
        self.start();
        self.guarded(|session| session.start_loop(ticks));
    }
}
