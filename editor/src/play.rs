//! The game in the viewport, which every edit reaches at once.

use std::{ops::Range, sync::Arc};

use egui::{Response, Ui};
use nightjar_app::{GameRunner, Platform, Request, RunOptions, StateView, View, fresh_seed};
use nightjar_core::{Rules, Session, Validator, Version};
use nightjar_render::{Camera, Overlay3d};
use serde::Serialize;

type Data<V> = <<V as View>::Rules as Rules>::Data;
type World<V> = <<V as View>::Rules as Rules>::World;

/// Whether a game is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    rewound_game: Option<Session<V::Rules>>,
    before_gesture: Option<BeforeGesture<Data<V>>>,
}

/// How a game stood when the gesture under way first changed anything.
struct BeforeGesture<D> {
    run: u64,
    tick: u64,
    data: Version<D>,
    /// The game time that has passed since. The gesture may be changing how many ticks that is.
    played_s: f64,
    /// The tick up to which that has been counted.
    counted_tick: u64,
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
        let Some(runner) = self.runner_mut() else { return };
        let (next, session) = (runner.session.tick() + 1, &mut runner.session);
        if session.looped().is_none() && session.recorded().contains(&next) {
            session.seek(next);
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
        if let Some(runner) = self.runner_mut() {
            runner.session.restart(seed);
            runner.view.reset();
        }
    }

    /// Ends the game, whoever was playing it.
    pub fn stop(&mut self) {
        self.mode = Mode::Stopped;
        self.runner.iter_mut().for_each(|runner| (runner.remote, runner.pilot) = (None, None));
        self.restart();
    }

    /// Starts a new game on this map. One that is under way is kept, with its record, to be
    /// [taken back](Self::take_back).
    pub fn set_aside(&mut self) {
        let Some(runner) = self.runner.as_mut().filter(|_| self.mode != Mode::Stopped) else {
            return;
        };
        let (map, seed) = (runner.session.map(), runner.session.seed());
        let Some(fresh) = Session::new(runner.session.data().clone(), map, seed) else { return };
        self.own_game = Some((runner.start(fresh), self.mode));
        self.run += 1;
    }

    /// Whether a game has been [set aside](Self::set_aside).
    pub fn has_set_aside(&self) -> bool {
        self.own_game.is_some()
    }

    /// Goes back to the game that was set aside or, if there is none, stops.
    pub fn take_back(&mut self) {
        let Some(((mut own, mode), runner)) = self.own_game.take().zip(self.runner.as_mut()) else {
            return self.stop();
        };
        own.change(runner.session.data().clone());
        runner.start(own);
        self.mode = mode;
        self.run += 1;
        self.redraw();
    }

    /// Has [`Rules::control`] change the game's state. That puts a stopped game under way.
    pub fn control(&mut self, control: &impl Serialize) {
        if !self.has_started() {
            self.pause();
        }
        if let Some(runner) = self.runner_mut() {
            runner.session.control(control);
        }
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

    /// Pauses, and shows the recorded tick nearest to `tick`.
    pub fn seek(&mut self, tick: u64) {
        self.pause();
        let is_there = |session: &Session<_>| session.tick() == tick && session.looped().is_none();
        if let Some(runner) = self.runner_mut().filter(|runner| !is_there(&runner.session)) {
            runner.session.seek(tick);
        }
    }

    /// Plays the recorded inputs of `ticks` over and over, under the current values.
    pub fn start_loop(&mut self, ticks: Range<u64>) {
        self.start();
        if let Some(runner) = self.runner_mut() {
            runner.session.start_loop(ticks);
        }
    }

    /// Holds a running game still, because it is out of sight.
    pub(crate) fn leave(&mut self) {
        self.redraw();
        if self.mode == Mode::Running {
            self.pause();
        }
    }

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
            match self.runner.as_mut().map(|runner| &mut runner.session) {
                Some(session) if session.map() == map => {
                    let is_taken = version.can_play(shown) && session.change(version.clone());
                    if is_taken && self.mode == Mode::Stopped {
                        session.restart(session.seed());
                    }
                }
                _ => self.open(version, map, platform),
            }
        }
        if !is_in_gesture {
            self.forget_gesture();
        }
    }

    /// Notes how the game stood when a gesture began, and counts the game time that has passed since.
    fn track_gesture(&mut self, is_in_gesture: bool) {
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
    fn forget_gesture(&mut self) {
        let Some((before, runner)) = self.before_gesture.take().zip(self.runner.as_mut()) else {
            return;
        };
        let BeforeGesture { run, tick, data, played_s, .. } = before;
        let GameRunner { session, pilot, .. } = runner;
        if run == self.run && data.parsed().differences(session.data().parsed()).is_empty() {
            let ticks = played_s * f64::from(V::Rules::tick_rate(session.world()));
            session.redo(tick..tick + ticks.round() as u64, |state, world| {
                Some(pilot.as_mut()?(state, world))
            });
            self.redraw();
        }
    }

    fn open(&mut self, version: &Version<Data<V>>, map: &str, platform: &Platform) {
        let seed = self.session().map_or(self.first_seed, Session::seed);
        let mut resumed = self.rewound_game.take_if(|session| session.map() == map);
        if let Some(session) = &mut resumed {
            session.change(version.clone());
        }
        self.mode = if resumed.is_some() { Mode::Paused } else { Mode::Stopped };
        self.run += 1;
        let session = resumed.or_else(|| Session::new(version.clone(), map, seed));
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
            self.rewound_game = Some(session);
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
        if self.mode != Mode::Running {
            // A view asks for its music again in each frame that runs.
            platform.audio.music(None);
        }
        request
    }
}
