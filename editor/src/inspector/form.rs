//! A form for any value, laid out from its [`Schema`].

use egui::{
    Align, Label, Layout, Rect, Response, RichText, Sense, Shape, Ui,
    collapsing_header::CollapsingState, vec2,
};
use nightjar_core::{
    FieldPath, Problem, Step,
    schema::{Field, Schema, TAG, Text, Variant},
};
use serde_json::Value;

use super::{filter, value};
use crate::{
    Documents, ValuePath, objects,
    widgets::{self, icon_button},
};

/// The share of the form's width that the controls take.
const CONTROL_SHARE: f32 = 0.56;
/// The least room between a label and its control.
const LABEL_GAP: f32 = 5.0;
/// The room kept at the right of each row for its revert button.
const REVERT_WIDTH: f32 = 22.0;

/// "Set the value at this path": the one edit that the inspector makes.
pub(super) struct Change {
    pub name: String,
    pub field: FieldPath,
    pub value: Value,
    /// It was typed, and so is a step of its own even if a drag has just begun.
    pub is_typed: bool,
}

/// One value as the form meets it.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub path: FieldPath,
    pub label: String,
    /// The key that holds it, or that holds its list.
    pub field: Option<&'a Field>,
    pub schema: &'a Schema,
    pub value: &'a Value,
    /// The same value as it was last saved, if it was there.
    pub saved: Option<&'a Value>,
    /// Whether it may be switched off.
    pub optional: bool,
    /// The filter's text, until a label on the way here has matched it.
    pub filter: &'a str,
}

impl Node<'_> {
    /// Whether it is an item of a list.
    fn is_item(&self) -> bool {
        matches!(self.path.0.last(), Some(Step::Index(_)))
    }
}

/// What a form needs beside the values, and what came of it.
pub(super) struct Form<'a> {
    pub documents: &'a Documents,
    pub file: &'a str,
    /// The file's values as they were last saved.
    pub saved: Option<&'a Value>,
    pub problems: Vec<&'a Problem>,
    pub names: &'a dyn Fn(&str) -> Vec<String>,
    /// The value to open and scroll to in this frame.
    pub reveal: Option<FieldPath>,
    /// The value to reveal once this frame's change has made it.
    pub reveal_next: Option<FieldPath>,
    /// The value that was last selected.
    pub highlight: Option<FieldPath>,
    /// Whether a game is under way, which a change to a starting value does not reach.
    pub under_way: bool,
    pub width: f32,
    pub change: Option<Change>,
    /// The value whose typed text could not be taken, and why.
    pub refused: Option<(FieldPath, String)>,
    pub restart: bool,
}

impl<'a> Form<'a> {
    fn item(&self, field: &FieldPath) -> ValuePath {
        ValuePath { file: self.file.to_owned(), field: field.clone() }
    }

