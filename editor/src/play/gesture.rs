//! Taking a gesture that was cancelled out of the running game.

use nightjar_app::{GameRunner, View};
use nightjar_core::{Rules, Version};

use super::Play;

/// How a game stood when the gesture under way first changed anything.
pub(super) struct BeforeGesture<D> {
    run: u64,
    tick: u64,
    data: Version<D>,
    /// The game time that has passed since. The gesture may be changing how many ticks that is.
    played_s: f64,
    /// The tick up to which that has been counted.
    counted_tick: u64,
}

impl<V: View> Play<V> {
    /// Notes how the game stood when a gesture began, and counts the game time that has passed since.
    pub(super) fn track_gesture(&mut self, is_in_gesture: bool) {
        let Some(GameRunner { session, .. }) = &self.runner else { return };
        if let Some(before) = &mut self.before_gesture {
            let ticks = session.tick().saturating_sub(before.counted_tick);
            before.played_s += ticks as f64 / f64::from(V::Rules::tick_rate(session.world()));
            before.counted_tick = session.tick();
        } else if is_in_gesture {
            self.before_gesture = Some(BeforeGesture {
                run: self.run,
                tick: session.tick(),
                data: session.data().clone(),
                played_s: 0.0,
                counted_tick: session.tick(),
            });
        }
    }

    /// Where a gesture has left the data as it found it, takes what it did out of the game too.
    pub(super) fn forget_gesture(&mut self) {
        let Some((before, runner)) = self.before_gesture.take().zip(self.runner.as_mut()) else {
            return;
        };
        let BeforeGesture { run, tick, data, played_s, .. } = before;
        let GameRunner { session, pilot, .. } = runner;
        if run == self.run && data.parsed().differences(session.data().parsed()).is_empty() {
            let ticks = played_s * f64::from(V::Rules::tick_rate(session.world()));
            let ticks = tick..tick + ticks.round() as u64;
            let redone = session
                .guarded(|it| it.redo(ticks, |state, world| Some(pilot.as_mut()?(state, world))));
            self.stop_at(redone.err());
            self.redraw();
        }
    }
}
