//! Spreads the input that has piled up behind a slow frame over the next frames, in order.
//!
//! An immediate-mode interface reads a frame's events all together, in the order of its widgets, and
//! with the pointer and the modifiers as they were left. So a click and Delete in one frame would
//! delete the old selection, and Ctrl+S after F2 would go to the game that F2 left. Here a frame
//! ends before any event that could change what an earlier one meant. Dear ImGui calls this
//! trickling.

use egui::{Context, Event, Key, Plugin, RawInput, Ui};

/// How long keys wait after a shortcut or a click. A dialog that it opens is laid out unseen in the
/// next frame, and takes the focus in the one after.
const DIALOG_FRAMES: u8 = 2;

/// The events that have yet to reach a window's interface.
#[derive(Default)]
pub(crate) struct InputQueue {
    waiting: Vec<Event>,
    /// Whether a game had the mouse in the last frame.
    is_mouse_look: bool,
    /// How many more frames take no key presses.
    keyless_frames: u8,
}

impl InputQueue {
    /// Lets the next frame have all of a player's input at once, since aim must not lag.
    pub(crate) fn expect_mouse_look(context: &Context) {
        context.with_plugin(|queue: &mut Self| queue.is_mouse_look = true);
    }

    /// How many of the waiting events this frame can take.
    fn fitting(&self, focus: Focus) -> usize {
        let mut batch = Batch::Empty;
        for (index, event) in self.waiting.iter().enumerate() {
            let is_early = self.keyless_frames > 0
                && matches!(Kind::of(event, focus), Kind::Shortcut | Kind::Key);
            match batch.with(event, focus) {
                Some(grown) if !is_early => batch = grown,
                _ => return index,
            }
        }
        self.waiting.len()
    }
}

impl Plugin for InputQueue {
    fn debug_name(&self) -> &'static str {
        "InputQueue"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        // A further pass lays the same frame out again, and has no events.
        if context.current_pass_index() > 0 {
            return;
        }
        let focus = match std::mem::take(&mut self.is_mouse_look) {
            true => Focus::MouseLook,
            false if context.text_edit_focused() => Focus::Text,
            false => Focus::Other,
        };
        self.waiting.append(&mut input.events);
        let count = self.fitting(focus);
        input.events.extend(self.waiting.drain(..count));
        let may_open_dialog =
            |event| matches!(Kind::of(event, focus), Kind::Shortcut | Kind::ButtonUp);
        self.keyless_frames = match input.events.iter().any(may_open_dialog) {
            true => DIALOG_FRAMES,
            false => self.keyless_frames.saturating_sub(1),
        };
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.waiting.is_empty() || self.keyless_frames > 0 {
            ui.request_repaint();
        }
    }
}

/// What has the keyboard.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    /// A game that has the mouse too.
    MouseLook,
    Text,
    Other,
}

/// What an event means for the order of a frame's input.
#[derive(Clone, Copy)]
enum Kind {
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
    fn of(event: &Event, focus: Focus) -> Self {
        let kind = match event {
            Event::Key { key, pressed: true, .. } if switches_mode(*key) => return Self::Shortcut,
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
enum Batch<'a> {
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
    fn with(self, event: &'a Event, focus: Focus) -> Option<Self> {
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
            (Self::Keys, Kind::KeyUp) if focus == Focus::Text => self,
            // Repeats that waited would go on after the key was let go.
            (Self::Shortcut(held), Kind::Shortcut) if held == event => self,
            (_, Kind::KeyUp) => Self::Full,
            _ => return None,
        })
    }
}
