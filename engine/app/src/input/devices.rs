//! Which device a window's player is holding, and working its menus with a gamepad.

use std::{collections::BTreeMap, time::Duration};

use egui::{Context, Event, FocusDirection, Key, Modifiers, Plugin, RawInput, StrokeKind, Ui};

use super::{PadButton, PadEvent, PadState};
use crate::theme;

/// A button counts as pressed past the first, and as let go under the second. No stick drifts so far.
const PRESS: f32 = 0.6;
const RELEASE: f32 = 0.4;
/// A way that is held in a menu repeats after the first, and then at the second.
const REPEAT_AFTER_S: f64 = 0.4;
const REPEAT_EVERY_S: f64 = 0.1;

/// What a player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputDevice {
    /// Keys and a mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
}

/// What a gamepad does in a player's window. In the editor's, it only reaches the game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PadUse {
    /// It moves the focus. A is Enter, and B and Start are Esc.
    Menus,
    /// A game has it, or the page that binds its buttons. Only Start is Esc.
    Taken,
}

/// A window's gamepads as of this frame.
#[derive(Default)]
pub(crate) struct Devices {
    /// The one last used.
    pub(crate) device: InputDevice,
    /// All pads as one: as the frame found them, and after each of its events.
    pub(crate) states: Vec<PadState>,
    /// The buttons that have gone down in this frame.
    pub(crate) pressed: Vec<PadButton>,
    /// Whether the player's pad has gone in this frame.
    pub(crate) is_unplugged: bool,
    waiting: Vec<PadEvent>,
    pads: BTreeMap<usize, PadState>,
    held: Vec<PadButton>,
    pad_use: Option<PadUse>,
    /// The way that is held in a menu, and when it next repeats.
    repeat: Option<(PadButton, f64)>,
    step: Option<FocusDirection>,
    seeks_focus: bool,
    ringed: Option<egui::Id>,
}

/// Gives the window of `context` a gamepad's event, from any thread.
pub fn send_pad_event(context: &Context, event: PadEvent) {
    context.with_plugin(|devices: &mut Devices| devices.waiting.push(event));
    context.request_repaint();
}

impl Devices {
    pub(crate) fn read<T: Default>(context: &Context, read: impl FnOnce(&Self) -> T) -> T {
        context.with_plugin(|devices: &mut Self| read(devices)).unwrap_or_default()
    }

    pub(crate) fn device(context: &Context) -> InputDevice {
        Self::read(context, |devices| devices.device)
    }

    /// Whether a gamepad is in a menu in which nothing had the focus.
    pub(crate) fn seeks_focus(context: &Context) -> bool {
        Self::read(context, |devices| devices.seeks_focus)
    }

    /// Says that this frame is a player's window.
    pub(crate) fn note_menus(context: &Context) {
        context.with_plugin(|devices: &mut Self| devices.pad_use = Some(PadUse::Menus));
    }

    /// Says that something other than a menu has the gamepad in this frame.
    pub(crate) fn take_pad(context: &Context) {
        context.with_plugin(|it: &mut Self| it.pad_use = it.pad_use.and(Some(PadUse::Taken)));
    }

    fn merged(&self) -> PadState {
        self.pads.values().fold(PadState::default(), PadState::merged)
    }

    fn take_pad_events(&mut self) {
        self.states = vec![self.merged()];
        self.pressed.clear();
        self.is_unplugged = false;
        for event in std::mem::take(&mut self.waiting) {
            match event {
                PadEvent::Moved { pad, button, value } => {
                    self.pads.entry(pad).or_default().set(button, value);
                }
                PadEvent::Unplugged { pad } => {
                    let was_used = self.pads.remove(&pad).is_some();
                    self.is_unplugged |= was_used && self.device == InputDevice::Gamepad;
                }
            }
            let state = self.merged();
            self.held.retain(|&button| state.value(button) > RELEASE);
            for button in PadButton::all().filter(|&button| state.value(button) > PRESS) {
                if !self.held.contains(&button) {
                    self.held.push(button);
                    self.pressed.push(button);
                }
            }
            self.states.push(state);
        }
    }

