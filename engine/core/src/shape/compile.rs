//! From a type's JSON schema to its [`Shape`].

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

use super::{Field, List, Number, Shape, TAG, Text, Variant};

/// The limits of values whose type states none.
const MAX_NUMBER: f64 = 1e15;
const MAX_CHARS: usize = 4096;
const MAX_ITEMS: usize = 100_000;

/// Endings of keys that name a unit, the longer before those that they end in.
const UNITS: [(&str, &str); 14] = [
    ("_cells_per_s", "cells/s"),
    ("_m_per_s2", "m/s²"),
    ("_m_per_s", "m/s"),
    ("_per_s", "/s"),
    ("_percent", "%"),
    ("_cells", "cells"),
    ("_ticks", "ticks"),
    ("_deg", "°"),
    ("_rad", "rad"),
    ("_px", "px"),
    ("_ms", "ms"),
    ("_hz", "Hz"),
    ("_m", "m"),
    ("_s", "s"),
];

impl Shape {
    /// The shape of `T`.
    ///
    /// # Panics
    /// If `T` holds something that data files cannot: a map, a tuple of mixed types, a type that
    /// contains itself, or an enum with fields that is not tagged by [`TAG`].
    pub fn of<T: JsonSchema>() -> Self {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        compile(settings.into_generator().into_root_schema_for::<T>().as_value())
    }
}

fn compile(schema: &Value) -> Shape {
    if let Some(options) = schema["anyOf"].as_array() {
        // An `Option` of something that is not one plain type: that thing, or null.
        return compile(&options[0]);
    }
    let options = match schema["oneOf"].as_array() {
        Some(options) => options.as_slice(),
        None if schema["enum"].is_array() => std::slice::from_ref(schema),
        None => return compile_plain(schema),
    };
    if options[0]["type"] == "object" {
        Shape::Variants(options.iter().map(variant).collect())
    } else {
        Shape::Choice(options.iter().flat_map(choices).collect())
    }
}

fn compile_plain(schema: &Value) -> Shape {
    let count = |key: &str, default| schema[key].as_u64().map_or(default, |count| count as usize);
    // An `Option` of a plain type lists that type first, then "null".
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("boolean") => Shape::Flag,
        Some("integer") => Shape::Number(number(schema, true)),
        Some("number") => Shape::Number(number(schema, false)),
        Some("string") if schema["format"] == "color" => Shape::Color,
        Some("string") => Shape::Text(Text {
            min_chars: count("minLength", 0),
            max_chars: count("maxLength", MAX_CHARS),
            names: schema["names"].as_str().map(str::to_owned),
            name_of: schema["name_of"].as_str().map(str::to_owned),
        }),
        Some("array") if schema["items"].is_object() => {
            let mut item = compile(&schema["items"]);
            if let (Shape::Text(text), Some(set)) = (&mut item, schema["names"].as_str()) {
                text.names = Some(set.to_owned());
            }
            let (min, max) = (count("minItems", 0), count("maxItems", MAX_ITEMS));
            Shape::List(List { item: Box::new(item), min, max })
        }
        Some("object") if !schema["additionalProperties"].is_object() => {
            Shape::Record(fields(schema))
        }
        _ => panic!("a data file cannot hold this type: {schema}"),
    }
}

fn number(schema: &Value, whole: bool) -> Number {
    let storable = match schema["format"].as_str().unwrap_or_default() {
        "uint8" => (0.0, u8::MAX.into()),
        "uint16" => (0.0, u16::MAX.into()),
        "uint32" => (0.0, u32::MAX.into()),
        "uint64" | "uint" => (0.0, MAX_NUMBER),
        "int8" => (i8::MIN.into(), i8::MAX.into()),
        "int16" => (i16::MIN.into(), i16::MAX.into()),
        "int32" => (i32::MIN.into(), i32::MAX.into()),
        _ => (-MAX_NUMBER, MAX_NUMBER),
    };
    let min = schema["minimum"].as_f64().unwrap_or(storable.0);
    Number { whole, min, max: schema["maximum"].as_f64().unwrap_or(storable.1), storable }
}

fn fields(schema: &Value) -> Vec<Field> {
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let field = |(key, schema): (&String, &Value)| {
        let ending =
            UNITS.iter().find_map(|(ending, unit)| Some((key.strip_suffix(ending)?, *unit)));
        let (stem, unit) = ending.unwrap_or((key, ""));
        Field {
            key: key.clone(),
            label: label(stem),
            about: about(schema),
            unit: schema["unit"].as_str().unwrap_or(unit).to_owned(),
            at_start: schema["at_start"] == true,
            default: (!required.iter().any(|name| name == key)).then(|| schema["default"].clone()),
            shape: compile(schema),
        }
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

fn variant(schema: &Value) -> Variant {
    let name = schema["properties"][TAG]["const"].as_str();
    let name = name.expect("an enum with fields has #[serde(tag = \"kind\")]").to_owned();
    let fields = fields(schema).into_iter().filter(|field| field.key != TAG).collect();
    Variant { name, about: about(schema), fields }
}

fn choices(schema: &Value) -> Vec<Variant> {
    let words = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    let choice =
        |name: &str| Variant { name: name.into(), about: about(schema), fields: Vec::new() };
    words.filter_map(Value::as_str).map(choice).collect()
}

fn about(schema: &Value) -> String {
    schema["description"]
        .as_str()
        .unwrap_or_default()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn label(stem: &str) -> String {
    let word = |word| match word {
        "hp" => "HP",
        "fov" => "FOV",
        other => other,
    };
    let mut label = stem.split('_').map(word).collect::<Vec<_>>().join(" ");
    if let Some(first) = label.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    label
}
