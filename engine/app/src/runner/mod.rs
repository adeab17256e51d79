//! One running game, which draws into a texture and knows no window.
//!
//! The game's own window, the editor's viewport and a screenshot all go through here.

mod devices;
mod feed;
mod frame_info;
mod next_map;
mod picture;
mod remote;
mod shot;
mod stats;
mod ticks;

use std::{sync::Arc, time::Duration};

use egui::{Key, Response, Ui};
use glam::Vec2;
use nightjar_core::{GameData, MapInfo, Panicked, Rules, Session, Words, internal::Clock};
use nightjar_render::{Camera, Overlay3d, Target};

use self::{feed::Feed, frame_info::FrameInfo, picture::Picture, stats::Stats};
use crate::{
    Button, Frame, InputDevice, LiveSettings, Platform, Request, View,
    input::{Devices, Fingers, InputQueue},
    theme,
};

pub use self::{
    remote::{Remote, StateView},
    shot::{Viewpoint, map_screenshot, screenshot},
};

/// After a stall, a game makes up for this much time and drops the rest.
const CATCH_UP: Duration = Duration::from_millis(100);

/// How often a remote that has nothing to show is listened to.
const IDLE_REMOTE: Duration = Duration::from_millis(50);

/// On a slower screen, frames are slow however little is drawn.
const LEAST_TELLING_REFRESH_HZ: f32 = 45.0;

/// Plays in the player's place.
pub type Pilot<R> =
    Box<dyn FnMut(&<R as Rules>::State, &<R as Rules>::World) -> <R as Rules>::Input>;

/// How a runner is to run in one frame.
#[derive(Clone, Copy, Debug)]
pub struct RunOptions {
    /// Game seconds in a real second. At 0 the game stands still.
    pub speed: f64,
    /// Whether the game gets the keys and the pointer.
    pub listens: bool,
    /// Whether the HUD is shown.
    pub has_hud: bool,
    /// Whether the game is heard.
    pub is_heard: bool,
    /// Whether to draw again even if the game stands still and its size is the same.
    pub redraws: bool,
    /// A camera to use in place of the game's own.
    pub camera: Option<Camera>,
    /// Whether the picture is the editor's viewport.
    pub is_in_editor: bool,
}

impl Default for RunOptions {
    /// Being played.
    fn default() -> Self {
        Self {
            speed: 1.0,
            listens: true,
            has_hud: true,
            is_heard: true,
            redraws: true,
            camera: None,
            is_in_editor: false,
        }
    }
}

/// A game with its view, clock and controls.
pub struct GameRunner<V: View> {
    /// The local game. The runner notices when it has been restarted or moved along its timeline.
    pub session: Session<V::Rules>,
    /// An online game. While it has something to show, it is played in place of the local one.
    pub remote: Option<Box<dyn Remote<V::Rules>>>,
    /// What plays the local game in the player's place.
    pub pilot: Option<Pilot<V::Rules>>,
    /// The game's view.
    pub view: V,
    /// The game's own settings.
    pub options: LiveSettings<V::Options>,
    /// The best scores that the HUD shows.
    pub best: Vec<i64>,
    /// The panic that has stopped the rules. No tick runs until it is taken away.
    pub panic: Option<Panicked>,
    clock: Clock,
    steps_asked: u32,
    /// The seed and tick that the view last saw.
    seen: (u64, u64),
    was_remote: bool,
    events: Vec<<V::Rules as Rules>::Event>,
    frame_info: FrameInfo<V>,
    feed: Feed,
    fingers: Fingers,
    picture: Picture,
    stats: Stats,
    /// When the last frame was, if the game was running in it.
    running_since_s: Option<f64>,
}

impl<V: View> GameRunner<V> {
    /// A runner for `session`.
    pub fn new(session: Session<V::Rules>, platform: &Platform) -> Self {
        let options_file = format!("settings-{}.toml", <V::Rules as Rules>::Data::NAME);
        Self {
            seen: (session.seed(), session.tick()),
            session,
            remote: None,
            pilot: None,
            view: V::default(),
            options: LiveSettings::open(&platform.folders, &options_file),
            best: Vec::new(),
            panic: None,
            clock: Clock::new(CATCH_UP),
            steps_asked: 0,
            was_remote: false,
            events: Vec::new(),
            frame_info: FrameInfo::new(),
            feed: Feed::default(),
            fingers: Fingers::default(),
            picture: Picture::new(platform),
            stats: Stats::default(),
            running_since_s: None,
        }
    }

    /// Replaces the local game by another, such as one on another map, and returns the one that was there.
    pub fn start(&mut self, session: Session<V::Rules>) -> Session<V::Rules> {
        self.seen = (session.seed(), session.tick());
        self.panic = None;
        self.view.reset();
        std::mem::replace(&mut self.session, session)
    }

    /// Has the next frame run one tick more, even if the game stands still.
    pub fn step_once(&mut self) {
        self.steps_asked += 1;
    }

    /// Tells the HUD whether this run's score is better than all of the others.
    pub fn set_new_best(&mut self, is_new_best: bool) {
        self.frame_info.is_new_best = is_new_best;
    }

    /// Gives the view other [`Frame::saves`].
    pub fn set_saves(&mut self, saves: nightjar_core::Saves) {
        self.frame_info.saves = saves;
    }

    /// The colour of the menus over the game that is shown.
    pub(crate) fn accent(&self) -> egui::Color32 {
        let online = self.remote.as_ref().and_then(|remote| remote.state_view());
        theme::color(V::accent(online.map_or(self.session.world(), |view| view.world)))
    }

    /// The project's words, as the view last had them.
    pub fn words(&self) -> &Words {
        &self.frame_info.words
    }

