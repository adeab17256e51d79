//! Who gets the keyboard: the game while it is being played, and otherwise the editor.

use egui::{Event, FocusDirection, Key, Ui};
use nightjar_app::internal::EDITOR_KEYS;

use super::GameWorkspace;
use crate::{Tool, Tools};

/// The keys that run the game, which no player can bind.
fn runs_the_game(key: Key) -> bool {
    matches!(key, Key::Escape | Key::F3) || EDITOR_KEYS.contains(&key)
}

/// With Ctrl, these save, undo and quit in the middle of play.
const COMMAND_KEYS: [Key; 4] = [Key::S, Key::Z, Key::Y, Key::Q];

impl<T: Tools> GameWorkspace<T> {
    /// Takes the game's keys out of this frame's input, so that no widget or shortcut sees them.
    pub(super) fn take_game_keys(&mut self, ui: &Ui) {
        self.game_keys.clear();
        let is_played = self.state.tool == Tool::PLAY && !is_covered(ui) && !ui.text_edit_focused();
        let Some(runner) = self.state.play.runner().filter(|_| is_played) else { return };
        // Someone who holds Ctrl for the game, or looks about with the mouse, is not editing.
        let is_absorbed = runner.holds_pointer()
            || [Key::ControlLeft, Key::ControlRight].into_iter().any(|key| runner.uses_key(key));
        let is_the_games = |event: &mut Event| match event {
            Event::Key { key, .. } if runs_the_game(*key) => false,
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.command => {
                !modifiers.mac_cmd && (is_absorbed || !COMMAND_KEYS.contains(key))
            }
            Event::Key { .. } | Event::Text(_) => true,
            _ => false,
        };
        self.game_keys = ui.input_mut(|input| input.events.extract_if(.., is_the_games).collect());
        // egui has seen Tab and the arrows already.
        ui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            if let Some(widget) = memory.focused().filter(|_| !self.game_keys.is_empty()) {
                memory.surrender_focus(widget);
            }
        });
    }

    /// Puts the game's keys into the input, for as long as `show` runs.
    pub(super) fn with_game_keys(&mut self, ui: &mut Ui, show: impl FnOnce(&mut Self, &mut Ui)) {
        let keys = std::mem::take(&mut self.game_keys);
        ui.input_mut(|input| input.events.extend(keys.iter().cloned()));
        show(self, ui);
        ui.input_mut(|input| input.events.retain(|event| !keys.contains(event)));
    }
}

/// Whether a dialog or menu is open, and has the keys.
pub fn is_covered(ui: &Ui) -> bool {
    ui.any_popup_open()
        || egui::Popup::is_any_open(ui.ctx())
        || ui.memory(|memory| memory.top_modal_layer().is_some())
}
