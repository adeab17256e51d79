//! The card of a game's controls, on which each key can be changed.

use egui::{Key, RichText, Ui, vec2};
use nightjar_core::{GameData, Rules};

use super::row;
use crate::{Button, LiveSettings, Settings, View, theme};

/// Keys that the window keeps for itself.
const RESERVED: [(Key, &str); 3] =
    [(Key::Escape, "Pause menu"), (Key::F3, "Frame times"), (Key::F11, "Fullscreen")];

/// Keys that the editor keeps while a game runs in it, and that so would not always work.
pub const EDITOR_KEYS: [Key; 6] = [Key::F1, Key::F2, Key::F5, Key::F6, Key::F7, Key::F8];

/// The page's memory between frames.
#[derive(Debug, Default)]
pub struct KeysPage {
    /// The action that takes the next key pressed.
    waiting: Option<usize>,
    /// A button has just been bound, and its release must not press anything on the page.
    is_settling: bool,
    /// What else came of the last key pressed, and the action that it was for.
    remark: Option<(usize, String)>,
}

impl KeysPage {
    /// Whether it is waiting for a key, so that Esc is its own.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Shows the controls of the game `V`.
    pub fn show<V: View>(&mut self, ui: &mut Ui, settings: &mut LiveSettings<Settings>) {
        let game = <V::Rules as Rules>::Data::NAME;
        let pressed = ui.input(|input| {
            input.events.iter().filter_map(Button::in_event).find(|(_, down)| *down)
        });
        if let (Some(index), Some((button, _))) = (self.waiting, pressed) {
            let mut kept = RESERVED.iter().map(|(key, _)| key).chain(&EDITOR_KEYS);
            let bound = settings.value.bound(game, V::ACTIONS);
            let spared =
                bound.iter().find(|it| it.spare == Some(button) && it.name != bound[index].name);
            let spared = spared.map(|other| format!("{} no longer has {button}.", other.label));
            let remark = match button {
                Button::Key(Key::Escape) => None,
                _ if kept.any(|key| button == Button::Key(*key)) => {
                    Some(format!("{button} is one of Nightjar's own keys, so nothing changed."))
                }
                _ => settings
                    .value
                    .bind(game, V::ACTIONS, index, button)
                    .map(|other| {
                        format!("{} had {button}, and now has {}.", other.label, other.button)
                    })
                    .or(spared),
            };
            self.remark = remark.map(|remark| (index, remark));
            self.waiting = None;
            self.is_settling = true;
        }
        let was_settling = self.is_settling;
        self.is_settling &= ui.input(|input| input.pointer.any_down());

        ui.spacing_mut().item_spacing.y = 4.0;
        let bound = settings.value.bound(game, V::ACTIONS);
        for (index, action) in bound.iter().enumerate() {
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
            if let Some((_, remark)) = self.remark.as_ref().filter(|(of, _)| *of == index) {
                ui.label(RichText::new(remark).size(13.0).color(theme::WARNING));
            }
        }
        let reserved = RESERVED.map(|(key, what)| (what, key.name()));
        let is_free =
            |(_, how): &&(&str, &str)| bound.iter().all(|it| it.button.to_string() != *how);
        for (what, how) in V::HINTS.iter().filter(is_free).chain(&reserved) {
            row(ui, what, |ui, _| ui.weak(*how));
        }
        ui.separator();
        ui.horizontal(|ui| {
            if ui.button("Reset keys").on_hover_text("Undo every change on this page").clicked() {
                settings.value.unbind(game);
                self.remark = None;
            }
            ui.label(
                RichText::new("Keys go by position, named as on a US keyboard.").size(13.0).weak(),
            );
        });
        settings.keep();
    }
}
