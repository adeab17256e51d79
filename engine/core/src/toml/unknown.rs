//! The values of a file that its schema has no key for.

use serde_json::Value;
use toml_edit::{Document, Item};

use crate::{FieldPath, schema::Schema};

/// Each of them as a comment, for a new layout of the file to keep.
pub(super) fn as_comments(document: &Document<String>, schema: &Schema) -> String {
    let mut entries = Vec::new();
    collect(document.as_item(), Some(schema), &FieldPath::default(), document.raw(), &mut entries);
    entries.iter().flat_map(|entry| entry.lines()).map(|line| format!("# {line}\n")).collect()
}

fn collect(
    item: &Item,
    schema: Option<&Schema>,
    field: &FieldPath,
    text: &str,
    entries: &mut Vec<String>,
) {
    if let Some(table) = item.as_table_like() {
        let known = schema.map(|schema| schema.fields(&Value::Null)).unwrap_or_default();
        for (key, inner) in table.iter() {
            let schema = known.iter().find(|known| known.key == key).map(|known| &known.schema);
            collect(inner, schema, &field.join(key), text, entries);
        }
    } else if schema.is_none() {
        entries.extend(item.span().map(|span| format!("{field} = {}", &text[span])));
    }
}
