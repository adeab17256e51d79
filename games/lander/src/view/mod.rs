//! The game's picture, sound and controls.

mod actors;
mod effects;
mod ending;
mod hud;
mod lamps;
mod lettering;
mod logo;
mod notices;
mod race;
mod ready;
mod scene;
mod terrain;
mod words;

pub use actors::Face;
use egui::Key;
use nightjar_app::{Action, Button, InputDevice, PadButton, Request, Side, TouchControl, View};
use nightjar_audio::Audio;
use nightjar_core::{Color, Rules, Seat, Session, WordGroup};
use nightjar_render::{Renderer, Target};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::{effects::Effects, race::Race, scene::Scene};
use crate::{
    Lander,
    data::media::sound,
    rules::{Event, Input, Keys, Phase},
};

const THRUST: Action = Action::new("thrust", "Thrust", Button::Key(Key::ArrowUp))
    .or(Button::Key(Key::W))
    .on_pad(PadButton::RightTrigger);
const LEFT: Action = Action::new("left", "Spin left", Button::Key(Key::ArrowLeft))
    .or(Button::Key(Key::A))
    .on_pad(PadButton::LeftStickLeft);
const RIGHT: Action = Action::new("right", "Spin right", Button::Key(Key::ArrowRight))
    .or(Button::Key(Key::D))
    .on_pad(PadButton::LeftStickRight);
const AGAIN: Action =
    Action::new("again", "Play again", Button::Key(Key::Enter)).on_pad(PadButton::A);
const NEXT: Action =
    Action::new("next", "Next stage, in practice", Button::Key(Key::N)).on_pad(PadButton::Y);
const TITLE_MUSIC: &str = "assets/lander/sounds/music_title.wav";

/// A finger that lands this near the bottom, in points, is meant for the touch controls.
const BUTTONS_HEIGHT: f32 = 170.0;

type Frame<'a> = nightjar_app::Frame<'a, LanderView>;

/// The player's own settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Options {
    /// Show the four lamps beside the head, as well as on the panel.
    pub lamps_by_the_head: bool,
    /// Show the ghost of your best docking. Without it, practice deals each try anew.
    pub race_your_best: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { lamps_by_the_head: true, race_your_best: true }
    }
}

/// Head Lander, as it is seen, heard and played.
#[derive(Default)]
pub struct LanderView {
    effects: Effects,
    scene: Scene,
    race: Race,
    /// The keys that the pointer or a finger is holding, by where it presses the picture.
    pointed: Keys,
    asks_again: bool,
    asks_next: bool,
    /// The stage of the last flight.
    flown_stage: Option<String>,
}

impl LanderView {
    /// Whether the try that is set up waits for a key: the first of a run, the first at a stage
    /// with a hint to read, and each one in practice.
    fn waits(&self, frame: &Frame<'_>) -> bool {
        let (state, world) = (frame.state, frame.world);
        let is_first = match &self.flown_stage {
            Some(flown) => *flown != state.stage_name && state.stage(world).hint.is_some(),
            None => true,
        };
        let has_pause = world.tuning.pauses.ready_ticks > 0;
        state.phase == Phase::Ready && (world.is_practice || is_first && has_pause)
    }
}

impl View for LanderView {
    type Rules = Lander;
    type Options = Options;

