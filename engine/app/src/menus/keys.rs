//! The card of a game's controls, on which each key and each button of a gamepad can be changed.

use egui::{Key, RichText, Ui, vec2};
use nightjar_core::{GameData, Rules, Word, Words};

use super::{is_touched, kept_in_view, row, touch_card};
use crate::{
    Action, Button, InputDevice, PadButton, Platform, View,
    input::{Bound, ButtonKind, Devices},
    theme,
    words::{HINTS, action_label, button_name, hint, menus as text},
};

/// Keys that the window keeps for itself.
const RESERVED: [(Key, Word); 3] = [
    (Key::Escape, text::OPENS_MENU),
    (Key::F3, text::SHOWS_FRAME_TIMES),
    (Key::F11, text::FILLS_SCREEN),
];

/// Keys that the editor keeps while a game runs in it, and that so would not always work.
pub const EDITOR_KEYS: [Key; 6] = [Key::F1, Key::F2, Key::F5, Key::F6, Key::F7, Key::F8];

/// A narrower page shows only the column of the device that is in use.
const BOTH_COLUMNS_WIDTH: f32 = 520.0;

/// The page's memory between frames.
#[derive(Debug, Default)]
pub struct KeysPage {
    /// The action that takes the next button pressed, and on which device.
    waiting: Option<(usize, ButtonKind)>,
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
    pub fn show<V: View>(&mut self, ui: &mut Ui, platform: &mut Platform) {
        if is_touched(ui) {
            self.waiting = None;
            return touch_card::show(ui, V::TOUCH, V::TOUCH_HINTS);
        }
        self.show_for(ui, <V::Rules as Rules>::Data::NAME, V::ACTIONS, V::HINTS, platform);
        platform.settings.keep();
        platform.gamepad.keep();
    }

    fn show_for(
        &mut self,
        ui: &mut Ui,
        game: &str,
        actions: &[Action],
        hints: &[(&str, &str)],
        platform: &mut Platform,
    ) {
        self.take_press(ui, game, actions, platform);
        let words = &super::words(ui);
        let was_settling = self.is_settling;
        self.is_settling &= ui.input(|input| input.pointer.any_down());

        ui.spacing_mut().item_spacing.y = 4.0;
        let has_room = ui.available_width() >= BOTH_COLUMNS_WIDTH;
        // The row runs from the right.
        let columns: &[_] = match Devices::device(ui.ctx()) {
            _ if has_room => &[ButtonKind::Gamepad, ButtonKind::Key],
            InputDevice::Gamepad => &[ButtonKind::Gamepad],
            InputDevice::Keyboard | InputDevice::Touch => &[ButtonKind::Key],
        };
        let bound = platform.bound(game, actions);
        for (index, entry) in bound.iter().enumerate() {
            row(ui, action_label(words, entry.action), |ui, _| {
                for &column in columns {
                    let is_waiting = self.waiting == Some((index, column));
                    if binding_button(ui, entry, column, is_waiting) && !was_settling {
                        self.waiting = Some((index, column));
                    }
                }
                if let Some(spare) = entry.spare.filter(|_| has_room) {
                    ui.weak(words.fill(text::SPARE_KEY, &[("key", &button_name(words, spare))]));
                }
            });
            if let Some((_, remark)) = self.remark.as_ref().filter(|(of, _)| *of == index) {
                ui.label(RichText::new(remark).size(13.0).color(theme::WARNING));
            }
        }
        if self.is_waiting() {
            Devices::take_pad(ui.ctx());
        }

        let is_free = |(_, how): &&(&str, &str)| {
            bound.iter().all(|it| it.key.is_none_or(|key| key.to_string() != *how))
        };
        let reserved = RESERVED.map(|(key, what)| (Button::Key(key), what)).into_iter();
        let reserved = reserved.chain([(Button::Pad(PadButton::Start), text::OPENS_MENU_ON_PAD)]);
        let reserved = reserved.map(|(button, what)| (words.get(what), button_name(words, button)));
        let hints = hints.iter().filter(is_free).map(|line| hint(words, &HINTS, *line));
        for (what, how) in hints.chain(reserved) {
            row(ui, what, |ui, _| ui.add(egui::Label::new(RichText::new(how).weak()).truncate()));
        }
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            let reset = kept_in_view(ui.button(words.get(text::RESET_KEYS)));
            if reset.on_hover_text(words.get(text::RESET_KEYS_HELP)).clicked() {
                platform.settings.value.keys.retain(|binding| binding.game != game);
                platform.gamepad.value.buttons.retain(|binding| binding.game != game);
                self.remark = None;
            }
            ui.label(RichText::new(words.get(text::KEY_POSITIONS)).size(13.0).weak());
        });
    }

    /// Binds what has been pressed, if an action waits for that. Esc, Start or the other device cancels.
    fn take_press(&mut self, ui: &Ui, game: &str, actions: &[Action], platform: &mut Platform) {
        let Some((index, kind)) = self.waiting else { return };
        let key = ui.input(|input| {
            input.events.iter().filter_map(Button::in_event).find(|(_, down)| *down)
        });
        let pad = Devices::read(ui.ctx(), |it| it.pressed.first().copied());
        let button = match (kind, pad, key) {
            (_, None, None) => return,
            (_, _, Some((Button::Key(Key::Escape), _))) => None,
            (ButtonKind::Gamepad, pad, _) => pad.map(Button::Pad),
            (ButtonKind::Key, _, key) => key.map(|(it, _)| it),
        };
        let remark = button.and_then(|button| {
            bind(platform, &super::words(ui), (game, actions), (index, kind), button)
        });
        self.remark = remark.map(|remark| (index, remark));
        self.waiting = None;
        self.is_settling = true;
    }
}

