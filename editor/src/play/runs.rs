//! Games that come to the viewport from elsewhere: from a run file, or from the last build.

use nightjar_app::{GameRunner, Platform, View};
use nightjar_core::{
    Rules, Session, Version,
    internal::catch_panic,
    run::{Replay, Restored, Suspended},
};
use serde::{Deserialize, Serialize};

use super::{Data, Mode, Play};

/// The run file that a game came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OpenedRun {
    /// The file's name.
    pub name: String,
    /// Why it is not simply the run as it went, if it is not.
    pub caveat: Option<String>,
}

/// Where a game came from. The default is that it was started here.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Origin {
    /// Its run file, until it is restarted.
    pub file: Option<OpenedRun>,
    /// The editor's map that it stands for. A run's own map may have another name, or be gone.
    pub map: Option<String>,
    /// Whether it has been stopped, and is to give way to a game on the project's own map.
    pub is_ended: bool,
}

impl Origin {
    pub(super) fn is_on<R: Rules>(&self, session: &Session<R>, map: &str) -> bool {
        !self.is_ended && self.map.as_deref().unwrap_or(session.map()) == map
    }
}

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
    origin: Origin,
    own_game: Option<(Carried, Mode)>,
    rewound_game: Option<(Carried, Origin)>,
}

impl<V: View> Play<V> {
    /// The run file that the game came from.
    pub(crate) fn opened(&self) -> Option<&OpenedRun> {
        self.origin.file.as_ref()
    }

    /// Whether it has a game from a file, in the viewport or put away with its map.
    pub(crate) fn holds_opened_run(&self) -> bool {
        self.opened().is_some()
            || self.rewound_game.as_ref().is_some_and(|(_, origin)| origin.file.is_some())
    }

    /// Shows the first tick of a run from the file called `name`, on the editor's map called `map`.
    pub(crate) fn open_run(
        &mut self,
        replay: &Replay<V::Rules>,
        name: String,
        map: &str,
        data: Option<&Version<Data<V>>>,
        platform: &Platform,
    ) {
        self.put_on(Session::at_end_of(&replay.recording), platform);
        self.mode = Mode::Paused;
        let file = Some(OpenedRun { name, caveat: replay.caveat() });
        self.origin = Origin { file, map: Some(map.to_owned()), is_ended: false };
        self.applied.1 = map.to_owned();
        self.guarded(|session| {
            // Away from the end of the record, the project's data adds nothing to it.
            session.seek(0);
            data.map(|data| session.change(data.clone()));
            session.seek(0);
        });
    }

    /// Drops a game whose view has panicked in the middle of a frame.
    pub(crate) fn discard(&mut self) {
        *self = Self { run: self.run + 1, ..Self::new(self.keeps_seed.then_some(self.first_seed)) };
    }

    /// Gives the game a new view and picture, since a panic has left those it had halfway through a frame.
    pub(crate) fn renew_view(&mut self, platform: &Platform) {
        self.redraw();
        self.runner = self.runner.take().map(|old| {
            let mut new = GameRunner::new(old.session, platform);
            (new.remote, new.pilot) = (old.remote, old.pilot);
            new
        });
    }

    fn put_on(&mut self, session: Session<V::Rules>, platform: &Platform) {
        self.run += 1;
        self.own_game = None;
        self.panic = None;
        match self.runner_mut() {
            Some(runner) => {
                runner.remote = None;
                runner.pilot = None;
                runner.start(session);
            }
            None => self.runner = Some(GameRunner::new(session, platform)),
        }
    }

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
            origin: self.origin.clone(),
            own_game: self.own_game.as_ref().map(|(session, mode)| (suspend(session), *mode)),
            rewound_game: self
                .rewound_game
                .as_ref()
                .map(|(session, origin)| (suspend(session), origin.clone())),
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
        let SuspendedPlay { mode, session, origin, own_game, rewound_game, .. } = play;
        self.rewound_game =
            rewound_game.and_then(|(it, origin)| Some((self.carry_in(&it, data)?.0, origin)));
        let own_game = own_game.and_then(|(it, mode)| Some((self.carry_in(&it, data)?.0, mode)));
        let Some(carried) = session else { return };
        let Some((session, restored)) = self.carry_in(&carried, data) else { return };
        let last_tick = *session.recorded().end();
        self.put_on(session, platform);
        self.mode = mode;
        self.origin = origin;
        self.own_game = own_game;
        match restored {
            Restored::Exactly | Restored::ByReplay(_) => {}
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
