//! A game's list of maps: picking, creating, duplicating, renaming and deleting them.

use egui::{ComboBox, Id, Modal, TextEdit, Ui};
use nightjar_core::{FileKind, MapInfo, Rules, Version, names};

use crate::{
    DataOf, Documents, MapChange, RulesOf, Tools,
    action::MapAction,
    objects::free_name,
    widgets::{self, primary_button},
};

const MAX_NAME_CHARS: usize = 40;

/// The kind of a map's own file: the one that the tools name, or else the one that has such a file.
fn kind<'a, T: Tools>(documents: &'a Documents, map: &str) -> Option<&'a FileKind> {
    let mut of_many = documents.parsed().kinds().iter().filter(|kind| kind.pattern().contains('*'));
    of_many.find(|kind| match T::MAP_FILES.first() {
        Some(pattern) => kind.pattern() == *pattern,
        None => {
            kind.schema().is_some()
                && documents.parsed().paths().any(|path| kind.name(path) == Some(map))
        }
    })
}

/// The path of the map's own file, if it has one.
pub(super) fn file<T: Tools>(documents: &Documents, map: &str) -> Option<String> {
    let path = kind::<T>(documents, map)?.path(map);
    documents.parsed().paths().any(|other| other == path).then_some(path)
}

/// The name of the map that the file at `path` belongs to, if it is a map's own.
pub(super) fn owner<'a, T: Tools>(
    documents: &Documents,
    map: &str,
    path: &'a str,
) -> Option<&'a str> {
    kind::<T>(documents, map)?.name(path)
}

/// The maps in menu order, followed by those whose files are too broken to be in a menu.
pub(crate) fn list<T: Tools>(
    documents: &Documents,
    data: Option<&Version<DataOf<T>>>,
) -> Vec<MapInfo> {
    let mut maps = data.map(|data| RulesOf::<T>::maps(data)).unwrap_or_default();
    if let Some(kind) = kind::<T>(documents, "") {
        maps.retain(|map| file::<T>(documents, &map.name).is_some());
        for name in documents.parsed().paths().filter_map(|path| kind.name(path)) {
            if maps.iter().all(|map| map.name != name) {
                maps.push(MapInfo::new(name, name, ""));
            }
        }
    }
    maps
}

/// The toolbar's drop-down. Returns the map that was picked.
pub(super) fn picker(ui: &mut Ui, maps: &[MapInfo], current: &str, word: &str) -> Option<String> {
    let title = maps.iter().find(|map| map.name == current).map_or("None", |map| &map.title);
    let combo = ComboBox::from_id_salt("map").selected_text(widgets::shortened(title, 20));
    let shown = combo.width(160.0).height(480.0).show_ui(ui, |ui| {
        ui.set_width(250.0);
        let clicked = |map: &&MapInfo| {
            let row = widgets::list_row(
                ui,
                map.name == current,
                &map.title,
                &widgets::shortened(&map.name, 14),
            );
            if map.about.is_empty() { row } else { row.on_hover_text(&map.about) }.clicked()
        };
        maps.iter().filter(clicked).last().map(|map| map.name.clone()).inspect(|_| ui.close())
    });
    let about = format!("The {word} to edit. The File menu makes, renames and deletes them");
    shown.response.accessible_name(widgets::in_words(word)).on_hover_text(about);
    shown.inner.flatten()
}

/// Does `action` to the map called `from`, as one undo step. `to` is the name that it gives.
pub fn apply<T: Tools>(documents: &mut Documents, action: MapAction, from: &str, to: &str) {
    let (verb, change) = match action {
        MapAction::New => ("Create", MapChange::Create { name: to }),
        MapAction::Duplicate => ("Duplicate", MapChange::Duplicate { from, to }),
        MapAction::Rename => ("Rename", MapChange::Rename { from, to }),
        MapAction::Delete => ("Delete", MapChange::Delete { name: from }),
    };
    documents.as_one_step(&format!("{verb} {}", T::MAP_WORD), |documents| {
        let mut files = Vec::new();
        for pattern in T::MAP_FILES {
            let old = pattern.replace('*', from);
            // An image that already has the new name may be this map's own, left behind by a renaming.
            if matches!(action, MapAction::Duplicate | MapAction::Rename)
                && let Some(bytes) = documents.files().get(&old)
            {
                files.push((pattern.replace('*', to), Some(bytes.clone())));
            }
            if matches!(action, MapAction::Rename | MapAction::Delete) {
                files.push((old, None));
            }
        }
        documents.replace_files(verb, files);
        T::change_map(documents, change);
    });
}

/// The dialog that asks for a map's name.
pub(super) struct Naming {
    pub action: MapAction,
    name: String,
    is_new: bool,
}

impl Naming {
    pub(super) fn new(action: MapAction, current: &str, word: &str, maps: &[MapInfo]) -> Self {
        let is_taken = |name: &str| maps.iter().any(|map| map.name == name);
        let name = match action {
            MapAction::New => free_name(&format!("new_{word}"), is_taken),
            MapAction::Duplicate => free_name(current, is_taken),
            MapAction::Rename | MapAction::Delete => current.to_owned(),
        };
        Self { action, name, is_new: true }
    }

    /// Once the designer has decided: the name, or `None` to do nothing.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        word: &str,
        current: &str,
        maps: &[MapInfo],
    ) -> Option<Option<String>> {
        let renamed = Some(current).filter(|_| self.action == MapAction::Rename);
        let verb = self.action.label();
        let shown =
            Modal::new(Id::unique("map's name")).frame(widgets::dialog(ui)).show(ui, |ui| {
                ui.set_width(340.0);
                ui.heading(format!("{verb} {word}"));
                ui.add_space(6.0);
                let field = TextEdit::singleline(&mut self.name).char_limit(MAX_NAME_CHARS);
                let mut field =
                    ui.name_inputs("Name", |ui| field.desired_width(f32::INFINITY).show(ui));
                // egui lays a new dialog out once unseen, and a field that is unseen takes no focus.
                if ui.is_visible() && std::mem::take(&mut self.is_new) {
                    field.response.request_focus();
                    let all = egui::text::CCursorRange::select_all(&field.galley);
                    field.state.cursor.set_char_range(Some(all));
                    field.state.store(ui, field.response.id);
                }
                let objection = objection(self.name.trim(), renamed, maps);
                widgets::note(
                    ui,
                    objection.unwrap_or(
                        "Its file's name. The title that players see is in the inspector.",
                    ),
                );
                widgets::dialog_buttons(ui, |ui| {
                    let verb = if self.action == MapAction::New { "Create" } else { verb };
                    let confirmed = primary_button(ui, objection.is_none(), verb).clicked();
                    if ui.button("Cancel").clicked() {
                        ui.close();
                    }
                    (confirmed || crate::picker::entered(&field.response)) && objection.is_none()
                })
            });
        let name = shown.inner.then(|| self.name.trim().to_owned());
        (shown.inner || shown.should_close()).then_some(name)
    }
}

/// Why `name` cannot be a new map's. It must make a file's name on any system. A map that is being
/// `renamed` may take its own name in another case.
fn objection(name: &str, renamed: Option<&str>, maps: &[MapInfo]) -> Option<&'static str> {
    let is_taken_by = |map: &MapInfo| {
        map.name == name || (names::is_same_name(&map.name, name) && renamed != Some(&map.name))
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
    } else if maps.iter().any(is_taken_by) {
        Some("That name is taken.")
    } else {
        None
    }
}
