//! The game in the viewport, which every edit reaches at once.

use std::ops::Range;

use egui::{Response, Ui};
use nightjar_app::{Direction, Host, Request, Sight, Stage, View, fresh_seed};
use nightjar_core::{Rules, Session};
use nightjar_render::Camera;

use crate::Checked;

type State<V> = <<V as View>::Rules as Rules>::State;
type World<V> = <<V as View>::Rules as Rules>::World;

/// Whether a game is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// There is none. The viewport shows how one would start under today's data.
    Stopped,
    /// One is under way and stands still.
    Paused,
    /// One is running.
    Running,
}

/// A game's running copy in the editor.
pub struct Play<V: View> {
    /// Game seconds in a real second.
    pub speed: f64,
    /// Whether a restart uses the same seed again.
    pub keeps_seed: bool,
    stage: Option<Stage<V>>,
    mode: Mode,
    first_seed: u64,
    run: u64,
    /// The data's revision and the map that were last followed.
    followed: (u64, String),
    /// The camera and HUD of the picture that is there, or `None` if it is out of date.
    drawn: Option<(Option<Camera>, bool)>,
}

impl<V: View> Play<V> {
    pub(crate) fn new(seed: Option<u64>) -> Self {
        Self {
            speed: 1.0,
            keeps_seed: seed.is_some(),
            stage: None,
            mode: Mode::Stopped,
            first_seed: seed.unwrap_or_else(fresh_seed),
            run: 0,
            followed: (0, String::new()),
            drawn: None,
        }
    }

    /// The game and its record. `None` until the open map has had valid data.
    pub fn session(&self) -> Option<&Session<V::Rules>> {
        self.stage.as_ref().map(|stage| &stage.session)
    }

    /// The game in the viewport, be it the local one or an online one.
    pub fn sight(&self) -> Option<Sight<'_, V::Rules>> {
        let stage = self.stage.as_ref()?;
        let online = stage.remote.as_ref().and_then(|remote| remote.sight());
        Some(online.unwrap_or_else(|| Sight::of(&stage.session, 1.0)))
    }

    /// Whether the viewport shows an online game, which cannot be paused, rewound or amended.
    pub fn is_online(&self) -> bool {
        self.stage.as_ref().is_some_and(Stage::is_remote)
    }

    /// The stage, for its view, pilot or remote.
    pub fn stage(&self) -> Option<&Stage<V>> {
        self.stage.as_ref()
    }

    /// The stage, to change. The picture is then drawn again.
    pub fn stage_mut(&mut self) -> Option<&mut Stage<V>> {
        self.redraw();
        self.stage.as_mut()
    }

    /// The stage, for a change that does not show in its picture.
    pub(crate) fn stage_undisturbed(&mut self) -> Option<&mut Stage<V>> {
        self.stage.as_mut()
    }

    /// Has the picture drawn again, though neither the game nor the camera has moved.
    pub fn redraw(&mut self) {
        self.drawn = None;
    }

    /// Whether a game is under way, and whether it runs.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether a game is under way.
    pub fn has_started(&self) -> bool {
        self.mode != Mode::Stopped
    }

    /// A number that grows with each new game, which tells a test control to apply itself again.
    pub fn run(&self) -> u64 {
        self.run
    }

    /// Lets the game run. After a seek, that takes over.
    pub fn start(&mut self) {
        if self.stage.is_some() {
            self.mode = Mode::Running;
        }
    }

    /// Holds the game still.
    pub fn pause(&mut self) {
        if self.stage.is_some() {
            self.mode = Mode::Paused;
        }
    }

    /// Pauses one tick later. In the record that is a recorded tick, so that nothing is forgotten.
    pub fn step(&mut self) {
        self.pause();
        let Some(stage) = self.stage_mut() else { return };
        let (next, session) = (stage.session.tick() + 1, &mut stage.session);
        if session.looped().is_none() && session.recorded().contains(&next) {
            session.seek(next);
        } else {
            stage.step_once();
        }
    }

    /// Starts again under today's data.
    pub fn restart(&mut self) {
        let seed =
            self.session().filter(|_| self.keeps_seed).map_or_else(fresh_seed, Session::seed);
        self.restart_with(seed);
    }

    /// Starts again under today's data, from `seed`.
    pub fn restart_with(&mut self, seed: u64) {
        self.run += 1;
        if let Some(stage) = self.stage_mut() {
            stage.session.restart(seed);
            stage.view.reset();
        }
    }

    /// Ends the game, whoever was playing it.
    pub fn stop(&mut self) {
        self.mode = Mode::Stopped;
        self.stage.iter_mut().for_each(|stage| (stage.remote, stage.pilot) = (None, None));
        self.restart();
    }

    /// Changes the game's state, as a test control does. That puts a stopped game under way.
    pub fn amend(&mut self, change: impl Fn(&mut State<V>, &World<V>) + Send + Sync + 'static) {
        if !self.has_started() {
            self.pause();
        }
        if let Some(stage) = self.stage_mut() {
            stage.session.amend(change);
        }
    }

    /// Pauses, and shows the recorded tick nearest to `tick`.
    pub fn seek(&mut self, tick: u64) {
        self.pause();
        let is_there = |session: &Session<_>| session.tick() == tick && session.looped().is_none();
        if let Some(stage) = self.stage_mut().filter(|stage| !is_there(&stage.session)) {
            stage.session.seek(tick);
        }
    }

    /// Plays the recorded inputs of `ticks` over and over, under today's data.
    pub fn start_loop(&mut self, ticks: Range<u64>) {
        self.start();
        if let Some(stage) = self.stage_mut() {
            stage.session.start_loop(ticks);
        }
    }

    /// Holds a running game still, because it is out of sight.
    pub(crate) fn leave(&mut self) {
        self.redraw();
        if self.mode == Mode::Running {
            self.pause();
        }
    }

    /// Gives the game the last valid data, or starts on another map.
    pub(crate) fn follow(
        &mut self,
        checked: &Checked<<V::Rules as Rules>::Data>,
        map: &str,
        host: &Host,
    ) {
        if self.followed.0 == checked.data_revision() && self.followed.1 == map {
            return;
        }
        let Some(version) = checked.version().cloned() else { return };
        self.followed = (checked.data_revision(), map.to_owned());
        self.redraw();
        let seed = self.session().map_or(self.first_seed, Session::seed);
        if let Some(stage) = self.stage.as_mut().filter(|stage| stage.session.map() == map) {
            if stage.session.change(version) && self.mode == Mode::Stopped {
                stage.session.restart(seed);
            }
            return;
        }
        (self.mode, self.run) = (Mode::Stopped, self.run + 1);
        self.stage = Session::new(version, map, seed).map(|session| match self.stage.take() {
            Some(mut stage) => {
                (stage.remote, stage.pilot) = (None, None);
                stage.start(session);
                stage
            }
            None => Stage::new(session, host),
        });
    }

    /// Runs and paints a frame as `direction` says, but at its own speed.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        host: &mut Host,
        direction: Direction,
    ) -> Option<Request> {
        let look = Some((direction.camera, direction.has_hud));
        let redraws = std::mem::replace(&mut self.drawn, look) != look || direction.listens;
        let speed = if self.mode == Mode::Running { self.speed } else { 0.0 };
        let direction = Direction { speed, redraws, ..direction };
        let request =
            self.stage.as_mut().and_then(|stage| stage.show(ui, response, host, direction));
        if self.mode != Mode::Running {
            // A view asks for its music again in each frame that runs.
            host.audio.music(None);
        }
        request
    }
}
