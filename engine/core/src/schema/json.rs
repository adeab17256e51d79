//! A schema as JSON Schema, for text editors.
//!
//! This says what the reader accepts, where the type's own JSON Schema does not: TOML has no null,
//! an unknown key is an error, and help names the unit. It has no references, which editors follow
//! unevenly.

use serde_json::{Map, Value, json};

use super::{Field, Number, Schema, TAG, Variant, compile::MAX_NUMBER};

impl Schema {
    /// A JSON Schema, of draft 7, for the files that have this schema.
    pub fn to_json_schema(&self) -> Value {
        let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#" });
        merge(&mut schema, self.json());
        schema
    }

    fn json(&self) -> Value {
        let mut json = match self {
            Self::Flag => json!({ "type": "boolean" }),
            Self::Number(number) => json!({
                "type": if number.whole { "integer" } else { "number" },
                "minimum": number.value(number.min),
                "maximum": number.value(number.max),
            }),
            Self::Text(text) => {
                json!({ "type": "string", "minLength": text.min_chars, "maxLength": text.max_chars })
            }
            Self::Color => json!({ "type": "string", "pattern": COLOR_PATTERN }),
            Self::Choice(choices) => choice(choices),
            Self::Record(fields) => table(fields, Map::new()),
            Self::Variants(variants) => {
                json!({ "oneOf": variants.iter().map(variant).collect::<Vec<_>>() })
            }
            Self::List(list) => {
                json!({ "type": "array", "items": list.item.json(), "minItems": list.min, "maxItems": list.max })
            }
        };
        // What only stands for no limit would be noise in an editor's help.
        let is_limit = |value: &Value| value.as_f64().is_none_or(|limit| limit.abs() < MAX_NUMBER);
        if let Value::Object(keywords) = &mut json {
            keywords.retain(|_, value| is_limit(value));
        }
        json
    }
}

const COLOR_PATTERN: &str = "^#?([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$";
fn choice(choices: &[Variant]) -> Value {
    let of = |text: fn(&Variant) -> &String| choices.iter().map(text).collect::<Vec<_>>();
    json!({
        "type": "string",
        "enum": of(|choice| &choice.name),
        "x-taplo": { "docs": { "enumValues": of(|choice| &choice.about) } },
    })
}

fn variant(variant: &Variant) -> Value {
    let tag = json!({ "description": variant.about, "type": "string", "enum": [variant.name] });
    table(&variant.fields, Map::from_iter([(TAG.to_owned(), tag)]))
}

/// A table with `fields`, after the `properties` that it must have.
fn table(fields: &[Field], mut properties: Map<String, Value>) -> Value {
    let needed = fields.iter().filter(|field| field.default.is_none()).map(|field| &field.key);
    let required: Vec<String> = properties.keys().chain(needed).cloned().collect();
    properties.extend(fields.iter().map(|field| (field.key.clone(), property(field))));
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn property(field: &Field) -> Value {
    let mut help = field.about.clone();
    if let Schema::Number(Number { min, max, .. }) = field.schema {
        help += &match (min > -MAX_NUMBER, max < MAX_NUMBER, &field.unit) {
            (true, true, unit) => format!("\n\nFrom {min} to {max} {unit}"),
            (true, false, unit) => format!("\n\nAt least {min} {unit}"),
            (false, true, unit) => format!("\n\nAt most {max} {unit}"),
            (false, false, _) => String::new(),
        };
    }
    let mut property = json!({ "description": help.trim() });
    if let Some(default) = field.default.as_ref().filter(|default| !default.is_null()) {
        property["default"] = default.clone();
    }
    merge(&mut property, field.schema.json());
    property
}

fn merge(into: &mut Value, more: Value) {
    if let (Value::Object(into), Value::Object(more)) = (into, more) {
        into.extend(more);
    }
}