    /// The keys that this frame's presses stand for in a menu.
    fn menu_keys(&mut self, context: &Context, now_s: f64) -> Vec<Key> {
        let ways = || PadButton::D_PAD.into_iter().chain(PadButton::LEFT_STICK);
        let fresh = ways().find(|way| self.pressed.contains(way));
        self.repeat.take_if(|(way, _)| !self.held.contains(way));
        let repeated = self.repeat.filter(|(_, due_s)| now_s >= *due_s).map(|(way, _)| way);
        let next = fresh.map(|way| (way, now_s + REPEAT_AFTER_S));
        self.repeat = next.or(repeated.map(|way| (way, now_s + REPEAT_EVERY_S))).or(self.repeat);
        if let Some((_, due_s)) = self.repeat {
            context.request_repaint_after(Duration::from_secs_f64(due_s - now_s));
        }
        let mut keys = Vec::new();
        // Left and right are keys, for sliders. A text field would keep up and down for itself.
        match ways().position(|way| Some(way) == fresh.or(repeated)).map(|index| index % 4) {
            Some(0) => keys.push(Key::ArrowLeft),
            Some(1) => keys.push(Key::ArrowRight),
            Some(2) => self.step = Some(FocusDirection::Up),
            Some(_) => self.step = Some(FocusDirection::Down),
            None => {}
        }
        keys.extend(self.pressed.contains(&PadButton::A).then_some(Key::Enter));
        keys.extend(self.pressed.contains(&PadButton::B).then_some(Key::Escape));
        keys
    }
}

/// The device that a frame's events came from. A touch also moves the pointer.
fn device_of(events: &[Event]) -> Option<InputDevice> {
    let is_press = |event: &Event| super::Button::in_event(event).is_some_and(|(_, down)| down);
    if events.iter().any(|event| matches!(event, Event::Touch { .. })) {
        Some(InputDevice::Touch)
    } else {
        events.iter().any(is_press).then_some(InputDevice::Keyboard)
    }
}

impl Plugin for Devices {
    fn debug_name(&self) -> &'static str {
        "Devices"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        self.take_pad_events();
        let pad_use = self.pad_use.take();
        if !input.focused {
            // A gamepad speaks to every window at once.
            self.pressed.clear();
        }
        let pad = (!self.pressed.is_empty()).then_some(InputDevice::Gamepad);
        self.device = pad.or(device_of(&input.events)).unwrap_or(self.device);
        let mut keys = match pad_use {
            Some(PadUse::Menus) => self.menu_keys(context, input.time.unwrap_or_default()),
            Some(PadUse::Taken) => Vec::new(),
            None => return,
        };
        keys.extend(self.pressed.contains(&PadButton::Start).then_some(Key::Escape));
        let modifiers = Modifiers::NONE;
        for key in keys {
            let event =
                |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            input.events.extend([true, false].map(event));
        }
        self.seeks_focus = pad_use == Some(PadUse::Menus)
            && self.device == InputDevice::Gamepad
            && context.memory(|memory| memory.focused().is_none());
        if self.seeks_focus {
            self.step = Some(FocusDirection::Next);
        }
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if let Some(step) = self.step.take() {
            ui.memory_mut(|memory| memory.move_focus(step));
        }
    }

    /// Rings what has the focus, since a gamepad has no pointer.
    fn on_end_pass(&mut self, ui: &mut Ui) {
        if self.device != InputDevice::Gamepad || self.pad_use != Some(PadUse::Menus) {
            return;
        }
        let focused = ui.memory(egui::Memory::focused).and_then(|id| ui.read_response(id));
        if let Some(focused) = &focused {
            let (rect, painter) = (focused.interact_rect, ui.layer_painter(focused.layer_id));
            painter.rect_stroke(rect.expand(2.0), 8, (2.0, theme::TEXT), StrokeKind::Outside);
        }
        // The focus moves after the frame that asks for it, and a page that opens has none yet.
        let focused = focused.map(|focused| focused.id);
        if std::mem::replace(&mut self.ringed, focused) != focused || !self.pressed.is_empty() {
            ui.request_repaint();
        }
    }
}
