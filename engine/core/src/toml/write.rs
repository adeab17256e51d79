//! New TOML text, for values that a file does not hold yet. Lines end in `\n`.

use serde_json::Value;

use crate::schema::{Field, Schema, TAG};

const COMMENT_WIDTH: usize = 98;

/// A whole file, with a comment above each value.
pub(super) fn document(tree: &Value, schema: &Schema) -> String {
    let (mut values, mut tables) = (String::new(), String::new());
    for field in schema.fields(tree) {
        let (key, value) = (&field.key, &tree[&field.key]);
        match (&field.schema, value) {
            (_, Value::Null) => {}
            _ if field.is_sparse() => tables += &section(field, value),
            (inner, _) if inner.is_table() => {
                tables += &format!("\n{}[{key}]\n{}", comment(field), body(value, inner, true));
            }
            (Schema::List(list), Value::Array(items))
                if list.item.is_table() && !items.is_empty() =>
            {
                for (index, item) in items.iter().enumerate() {
                    let about = if index == 0 { comment(field) } else { String::new() };
                    tables +=
                        &format!("\n{about}[[{key}]]\n{}", body(item, &list.item, index == 0));
                }
            }
            _ => values += &format!("{}{key} = {}\n", comment(field), inline(value, &field.schema)),
        }
    }
    (values + &tables).trim_start().to_owned()
}

/// A top-level [sparse](Field::is_sparse) table after a blank line, or nothing if it is empty.
pub(super) fn section(field: &Field, table: &Value) -> String {
    match dotted_entries("", &field.schema, table) {
        entries if entries.is_empty() => entries,
        entries => format!("\n{}[{}]\n{entries}\n", comment(field), field.key),
    }
}

/// A key, after `prefix`, and its value under its comment. A sparse table is a dotted key for each value.
pub(super) fn entry(prefix: &str, field: &Field, value: &Value) -> String {
    let key = &field.key;
    if field.is_sparse() {
        dotted_entries(&format!("{prefix}{key}."), &field.schema, value)
    } else {
        format!("{}{prefix}{key} = {}", comment(field), inline(value, &field.schema))
    }
}

fn dotted_entries(prefix: &str, schema: &Schema, table: &Value) -> String {
    let fields = written_fields(table, schema).filter_map(|(_, field)| field);
    fields.map(|field| entry(prefix, field, &table[&field.key])).collect::<Vec<_>>().join("\n")
}

/// The lines under a table's header.
pub(super) fn body(table: &Value, schema: &Schema, commented: bool) -> String {
    let line = |(key, text, field): (&str, String, Option<&Field>)| {
        format!("{}{key} = {text}\n", field.filter(|_| commented).map(comment).unwrap_or_default())
    };
    entries(table, schema).map(line).collect()
}

/// A value as it stands after `=`. Only a list of tables takes more than one line.
pub(super) fn inline(value: &Value, schema: &Schema) -> String {
    match (value, schema) {
        (Value::Array(items), Schema::List(list)) if list.item.is_table() && !items.is_empty() => {
            let line = |item| format!("    {},\n", one_line(item, &list.item));
            format!("[\n{}]", items.iter().map(line).collect::<String>())
        }
        _ => one_line(value, schema),
    }
}

/// A value on a single line.
pub(super) fn one_line(value: &Value, schema: &Schema) -> String {
    match (value, schema) {
        (Value::Array(items), Schema::List(list)) => {
            let items: Vec<_> = items.iter().map(|item| one_line(item, &list.item)).collect();
            format!("[{}]", items.join(", "))
        }
        (Value::Object(_), _) => braces(written_fields(value, schema).map(|(key, field)| {
            format!(
                "{key} = {}",
                one_line(&value[key], field.map_or(schema, |field| &field.schema))
            )
        })),
        // JSON's escapes are TOML's too, but JSON leaves this one control character bare.
        (Value::String(_), _) => value.to_string().replace('\u{7f}', "\\u007f"),
        (Value::Number(number), _) if number.is_f64() => {
            format!("{:?}", number.as_f64().unwrap_or_default())
        }
        // A tree holds a number that is not finite as null.
        (Value::Null, _) => "nan".to_owned(),
        _ => value.to_string(),
    }
}

/// An inline table of `key = value` entries.
pub(super) fn braces(entries: impl Iterator<Item = String>) -> String {
    match entries.collect::<Vec<_>>().join(", ") {
        entries if entries.is_empty() => "{}".to_owned(),
        entries => format!("{{ {entries} }}"),
    }
}

/// A field's doc comment as whole lines.
pub(super) fn comment(field: &Field) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in field.about.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COMMENT_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn entries<'a>(
    table: &'a Value,
    schema: &'a Schema,
) -> impl Iterator<Item = (&'a str, String, Option<&'a Field>)> {
    written_fields(table, schema).map(move |(key, field)| {
        (key, inline(&table[key], field.map_or(schema, |field| &field.schema)), field)
    })
}

/// The keys that a table must spell out: its tag, which has no field, and all that is not a default.
fn written_fields<'a>(
    table: &'a Value,
    schema: &'a Schema,
) -> impl Iterator<Item = (&'a str, Option<&'a Field>)> {
    let tag = matches!(schema, Schema::Variants(_)).then_some((TAG, None));
    let is_needed = |field: &&Field| {
        table.get(&field.key).is_some_and(|value| field.default.as_ref() != Some(value))
    };
    let fields = schema.fields(table).iter().filter(is_needed);
    tag.into_iter().chain(fields.map(|field| (field.key.as_str(), Some(field))))
}
