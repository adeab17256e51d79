//! The card of a game's controls, on which each key and each button of a gamepad can be changed.

use egui::{Key, RichText, Ui, vec2};
use nightjar_core::{GameData, Rules};

use super::{kept_in_view, row};
use crate::{
    Action, Button, InputDevice, LiveSettings, PadButton, Settings, View, input::Devices, theme,
};

/// Keys that the window keeps for itself.
const RESERVED: [(Key, &str); 3] =
    [(Key::Escape, "Pause menu"), (Key::F3, "Frame times"), (Key::F11, "Fullscreen")];

/// Keys that the editor keeps while a game runs in it, and that so would not always work.
pub const EDITOR_KEYS: [Key; 6] = [Key::F1, Key::F2, Key::F5, Key::F6, Key::F7, Key::F8];

/// A narrower page shows only the column of the device that is in use.
const BOTH_COLUMNS_WIDTH: f32 = 520.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Keys,
    Gamepad,
}

/// The page's memory between frames.
#[derive(Debug, Default)]
pub struct KeysPage {
    /// The action that takes the next button pressed, and on which device.
    waiting: Option<(usize, Column)>,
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
        self.show_for(
            ui,
            <V::Rules as Rules>::Data::NAME,
            V::ACTIONS,
            V::HINTS,
            &mut settings.value,
        );
        settings.keep();
    }

    fn show_for(
        &mut self,
        ui: &mut Ui,
        game: &str,
        actions: &[Action],
        hints: &[(&str, &str)],
        settings: &mut Settings,
    ) {
        self.take_press(ui, game, actions, settings);
        let was_settling = self.is_settling;
        self.is_settling &= ui.input(|input| input.pointer.any_down());

        ui.spacing_mut().item_spacing.y = 4.0;
        let has_room = ui.available_width() >= BOTH_COLUMNS_WIDTH;
        // The row runs from the right.
        let columns: &[_] = match Devices::device(ui.ctx()) {
            _ if has_room => &[Column::Gamepad, Column::Keys],
            InputDevice::Gamepad => &[Column::Gamepad],
            InputDevice::Keyboard | InputDevice::Touch => &[Column::Keys],
        };
        let bound = settings.bound(game, actions);
        for (index, action) in bound.iter().enumerate() {
            row(ui, action.label, |ui, _| {
                for &column in columns {
                    let is_waiting = self.waiting == Some((index, column));
                    if binding_button(ui, action, column, is_waiting) && !was_settling {
                        self.waiting = Some((index, column));
                    }
                }
                action.spare.filter(|_| has_room).map(|spare| ui.weak(format!("{spare} or")));
            });
            if let Some((_, remark)) = self.remark.as_ref().filter(|(of, _)| *of == index) {
                ui.label(RichText::new(remark).size(13.0).color(theme::WARNING));
            }
        }
        if self.is_waiting() {
            Devices::take_pad(ui.ctx());
        }
        let reserved = RESERVED.map(|(key, what)| (what, key.name()));
        let is_free =
            |(_, how): &&(&str, &str)| bound.iter().all(|it| it.button.to_string() != *how);
        let pad = [("Pause menu, on a gamepad", PadButton::Start.name())];
        for (what, how) in hints.iter().filter(is_free).chain(&reserved).chain(&pad) {
            row(ui, what, |ui, _| ui.add(egui::Label::new(RichText::new(*how).weak()).truncate()));
        }
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            let reset = kept_in_view(ui.button("Reset keys"));
            if reset.on_hover_text("Undo every change on this page").clicked() {
                settings.unbind(game);
                self.remark = None;
            }
            ui.label(
                RichText::new("Keys go by position, named as on a US keyboard.").size(13.0).weak(),
            );
        });
    }

    /// Binds what has been pressed, if an action waits for that. Esc, Start or the other device cancels.
    fn take_press(&mut self, ui: &Ui, game: &str, actions: &[Action], settings: &mut Settings) {
        let Some((index, column)) = self.waiting else { return };
        let key = ui.input(|input| {
            input.events.iter().filter_map(Button::in_event).find(|(_, down)| *down)
        });
        let (device, pad) = Devices::read(ui.ctx(), |it| (it.device, it.pressed.first().copied()));
        let remark = match (column, pad, key) {
            (_, None, None) => return,
            (_, _, Some((Button::Key(Key::Escape), _))) => None,
            (Column::Gamepad, Some(button), _) => {
                settings.bind_pad(game, actions, index, button).map(|other| {
                    let now = other.pad.map_or("no button", PadButton::name);
                    format!("{} had {}, and now has {now}.", other.label, button.name())
                })
            }
            (Column::Keys, _, Some((button, _))) if device != InputDevice::Touch => {
                bind_key(settings, game, actions, index, button)
            }
            (Column::Gamepad | Column::Keys, ..) => None,
        };
        self.remark = remark.map(|remark| (index, remark));
        self.waiting = None;
        self.is_settling = true;
    }
}

/// Returns whether it was clicked.
fn binding_button(ui: &mut Ui, action: &Action, column: Column, is_waiting: bool) -> bool {
    let (name, width, help) = match (column, is_waiting) {
        (Column::Keys, true) => ("Press a key".into(), 120.0, "Esc cancels"),
        (Column::Keys, false) if action.has_lost_button => {
            ("–".into(), 120.0, "Click, then press a key")
        }
        (Column::Keys, false) => {
            (action.button.to_string(), 120.0, "Click, then press another key")
        }
        (Column::Gamepad, true) => ("Press a button".into(), 146.0, "Start cancels"),
        (Column::Gamepad, false) => {
            let name = action.pad.map_or("–", PadButton::name).into();
            (name, 146.0, "Click, then press a gamepad's button or push a stick")
        }
    };
    let button = egui::Button::new(name).selected(is_waiting).min_size(vec2(width, 0.0));
    kept_in_view(ui.add(button)).on_hover_text(help).clicked()
}

/// Returns what else came of it.
fn bind_key(
    settings: &mut Settings,
    game: &str,
    actions: &[Action],
    index: usize,
    button: Button,
) -> Option<String> {
    let mut kept = RESERVED.iter().map(|(key, _)| key).chain(&EDITOR_KEYS);
    if kept.any(|key| button == Button::Key(*key)) {
        return Some(format!("{button} is one of Nightjar's own keys, so nothing changed."));
    }
    let bound = settings.bound(game, actions);
    let spared = bound.iter().find(|it| it.spare == Some(button) && it.name != bound[index].name);
    let spared = spared.map(|other| format!("{} no longer has {button}.", other.label));
    let swapped = settings.bind(game, actions, index, button);
    swapped.map(|it| format!("{} had {button}, and now has {}.", it.label, it.button)).or(spared)
}
