//! Carrying the games in the viewport to the next build of the editor.

use nightjar_app::{Platform, View};
use nightjar_core::{
    Rules, Session, Version,
    internal::catch_panic,
    run::{Restored, Suspended},
};
use serde::{Deserialize, Serialize};

use super::{Data, Mode, Play, runs::GameSource};

/// A session, or why it cannot be carried over.
type Carried = Result<Suspended, String>;

/// A record that the game in the viewport holds only the start of. The next build gets this in its place.
pub(super) struct Uncut {
    whole: Suspended,
    /// That game's [`Play::run`], and the last tick of its record.
    game: (u64, u64),
}

/// A [`Play`], for the next build of the editor.
#[derive(Serialize, Deserialize)]
pub(crate) struct SuspendedPlay {
    mode: Mode,
    speed: f64,
    seed: u64,
    keeps_seed: bool,
    /// `None` if no game is under way.
    session: Option<Carried>,
    source: GameSource,
    own_game: Option<(Carried, Mode)>,
    rewound_game: Option<(Carried, GameSource)>,
}

impl SuspendedPlay {
    /// Whether its game needs the files of `map` to be fixed first, as after a change to their type.
    pub(super) fn waits_for<R: Rules>(&self, map: &str, data: &Version<R::Data>) -> bool {
        let Some(Ok(session)) = &self.session else { return false };
        !data.can_play(map) && session.restore::<R>(data).is_err()
    }
}

impl<V: View> Play<V> {
    pub(crate) fn suspend(&mut self) -> SuspendedPlay {
        let suspend = |session: &Session<_>| match catch_panic(|| session.suspend()) {
            Ok(suspended) => suspended.map_err(|error| error.to_string()),
            Err(panic) => Err(panic.to_string()),
        };
        self.forget_uncut();
        let uncut = self.uncut.take().map(|uncut| Ok(uncut.whole));
        self.suspended.take().unwrap_or_else(|| SuspendedPlay {
            mode: self.mode,
            speed: self.speed,
            seed: self.session().map_or(self.first_seed, Session::seed),
            keeps_seed: self.keeps_seed,
            session: uncut.or_else(|| self.session().filter(|_| self.has_started()).map(suspend)),
            source: self.source.clone(),
            own_game: self.own_game.as_ref().map(|(session, mode)| (suspend(session), *mode)),
            rewound_game: self
                .rewound_game
                .as_ref()
                .map(|(session, source)| (suspend(session), source.clone())),
        })
    }

    /// Takes the last build's game, which comes back as soon as the data is valid.
    pub(crate) fn inherit(&mut self, play: SuspendedPlay) {
        self.speed = play.speed;
        self.first_seed = play.seed;
        self.keeps_seed = play.keeps_seed;
        self.suspended = Some(play);
    }

    pub(super) fn restore(
        &mut self,
        play: SuspendedPlay,
        data: &Version<Data<V>>,
        platform: &Platform,
    ) {
        let SuspendedPlay { mode, session, source, own_game, rewound_game, .. } = play;
        self.rewound_game =
            rewound_game.and_then(|(it, source)| Some((self.carry_in(&it, data)?.0, source)));
        let own_game = own_game.and_then(|(it, mode)| Some((self.carry_in(&it, data)?.0, mode)));
        let Some(carried) = session else { return };
        let Some((session, restored)) = self.carry_in(&carried, data) else { return };
        let last_tick = *session.recorded().end();
        tracing::info!("the game goes on from tick {}", session.tick());
        self.put_on(session, platform);
        self.mode = mode;
        self.source = source;
        self.own_game = own_game;
        match restored {
            Restored::Exactly | Restored::ByReplay(_) | Restored::WithoutRecord(_) => {}
            Restored::Stopped(panic) => self.stop_at(Some(panic)),
            Restored::CutShort(panic) => {
                self.uncut = carried.ok().map(|whole| Uncut { whole, game: (self.run, last_tick) });
                self.stop_at(Some(panic));
            }
        }
    }

    /// A session of the last build's. The designer is told if it is not as it was.
    fn carry_in(
        &mut self,
        carried: &Carried,
        data: &Version<Data<V>>,
    ) -> Option<(Session<V::Rules>, Restored)> {
        let restore = |it: &Suspended| it.restore(data).map_err(|error| error.to_string());
        let restored = carried.as_ref().map_err(String::clone).and_then(restore);
        let notice = match &restored {
            Err(cause) => Some(format!("The game has to start again: {cause}.")),
            Ok((_, Restored::ByReplay(cause))) => {
                Some(format!("The game was played again from its inputs: {cause}."))
            }
            Ok((_, Restored::WithoutRecord(cause))) => {
                Some(format!("The game goes on, but its record starts again: {cause}."))
            }
            Ok((_, Restored::CutShort(_))) => {
                Some("The game was played again from its inputs, up to a panic.".to_owned())
            }
            Ok(_) => carried.as_ref().is_ok_and(Suspended::is_shortened).then(|| {
                "The record was too large to carry whole, and has lost its oldest play.".to_owned()
            }),
        };
        self.notice = notice.or(self.notice.take());
        restored.ok()
    }

    /// Whether more of the record is being kept for code that does not panic on it.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.uncut.is_some()
    }

    /// Lets go of that once the game has been played on or replaced.
    pub(super) fn forget_uncut(&mut self) {
        let game = self.session().map(|session| (self.run, *session.recorded().end()));
        self.uncut.take_if(|uncut| Some(uncut.game) != game);
    }

    /// Whether the last build's game has yet to come back.
    pub(crate) fn is_suspended(&self) -> bool {
        self.suspended.is_some()
    }

    pub(crate) fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }
}
