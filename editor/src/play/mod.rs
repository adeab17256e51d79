//! The game in the viewport, which every edit reaches at once.

mod data;
mod gesture;
mod record;
mod runs;
mod suspend;

use std::sync::Arc;

use egui::{Response, Ui};
use nightjar_app::{GameRunner, Platform, Request, RunOptions, StateView, View, fresh_seed};
use nightjar_core::{Panicked, Rules, Session, internal::catch_panic};
use nightjar_render::{Camera, Overlay3d};
use serde::{Deserialize, Serialize};

use self::{gesture::BeforeGesture, runs::GameSource, suspend::Uncut};

pub(crate) use self::{runs::OpenedRun, suspend::SuspendedPlay};

type Data<V> = <<V as View>::Rules as Rules>::Data;
type World<V> = <<V as View>::Rules as Rules>::World;

/// Whether a game is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// There is none. The viewport shows how one would start under the current values.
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
    runner: Option<GameRunner<V>>,
    mode: Mode,
    first_seed: u64,
    run: u64,
    /// The data's revision and the map that were last followed.
    applied: (u64, String),
    /// The camera and HUD of the picture that is there, or `None` if it is out of date.
    drawn: Option<(Option<Camera>, bool)>,
    /// The designer's own game and how it stood, while another is watched in its place.
    own_game: Option<(Session<V::Rules>, Mode)>,
    /// A game that was being gone back through when another map was opened.
    rewound_game: Option<(Session<V::Rules>, GameSource)>,
    before_gesture: Option<BeforeGesture<Data<V>>>,
    /// The panic that has stopped the game, until it goes on.
    panic: Option<Panicked>,
    source: GameSource,
    /// The last build's game, until there is valid data to restore it with.
    suspended: Option<SuspendedPlay>,
    /// The same, while this build's rules panic before its end.
    uncut: Option<Uncut>,
    /// What to tell the designer about that.
    notice: Option<String>,
}

impl<V: View> Play<V> {
    pub(crate) fn new(seed: Option<u64>) -> Self {
        Self {
            speed: 1.0,
            keeps_seed: seed.is_some(),
            runner: None,
            mode: Mode::Stopped,
            first_seed: seed.unwrap_or_else(fresh_seed),
            run: 0,
            applied: (0, String::new()),
            drawn: None,
            own_game: None,
            rewound_game: None,
            before_gesture: None,
            panic: None,
            source: GameSource::default(),
            suspended: None,
            uncut: None,
            notice: None,
        }
    }

    /// The game and its record. `None` until the open map has had valid data.
    pub fn session(&self) -> Option<&Session<V::Rules>> {
        self.runner.as_ref().map(|runner| &runner.session)
    }

