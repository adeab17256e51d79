//! The row of tabs that picks the inspector's file.

use egui::{ComboBox, Sides, Ui};
use nightjar_core::Bytes;

use super::{Inspector, Subject};
use crate::{
    Documents,
    widgets::{self, file_name, file_stem},
};

/// More files than this do not fit as tabs.
const MAX_TABS: usize = 3;

impl Inspector {
    pub(super) fn tabs(&mut self, ui: &mut Ui, subject: &mut Subject<'_>, current: &str) {
        let documents = &*subject.documents;
        let mut tabs: Vec<&str> = subject.files.iter().take(MAX_TABS).map(String::as_str).collect();
        if !tabs.contains(&current) {
            tabs.truncate(MAX_TABS - 1);
            tabs.push(current);
        }
        let unsaved = |file: &str| if documents.is_unsaved(file) { " •" } else { "" };
        let tab_row = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.shrink_clip_rect(ui.max_rect().expand2(egui::vec2(0.0, 2.0)));
            let clicked = |file: &&&str| {
                let is_map = subject.files.first().is_some_and(|map| map == **file);
                let title = format!("{}{}", tab_title(file, is_map), unsaved(file));
                let tab = widgets::tab(ui, **file == current, &title).on_hover_text(**file);
                tab.accessible_name(file_name(file)).clicked()
            };
            tabs.iter().filter(clicked).last().map(|file| (*file).to_owned())
        };
        let mut made = None;
        let others = |ui: &mut Ui| {
            let files = documents.parsed().paths().filter(|file| documents.schema(file).is_some());
            let list = ComboBox::from_id_salt("files").width(0.0).height(420.0).show_ui(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                made = offer_absent(ui, documents);
                let clicked = |file: &&str| {
                    let short = file.splitn(3, '/').last().unwrap_or(file);
                    let row =
                        ui.selectable_label(*file == current, format!("{short}{}", unsaved(file)));
                    row.accessible_name(*file).clicked()
                };
                let picked = files.filter(clicked).last().map(str::to_owned);
                picked.or(made.as_ref().map(|(path, _)| path.clone())).inspect(|_| ui.close())
            });
            list.response
                .accessible_name("All files")
                .on_hover_text("Show any of this game's files");
            list.inner.flatten()
        };
        // Long names are cut off, and do not widen the panel.
        let row = |ui: &mut Ui| Sides::new().height(26.0).shrink_left().show(ui, tab_row, others);
        let size = egui::vec2(ui.available_width(), 26.0);
        let (tab, other) = ui.allocate_ui(size, |ui| widgets::confined(ui, row)).inner;
        if let Some((path, bytes)) = made {
            subject
                .documents
                .replace_files(&format!("Make {}", file_name(&path)), [(path, Some(bytes))]);
        }
        if let Some(file) = tab.or(other) {
            subject.selection.clear();
            self.file = Some(file);
        }
    }
}

/// Offers to make each single file that the game can have and lacks. Returns the one that is picked.
fn offer_absent(ui: &mut Ui, documents: &Documents) -> Option<(String, Bytes)> {
    let mut made = None;
    // The Edit menu makes the words and the sounds.
    for kind in documents.parsed().kinds().iter().filter(|kind| !kind.is_presentation()) {
        let path = kind.pattern();
        let is_absent =
            !path.contains('*') && documents.parsed().paths().all(|known| known != path);
        if let Some(schema) = kind.schema().filter(|_| is_absent)
            && ui.button(format!("Make {}", file_name(path))).clicked()
        {
            let mut parsed = documents.parsed().clone();
            parsed.put_tree(path, &schema.blank());
            made = parsed.encode(path, None).map(|bytes| (path.to_owned(), bytes.into()));
        }
    }
    made
}

/// A file's name, with its folder's where that alone would not say what it is: "Standard waves",
/// "Stage 01".
fn tab_title(file: &str, is_map: bool) -> String {
    let stem = widgets::shortened(file_stem(file), 14);
    // A game's files are under assets/GAME/.
    let folder = file.rsplit_once('/').and_then(|(folders, _)| folders.split('/').nth(2));
    widgets::in_words(&match folder {
        Some(folder) if stem.parse::<u32>().is_ok() => {
            format!("{} {stem}", widgets::singular(folder))
        }
        Some(folder) if !is_map => format!("{stem} {folder}"),
        _ => stem,
    })
}
