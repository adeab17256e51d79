//! Which events can share a frame.

use egui::{Event, Key};

use super::Focus;

/// What an event means for the order of a frame's input.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A key that may change the mode, the focus or a document.
    Shortcut,
    /// Any other key, or the text that it makes.
    Key,
    KeyUp,
    Modifier,
    ButtonDown,
    ButtonUp,
    Motion,
    /// Fits in any frame.
    Unordered,
}

impl Kind {
    pub(super) fn of(event: &Event, focus: Focus) -> Self {
        let kind = match event {
            Event::Key { key, pressed, .. } if switches_mode(*key) => {
                return if *pressed { Self::Shortcut } else { Self::KeyUp };
            }
            Event::Key { key, .. } if is_modifier(*key) => Self::Modifier,
            Event::Key { pressed: false, .. } => Self::KeyUp,
            Event::Key { key: Key::Enter | Key::Tab, .. } => Self::Shortcut,
            Event::Key { modifiers, .. } if modifiers.command => Self::Shortcut,
            Event::Copy | Event::Cut | Event::Paste(_) => Self::Shortcut,
            Event::Key { .. } | Event::Text(_) | Event::Ime(_) => Self::Key,
            Event::ModifiersChanged(_) => Self::Modifier,
            Event::PointerButton { pressed: true, .. } => Self::ButtonDown,
            Event::PointerButton { pressed: false, .. } => Self::ButtonUp,
            Event::PointerMoved(_) => Self::Motion,
            _ => Self::Unordered,
        };
        match kind {
            _ if focus != Focus::MouseLook => kind,
            Self::Shortcut | Self::Key | Self::ButtonDown => Self::Key,
            _ => Self::Unordered,
        }
    }
}

fn switches_mode(key: Key) -> bool {
    key == Key::Escape || (Key::F1..=Key::F35).contains(&key)
}

fn is_modifier(key: Key) -> bool {
    (Key::ShiftLeft..=Key::SuperRight).contains(&key)
}

/// What a frame has been given so far.
#[derive(Clone, Copy)]
pub(super) enum Batch<'a> {
    Empty,
    Motion,
    /// Keys that are down together, or text for one field.
    Keys,
    Shortcut(&'a Event),
    ButtonDown,
    Full,
}

impl<'a> Batch<'a> {
    /// This batch with `event` in it, or `None` if that must wait for the next frame.
    pub(super) fn with(self, event: &'a Event, focus: Focus) -> Option<Self> {
        Some(match (self, Kind::of(event, focus)) {
            (_, Kind::Unordered) => self,
            (Self::Empty | Self::Motion, Kind::KeyUp | Kind::Modifier) => self,
            (Self::Empty | Self::Motion, Kind::Motion) => Self::Motion,
            (Self::Empty | Self::Motion | Self::Keys, Kind::Key) => Self::Keys,
            (Self::Empty | Self::Motion, Kind::Shortcut) => Self::Shortcut(event),
            (Self::Empty | Self::Motion, Kind::ButtonDown) => Self::ButtonDown,
            // A drag needs a frame at its last place before it ends.
            (Self::Empty | Self::ButtonDown, Kind::ButtonUp) => Self::Full,
            (Self::Keys | Self::Shortcut(_), Kind::Motion) => self,
            (Self::Keys, Kind::KeyUp | Kind::Modifier) if focus == Focus::Text => self,
            // Repeats that waited would go on after the key was let go.
            (Self::Shortcut(held), Kind::Shortcut) if held == event => self,
            (_, Kind::KeyUp) => Self::Full,
            (
                _,
                Kind::Shortcut
                | Kind::Key
                | Kind::Modifier
                | Kind::ButtonDown
                | Kind::ButtonUp
                | Kind::Motion,
            ) => return None,
        })
    }
}
