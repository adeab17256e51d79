//! The outliner's rows: a list's heading, and an object.

use egui::{Align, Layout, Response, RichText, Ui};
use nightjar_core::{Step, schema::Schema};
use serde_json::Value;

use super::search::Group;
use crate::{Context, Documents, Tools, ValuePath, objects, widgets};

/// A heading that folds a list away.
pub(super) fn heading(ui: &mut Ui, group: &Group, is_open: bool) -> Response {
    let count = match group.found.len() {
        found if found == group.total => found.to_string(),
        found => format!("{found} of {}", group.total),
    };
    let title = RichText::new(format!("{} {}", if is_open { "⏷" } else { "⏵" }, group.label));
    let row = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        widgets::list_row(ui, false, title.strong(), &count)
    });
    let row = row.inner.accessible_name(format!("{} in the outliner", group.label));
    row.on_hover_text(&group.about)
}

/// The row of `item`, which is in the list called `list`.
pub(super) fn object<T: Tools>(
    ui: &mut Ui,
    tools: &mut T,
    cx: &mut Context<'_, T>,
    item: &ValuePath,
    list: &str,
) -> Response {
    let (name, aside) = describe(cx.documents, item, list).unwrap_or_default();
    ui.spacing_mut().item_spacing.x = 0.0;
    tools.outliner_row(ui, item, cx);
    let text = match cx.problem_in(item) {
        Some(problem) => RichText::new(&name).color(widgets::severity(ui, problem.severity).1),
        None => RichText::new(&name),
    };
    let row = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(14.0);
        widgets::list_row(ui, cx.selection.contains(item), text, &aside)
    });
    let row = row.inner.accessible_name(format!("Select {}", item.field));
    ui.ctx().accesskit_node_builder(row.id, |node| node.set_description(name));
    row.on_hover_text("Click to select, Shift-click to add, double-click to frame")
}

/// What a row says: the object's own name as it was typed, or else its kind and number; and its place.
fn describe(documents: &Documents, item: &ValuePath, list: &str) -> Option<(String, String)> {
    let tree = documents.tree(&item.file)?;
    let schema: &Schema = documents.schema(&item.file)?.at(&item.field, &tree)?;
    let value: &Value = item.field.get(&tree)?;
    let &Step::Index(index) = item.field.0.last()? else { return None };
    let name = match (objects::own_name(value).or(value.as_str()), objects::name_of(schema, value))
    {
        (Some(own), _) => own.to_owned(),
        (None, Some(kind)) => format!("{} {}", widgets::in_words(kind), index + 1),
        (None, None) => objects::numbered(schema, value, list, index),
    };
    let aside = objects::place_of(value).or(value.as_f64().map(|number| number.to_string()));
    Some((name, aside.unwrap_or_default()))
}