    /// The map that [`Request::NextMap`] asks for.
    pub fn next_map(&self) -> Option<&MapInfo> {
        self.frame_info.next_map.get().filter(|_| self.frame_info.can_go_on)
    }

    /// Whether one of the game's actions is on `key`.
    pub fn uses_key(&self, key: Key) -> bool {
        self.frame_info.controls.uses(Button::Key(key))
    }

    /// Whether the game had taken the mouse in the last frame.
    pub fn holds_pointer(&self) -> bool {
        self.feed.holds_pointer
    }

    /// Keeps an online game going, with nobody at the keys, while the runner is not being shown.
    pub fn run_unseen(&mut self, ui: &Ui) {
        if self.remote.is_none() {
            return;
        }
        let now_s = ui.input(|input| input.time);
        let since_s = self.running_since_s.replace(now_s).unwrap_or(now_s);
        self.frame_info.controls.release_all();
        self.frame_info.controls.forget_presses();
        self.tick_remote(Duration::from_secs_f64((now_s - since_s).max(0.0)));
        self.events.clear();
        ui.ctx().request_repaint_after(if self.is_remote() { Duration::ZERO } else { IDLE_REMOTE });
    }

    /// What the view is given as [`Frame::overlay`].
    pub fn overlay(&self) -> &Overlay3d {
        &self.frame_info.overlay
    }

    /// Gives the view another [`Frame::overlay`].
    pub fn set_overlay(&mut self, overlay: Overlay3d) {
        self.frame_info.overlay = overlay;
    }

    /// What the view is given as [`Frame::preview`].
    pub fn preview(&self) -> Option<&Arc<<V::Rules as Rules>::World>> {
        self.frame_info.preview.as_ref()
    }

    /// Gives the view another [`Frame::preview`].
    pub fn set_preview(&mut self, world: Option<Arc<<V::Rules as Rules>::World>>) {
        self.frame_info.preview = world;
    }

    /// The camera that the last picture was drawn from.
    pub fn camera(&self) -> Option<Camera> {
        self.picture.camera
    }

    /// The picture last drawn.
    pub fn target(&self) -> Option<&Target> {
        self.picture.target()
    }

    /// Runs one frame in `response`'s rectangle, with the time and input of `ui`, and paints it there.
    pub fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        platform: &mut Platform,
        run_options: RunOptions,
    ) -> Option<Request> {
        let (now_s, scale) = (ui.input(|input| input.time), ui.pixels_per_point());
        let is_running = run_options.speed > 0.0 || self.is_remote();
        let since_s = std::mem::replace(&mut self.running_since_s, is_running.then_some(now_s));
        let elapsed =
            Duration::from_secs_f64(since_s.map_or(0.0, |since_s| (now_s - since_s).max(0.0)));
        if since_s.is_some() && !is_running {
            platform.audio.hush();
        }
        self.stats.is_shown ^= run_options.has_hud && ui.input(|input| input.key_pressed(Key::F3));

        // Whole pixels, so that the picture is copied to the screen and never resampled.
        let rect = egui::emath::GuiRounding::round_to_pixels(response.rect, scale);
        let is_steered = self.is_remote() || (self.pilot.is_none() && !self.session.is_watching());
        let device = Devices::device(ui.ctx());
        let takes_mouse = V::MOUSE_LOOK && is_running && is_steered && device != InputDevice::Touch;
        let events = self.feed.take(ui, response, rect, run_options.listens, takes_mouse);
        if self.feed.holds_pointer {
            platform.hold_pointer(rect.center());
        }
        if self.feed.has_keys {
            InputQueue::note_game(ui.ctx(), self.feed.holds_pointer);
        }
        let is_telling = ui.input(|input| {
            let refresh_hz = input.viewport().monitor_refresh_rate;
            input.focused && refresh_hz.is_none_or(|hz| hz >= LEAST_TELLING_REFRESH_HZ)
        });
        self.frame_info.frame_s =
            if is_telling && is_running { elapsed.as_secs_f32() } else { 0.0 };
        if !self.feed.has_keys {
            self.frame_info.controls.release_all();
        }
        let tapped = self.take_pad_and_touches(ui, rect, platform, is_steered);
        let size_px = (Vec2::new(rect.width(), rect.height()) * scale).round().as_uvec2();
        self.advance(platform, elapsed, &events, size_px, scale, run_options);
        let (request, mut repaint_after) = self.present(platform, &events, now_s);
        if self.remote.is_some() {
            repaint_after = repaint_after.min(IDLE_REMOTE);
        }

        if let Some(texture) = self.picture.target().and_then(|target| platform.show(target)) {
            let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            ui.painter().image(texture, rect, whole, egui::Color32::WHITE);
        }
        self.fingers.paint(&ui.painter_at(rect), self.accent(), self.words());
        if run_options.listens && response.hovered() {
            ui.ctx().set_cursor_icon(self.picture.cursor);
        }
        ui.ctx().request_repaint_after(if is_running { Duration::ZERO } else { repaint_after });
        request.or(tapped)
    }

    /// Calls `action` with the view, this frame and its events, unless there is no game to see yet.
    pub fn with_frame<T>(
        &mut self,
        action: impl FnOnce(&mut V, &Frame<'_, V>, &[<V::Rules as Rules>::Event]) -> T,
    ) -> Option<T> {
        let state_view = match self.remote.as_ref().and_then(|remote| remote.state_view()) {
            Some(state_view) => state_view,
            None if self.frame_info.run_options.speed == 0.0 => StateView::of(&self.session, 1.0),
            None => StateView::of(&self.session, self.clock.blend()),
        };
        Some(action(
            &mut self.view,
            &self.frame_info.frame(state_view, &self.options, &self.best),
            &self.events,
        ))
    }
}
