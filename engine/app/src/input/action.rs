//! A game's actions, and the buttons that do them.

use std::fmt;

use egui::{Event, Key, PointerButton};

use super::PadButton;

/// A key, by its position on a US keyboard whatever the layout, or a mouse's or a gamepad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button, or a touch for the primary one.
    Mouse(PointerButton),
    /// A gamepad's button, or one way of a stick.
    Pad(PadButton),
}

const MOUSE_BUTTONS: [(PointerButton, &str); 5] = [
    (PointerButton::Primary, "Left mouse"),
    (PointerButton::Secondary, "Right mouse"),
    (PointerButton::Middle, "Middle mouse"),
    (PointerButton::Extra1, "Mouse 4"),
    (PointerButton::Extra2, "Mouse 5"),
];

impl Button {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let keys = Key::ALL.iter().map(|&key| Self::Key(key));
        let mouse = MOUSE_BUTTONS.map(|(button, _)| Self::Mouse(button));
        keys.chain(mouse).chain(PadButton::all().map(Self::Pad))
    }

    /// Its name in English, which the settings file has too.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(button) => MOUSE_BUTTONS[button as usize].1,
            Self::Pad(button) => button.name(),
        }
    }

    /// The button that is displayed as `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|button| button.name().eq_ignore_ascii_case(name))
    }

    /// The button that `event` presses (true) or releases.
    pub(crate) fn in_event(event: &Event) -> Option<(Self, bool)> {
        match *event {
            Event::Key { key, physical_key, pressed, .. } => {
                Some((Self::Key(physical_key.unwrap_or(key)), pressed))
            }
            Event::PointerButton { button, pressed, .. } => Some((Self::Mouse(button), pressed)),
            _ => None,
        }
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Something that a player does with a key, a gamepad or a touch. Declare each as a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) button: Button,
    pub(crate) spare: Option<Button>,
    pub(crate) pad: Option<PadButton>,
}

impl Action {
    /// An action that the settings file calls `name` and the card of controls calls `label`.
    pub const fn new(name: &'static str, label: &'static str, button: Button) -> Self {
        Self { name, label, button, spare: None, pad: None }
    }

    /// This action with a second button, which works unless the player binds it to something else.
    pub const fn or(self, spare: Button) -> Self {
        Self { spare: Some(spare), ..self }
    }

    /// This action on a gamepad too. The D-pad does what the left stick does, unless it has actions
    /// of its own.
    pub const fn on_pad(self, button: PadButton) -> Self {
        Self { pad: Some(button), ..self }
    }
}
