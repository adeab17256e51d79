//! What a window's player is holding in this frame.

use std::collections::BTreeMap;

use egui::{Context, Event, FocusDirection, Key, Plugin, RawInput, Ui};

use super::{PadButton, PadEvent, PadState, key_stroke, navigation::Navigation};

/// Outside a game, where no dead zone applies, a button counts as pressed past the first and as let go
/// under the second. No stick drifts so far.
const MENU_PRESS: f32 = 0.6;
const MENU_RELEASE: f32 = 0.4;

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
    /// It moves the focus, and Start is Esc.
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
    /// The pad that last pressed a button.
    pad_in_use: Option<usize>,
    navigation: Navigation,
    seeks_focus: bool,
    /// Where a gamepad moves the focus in this frame.
    step: Option<FocusDirection>,
}

/// Gives the window of `context` a gamepad's event, from any thread. A game's tests can play with it.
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

    /// Where a gamepad moves the focus in this frame, if that is up or down.
    pub(crate) fn step(context: &Context) -> Option<FocusDirection> {
        Self::read(context, |devices| devices.step)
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
                    if value > MENU_PRESS {
                        self.pad_in_use = Some(pad);
                    }
                }
                PadEvent::Unplugged { pad } => {
                    self.pads.remove(&pad);
                    let was_used = self.pad_in_use == Some(pad);
                    self.is_unplugged |= was_used && self.device == InputDevice::Gamepad;
                }
            }
            let state = self.merged();
            self.held.retain(|&button| state.value(button) > MENU_RELEASE);
            for button in PadButton::all().filter(|&button| state.value(button) > MENU_PRESS) {
                if !self.held.contains(&button) {
                    self.held.push(button);
                    self.pressed.push(button);
                }
            }
            self.states.push(state);
        }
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
            Some(PadUse::Menus) => self.navigation.keys(
                context,
                input.time.unwrap_or_default(),
                &self.pressed,
                &self.held,
            ),
            Some(PadUse::Taken) => Vec::new(),
            None => return,
        };
        keys.extend(self.pressed.contains(&PadButton::Start).then_some(Key::Escape));
        input.events.extend(keys.into_iter().flat_map(key_stroke));
        self.seeks_focus = pad_use == Some(PadUse::Menus)
            && self.device == InputDevice::Gamepad
            && context.memory(|memory| memory.focused().is_none());
        if self.seeks_focus {
            self.navigation.step = Some(FocusDirection::Next);
        }
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        self.step = self.navigation.step.take();
        if let Some(step) = self.step {
            ui.memory_mut(|memory| memory.move_focus(step));
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if self.device == InputDevice::Gamepad && self.pad_use == Some(PadUse::Menus) {
            self.navigation.ring_focus(ui);
        }
        // The focus moves after the frame that asks for it.
        if !self.pressed.is_empty() {
            ui.request_repaint();
        }
    }
}
