//! A game's list of maps: picking, creating, duplicating, renaming and deleting them.

use egui::{ComboBox, Ui};
use nightjar_core::{FileKind, MapInfo, Rules, Version};

use crate::{
    DataOf, Documents, MapChange, RulesOf, Tools,
    action::MapAction,
    widgets::{self, NameDialog},
};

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

/// The dialog that asks for the name that `action` gives the map called `current`.
pub(super) fn naming(action: MapAction, current: &str, word: &str, maps: &[MapInfo]) -> NameDialog {
    let names = maps.iter().map(|map| map.name.clone()).collect();
    NameDialog::new(action, word, current, names)
        .with_note("Its file's name. The title that players see is in the inspector.")
}
