//! Bringing each new version of the data, and each change of map, to the game.

use nightjar_app::{GameRunner, Platform, View};
use nightjar_core::{Session, Validator, Version, internal::catch_panic};

use super::{Data, Mode, Play, SuspendedPlay};

impl<V: View> Play<V> {
    /// Gives the game the last valid data, or starts on another map. `shown` is the map that a game
    /// on `map` has come to.
    pub(crate) fn apply_data(
        &mut self,
        validator: &Validator<Data<V>>,
        [map, shown]: [&str; 2],
        is_in_gesture: bool,
        platform: &Platform,
    ) {
        self.track_gesture(is_in_gesture);
        if let Some(version) = validator.version()
            && (self.applied.0 != validator.revision() || self.applied.1 != map)
        {
            self.applied = (validator.revision(), map.to_owned());
            self.redraw();
            let is_ready = |it: &mut SuspendedPlay| !it.waits_for::<V::Rules>(map, version);
            if let Some(suspended) = self.suspended.take_if(is_ready) {
                self.restore(suspended, version, platform);
            }
            if self.is_on(map) {
                let is_stopped = self.mode == Mode::Stopped;
                self.panic.take_if(|_| is_stopped);
                self.guarded(|session| {
                    if version.can_play(shown) && session.change(version.clone()) && is_stopped {
                        session.restart(session.seed());
                    }
                });
            } else {
                self.open(version, map, platform);
            }
        }
        if !is_in_gesture {
            self.forget_gesture();
        }
    }

    fn open(&mut self, version: &Version<Data<V>>, map: &str, platform: &Platform) {
        let seed = self.session().map_or(self.first_seed, Session::seed);
        let resumed = self.rewound_game.take_if(|(session, source)| source.is_on(session, map));
        let (mut resumed, source) = resumed.unzip();
        self.mode = if resumed.is_some() { Mode::Paused } else { Mode::Stopped };
        self.run += 1;
        let left_source = std::mem::replace(&mut self.source, source.unwrap_or_default());
        let session = catch_panic(|| {
            if let Some(session) = &mut resumed {
                session.change(version.clone());
            }
            resumed.or_else(|| Session::new(version.clone(), map, seed))
        });
        self.panic = session.as_ref().err().cloned();
        let session = session.unwrap_or_default();
        let left = match (self.runner.take(), session) {
            (Some(mut runner), Some(session)) => {
                runner.remote = None;
                runner.pilot = None;
                Some(self.runner.insert(runner).start(session))
            }
            (runner, session) => {
                self.runner = session.map(|session| GameRunner::new(session, platform));
                runner.map(|runner| runner.session)
            }
        };
        let left = self.own_game.take().map(|(session, _)| session).or(left);
        if let Some(session) = left.filter(Session::is_rewound) {
            self.rewound_game = Some((session, left_source));
        }
    }
}
