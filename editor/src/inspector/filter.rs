//! Which rows the inspector's filter box lets through.

use nightjar_core::schema::Schema;
use serde_json::Value;

/// Whether `label` holds `filter`, which is in lower case.
pub(super) fn matches(label: &str, filter: &str) -> bool {
    filter.is_empty() || label.to_lowercase().contains(filter)
}

/// Whether `value` is a text that holds `filter`, or the label or text of any row inside it does.
pub(super) fn is_inside(schema: &Schema, value: &Value, filter: &str) -> bool {
    match (schema, value) {
        (Schema::Text(_), Value::String(text)) => matches(text, filter),
        (Schema::List(list), Value::Array(items)) => {
            let is_searched = list.item.is_table() || matches!(*list.item, Schema::Text(_));
            is_searched && items.iter().any(|item| finds_item(&list.item, item, filter))
        }
        (_, Value::Object(_)) => schema.fields(value).iter().any(|field| {
            let inner = value.get(&field.key).or(field.default.as_ref()).unwrap_or(&Value::Null);
            matches(&field.label, filter) || is_inside(&field.schema, inner, filter)
        }),
        _ => false,
    }
}

/// Whether a list's item is called by `filter`, or holds a row that is.
pub(super) fn finds_item(schema: &Schema, item: &Value, filter: &str) -> bool {
    let name = crate::objects::name_of(schema, item).unwrap_or_default();
    matches(name, filter) || is_inside(schema, item, filter)
}
