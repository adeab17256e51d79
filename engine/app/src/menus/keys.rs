//! The card of a game's controls, on which each key can be changed.

use egui::{Key, RichText, Ui, vec2};
use nightjar_core::{GameData, Rules};

use super::row;
use crate::{Button, Kept, Settings, View};

/// Keys that the window keeps for itself.
const RESERVED: [(Key, &str); 3] =
    [(Key::Escape, "Pause menu"), (Key::F3, "Frame times"), (Key::F11, "Fullscreen")];

/// The page's memory between frames.
#[derive(Debug, Default)]
pub struct KeysPage {
    /// The action that takes the next key pressed.
    waiting: Option<usize>,
    /// A button has just been bound, and its release must not press anything on the page.
    is_settling: bool,
}

impl KeysPage {
    /// Whether it is waiting for a key, so that Esc is its own.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Shows the controls of the game `V`.
    pub fn show<V: View>(&mut self, ui: &mut Ui, settings: &mut Kept<Settings>) {
        let game = <V::Rules as Rules>::Data::NAME;
        let pressed = ui.input(|input| {
            input.events.iter().filter_map(Button::in_event).find(|(_, down)| *down)
        });
        if let (Some(index), Some((button, _))) = (self.waiting, pressed) {
            if RESERVED.iter().all(|(key, _)| button != Button::Key(*key)) {
                settings.value.bind(game, V::ACTIONS, index, button);
            }
            (self.waiting, self.is_settling) = (None, true);
        }
        let was_settling = self.is_settling;
        self.is_settling &= ui.input(|input| input.pointer.any_down());

        ui.spacing_mut().item_spacing.y = 4.0;
        for (index, action) in settings.value.bound(game, V::ACTIONS).iter().enumerate() {
            row(ui, action.label, |ui, _| {
                let is_waiting = self.waiting == Some(index);
                let name =
                    if is_waiting { "Press a key".into() } else { action.button.to_string() };
                let button =
                    egui::Button::new(name).selected(is_waiting).min_size(vec2(120.0, 0.0));
                if ui.add(button).on_hover_text("Click, then press another key").clicked()
                    && !was_settling
                {
                    self.waiting = Some(index);
                }
                action.spare.map(|spare| ui.weak(format!("{spare} or")));
            });
        }
        let reserved = RESERVED.map(|(key, what)| (what, key.name()));
        for (what, how) in V::HINTS.iter().chain(&reserved) {
            row(ui, what, |ui, _| ui.weak(*how));
        }
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.separator();
        ui.horizontal(|ui| {
            if ui.button("Reset keys").on_hover_text("Undo every change on this page").clicked() {
                settings.value.unbind(game);
            }
            ui.label(
                RichText::new("Keys go by position, named as on a US keyboard.").size(13.0).weak(),
            );
        });
        settings.keep();
    }
}
