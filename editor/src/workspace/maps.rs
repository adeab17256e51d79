//! A game's list of maps: picking, creating, duplicating, renaming and deleting them.

use egui::{ComboBox, Ui};
use nightjar_core::MapInfo;

use crate::{
    Documents, MapChange, Tools,
    action::MapAction,
    widgets::{self, NameDialog},
};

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
