//! The menus that copy and paste a table.

use egui::{Popup, Ui};

use super::{DecimalMark, Sheet};
use crate::{EditContext, ValuePath};

/// A small button whose menu copies a table for a spreadsheet, with either decimal mark.
pub fn copy_menu(ui: &mut Ui, sheet: impl FnOnce() -> Sheet) {
    let button = ui.small_button("Copy table").on_hover_text("Copy it for a spreadsheet");
    Popup::menu(&button).show(|ui| copy_entries(ui, sheet));
}

/// As [`copy_menu`], beside a button that pastes a table into `list`. The `sheet` is
/// [`Sheet::of_list`], with any columns of your own [beside](Sheet::beside) it.
pub fn list_menu(
    ui: &mut Ui,
    cx: &mut EditContext<'_>,
    list: ValuePath,
    sheet: impl FnOnce(Sheet) -> Sheet,
) {
    copy_menu(ui, || sheet(Sheet::of_list(cx.documents, &list).unwrap_or_default()));
    if ui.small_button("Paste table…").on_hover_text(PASTE_HELP).clicked() {
        cx.paste_table(list);
    }
}

const PASTE_HELP: &str = "Change this list to what you have copied in a spreadsheet";

/// The lines of a list's menu in the inspector. Returns whether the designer asked to paste.
pub(crate) fn list_entries(ui: &mut Ui, sheet: impl FnOnce() -> Sheet) -> bool {
    copy_entries(ui, sheet);
    ui.separator();
    ui.button("Paste a table…").on_hover_text(PASTE_HELP).clicked()
}

fn copy_entries(ui: &mut Ui, sheet: impl FnOnce() -> Sheet) {
    let entries = [
        (DecimalMark::Point, "Copy with decimal points", "2.5"),
        (DecimalMark::Comma, "Copy with decimal commas", "2,5"),
    ];
    let mut chosen = None;
    for (mark, label, example) in entries {
        let entry = ui.add(egui::Button::new(label).shortcut_text(example)).accessible_name(label);
        if entry.on_hover_text(format!("For a spreadsheet that writes {example}")).clicked() {
            chosen = Some(mark);
        }
    }
    if let Some(mark) = chosen {
        ui.copy_text(sheet().to_clipboard(mark));
        ui.close();
    }
}
