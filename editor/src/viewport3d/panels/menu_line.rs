//! A line of a menu, with its shortcut and its help.

use egui::{Button, Ui};

/// One line of a menu. Returns whether it was clicked.
pub fn menu_line(ui: &mut Ui, name: &str, keys: &str, help: &str) -> bool {
    let button = Button::new(name).shortcut_text(keys);
    ui.add(button).accessible_name(name).on_hover_text(help).on_disabled_hover_text(help).clicked()
}