    const TITLE: &'static str = "Head Lander";
    const TAGLINE: &'static str = "You have lost your head. Put it back gently.";
    const ACCENT: Color = Color::hex(0xffc857);
    const ACTIONS: &'static [Action] = &[THRUST, LEFT, RIGHT, AGAIN, NEXT];
    const WORDS: &'static [WordGroup] = words::GROUPS;
    const TOUCH: &'static [TouchControl] = &[
        TouchControl::Button(Side::Left, LEFT),
        TouchControl::Button(Side::Left, RIGHT),
        TouchControl::Button(Side::Right, THRUST),
    ];
    const HINTS: &'static [(&'static str, &'static str)] = &[
        ("Mouse", "Hold the left, middle or right"),
        ("Dock", "Touch the body with four green lamps"),
    ];
    const TOUCH_HINTS: &'static [(&'static str, &'static str)] = &[
        ("Or hold the sky", "Its left, middle or right"),
        ("Dock", "Touch the body with four green lamps"),
    ];
    const SCORE_LABEL: &'static str = "Best five";
    const MENU_MUSIC: Option<&'static str> = Some(TITLE_MUSIC);

    const FITS_PHONES: bool = true;

    fn look(&mut self, frame: &Frame<'_>) {
        self.asks_again = frame.controls.pressed(AGAIN);
        self.asks_next = frame.controls.pressed(NEXT);
        self.race.update(frame);
    }

    fn input(&mut self, frame: &Frame<'_>) -> Input {
        if frame.state.phase != Phase::Ready {
            self.flown_stage = Some(frame.state.stage_name.clone());
        }
        let keys = Keys {
            up: self.pointed.up || frame.controls.down(THRUST),
            left: self.pointed.left || frame.controls.down(LEFT),
            right: self.pointed.right || frame.controls.down(RIGHT),
        };
        let is_practice = frame.world.is_practice;
        let deal = self.race.best(frame).filter(|_| is_practice).map(|ghost| ghost.deal);
        let retries =
            is_practice && frame.state.phase != Phase::Ready && frame.controls.pressed(AGAIN);
        // A new try waits for a key of its own.
        let keys = if retries { Keys::default() } else { keys };
        self.race.record(frame, keys);
        Input { waits: self.waits(frame), retries, deal, ..keys.into() }
    }

    fn react(&mut self, frame: &Frame<'_>, events: &[Event], audio: &mut Audio) {
        self.race.react(frame, events);
        self.effects.react(frame, events, audio);
    }

    fn hud(&mut self, ui: &mut egui::Ui, frame: &Frame<'_>) -> Option<Request> {
        let room = ui.max_rect();
        let picture = ui.interact(room, ui.scope_id().with("picture"), egui::Sense::DRAG);
        let began = ui.input(|input| input.pointer.press_origin());
        let is_for_buttons = frame.controls.device() == InputDevice::Touch
            && began.is_some_and(|at| at.y > room.bottom() - BUTTONS_HEIGHT);
        let is_held = picture.is_pointer_button_down_on() && !is_for_buttons;
        let held = picture.interact_pointer_pos().filter(|_| is_held);
        self.pointed = held.map_or_else(Keys::default, |at| match 3.0 * at.x / room.width() {
            ..1.0 => Keys { left: true, ..Keys::default() },
            ..2.0 => Keys { up: true, ..Keys::default() },
            _ => Keys { right: true, ..Keys::default() },
        });
        if matches!(frame.state.phase, Phase::Won | Phase::Lost) {
            return ending::show(ui, frame).or(self.asks_again.then_some(Request::Restart));
        }
        hud::labels(ui.painter(), frame, self.race.ghost(frame), &self.effects.refuelled);
        lamps::by_the_head(ui.painter(), frame);
        notices::show(ui, frame, self.race.standing);
        let ready = ready::show(ui, frame, self.waits(frame));
        let has_next = frame.world.is_practice && frame.next_map.is_some();
        hud::show(ui, frame).or(ready).or((has_next && self.asks_next).then_some(Request::NextMap))
    }

    fn draw(&mut self, frame: &Frame<'_>, renderer: &mut Renderer, target: &Target) {
        let camera = scene::camera(frame);
        self.scene.paint(frame, &camera, &self.effects.particles, self.race.ghost(frame));
        renderer.draw_canvas(target, &self.scene.canvas, &camera);
    }

    /// Goes to a set's busy middle, and to a second before the autopilot's longest burn there.
    fn showcase(session: &mut Session<Lander>) {
        const LEAD_IN_TICKS: usize = 60;
        const BURN_TICKS: usize = 10;
        if !session.world().is_practice && session.state().stage_name != session.map() {
            session.amend(|state, world| drop(state.go_to(world.order.len() * 2 / 3, world)));
        }
        let (mut state, world) = (session.state().clone(), session.world());
        let mut flight = Vec::new();
        while state.outcome().is_none() && flight.len() < 10 * LEAD_IN_TICKS {
            let keys = Lander::bot(&state, world);
            state.step(world, keys, &mut Vec::new());
            flight.push(keys);
        }
        let burn = |keys: &[Input]| keys.iter().filter(|keys| keys.up).count();
        let bursts = flight.windows(BURN_TICKS).enumerate().skip(flight.len() / 3);
        let bursts = bursts.take((flight.len() * 2 / 3).saturating_sub(2 * LEAD_IN_TICKS));
        let longest = bursts.max_by_key(|(_, keys)| burn(keys)).map_or(0, |(start, _)| start);
        for &keys in &flight[..(longest + BURN_TICKS).saturating_sub(LEAD_IN_TICKS)] {
            session.step(&[(Seat(0), keys)], &mut Vec::new());
        }
    }

    fn logo(ui: &mut egui::Ui, shown_s: f32, audio: &mut Audio) -> bool {
        logo::show(ui, shown_s, audio)
    }
}
