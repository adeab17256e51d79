//! The inspector: a form generated from a data type's schema, so a new field needs no editor code.

mod axes;
mod change;
mod controls;
mod filter;
mod form;
mod list;
mod node;
mod remarks;
mod tabs;
mod text;
mod tooltip;
mod value;

use std::sync::Arc;

use change::Targets;
use egui::{RichText, ScrollArea, Sides, TextEdit, Ui};
use form::Form;
use nightjar_core::{FieldPath, Problem, Step, schema::Schema};
use node::Node;
use serde_json::Value;
pub(crate) use value::spell;

use crate::{
    Documents, Selection, ValueId, ValuePath, objects,
    widgets::{self, file_stem, icon_button},
};

/// What the inspector works on.
pub(crate) struct Subject<'a> {
    pub documents: &'a mut Documents,
    pub selection: &'a mut Selection,
    pub problems: &'a [Problem],
    /// The names that a text may pick from.
    pub names: &'a dyn Fn(&str) -> Vec<String>,
    /// The game's [`first_value`](crate::Tools::first_value).
    pub first_value: &'a dyn Fn(&ValuePath, &Documents) -> Option<Value>,
    /// The game's [`note`](crate::Tools::note), for the open map.
    pub note: &'a dyn Fn(&ValuePath, &Documents) -> Option<String>,
    /// The axes of a position that has two numbers.
    pub plane: &'a str,
    /// The files of most interest on this map, the map's own first.
    pub files: Vec<String>,
    /// Whether a game is under way.
    pub under_way: bool,
}

/// What the designer has asked for that the inspector cannot do itself.
pub(crate) enum Request {
    Restart,
    Fit(ValuePath),
    PasteTable(ValuePath),
    /// Play the sound at this place in `sounds.toml`.
    PlaySound(usize),
}

/// What the inspector remembers between frames.
#[derive(Debug, Default)]
pub(crate) struct Inspector {
    /// The file to show while nothing is selected.
    file: Option<String>,
    filter: String,
    as_text: bool,
    /// The file whose text was shown in the last frame.
    text_shown: Option<String>,
    to_reveal: Option<FieldPath>,
    highlight: Option<ValueId>,
    /// The value whose typed text could not be taken, and why. It stays until the next change.
    refused: Option<(ValuePath, String)>,
}

impl Inspector {
    /// Goes back to showing the map's own file.
    pub(crate) fn reset(&mut self) {
        *self = Self::default();
    }

    /// Shows the whole of `file` from now on, with `field` unfolded.
    pub(crate) fn open(&mut self, file: &str, field: Option<FieldPath>) {
        *self = Self { file: Some(file.to_owned()), to_reveal: field, ..Self::default() };
    }

    /// Shows the panel.
    pub(crate) fn show(&mut self, ui: &mut Ui, mut subject: Subject<'_>) -> Option<Request> {
        if let Some(item) = subject.selection.take_reveal() {
            self.filter.clear();
            self.refused = None;
            self.highlight = Some(subject.documents.identify(&item));
            self.file = Some(item.file);
            self.to_reveal = Some(item.field);
        } else if subject.selection.items().is_empty() {
            self.highlight = None;
        }
        let has_problems =
            |file: &String| subject.problems.iter().any(|problem| problem.file == *file);
        let exists =
            |file: &String| subject.documents.files().get(file).is_some() || has_problems(file);
        let Some(file) = self.file.clone().filter(exists).or(subject.files.first().cloned()) else {
            widgets::note(ui, "This game has no files here.");
            return None;
        };
        self.tabs(ui, &mut subject, &file);
        let problems: Vec<_> =
            subject.problems.iter().filter(|problem| problem.file == file).collect();
        let is_toml = subject.documents.schema(&file).is_some();
        let tree = subject.documents.tree(&file);
        if is_toml {
            ui.add_enabled_ui(tree.is_some(), |ui| self.filter_row(ui));
        }
        let reveal = self.to_reveal.take();
        let goes_to_fault = self.text_shown.take().as_ref() != Some(&file) || reveal.is_some();
        match tree {
            Some(tree) if !self.as_text => {
                return self.form(ui, &mut subject, &file, tree, reveal);
            }
            // Fixing the last mistake must not take the text away in the middle of a word.
            _ if is_toml && subject.documents.files().get(&file).is_some() => {
                let typing = |ui: &mut Ui| {
                    text::show(ui, subject.documents, &file, &problems, goes_to_fault)
                };
                let scope = egui::UiBuilder::new().scope_id(egui::Id::unique("file's text"));
                self.as_text |= ui.scope_builder(scope, typing).inner;
                self.text_shown = Some(file);
            }
            _ => {
                for problem in &problems {
                    ui.colored_label(widgets::severity(ui, problem.severity).1, &problem.message);
                }
                widgets::note(ui, format!("{file} has no values to show here."));
            }
        }
        None
    }