    /// What the value at `field` was when its file was last saved, if it was there.
    pub(super) fn saved_value(&self, field: &FieldPath) -> Option<&'a Value> {
        self.documents.find_saved(&self.item(field))?.get(self.saved?)
    }

    pub(super) fn set(&mut self, verb: &str, node: &Node<'_>, value: Value) {
        let what = node.field.map_or(&node.label, |field| &field.label).to_lowercase();
        self.change = Some(Change {
            name: format!("{verb} {what}"),
            field: node.path.clone(),
            value,
            is_typed: false,
        });
    }

    /// The rows of a table's keys or of a list's items.
    pub(super) fn contents(&mut self, ui: &mut Ui, node: &Node<'_>) {
        match node.schema {
            Schema::List(list) => return self.items(ui, node, list),
            Schema::Variants(variants) if node.filter.is_empty() => self.kind(ui, node, variants),
            _ => {}
        }
        for field in node.schema.fields(node.value) {
            let (key, absent) = (&field.key, field.default.as_ref().unwrap_or(&Value::Null));
            let inner = Node {
                path: node.path.join(key.as_str()),
                label: field.label.clone(),
                field: Some(field),
                schema: &field.schema,
                value: node.value.get(key).unwrap_or(absent),
                saved: node.saved.map(|saved| saved.get(key).unwrap_or(absent)),
                optional: field.is_optional(),
                filter: node.filter,
            };
            self.node(ui, inner, &mut |_| {});
        }
    }

    /// Shows one value. `tools` adds a list item's own buttons at the right of its first row.
    pub(super) fn node(&mut self, ui: &mut Ui, mut node: Node<'_>, tools: &mut dyn FnMut(&mut Ui)) {
        if filter::matches(&node.label, node.filter) {
            node.filter = "";
        } else if !filter::is_inside(node.schema, node.value, node.filter) {
            return;
        }
        // What is folded or being typed stays with its object when others come and go.
        ui.push_id(self.documents.identify(&self.item(&node.path)), |ui| {
            if is_one_line(node.schema) || (node.optional && node.value.is_null()) {
                self.row(ui, &node, tools, |form, ui| form.controls(ui, &node));
                self.remarks(ui, &node, true);
            } else {
                self.group(ui, &node, tools);
            }
        });
    }

    /// A label at the left, controls at the right, and the marks of a changed or selected value.
    fn row(
        &mut self,
        ui: &mut Ui,
        node: &Node<'_>,
        tools: &mut dyn FnMut(&mut Ui),
        controls: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let background = ui.painter().add(Shape::Noop);
        let height = ui.spacing().interact_size.y;
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let room = ui.available_width() - REVERT_WIDTH - self.width * CONTROL_SHARE - LABEL_GAP;
            let size = vec2(if node.is_item() { 30.0 } else { room.max(30.0) }, height);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                let label = Label::new(self.label(ui, node)).truncate().selectable(false);
                explain(ui.add(label.show_tooltip_when_elided(false)), node);
            });
            ui.add_space(LABEL_GAP);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.revert_button(ui, node);
                tools(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| controls(self, ui));
            });
        });
        self.mark(ui, node, row.response.rect, background);
    }

    /// A heading that folds away the rows of a table or list.
    fn group(&mut self, ui: &mut Ui, node: &Node<'_>, tools: &mut dyn FnMut(&mut Ui)) {
        let id = ui.make_persistent_id("open");
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, starts_open(node));
        if self.reveal.as_ref().is_some_and(|reveal| reveal.is_within(&node.path)) {
            state.set_open(true);
        }
        let background = ui.painter().add(Shape::Noop);
        let mut toggled = false;
        let mut header = state.show_header(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.revert_button(ui, node);
                tools(ui);
                if let Schema::List(list) = node.schema {
                    self.list_tools(ui, node, list);
                }
                self.switch(ui, node);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let label = Label::new(self.label(ui, node).strong()).truncate();
                    let label = label.selectable(false).sense(Sense::click());
                    toggled = explain(ui.add(label), node).clicked();
                    if let Some(place) = objects::place_of(node.value).filter(|_| node.is_item()) {
                        ui.add_space(4.0);
                        ui.add(Label::new(RichText::new(place).weak()).truncate());
                    }
                });
            });
        });
        if toggled {
            header.toggle();
        }
        let is_open = header.is_open();
        let (arrow, heading, body) = header.body(|ui| {
            self.remarks(ui, node, false);
            self.contents(ui, node);
        });
        // What a filter finds shows without disturbing what the designer has folded.
        if body.is_none() && !node.filter.is_empty() {
            ui.indent("found", |ui| self.contents(ui, node));
        } else if !is_open {
            self.remarks(ui, node, false);
        }
        self.mark(ui, node, heading.response.rect, background);
        arrow.accessible_name(format!("Fold {}", node.path)).on_hover_text("Show or hide these");
    }

    fn label(&self, ui: &Ui, node: &Node<'_>) -> RichText {
        let text = RichText::new(&node.label);
        match self.problems.iter().find(|problem| problem.field.is_within(&node.path)) {
            Some(problem) => text.color(widgets::severity(ui, problem.severity).1),
            None if is_changed(node) => text.color(widgets::accent(ui)),
            None => text,
        }
    }

    fn mark(&self, ui: &Ui, node: &Node<'_>, row: Rect, background: egui::layers::ShapeIdx) {
        if self.highlight.as_ref() == Some(&node.path) {
            let fill = widgets::accent(ui).gamma_multiply(0.14);
            ui.painter().set(background, Shape::rect_filled(row.expand2(vec2(3.0, 1.0)), 3, fill));
        }
        let is_target = |reveal: &FieldPath| match is_one_line(node.schema) {
            true => reveal.is_within(&node.path),
            false => *reveal == node.path,
        };
        if self.reveal.as_ref().is_some_and(is_target) {
            ui.scroll_to_rect(row.expand(40.0), None);
        }
    }

    fn revert_button(&mut self, ui: &mut Ui, node: &Node<'_>) {
        // A scope takes one automatic id either way, so a drag survives the button's appearing.
        ui.scope(|ui| match node.saved.filter(|_| is_changed(node)) {
            Some(saved) => {
                ui.visuals_mut().override_text_color = Some(widgets::accent(ui));
                let tip = match saved {
                    Value::Number(number) => value::spell(number.as_f64().unwrap_or_default()),
                    Value::String(_) | Value::Bool(_) => saved.to_string(),
                    _ => "what it was".to_owned(),
                };
                let button =
                    icon_button(ui, "⟲", &format!("Changed since the last save. Revert to {tip}"));
                if button.accessible_name(format!("Revert {}", node.path)).clicked() {
                    self.set("Revert", node, saved.clone());
                }
            }
            None => drop(ui.allocate_space(vec2(20.0, 20.0))),
        });
    }

    /// The box that gives an optional value one, or takes it away.
    fn switch(&mut self, ui: &mut Ui, node: &Node<'_>) {
        let mut on = !node.value.is_null();
        if node.optional {
            let response = ui.checkbox(&mut on, "").accessible_name(format!("Set {}", node.path));
            if response.on_hover_text("Whether this has a value of its own").changed() {
                let saved = node.saved.filter(|saved| !saved.is_null()).cloned();
                let value = on.then(|| saved.unwrap_or_else(|| self.blank(node.schema)));
                self.set(if on { "Set" } else { "Unset" }, node, value.unwrap_or_default());
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, node: &Node<'_>) {
        self.switch(ui, node);
        let width = ui.available_width();
        if node.optional && node.value.is_null() {
            ui.weak("not set");
        } else if let Schema::List(list) = node.schema {
            let gaps = ui.spacing().item_spacing.x * (list.max - 1) as f32;
            for (index, value) in node.value.as_array().into_iter().flatten().enumerate() {
                let part =
                    Node { path: node.path.join(index), schema: &list.item, value, ..node.clone() };
                ui.push_id(index, |ui| {
                    self.control(ui, &part, "", (width - gaps) / list.max as f32)
                });
            }
        } else {
            self.control(ui, node, node.field.map_or("", |field| &field.unit), width);
        }
    }

    fn control(&mut self, ui: &mut Ui, node: &Node<'_>, unit: &str, width: f32) {
        let (name, refusal) = (node.path.to_string(), value::Refusal::default());
        let (response, changed) = match node.schema {
            Schema::Number(number) => value::number(ui, node.value, number, unit, width, &refusal),
            Schema::Text(text) => match &text.names {
                Some(set) => value::name(ui, node.value, || (self.names)(set), width),
                None => {
                    let (response, typed) = value::text(ui, node.value, text, width);
                    let objection =
                        typed.as_ref().and_then(|typed| self.objection(text, typed.as_str()?));
                    let typed = typed.filter(|_| objection.is_none());
                    refusal.set(objection);
                    (response, typed)
                }
            },
            Schema::Color => value::color(ui, node.value, &name, width, &refusal),
            Schema::Choice(choices) => value::choice(ui, node.value, choices, width),
            Schema::Flag => value::flag(ui, node.value),
            Schema::Record(_) | Schema::Variants(_) | Schema::List(_) => {
                unreachable!("tables and lists are groups of rows")
            }
        };
        if let Some(why) = refusal.take() {
            self.refused = Some((node.path.clone(), why));
        }
        let is_typed = explain(response.accessible_name(name), node).lost_focus();
        if let Some(value) = changed {
            self.set("Change", node, value);
            self.change.iter_mut().for_each(|change| change.is_typed = is_typed);
        }
    }

    /// Why `typed` cannot be the name of something that other files name.
    fn objection(&self, text: &Text, typed: &str) -> Option<String> {
        let set = text.name_of.as_ref()?;
        if typed.trim().is_empty() {
            Some("It needs a name, so nothing changed.".to_owned())
        } else {
            let is_taken = self.documents.is_name_taken(self.file, set, typed);
            is_taken
                .then(|| format!("Another of the {set} is called {typed:?}, so nothing changed."))
        }
    }

    /// The drop-down that decides a table's other keys. Keys that both kinds have keep their values.
    fn kind(&mut self, ui: &mut Ui, node: &Node<'_>, variants: &[Variant]) {
        let (path, label) = (node.path.join(TAG), widgets::in_words(TAG));
        let tag = Node { path, label, value: &node.value[TAG], saved: None, ..node.clone() };
        self.row(ui, &tag, &mut |_| {}, |form, ui| {
            let (response, picked) = value::choice(ui, tag.value, variants, ui.available_width());
            explain(response.accessible_name(tag.path.to_string()), &tag);
            let is_picked =
                |variant: &&Variant| picked.as_ref().is_some_and(|name| *name == *variant.name);
            let Some(variant) = variants.iter().find(is_picked) else { return };
            let mut table = form.blank(&Schema::Variants(vec![variant.clone()]));
            for old in node.schema.fields(node.value) {
                if variant.fields.iter().any(|new| new.key == old.key && new.schema == old.schema) {
                    table[&old.key] = node.value[&old.key].clone();
                }
            }
            form.set("Change kind of", node, table);
        });
    }

    /// What is wrong with a value, and whether a change to it waits for a restart.
    pub(super) fn remarks(&mut self, ui: &mut Ui, node: &Node<'_>, inner_too: bool) {
        let is_here = |problem: &&&Problem| match inner_too {
            true => problem.field.is_within(&node.path),
            false => problem.field == node.path,
        };
        for problem in self.problems.iter().filter(is_here) {
            let color = widgets::severity(ui, problem.severity).1;
            ui.add(Label::new(RichText::new(&problem.message).small().color(color)).wrap());
        }
        if let Some((_, why)) =
            self.refused.as_ref().filter(|(path, _)| inner_too && path.is_within(&node.path))
        {
            ui.add(
                Label::new(RichText::new(why).small().color(ui.visuals().error_fg_color)).wrap(),
            );
        }
        if self.under_way && is_changed(node) && node.field.is_some_and(|field| field.at_start) {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Applies at the start.").small().weak());
                let button = ui.small_button("Restart now");
                self.restart |= button.on_hover_text("Start again with this value").clicked();
            });
        }
    }

    /// A value to start from, whose names of other things are ones that exist.
    pub(super) fn blank(&self, schema: &Schema) -> Value {
        let mut blank = schema.blank();
        if let Schema::Text(text) = schema
            && let Some(name) =
                text.names.as_ref().and_then(|set| (self.names)(set).into_iter().next())
        {
            return name.into();
        }
        for field in schema.fields(&blank.clone()).iter().filter(|field| field.default.is_none()) {
            blank[&field.key] = self.blank(&field.schema);
        }
        blank
    }
}

