//! The game that writes down what it is given.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, Sense};
use glam::Vec2;
use nightjar_app::{Action, Button, Frame, PadButton, Request, Side, TouchControl, View};
use nightjar_audio::Audio;
use nightjar_core::{
    Color, DataFile, FileKind, Files, GameData, MapInfo, Parsed, Problems, Rules, Seat,
};
use nightjar_render::{Renderer, Target};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const RULES: &str = "assets/probe/rules.toml";
pub(crate) const JUMP: Action = Action::new("jump", "Jump", Button::Key(Key::W))
    .or(Button::Key(Key::ArrowUp))
    .on_pad(PadButton::A);
const DUCK: Action = Action::new("duck", "Duck", Button::Key(Key::S));
const WAYS: [Action; 4] = [
    Action::new("left", "Leftward", Button::Key(Key::J)).on_pad(PadButton::LeftStickLeft),
    Action::new("right", "Rightward", Button::Key(Key::L)).on_pad(PadButton::LeftStickRight),
    Action::new("up", "Upward", Button::Key(Key::I)).on_pad(PadButton::LeftStickUp),
    Action::new("down", "Downward", Button::Key(Key::K)).on_pad(PadButton::LeftStickDown),
];

pub(crate) fn files() -> Files {
    [(RULES, &b"points = 10\n"[..])].into_iter().collect()
}

/// The key at `position` on a US keyboard, on a layout where it types `letter`.
pub(crate) fn key_typing(position: Key, letter: Key, pressed: bool) -> Event {
    Event::Key {
        key: letter,
        physical_key: Some(position),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

pub(crate) fn key(position: Key, pressed: bool) -> Event {
    key_typing(position, position, pressed)
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Scoring {
    points: i64,
}

impl DataFile for Scoring {
    const PATH: &'static str = RULES;
}

pub(crate) struct Data(Arc<Scoring>);

impl GameData for Data {
    const NAME: &'static str = "probe";

    fn kinds() -> Vec<FileKind> {
        vec![FileKind::toml::<Scoring>()]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        parsed.one().map(Self)
    }

    fn validate(&self, _: &mut Problems) {}
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Jump {
    down: bool,
    pressed: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) ticks_down: u32,
    pub(crate) presses: u32,
    points: i64,
}

pub(crate) struct Probe;

impl Rules for Probe {
    type Data = Data;
    type World = i64;
    type State = Tally;
    type Input = Jump;
    type Event = ();

    fn maps(_: &Data) -> Vec<MapInfo> {
        let info = |name: &str| MapInfo::new(&name.to_lowercase(), name, "");
        vec![info("Meadow"), info("달빛")]
    }

    fn build(data: &Data, _: &str) -> Option<i64> {
        Some(data.0.points)
    }

    fn tick_rate(_: &i64) -> u32 {
        60
    }

    fn start(_: &i64, _: u64) -> Tally {
        Tally::default()
    }

    fn step(tally: &mut Tally, points: &i64, inputs: &[(Seat, Jump)], _: &mut Vec<()>) {
        for (_, jump) in inputs {
            tally.ticks_down += u32::from(jump.down);
            tally.presses += u32::from(jump.pressed);
            tally.points += i64::from(jump.pressed) * points;
        }
    }

    fn adapt(_: &mut Tally, _: &i64, _: &i64) {}

    fn bot(_: &Tally, _: &i64) -> Jump {
        Jump { down: true, pressed: true }
    }

    fn score(tally: &Tally) -> Option<i64> {
        (tally.points > 0).then_some(tally.points)
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Options {
    inverted_look: bool,
}

#[derive(Default)]
pub(crate) struct Watcher<const MOUSE_LOOK: bool = false> {
    pub(crate) clicked_px: Option<Vec2>,
    pub(crate) hover_px: Option<Vec2>,
    pub(crate) looked: Vec2,
    /// The axes, with y down.
    pub(crate) lean: Vec2,
}

impl<const MOUSE_LOOK: bool> View for Watcher<MOUSE_LOOK> {
    type Rules = Probe;
    type Options = Options;

    const TITLE: &'static str = "Probe";
    const TAGLINE: &'static str = "Press things.";
    const ACCENT: Color = Color::WHITE;
    const ACTIONS: &'static [Action] = &[JUMP, DUCK, WAYS[0], WAYS[1], WAYS[2], WAYS[3]];
    const TOUCH: &'static [TouchControl] = &[
        TouchControl::Stick(Side::Left, WAYS),
        TouchControl::Button(Side::Right, JUMP),
        TouchControl::Menu,
    ];
    const MOUSE_LOOK: bool = MOUSE_LOOK;

    fn look(&mut self, frame: &Frame<'_, Self>) {
        self.looked += frame.controls.mouse_motion();
        self.hover_px = frame.controls.hover_px();
        self.lean =
            Vec2::new(frame.controls.axis(WAYS[0], WAYS[1]), frame.controls.axis(WAYS[2], WAYS[3]));
    }

    fn input(&mut self, frame: &Frame<'_, Self>) -> Jump {
        Jump { down: frame.controls.down(JUMP), pressed: frame.controls.pressed(JUMP) }
    }

    fn react(&mut self, _: &Frame<'_, Self>, _: &[()], _: &mut Audio) {}

    fn hud(&mut self, ui: &mut egui::Ui, frame: &Frame<'_, Self>) -> Option<Request> {
        let board = ui.allocate_rect(ui.max_rect(), Sense::click());
        if let Some(at) = board.interact_pointer_pos().filter(|_| board.clicked()) {
            self.clicked_px = Some(Vec2::new(at.x, at.y) * frame.pixels_per_point);
        }
        None
    }

    fn draw(&mut self, _: &Frame<'_, Self>, _: &mut Renderer, _: &Target) {}
}
