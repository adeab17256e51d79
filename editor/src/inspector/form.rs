//! A form for any value, laid out from its [`Schema`].

use egui::{
    Align, Label, Layout, Rect, Response, RichText, Sense, Shape, Ui,
    collapsing_header::CollapsingState, vec2,
};
use nightjar_core::{
    FieldPath, Problem,
    schema::{Field, Schema},
};
use serde_json::Value;

use super::{
    Request,
    change::{Change, NewValue, Targets},
    filter,
    node::Node,
    tooltip::explain,
    value,
};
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
/// How much of a group's contents is scrolled into view with its heading.
const GROUP_PEEK: f32 = 80.0;

/// What a form needs beside the values, and what came of it.
pub(super) struct Form<'a> {
    pub documents: &'a Documents,
    pub file: &'a str,
    /// The file's values as they were last saved.
    pub saved: Option<&'a Value>,
    pub problems: Vec<&'a Problem>,
    pub names: &'a dyn Fn(&str) -> Vec<String>,
    pub first_value: &'a dyn Fn(&ValuePath, &Documents) -> Option<Value>,
    pub note: &'a dyn Fn(&ValuePath, &Documents) -> Option<String>,
    /// The axes of a position that has two numbers.
    pub plane: &'a str,
    pub targets: &'a Targets<'a>,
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
    pub request: Option<Request>,
}

impl<'a> Form<'a> {
    pub(super) fn item(&self, field: &FieldPath) -> ValuePath {
        ValuePath { file: self.file.to_owned(), field: field.clone() }
    }

    /// What the value at `field` was when its file was last saved, if it was there.
    pub(super) fn saved_value(&self, field: &FieldPath) -> Option<&'a Value> {
        self.documents.find_saved(&self.item(field))?.get(self.saved?)
    }

    pub(super) fn set(&mut self, verb: &str, node: &Node<'_>, value: Value) {
        let excluded = (!value.is_null()).then_some(NewValue::Given(Value::Null));
        self.set_both(verb, node, NewValue::Given(value), excluded);
    }

    /// Sets a value and, if it excludes another key, that as well.
    pub(super) fn set_both(
        &mut self,
        verb: &str,
        node: &Node<'_>,
        value: NewValue,
        excluded: Option<NewValue>,
    ) {
        let what = node.field.map_or(&node.label, |field| &field.label).to_lowercase();
        let mut values = vec![(node.path.clone(), value)];
        if let Some((other, value)) = node.excluded.zip(excluded) {
            let mut path = node.path.clone();
            path.0.pop();
            values.push((path.join(other.field.key.as_str()), value));
        }
        self.change = Some(Change { name: format!("{verb} {what}"), values, is_typed: false });
    }

    /// The rows of a table's keys or of a list's items.
    pub(super) fn contents(&mut self, ui: &mut Ui, node: &Node<'_>) {
        match node.schema {
            Schema::List(list) => return self.items(ui, node, list),
            Schema::Variants(variants) if node.filter.is_empty() => self.kind(ui, node, variants),
            _ => {}
        }
        for field in node.schema.fields(node.value) {
            self.node(ui, node.child(field), &mut |_| {});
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
    pub(super) fn row(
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
                let label = ui.add(label.show_tooltip_when_elided(false).sense(Sense::CLICK));
                self.offer_fit(&explain(label, node), node);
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

    /// Gives a number's label or control its context menu.
    pub(super) fn offer_fit(&mut self, response: &Response, node: &Node<'_>) {
        if matches!(node.schema, Schema::Number(_)) {
            response.context_menu(|ui| {
                let tip = "Find the value at which a bot reaches a goal";
                if ui.button("Fit this value…").on_hover_text(tip).clicked() {
                    self.request = Some(Request::Fit(self.item(&node.path)));
                    ui.close();
                }
            });
        }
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
            None if node.is_changed() => text.color(widgets::accent(ui)),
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
            let below = if is_one_line(node.schema) { 0.0 } else { GROUP_PEEK };
            ui.scroll_to_rect(row.with_max_y(row.bottom() + below).expand(40.0), None);
        }
    }

    fn revert_button(&mut self, ui: &mut Ui, node: &Node<'_>) {
        // A scope takes one automatic id either way, so a drag survives the button's appearing.
        ui.scope(|ui| match node.saved.filter(|_| node.is_changed()) {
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
                    let excluded = node.excluded.and_then(|other| other.saved).cloned();
                    let excluded = NewValue::Given(excluded.unwrap_or_default());
                    self.set_both("Revert", node, NewValue::Given(saved.clone()), Some(excluded));
                }
            }
            None => drop(ui.allocate_space(vec2(20.0, 20.0))),
        });
    }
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
/// Nor does a table of overrides that holds none.
fn starts_open(node: &Node<'_>) -> bool {
    let is_unused = node.field.is_some_and(Field::is_sparse)
        && node.value.as_object().is_none_or(|table| table.is_empty());
    !node.is_item() && !is_unused && node.value.as_array().is_none_or(|items| items.len() <= 12)
}