fn is_changed(node: &Node<'_>) -> bool {
    node.saved.is_some_and(|saved| saved != node.value)
}

/// Whether a value fits beside its label: a plain one, or a few numbers such as a position.
fn is_one_line(schema: &Schema) -> bool {
    match schema {
        Schema::List(list) => {
            list.is_fixed()
                && (1..=4).contains(&list.max)
                && matches!(*list.item, Schema::Number(_))
        }
        other => !other.is_table(),
    }
}

/// Tables and short lists start open, but not each of a list's tables: their names are a menu.
fn starts_open(node: &Node<'_>) -> bool {
    !node.is_item() && node.value.as_array().is_none_or(|items| items.len() <= 12)
}

/// Gives a label or control its tooltip: the doc comment, the range and the key.
fn explain(response: Response, node: &Node<'_>) -> Response {
    response.on_hover_ui(|ui| {
        ui.set_max_width(300.0);
        ui.strong(&node.label);
        let Some(field) = node.field else { return };
        ui.label(&field.about);
        if let Schema::Number(number) = node.schema {
            ui.weak(format!("{} {}", widgets::in_words(&number.range_in_words()), field.unit));
            ui.weak("Drag it, with Shift for fine steps, or click and type.");
        }
        if field.at_start {
            ui.weak("It only matters when a game starts.");
        }
        ui.label(RichText::new(node.path.to_string()).monospace().weak());
    })
}
