//! The dialog that takes a table from the clipboard, and shows what it would change.

use egui::{Color32, Event, Id, Key, Label, Modal, RichText, ScrollArea, Ui};

use super::{DecimalMark, Paste, PasteError, paste};
use crate::{
    Documents, ValueId, ValuePath,
    widgets::{self, count, primary_button, shortened},
};

/// How many changes or faults are listed.
const MOST_LINES: usize = 200;

pub(crate) struct PasteDialog {
    list: ValueId,
    subject: String,
    text: Option<String>,
    mark: Option<DecimalMark>,
    removes_missing: bool,
    preview: Option<Preview>,
}

struct Preview {
    /// What it was made from: the documents' revision, the mark, and whether missing items go.
    inputs: (u64, Option<DecimalMark>, bool),
    /// With the lines that say what it changes.
    paste: Result<(Paste, Vec<String>), PasteError>,
}

impl PasteDialog {
    pub(crate) fn new(documents: &Documents, list: &ValuePath) -> Self {
        Self {
            list: documents.identify(list),
            subject: paste::subject(&list.field),
            text: None,
            mark: None,
            removes_missing: false,
            preview: None,
        }
    }

    /// Returns whether it stays open. `names` gives the game's names in a set.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        documents: &mut Documents,
        names: &dyn Fn(&str) -> Vec<String>,
    ) -> bool {
        let Some(list) = documents.find(&self.list) else { return false };
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Paste(text) = event {
                *self = Self { text: Some(text), ..Self::new(documents, &list) };
            }
        }
        let inputs = (documents.revision(), self.mark, self.removes_missing);
        if let Some(text) = &self.text
            && self.preview.as_ref().is_none_or(|preview| preview.inputs != inputs)
        {
            let paste = Paste::read(documents, &list, text, self.mark, names).map(|paste| {
                let changes = paste.changes(self.removes_missing);
                (paste, changes)
            });
            self.preview = Some(Preview { inputs, paste });
        }
        let modal = Modal::new(Id::unique("pasted table")).frame(widgets::dialog(ui));
        let shown = modal.show(ui, |ui| self.contents(ui));
        if shown.inner
            && let Some(preview) = &mut self.preview
            && let Ok((paste, _)) = &preview.paste
        {
            match paste.apply(documents, self.removes_missing) {
                Ok(()) => return false,
                Err(error) => preview.paste = Err(error),
            }
        }
        !shown.should_close()
    }

    /// Returns whether the designer asked to apply it.
    fn contents(&mut self, ui: &mut Ui) -> bool {
        ui.set_width(520.0);
        ui.heading(format!("Paste a table of {}", self.subject));
        ui.add_space(6.0);
        let keys =
            ui.format_shortcut(&egui::KeyboardShortcut::new(egui::Modifiers::COMMAND, Key::V));
        let mut can_apply = false;
        let mut asks_mark = self.mark.is_some();
        match self.preview.as_ref().map(|preview| &preview.paste) {
            None => {
                ui.label(format!(
                    "Copy the rows and their headings in your spreadsheet, and press {keys} here."
                ));
                widgets::note(
                    ui,
                    "You will see what changes first. Values with no column stay as they are.",
                );
            }
            Some(Err(error)) => {
                lines(ui, &error.faults, ui.visuals().error_fg_color);
                widgets::note(
                    ui,
                    format!("Nothing has changed. Fix it, copy it and press {keys} again."),
                );
                asks_mark |= error.is_ambiguous;
            }
            Some(Ok((paste, changes))) => {
                can_apply = preview(ui, paste, changes, &mut self.removes_missing);
            }
        }
        if asks_mark {
            ui.horizontal(|ui| {
                ui.label("Its decimal mark is");
                ui.radio_value(&mut self.mark, Some(DecimalMark::Point), "a point, as in 2.5");
                ui.radio_value(&mut self.mark, Some(DecimalMark::Comma), "a comma, as in 2,5");
            });
        }
        widgets::dialog_buttons(ui, |ui| {
            let is_clicked = primary_button(ui, can_apply, "Apply").clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            let is_entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(Key::Enter));
            is_clicked || (can_apply && is_entered)
        })
    }
}

/// Returns whether applying it would change anything.
fn preview(ui: &mut Ui, paste: &Paste, changes: &[String], removes_missing: &mut bool) -> bool {
    if changes.is_empty() {
        ui.label("These rows are the same as the list's.");
    }
    lines(ui, changes, ui.visuals().text_color());
    if !paste.unknown_columns().is_empty() {
        let headings = shortened(&in_short(paste.unknown_columns()), 160);
        let text = RichText::new(format!("Left out, since they name no value: {headings}"));
        ui.add(Label::new(text.color(ui.visuals().warn_fg_color)).wrap());
    }
    let missing = paste.missing();
    if !missing.is_empty() {
        let (items, names) = (count(missing.len(), "item"), shortened(&missing.join(", "), 50));
        ui.checkbox(removes_missing, format!("Remove {items} with no row: {names}"));
    }
    !changes.is_empty() || (*removes_missing && !missing.is_empty())
}

/// `headings` in a line, with a run of those under one key as `key.*`.
fn in_short(headings: &[String]) -> String {
    fn key(heading: &str) -> &str {
        heading.split('.').next().unwrap_or(heading)
    }
    let run = |run: &[String]| match run {
        [first, _, _, ..] => format!("{}.*", key(first)),
        _ => run.join(", "),
    };
    headings.chunk_by(|a, b| key(a) == key(b)).map(run).collect::<Vec<_>>().join(", ")
}

fn lines(ui: &mut Ui, lines: &[String], color: Color32) {
    ScrollArea::vertical().max_height(260.0).auto_shrink([false, true]).show(ui, |ui| {
        for line in lines.iter().take(MOST_LINES) {
            ui.add(Label::new(RichText::new(line).color(color)).wrap());
        }
        if lines.len() > MOST_LINES {
            ui.weak(format!("And {} more", lines.len() - MOST_LINES));
        }
    });
    ui.add_space(4.0);
}