    fn filter_row(&mut self, ui: &mut Ui) {
        let filter = |ui: &mut Ui| {
            let field = TextEdit::singleline(&mut self.filter).hint_text("🔍 Filter");
            let field = ui.add_enabled(!self.as_text, field.desired_width(f32::INFINITY));
            field
                .accessible_name("Filter")
                .on_hover_text("Show only the values whose names or texts hold this");
        };
        let toggle = |ui: &mut Ui| {
            let toggle = ui.selectable_label(self.as_text, "Text");
            toggle.on_hover_text("Edit the file as text").clicked()
        };
        let height = ui.spacing().interact_size.y;
        let toggled = Sides::new().height(height).shrink_left().show(ui, filter, toggle).1;
        self.as_text ^= toggled;
        ui.add_space(2.0);
    }

    fn form(
        &mut self,
        ui: &mut Ui,
        subject: &mut Subject<'_>,
        file: &str,
        shared_tree: Arc<Value>,
        reveal: Option<FieldPath>,
    ) -> Option<Request> {
        let tree = &*shared_tree;
        let saved = subject.documents.cached_tree(file, true);
        let whole = subject.documents.schema(file)?;
        // A selected table gets the panel to itself. Anything else is shown in its file.
        let selected = subject.selection.items().last().filter(|item| item.file == file);
        let table =
            selected.and_then(|item| Some((item.field.clone(), whole.at(&item.field, tree)?)));
        let (path, schema) =
            table.filter(|(_, schema)| schema.is_table()).unwrap_or((FieldPath::default(), whole));
        let value = path.get(tree).unwrap_or(tree);
        let targets = Targets::new(subject.selection, (file, whole, tree), &path);
        let goes_back = !path.0.is_empty() && heading(ui, &path, schema, value, targets.count());
        let filter = self.filter.trim().to_lowercase();
        let mut node = Node {
            saved: None,
            path: path.clone(),
            label: file_stem(file).to_owned(),
            field: None,
            schema,
            value,
            optional: false,
            excluded: None,
            filter: &filter,
        };
        let mut form = Form {
            documents: subject.documents,
            file,
            saved: saved.as_deref(),
            problems: subject.problems.iter().filter(|problem| problem.file == file).collect(),
            names: subject.names,
            first_value: subject.first_value,
            note: subject.note,
            plane: subject.plane,
            targets: &targets,
            reveal,
            reveal_next: None,
            highlight: self
                .highlight
                .as_ref()
                .and_then(|id| Some(subject.documents.find(id)?.field)),
            under_way: subject.under_way,
            width: ui.available_width(),
            change: None,
            refused: self
                .refused
                .take()
                .filter(|(item, _)| item.file == file)
                .map(|(item, why)| (item.field, why)),
            request: None,
        };
        node.saved = form.saved_value(&path);
        // The bar gets a lane of its own, or it covers the revert buttons.
        widgets::reserve_scroll_bar(ui);
        // Objects of one list share a scroll position, but not the text being typed in a field.
        ScrollArea::vertical().id_salt((file, path.0.first(), &filter)).auto_shrink(false).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.spacing_mut().indent = 14.0;
                form.remarks(ui, &node, false);
                form.contents(ui, &node);
                if !filter.is_empty() && !filter::is_inside(schema, value, &filter) {
                    widgets::note(ui, "No value here has that in its name.");
                }
            },
        );
        let Form { change, reveal_next, refused, request, .. } = form;
        self.refused = refused
            .filter(|_| change.is_none())
            .map(|(field, why)| (ValuePath { file: file.to_owned(), field }, why));
        self.to_reveal = reveal_next;
        if let Some(change) = change {
            let changes = targets.resolve(&change, |field| {
                let item = ValuePath { file: file.to_owned(), field: field.clone() };
                (subject.first_value)(&item, subject.documents)
            });
            // While the tree is shared, a change would have to copy all of it.
            drop(shared_tree);
            let edit = |documents: &mut Documents| {
                documents.set_values_and_references(file, &change.name, &changes)
            };
            if change.is_typed {
                subject.documents.as_one_step(&change.name, edit);
            } else {
                edit(subject.documents);
            }
        }
        if goes_back {
            subject.selection.clear();
        }
        request
    }
}

/// Says which object is shown. Returns whether the designer asked for the whole file instead.
fn heading(ui: &mut Ui, path: &FieldPath, schema: &Schema, value: &Value, selected: usize) -> bool {
    let row = ui.horizontal(|ui| {
        let back = icon_button(ui, "⏴", "Show the whole file").clicked();
        let numbered = match path.0.as_slice() {
            [.., Step::Key(list), Step::Index(index)] => {
                Some(objects::numbered(schema, value, &widgets::in_words(list), *index))
            }
            _ => None,
        };
        let kind = || objects::name_of(schema, value).map(widgets::in_words);
        let name = objects::own_name(value).map(str::to_owned).or_else(kind);
        let mut names = name.into_iter().chain(numbered);
        let name = names.next().unwrap_or_else(|| widgets::in_words(&path.to_string()));
        ui.strong(widgets::shortened(&name, 20)).on_hover_text(path.to_string());
        if selected > 1 {
            let others = ui.weak(format!("and {} more", selected - 1));
            others.on_hover_text("A change here is made to all of them");
        } else if let Some(numbered) = names.next() {
            ui.add(egui::Label::new(RichText::new(numbered).weak()).truncate());
        }
        back
    });
    ui.separator();
    row.inner
}
