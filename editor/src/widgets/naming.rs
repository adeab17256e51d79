//! The dialog that asks for a name.

use egui::{Id, Modal, TextEdit, Ui};
use nightjar_core::names;

use super::{dialog, dialog_buttons, entered, note, primary_button};
use crate::MapAction;

const MAX_NAME_CHARS: usize = 40;

/// Asks for the name of a new, copied or renamed thing. It takes only what makes a file's name on
/// any system.
#[derive(Clone, Debug)]
pub struct NameDialog {
    action: MapAction,
    /// What the thing is, such as "map".
    word: String,
    current: String,
    taken: Vec<String>,
    note: &'static str,
    name: String,
    is_new: bool,
}

impl NameDialog {
    /// For doing `action` to the `word` called `current`. The names of its kind are `taken`.
    pub fn new(action: MapAction, word: &str, current: &str, taken: Vec<String>) -> Self {
        let is_taken = |name: &str| taken.iter().any(|other| other == name);
        let name = match action {
            MapAction::New => {
                free_name(&format!("new_{}", word.split(' ').next().unwrap_or(word)), is_taken)
            }
            MapAction::Duplicate => free_name(current, is_taken),
            MapAction::Rename | MapAction::Delete => current.to_owned(),
        };
        let (word, current) = (word.to_owned(), current.to_owned());
        Self { action, word, current, taken, note: "", name, is_new: true }
    }

    /// This dialog with a line of help under its field.
    #[must_use]
    pub fn with_note(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    /// What it asks a name for.
    pub fn action(&self) -> MapAction {
        self.action
    }

    /// The name that the thing has.
    pub fn current(&self) -> &str {
        &self.current
    }

    /// Once the designer has decided: the name, or `None` to do nothing.
    pub fn show(&mut self, ui: &Ui) -> Option<Option<String>> {
        let shown =
            Modal::new(Id::unique("name")).frame(dialog(ui)).show(ui, |ui| self.contents(ui));
        let name = shown.inner.then(|| self.name.trim().to_owned());
        (shown.inner || shown.should_close()).then_some(name)
    }

    /// Returns whether the name was confirmed.
    fn contents(&mut self, ui: &mut Ui) -> bool {
        let verb = self.action.label();
        ui.set_width(340.0);
        ui.heading(format!("{verb} {}", self.word));
        ui.add_space(6.0);
        let field = TextEdit::singleline(&mut self.name).char_limit(MAX_NAME_CHARS);
        let mut field = ui.name_inputs("Name", |ui| field.desired_width(f32::INFINITY).show(ui));
        // egui lays a new dialog out once unseen, and a field that is unseen takes no focus.
        if ui.is_visible() && std::mem::take(&mut self.is_new) {
            field.response.request_focus();
            let all = egui::text::CCursorRange::select_all(&field.galley);
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui, field.response.id);
        }
        let objection = self.objection();
        note(ui, objection.unwrap_or(self.note));
        dialog_buttons(ui, |ui| {
            let verb = if self.action == MapAction::New { "Create" } else { verb };
            let confirmed = primary_button(ui, objection.is_none(), verb).clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            (confirmed || entered(&field.response)) && objection.is_none()
        })
    }

    /// Why the typed name will not do. What is being renamed may take its own name in another case.
    fn objection(&self) -> Option<&'static str> {
        let name = self.name.trim();
        let renamed = Some(self.current.as_str()).filter(|_| self.action == MapAction::Rename);
        let is_taken_by = |other: &String| {
            other == name || (names::is_same_name(other, name) && renamed != Some(other))
        };
        let is_plain = |letter: char| letter.is_alphanumeric() || "_- ".contains(letter);
        if name.is_empty() {
            Some("Type a name.")
        } else if !name.chars().all(is_plain) || name.starts_with('-') {
            Some("Use only letters, digits, spaces, _ and -.")
        } else if names::is_reserved(name) {
            Some("Windows keeps that name for a device.")
        } else if renamed == Some(name) {
            Some("Type its new name.")
        } else if self.taken.iter().any(is_taken_by) {
            Some("That name is taken.")
        } else {
            None
        }
    }
}

/// `wanted` or, if that is taken, the first of `wanted_2`, `wanted_3` and so on that is not. One that
/// has a number counts on from that.
pub(crate) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered =
        wanted.rsplit_once('_').and_then(|(stem, it)| Some((stem, it.parse::<u32>().ok()?)));
    let (stem, number) = numbered.unwrap_or((wanted, 1));
    let later = (u64::from(number) + 1..).map(|number| format!("{stem}_{number}"));
    let mut names = [wanted.to_owned()].into_iter().chain(later);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
