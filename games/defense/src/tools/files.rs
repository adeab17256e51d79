//! Making, copying, renaming and deleting the files that are not maps.

use egui::{Button, Popup, Ui};
use nightjar_core::DataFile;
use nightjar_editor::{
    Documents, MapAction, MapChange,
    widgets::{self, NameDialog},
};

/// The menu for one kind of file, and the dialog that it opens.
#[derive(Default)]
pub(super) struct FileMenu(Option<NameDialog>);

/// What the designer has decided to do to a file.
pub(super) struct Decision {
    action: MapAction,
    from: String,
    to: String,
}

/// A kind of file as its menu shows it.
pub(super) struct Subject<'a> {
    /// Such as "campaign".
    pub word: &'static str,
    /// The name of the one that is open.
    pub current: Option<&'a str>,
    /// Why that cannot be deleted, if it cannot.
    pub is_needed: Option<&'static str>,
}

impl FileMenu {
    pub(super) fn show<T: DataFile>(
        &mut self,
        ui: &mut Ui,
        documents: &Documents,
        Subject { word, current, is_needed }: Subject<'_>,
    ) -> Option<Decision> {
        let button =
            widgets::icon_button(ui, "☰", &format!("Make, duplicate, rename or delete a {word}"));
        let mut chosen = None;
        Popup::menu(&button).show(|ui| {
            for action in
                [MapAction::New, MapAction::Duplicate, MapAction::Rename, MapAction::Delete]
            {
                let objection = is_needed.filter(|_| action == MapAction::Delete);
                let objection = objection
                    .or((current.is_none() && action != MapAction::New).then_some("None is open"));
                let entry = ui.add_enabled(
                    objection.is_none(),
                    Button::new(format!("{} {word}", action.label())),
                );
                if entry.on_disabled_hover_text(objection.unwrap_or_default()).clicked() {
                    chosen = Some(action);
                    ui.close();
                }
            }
        });
        let current = current.unwrap_or_default();
        match chosen {
            Some(action @ MapAction::Delete) => {
                return Some(Decision { action, from: current.to_owned(), to: String::new() });
            }
            Some(action) => self.ask::<T>(documents, action, word, current),
            None => {}
        }
        let answer = self.0.as_mut()?.show(ui)?;
        let dialog = self.0.take()?;
        Some(Decision { action: dialog.action(), from: dialog.current().to_owned(), to: answer? })
    }

    /// Opens the dialog.
    pub(super) fn ask<T: DataFile>(
        &mut self,
        documents: &Documents,
        action: MapAction,
        word: &str,
        current: &str,
    ) {
        let taken = documents.parsed().names::<T>().map(str::to_owned).collect();
        self.0 = Some(NameDialog::new(action, word, current, taken).with_note("Its file's name."));
    }
}

impl Decision {
    /// The name of the file that it leaves, if it leaves one.
    pub(super) fn new_name(&self) -> Option<&str> {
        (self.action != MapAction::Delete).then_some(&self.to)
    }

    /// Moves the file's bytes, comments and all, and has `follow` do the rest in the same undo step.
    pub(super) fn carry_out<T: DataFile>(
        &self,
        documents: &mut Documents,
        word: &str,
        follow: impl FnOnce(&mut Documents, MapChange<'_>),
    ) {
        let (from, to) = (self.from.as_str(), self.to.as_str());
        let copy = (T::path(to), documents.files().get(&T::path(from)).cloned());
        let removal = (T::path(from), None);
        let (files, change) = match self.action {
            MapAction::New => (Vec::new(), MapChange::Create { name: to }),
            MapAction::Duplicate => (vec![copy], MapChange::Duplicate { from, to }),
            MapAction::Rename => (vec![copy, removal], MapChange::Rename { from, to }),
            MapAction::Delete => (vec![removal], MapChange::Delete { name: from }),
        };
        let step = format!("{} {word}", self.action.label());
        documents.as_one_step(&step, |documents| {
            documents.replace_files(&step, files);
            follow(documents, change);
        });
    }
}
