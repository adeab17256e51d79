//! From keys, mouse, gamepads and fingers to a game's actions.

mod action;
mod bindings;
mod controls;
mod devices;
mod gamepads;
mod navigation;
mod pad;
mod queue;
mod touch;

pub use action::{Action, Button};
pub(crate) use bindings::{Binding, Bound, ButtonKind};
pub use controls::Controls;
pub(crate) use devices::Devices;
pub use devices::{InputDevice, send_pad_event};
pub(crate) use gamepads::Gamepads;
pub(crate) use pad::PadState;
pub use pad::{PadButton, PadEvent};
pub(crate) use queue::InputQueue;
pub(crate) use touch::Fingers;
pub use touch::{Side, TouchControl};

/// A press of `key` and its release, for what only stands in for a keyboard.
pub(crate) fn key_stroke(key: egui::Key) -> [egui::Event; 2] {
    let modifiers = egui::Modifiers::NONE;
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}
