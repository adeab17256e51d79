//! Choosing which of the window's events belong to a runner.

use egui::{Event, FocusDirection, Pos2, Rect, Response, Ui};

#[derive(Default)]
pub(super) struct Feed {
    /// Whether the game gets the keyboard in this frame.
    pub(super) has_keys: bool,
    /// Whether the game has taken the mouse in this frame.
    pub(super) holds_pointer: bool,
    /// The window lost focus, so the mouse stays free until the game is clicked.
    awaits_click: bool,
    had_pointer: bool,
}

impl Feed {
    /// This frame's events for a game in `rect`, with positions in pixels from its corner.
    pub(super) fn take(
        &mut self,
        ui: &Ui,
        response: &Response,
        rect: Rect,
        listens: bool,
        takes_mouse: bool,
    ) -> Vec<Event> {
        let (is_focused, clicked) = ui.input(|input| (input.focused, input.pointer.any_pressed()));
        // A touch that has just lifted is nowhere any more, but its release is still the game's.
        let is_over = response.contains_pointer() || response.is_pointer_button_down_on();
        let has_pointer = listens && (is_over || self.holds_pointer);
        let is_retaken = takes_mouse && self.awaits_click && has_pointer && clicked;
        self.awaits_click = takes_mouse && (self.awaits_click || !is_focused) && !is_retaken;
        self.has_keys = listens && is_focused && !ui.ctx().text_edit_focused();
        self.holds_pointer = takes_mouse && self.has_keys && !self.awaits_click;
        if self.has_keys {
            // Tab and the arrows are the game's, and must not walk through the window's buttons.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }

        let scale = ui.pixels_per_point();
        let belongs = |event: &&Event| match event {
            // macOS sends no release for a key that went down with Cmd.
            Event::Key { pressed, modifiers, .. } => {
                self.has_keys && !(*pressed && modifiers.mac_cmd)
            }
            Event::MouseMoved(_) => self.holds_pointer,
            Event::PointerButton { pressed: true, .. } => has_pointer && !is_retaken,
            Event::PointerButton { pressed: false, .. } | Event::PointerGone => listens,
            Event::PointerMoved(_) | Event::MouseWheel { .. } | Event::Touch { .. } => has_pointer,
            _ => false,
        };
        let in_pixels = |event: &Event| moved(event, |at| ((at - rect.min) * scale).to_pos2());
        let mut events: Vec<_> =
            ui.input(|input| input.events.iter().filter(belongs).map(in_pixels).collect());
        if std::mem::replace(&mut self.had_pointer, has_pointer) && !has_pointer {
            events.push(Event::PointerGone);
        }
        events
    }
}

/// `event` with its position, if it has one, put through `map`.
pub(super) fn moved(event: &Event, map: impl Fn(Pos2) -> Pos2) -> Event {
    let mut event = event.clone();
    if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } | Event::Touch { pos, .. } =
        &mut event
    {
        *pos = map(*pos);
    }
    event
}
