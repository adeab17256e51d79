//! The outliner: the objects of the open map, which are the items of the lists in its file.

use egui::{Align, CollapsingHeader, Layout, Rect, RichText, Ui, vec2};
use nightjar_core::{
    field,
    schema::{Field, Schema},
};
use serde_json::Value;

use crate::{Context, Documents, Tools, ValuePath, objects, widgets};

/// The lists of objects in a file with this schema and these values.
fn lists<'a>(
    schema: &'a Schema,
    tree: &'a Value,
) -> impl Iterator<Item = (&'a Field, &'a Schema, &'a [Value])> {
    schema.fields(tree).iter().filter_map(|field| match (&field.schema, &tree[&field.key]) {
        (Schema::List(list), Value::Array(items)) if !list.is_fixed() && !items.is_empty() => {
            Some((field, &*list.item, items.as_slice()))
        }
        _ => None,
    })
}

/// Every object in `file`.
pub(super) fn objects(documents: &Documents, file: &str) -> Vec<ValuePath> {
    let (Some(schema), Some(tree)) = (documents.schema(file), documents.tree(file)) else {
        return Vec::new();
    };
    let item = |key: &str, index| ValuePath { file: file.to_owned(), field: field![key, index] };
    let in_list = |(field, _, items): (&Field, _, &[Value])| {
        (0..items.len()).map(|index| item(&field.key, index)).collect::<Vec<_>>()
    };
    lists(schema, &tree).flat_map(in_list).collect()
}

/// Lists the objects in `file`. Returns whether one was double-clicked, to be framed.
pub(super) fn show<T: Tools>(
    ui: &mut Ui,
    tools: &mut T,
    cx: &mut Context<'_, T>,
    file: &str,
) -> bool {
    let (Some(schema), Some(tree)) = (cx.documents.schema(file).cloned(), cx.documents.tree(file))
    else {
        return false;
    };
    let mut frame = false;
    for (index, (field, schema, items)) in lists(&schema, &tree).enumerate() {
        if index == 0 {
            widgets::section(ui, "Objects");
        }
        let title = (field.label.as_str(), RichText::new(items.len().to_string()).weak());
        let header =
            CollapsingHeader::new(title).id_salt(&field.key).default_open(items.len() <= 16);
        let shown = header.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            visible_rows(ui, items.len(), |ui, index| {
                let item =
                    ValuePath { file: file.to_owned(), field: field![field.key.as_str(), index] };
                frame |=
                    row(ui, tools, cx, item, describe(schema, &items[index], &field.label, index));
            });
        });
        let header =
            shown.header_response.accessible_name(format!("{} in the outliner", field.label));
        header.on_hover_text(&field.about);
    }
    frame
}

/// Lays out only the rows that can be seen, so that ten thousand cost no more than ten.
fn visible_rows(ui: &mut Ui, total: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let height = ui.spacing().interact_size.y;
    let (_, all) = ui.allocate_space(vec2(ui.available_width(), height * total as f32));
    let index_at = |y: f32| (((y - all.top()) / height).max(0.0) as usize).min(total);
    for index in index_at(ui.clip_rect().top())..index_at(ui.clip_rect().bottom() + height) {
        let top_left = all.min + vec2(0.0, height * index as f32);
        let place = egui::UiBuilder::new()
            .max_rect(Rect::from_min_size(top_left, vec2(all.width(), height)));
        let id = ui.make_persistent_id(index);
        row(
            &mut ui.new_child(place.scope_id(id).layout(Layout::right_to_left(Align::Center))),
            index,
        );
    }
}

fn row<T: Tools>(
    ui: &mut Ui,
    tools: &mut T,
    cx: &mut Context<'_, T>,
    item: ValuePath,
    (name, place): (String, String),
) -> bool {
    ui.spacing_mut().item_spacing.x = 0.0;
    tools.outliner_row(ui, &item, cx);
    let text = match cx.problem_in(&item) {
        Some(problem) => RichText::new(name).color(widgets::severity(ui, problem.severity).1),
        None => RichText::new(name),
    };
    let row = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        widgets::list_row(ui, cx.selection.contains(&item), text, &place)
    });
    let row = row.inner.accessible_name(format!("Select {}", item.field));
    let row = row.on_hover_text("Click to select, Shift-click to add, double-click to frame");
    if row.clicked() {
        cx.selection.click(Some(item), ui.input(|input| input.modifiers.shift));
    }
    row.double_clicked()
}

/// What a row says: the object's name or number, and its place.
fn describe(schema: &Schema, value: &Value, list: &str, index: usize) -> (String, String) {
    let name = objects::name_of(schema, value).or(value.as_str()).map(widgets::in_words);
    let aside = objects::place_of(value).or(value.as_f64().map(|number| number.to_string()));
    (
        name.unwrap_or_else(|| objects::numbered(schema, value, list, index)),
        aside.unwrap_or_default(),
    )
}
