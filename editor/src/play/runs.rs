//! Games that come to the viewport from a run file.

use nightjar_app::{GameRunner, Platform, View};
use nightjar_core::{Rules, Session, Version, run::Replay};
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
pub(super) struct GameSource {
    /// Its run file, until it is restarted.
    pub file: Option<OpenedRun>,
    /// The editor's map that it stands for. A run's own map may have another name, or be gone.
    pub map: Option<String>,
    /// Whether it has been stopped, and is to give way to a game on the project's own map.
    pub is_ended: bool,
}

impl GameSource {
    pub(super) fn is_on<R: Rules>(&self, session: &Session<R>, map: &str) -> bool {
        !self.is_ended && self.map.as_deref().unwrap_or(session.map()) == map
    }
}

impl<V: View> Play<V> {
    /// The run file that the game came from.
    pub(crate) fn opened(&self) -> Option<&OpenedRun> {
        self.source.file.as_ref()
    }

    /// Whether it is paused where a run from a file begins. Taking over there would forget all of it.
    pub(crate) fn is_at_start_of_opened_run(&self) -> bool {
        let is_at_start = |it: &Session<_>| it.is_rewound() && it.tick() == *it.recorded().start();
        self.opened().is_some()
            && self.mode == Mode::Paused
            && self.session().is_some_and(is_at_start)
    }

    /// Whether it has a game from a file, in the viewport or put away with its map.
    pub(crate) fn holds_opened_run(&self) -> bool {
        self.opened().is_some()
            || self.rewound_game.as_ref().is_some_and(|(_, source)| source.file.is_some())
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
        self.source = GameSource { file, map: Some(map.to_owned()), is_ended: false };
        self.applied.1 = map.to_owned();
        self.guarded(|session| {
            // Away from the end of the record, the project's data adds nothing to it.
            session.seek(0);
            data.map(|data| session.change(data.clone()));
            session.seek(0);
        });
    }

    pub(super) fn put_on(&mut self, session: Session<V::Rules>, platform: &Platform) {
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
}