/// Returns whether it was clicked.
fn binding_button(ui: &mut Ui, bound: &Bound, kind: ButtonKind, is_waiting: bool) -> bool {
    let (prompt, width, help) = match kind {
        ButtonKind::Key => (text::PRESS_KEY, 120.0, text::PRESS_KEY_HELP),
        ButtonKind::Gamepad => (text::PRESS_BUTTON, 146.0, text::PRESS_BUTTON_HELP),
    };
    let words = &super::words(ui);
    let name = bound.button(kind).map_or("–", |button| button_name(words, button));
    let button =
        egui::Button::new(if is_waiting { words.get(prompt) } else { name }).selected(is_waiting);
    kept_in_view(ui.add(button.min_size(vec2(width, 0.0)))).on_hover_text(words.get(help)).clicked()
}

/// Puts the action at `index` on `button`, and returns what else came of it.
fn bind(
    platform: &mut Platform,
    words: &Words,
    (game, actions): (&str, &[Action]),
    (index, kind): (usize, ButtonKind),
    button: Button,
) -> Option<String> {
    let name = button_name(words, button);
    let mut kept = RESERVED.iter().map(|(key, _)| key).chain(&EDITOR_KEYS);
    if kept.any(|key| button == Button::Key(*key)) {
        return Some(words.fill(text::KEY_IS_RESERVED, &[("key", &name)]));
    }
    let bound = platform.bound(game, actions);
    let spared = bound.iter().find(|it| it.spare == Some(button) && it.action != actions[index]);
    let spared = spared.map(|other| {
        words.fill(
            text::KEY_IS_TAKEN,
            &[("action", &action_label(words, other.action)), ("key", &name)],
        )
    });
    let bindings = match kind {
        ButtonKind::Key => &mut platform.settings.value.keys,
        ButtonKind::Gamepad => &mut platform.gamepad.value.buttons,
    };
    let swapped = kind.bind(bindings, (game, actions), index, button).map(|(other, now)| {
        let now = now.map_or(words.get(text::NO_BUTTON), |now| button_name(words, now));
        words.fill(
            text::KEYS_ARE_SWAPPED,
            &[("action", &action_label(words, other)), ("key", &name), ("other", &now)],
        )
    });
    swapped.or(spared)
}
