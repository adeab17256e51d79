//! The window that sets a run's data beside the project's.

use egui::{Grid, RichText, ScrollArea, Ui, Window};
use nightjar_core::{Parsed, internal::Change};
use serde_json::Value;

use crate::{Documents, ValuePath, widgets};

const MOST_ROWS: usize = 200;

#[derive(Default)]
pub(crate) struct Comparison {
    pub is_open: bool,
    /// The run's data and the project's, and how they differ.
    compared: Option<([Parsed; 2], Vec<Change>)>,
}

impl Comparison {
    /// Shows the files at `paths`, which differ. Returns the value that was clicked.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        [run, project]: [&Parsed; 2],
        paths: &[String],
        documents: &mut Documents,
    ) -> Option<ValuePath> {
        let is_same = |a: &Parsed, b| a.differences(b).is_empty();
        self.compared.take_if(|([a, b], _)| !is_same(a, run) || !is_same(b, project));
        let (_, changes) = self.compared.get_or_insert_with(|| {
            ([run.clone(), project.clone()], Change::between(run, project, paths))
        });
        let window = Window::new(RichText::new("The run's data and the project's").size(14.0))
            .open(&mut self.is_open);
        let window = window
            .collapsible(false)
            .frame(egui::Frame::popup(ui.style()).inner_margin(10))
            .default_width(460.0);
        let shown =
            window.default_pos(ui.content_rect().min + egui::vec2(240.0, 70.0)).show(ui, |ui| {
                if changes.is_empty() {
                    widgets::note(ui, "At the playhead, the run has the project's current values.");
                    return None;
                }
                let clicked =
                    ScrollArea::vertical().max_height(260.0).show(ui, |ui| rows(ui, changes));
                let adopt = |ui: &mut Ui| {
                    ui.button("Use the run's values")
                        .on_hover_text("As one step, which you can undo")
                        .clicked()
                };
                if widgets::dialog_buttons(ui, adopt) {
                    use_values(run, paths, documents);
                }
                clicked.inner
            });
        shown?.inner?
    }
}

fn rows(ui: &mut Ui, changes: &[Change]) -> Option<ValuePath> {
    let mut clicked = None;
    Grid::new("changes").striped(true).spacing([22.0, 4.0]).show(ui, |ui| {
        for heading in ["File", "Value", "In the run", "In the project"] {
            ui.weak(heading);
        }
        ui.end_row();
        for Change { file, field, old, new } in changes.iter().take(MOST_ROWS) {
            ui.weak(widgets::file_name(file));
            let name =
                if field.0.is_empty() { "the whole file".to_owned() } else { field.to_string() };
            if ui.link(name).on_hover_text("Show it in the inspector").clicked() {
                clicked = Some(ValuePath { file: file.clone(), field: field.clone() });
            }
            ui.label(brief(old));
            ui.label(RichText::new(brief(new)).strong());
            ui.end_row();
        }
    });
    if changes.len() > MOST_ROWS {
        ui.weak(format!("and {} more", changes.len() - MOST_ROWS));
    }
    clicked
}

/// One change in a line, such as "rules.toml: towers[0].damage, 10 to 12".
pub(crate) fn in_words(Change { file, field, old, new }: &Change) -> String {
    let file = widgets::file_name(file);
    match field.0.is_empty() {
        true => file.to_owned(),
        false => format!("{file}: {field}, {} to {}", brief(old), brief(new)),
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => widgets::shortened(&nightjar_core::internal::clean(text, 40), 28),
        value => widgets::shortened(&value.to_string(), 28),
    }
}

fn use_values(run: &Parsed, paths: &[String], documents: &mut Documents) {
    let file = |path: &String| {
        let bytes = run.encode(path, documents.files().get(path).map(|bytes| &**bytes));
        // A stage that the project has gained since then is no reason to delete anything.
        (bytes.is_some() || run.schema(path).is_none())
            .then(|| (path.clone(), bytes.map(Into::into)))
    };
    let files: Vec<_> = paths.iter().filter_map(file).collect();
    documents.replace_files("Use the run's values", files);
}
