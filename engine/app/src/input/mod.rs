//! From keys, mouse, gamepads and fingers to a game's actions.

mod action;
mod controls;
mod devices;
mod gamepads;
mod pad;
mod queue;
mod touch;

pub use action::{Action, Button};
pub use controls::Controls;
pub(crate) use devices::Devices;
pub use devices::{InputDevice, send_pad_event};
pub(crate) use gamepads::Gamepads;
pub(crate) use pad::PadState;
pub use pad::{PadButton, PadEvent};
pub(crate) use queue::InputQueue;
pub(crate) use touch::Fingers;
pub use touch::{Side, TouchControl};