    /// The game in the viewport, be it the local one or an online one.
    pub fn state_view(&self) -> Option<StateView<'_, V::Rules>> {
        let runner = self.runner.as_ref()?;
        let online = runner.remote.as_ref().and_then(|remote| remote.state_view());
        Some(online.unwrap_or_else(|| StateView::of(&runner.session, 1.0)))
    }

    /// Whether the viewport shows an online game, which cannot be paused, rewound or amended.
    pub fn is_online(&self) -> bool {
        self.runner.as_ref().is_some_and(GameRunner::is_remote)
    }

    /// The runner, for its view, pilot or remote.
    pub fn runner(&self) -> Option<&GameRunner<V>> {
        self.runner.as_ref()
    }

    /// The runner, to change. The picture is then drawn again.
    pub fn runner_mut(&mut self) -> Option<&mut GameRunner<V>> {
        self.redraw();
        self.runner.as_mut()
    }

    /// The runner, for a change that does not show in its picture.
    pub fn runner_without_redraw(&mut self) -> Option<&mut GameRunner<V>> {
        self.runner.as_mut()
    }

    /// Has the picture drawn again, though neither the game nor the camera has moved.
    pub fn redraw(&mut self) {
        self.drawn = None;
    }

    /// Whether a game is under way, and whether it runs. An online one always does.
    pub fn mode(&self) -> Mode {
        if self.is_online() { Mode::Running } else { self.mode }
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
        if self.runner.is_some() {
            self.mode = Mode::Running;
            self.panic = None;
        }
    }

    /// Holds the game still.
    pub fn pause(&mut self) {
        if self.runner.is_some() {
            self.mode = Mode::Paused;
        }
    }

    /// Pauses one tick later. In the record that is a recorded tick, so that nothing is forgotten.
    pub fn step(&mut self) {
        self.pause();
        self.panic = None;
        let Some(runner) = self.runner_mut() else { return };
        let (next, session) = (runner.session.tick() + 1, &runner.session);
        if session.looped().is_none() && session.recorded().contains(&next) {
            self.seek(next);
        } else {
            runner.step_once();
        }
    }

    /// Starts again under the current values.
    pub fn restart(&mut self) {
        let seed =
            self.session().filter(|_| self.keeps_seed).map_or_else(fresh_seed, Session::seed);
        self.restart_with(seed);
    }

    /// Starts again under the current values, from `seed`.
    pub fn restart_with(&mut self, seed: u64) {
        self.run += 1;
        self.own_game = None;
        self.source.file = None;
        self.panic = None;
        self.guarded(|session| session.restart(seed));
        if let Some(runner) = &mut self.runner {
            runner.view.reset();
        }
    }

    /// Ends the game, whoever was playing it.
    pub fn stop(&mut self) {
        self.mode = Mode::Stopped;
        if let Some(runner) = &mut self.runner {
            runner.remote = None;
            runner.pilot = None;
        }
        if self.source.map.is_some() {
            // The open map is started afresh, from the project's own data.
            self.source.is_ended = true;
            self.applied = Default::default();
        }
        self.restart();
    }

    /// Starts a new game on this map. One that is under way is kept, with its record, to be
    /// [taken back](Self::take_back).
    pub fn set_aside(&mut self) {
        let Some(runner) = self.runner.as_mut().filter(|_| self.mode != Mode::Stopped) else {
            return;
        };
        let (map, seed) = (runner.session.map(), runner.session.seed());
        let fresh = match catch_panic(|| Session::new(runner.session.data().clone(), map, seed)) {
            Ok(Some(fresh)) => fresh,
            failed => return self.stop_at(failed.err()),
        };
        self.own_game = Some((runner.start(fresh), self.mode));
        self.run += 1;
    }

    /// Whether a game has been [set aside](Self::set_aside).
    pub fn has_set_aside(&self) -> bool {
        self.own_game.is_some()
    }

    /// Goes back to the game that was set aside or, if there is none, stops.
    pub fn take_back(&mut self) {
        let Some(((own, mode), runner)) = self.own_game.take().zip(self.runner.as_mut()) else {
            return self.stop();
        };
        let data = runner.start(own).data().clone();
        self.mode = mode;
        self.run += 1;
        self.guarded(|session| _ = session.change(data));
    }

    /// Has [`Rules::control`] change the game's state. That puts a stopped game under way.
    pub fn control(&mut self, control: &impl Serialize) {
        if !self.has_started() {
            self.pause();
        }
        self.guarded(|session| session.control(control));
    }

    /// Has the view draw `world` in place of the game's, or no longer.
    pub fn set_preview(&mut self, world: Option<Arc<World<V>>>) {
        let shown = self.runner().and_then(GameRunner::preview);
        if shown.map(Arc::as_ptr) != world.as_ref().map(Arc::as_ptr)
            && let Some(runner) = self.runner_mut()
        {
            runner.set_preview(world);
        }
    }

    pub(crate) fn set_overlay(&mut self, overlay: Overlay3d) {
        if self.runner().is_some_and(|runner| *runner.overlay() != overlay)
            && let Some(runner) = self.runner_mut()
        {
            runner.set_overlay(overlay);
        }
    }

    /// The panic in the rules that has stopped the game.
    pub fn panic(&self) -> Option<&Panicked> {
        self.panic.as_ref()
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
            new.remote = old.remote;
            new.pilot = old.pilot;
            new
        });
    }

    /// Does something to the game that runs its rules.
    fn guarded(&mut self, action: impl FnOnce(&mut Session<V::Rules>)) {
        let panic = self.runner_mut().and_then(|runner| runner.session.guarded(action).err());
        self.stop_at(panic);
    }

    fn stop_at(&mut self, panic: Option<Panicked>) {
        if panic.is_some() {
            self.panic = panic;
            self.leave();
        }
    }

    /// Whether the game is on the editor's map called `map`.
    pub(crate) fn is_on(&self, map: &str) -> bool {
        self.session().is_some_and(|session| self.source.is_on(session, map))
    }

    /// Holds a running game still, because it is out of sight.
    pub(crate) fn leave(&mut self) {
        self.redraw();
        if self.mode == Mode::Running {
            self.pause();
        }
    }

    /// Runs and paints a frame as `run_options` says, but at its own speed.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        platform: &mut Platform,
        run_options: RunOptions,
    ) -> Option<Request> {
        let look = Some((run_options.camera, run_options.has_hud));
        let redraws = std::mem::replace(&mut self.drawn, look) != look || run_options.listens;
        let speed = if self.mode == Mode::Running { self.speed } else { 0.0 };
        let run_options = RunOptions { speed, redraws, ..run_options };
        let request = self
            .runner
            .as_mut()
            .and_then(|runner| runner.show(ui, response, platform, run_options));
        if let Some(runner) = &mut self.runner {
            let (panic, session) = (runner.panic.take(), &mut runner.session);
            if panic.is_some() && !session.is_rewound() {
                session.mark_code("The rules panicked");
            }
            if session.is_watching() && session.tick() == *session.recorded().end() {
                self.seek(u64::MAX);
            }
            self.stop_at(panic);
        }
        self.forget_uncut();
        if self.mode != Mode::Running {
            // A view asks for its music again in each frame that runs.
            platform.audio.music(None);
        }
        request
    }
}
