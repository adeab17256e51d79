//! A list's columns: each plain value of an item has one, headed by its path, as `attack.kind` is.

use nightjar_core::{
    FieldPath,
    schema::{Field, List, Schema, TAG},
};
use serde_json::Value;

use super::text;
use crate::{Documents, ValuePath};

/// The longest list inside an item that a heading can reach into.
const MOST_INDEX: usize = 16_384;

/// A column of a pasted table.
pub(super) struct Column<'a> {
    /// Its place in a row.
    pub index: usize,
    /// The way from an item to its value.
    pub path: FieldPath,
    /// That of its value or, for a [`TAG`], of the table that has it.
    pub schema: &'a Schema,
}

impl<'a> Column<'a> {
    /// The column under `heading`, if that names a plain value of an `item`. A key may be in any
    /// case, or spelt as the inspector's label.
    pub(super) fn named(heading: &str, index: usize, item: &'a Schema) -> Option<Self> {
        let mut column = Self { index, path: FieldPath::default(), schema: item };
        let steps = text::unguard(heading).split(['.', '[', ']']).filter(|it| !it.is_empty());
        let mut steps = steps.map(letters).peekable();
        while let Some(step) = steps.next() {
            match column.schema {
                Schema::List(list) => {
                    let at: usize = step.parse().ok().filter(|&at| at < MOST_INDEX)?;
                    column.path = column.path.join(at);
                    column.schema = &list.item;
                }
                Schema::Variants(_) if step == TAG && steps.peek().is_none() => {
                    return Some(Self { path: column.path.join(TAG), ..column });
                }
                table => {
                    let fields = every_field(table);
                    let by_key = fields.iter().find(|it| letters(&it.key) == step);
                    let field = by_key.or(fields.iter().find(|it| letters(&it.label) == step))?;
                    column.path = column.path.join(field.key.as_str());
                    column.schema = &field.schema;
                }
            }
        }
        (!column.schema.is_table() && !matches!(column.schema, Schema::List(_))).then_some(column)
    }

    /// Its cell of `row`.
    pub(super) fn cell<'r>(&self, row: &'r [String]) -> &'r str {
        row.get(self.index).map_or("", String::as_str)
    }
}

/// The letters and digits of `name`, in lower case.
pub(super) fn letters(name: &str) -> String {
    name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// The keys that a table can have, whichever variant it is.
fn every_field(table: &Schema) -> Vec<&Field> {
    let Schema::Variants(variants) = table else {
        return table.fields(&Value::Null).iter().collect();
    };
    let mut fields: Vec<&Field> = Vec::new();
    for field in variants.iter().flat_map(|variant| &variant.fields) {
        if fields.iter().all(|known| known.key != field.key) {
            fields.push(field);
        }
    }
    fields
}

/// The schema of `list` and its items, with their defaults filled in, if they are tables.
pub(super) fn list_of_tables(
    documents: &Documents,
    list: &ValuePath,
) -> Option<(List, Vec<Value>)> {
    let tree = documents.tree(&list.file)?;
    let Schema::List(schema) = documents.schema(&list.file)?.at(&list.field, &tree)? else {
        return None;
    };
    let mut items = list.field.get(&tree).and_then(Value::as_array).cloned().unwrap_or_default();
    items.iter_mut().for_each(|item| fill_defaults(&schema.item, item));
    schema.item.is_table().then(|| (schema.clone(), items))
}

fn fill_defaults(schema: &Schema, value: &mut Value) {
    if let (Schema::List(list), Value::Array(items)) = (schema, &mut *value) {
        items.iter_mut().for_each(|item| fill_defaults(&list.item, item));
    }
    for field in schema.fields(value) {
        let Value::Object(table) = value else { return };
        let default = || field.default.clone().unwrap_or_default();
        fill_defaults(&field.schema, table.entry(&field.key).or_insert_with(default));
    }
}

/// The paths of the columns for `items`. A list inside them has as many as its longest needs.
pub(super) fn all(item: &Schema, items: &[Value]) -> Vec<FieldPath> {
    let mut paths = Vec::new();
    add_columns(item, FieldPath::default(), items, &mut paths);
    paths
}

fn add_columns(schema: &Schema, path: FieldPath, items: &[Value], paths: &mut Vec<FieldPath>) {
    match schema {
        Schema::List(list) => {
            let lengths = items.iter().filter_map(|item| Some(path.get(item)?.as_array()?.len()));
            for index in 0..lengths.max().unwrap_or(0).max(list.min) {
                add_columns(&list.item, path.join(index), items, paths);
            }
        }
        Schema::Record(_) | Schema::Variants(_) => {
            paths.extend(matches!(schema, Schema::Variants(_)).then(|| path.join(TAG)));
            for field in every_field(schema) {
                add_columns(&field.schema, path.join(field.key.as_str()), items, paths);
            }
        }
        Schema::Flag | Schema::Number(_) | Schema::Text(_) | Schema::Color | Schema::Choice(_) => {
            paths.push(path);
        }
    }
}

/// Each plain value in `tree`, null included, with the way to it.
pub(super) fn leaves(tree: &Value) -> Vec<(FieldPath, &Value)> {
    fn visit<'a>(value: &'a Value, path: FieldPath, found: &mut Vec<(FieldPath, &'a Value)>) {
        match value {
            Value::Object(table) => {
                table.iter().for_each(|(key, it)| visit(it, path.join(key.as_str()), found));
            }
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(at, it)| visit(it, path.join(at), found));
            }
            plain => found.push((path, plain)),
        }
    }
    let mut found = Vec::new();
    visit(tree, FieldPath::default(), &mut found);
    found
}
