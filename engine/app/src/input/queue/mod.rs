//! Spreads the input that has piled up behind a slow frame over the next frames, in order.
//!
//! An immediate-mode interface reads a frame's events all together, in the order of its widgets, and
//! with the pointer and the modifiers as they were left. So a click and Delete in one frame would
//! delete the old selection, and Ctrl+S after F2 would go to the game that F2 left. Here a frame
//! ends before any event that could change what an earlier one meant. Dear ImGui calls this
//! trickling.

mod batch;

use egui::{Context, Event, FullOutput, OutputCommand, Plugin, Pos2, RawInput, Ui};

use batch::{Batch, Kind};

/// How long presses wait after a shortcut or a click. A dialog or menu that it opens is laid out
/// unseen in the next frame, and can be used only after the one that shows it.
const DIALOG_FRAMES: u8 = 2;

/// What has the keyboard.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Game,
    /// A game that has the mouse too. Aim must not lag, so a frame takes all of its input.
    MouseLook,
    Text,
    Other,
}

/// The events that have yet to reach a window's interface.
#[derive(Default)]
pub(crate) struct InputQueue {
    waiting: Vec<Event>,
    /// Set if a game had the keys in the last frame.
    game_focus: Option<Focus>,
    /// How many more frames give the interface no presses.
    settling_frames: u8,
    /// Where the click was that began those frames, if a click did.
    last_click: Option<Pos2>,
}

impl InputQueue {
    /// Says that a game has the keys in this frame, and whether it has taken the mouse.
    pub(crate) fn note_game(context: &Context, has_mouse: bool) {
        let focus = if has_mouse { Focus::MouseLook } else { Focus::Game };
        context.with_plugin(|queue: &mut Self| queue.game_focus = Some(focus));
    }

    /// Whether a game had the keys in the frame that has just run.
    pub(crate) fn game_has_keys(context: &Context) -> bool {
        context.with_plugin(|queue: &mut Self| queue.game_focus.is_some()) == Some(true)
    }

    /// Whether any event is still to be given to `context`.
    pub(crate) fn has_backlog(context: &Context) -> bool {
        context.with_plugin(|queue: &mut Self| !queue.waiting.is_empty()) == Some(true)
    }

    /// Drops the small movements inside each click. They would spread it over frames, which egui
    /// would time as a long press.
    fn steady_clicks(&mut self, context: &Context) {
        let reach = click_reach(context);
        // Where the button went down, and the index in `kept` at which the movements since begin.
        let mut press: Option<(Pos2, usize)> =
            context.input(|input| input.pointer.press_origin()).map(|origin| (origin, 0));
        let mut kept = Vec::new();
        for event in self.waiting.drain(..) {
            match (&event, press) {
                (Event::PointerButton { pos, pressed: true, .. }, _) => {
                    press = Some((*pos, kept.len() + 1));
                }
                (Event::PointerMoved(pos), Some((origin, _))) if origin.distance(*pos) <= reach => {
                }
                (Event::PointerButton { .. }, Some((_, start))) => {
                    kept.truncate(start);
                    press = None;
                }
                _ => press = None,
            }
            kept.push(event);
        }
        self.waiting = kept;
    }

    /// How many of the waiting events this frame can take.
    fn fitting(&self, context: &Context, focus: Focus) -> usize {
        let is_settling = self.settling_frames > 0 && matches!(focus, Focus::Text | Focus::Other);
        let is_double_click = |pos: Pos2| {
            self.last_click.is_some_and(|last| last.distance(pos) <= click_reach(context))
        };
        let must_settle = |event: &Event| match event {
            Event::PointerButton { pos, pressed, .. } => *pressed && !is_double_click(*pos),
            _ => matches!(Kind::of(event, focus), Kind::Shortcut | Kind::Key),
        };
        let mut batch = Batch::Empty;
        for (index, event) in self.waiting.iter().enumerate() {
            let is_early = is_settling && must_settle(event);
            match batch.with(event, focus) {
                Some(grown) if !is_early => batch = grown,
                _ => return index,
            }
        }
        self.waiting.len()
    }
}

/// How far the pointer may move within a click, or between those of a double click.
fn click_reach(context: &Context) -> f32 {
    context.options(|options| options.input_options.max_click_dist)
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
        let of_interface = if context.text_edit_focused() { Focus::Text } else { Focus::Other };
        let focus = self.game_focus.take().unwrap_or(of_interface);
        self.waiting.append(&mut input.events);
        self.steady_clicks(context);
        let count = self.fitting(context, focus);
        input.events.extend(self.waiting.drain(..count));
        self.settling_frames = self.settling_frames.saturating_sub(1);
        for event in &input.events {
            self.last_click = match (event, Kind::of(event, focus)) {
                (Event::PointerButton { pos, .. }, Kind::ButtonUp) => Some(*pos),
                (_, Kind::Shortcut) => None,
                _ => continue,
            };
            self.settling_frames = DIALOG_FRAMES;
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.waiting.is_empty() || self.settling_frames > 0 {
            ui.request_repaint();
        }
    }

    /// A paste holds what was on the clipboard when its key came, which a copy ahead of it outdates.
    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for command in &output.platform_output.commands {
            for event in &mut self.waiting {
                if let (OutputCommand::CopyText(copied), Event::Paste(text)) = (command, event) {
                    text.clone_from(copied);
                }
            }
        }
    }
}
