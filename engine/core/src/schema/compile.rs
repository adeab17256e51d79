//! From a type's JSON Schema to its [`Schema`].

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

use super::{Field, List, Number, Schema, TAG, Text, Variant};

/// The limits of values whose type states none.
pub(super) const MAX_NUMBER: f64 = 1e15;
const MAX_CHARS: usize = 4096;
const MAX_ITEMS: usize = 100_000;

/// Endings of keys that name a unit, the longer before those that they end in.
const UNITS: [(&str, &str); 16] = [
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
    ("_kg", "kg"),
    ("_h", "h"),
    ("_m", "m"),
    ("_s", "s"),
];

impl Schema {
    /// The schema of `T`.
    ///
    /// # Panics
    /// If `T` holds something that data files cannot: a map, a tuple of mixed types, a type that
    /// contains itself, or an enum with fields that is not tagged by [`TAG`].
    pub fn of<T: JsonSchema>() -> Self {
        compile(&T::schema_name(), inlined::<T>().as_value())
    }
}

/// The JSON Schema of `T`, with no references.
pub(super) fn inlined<T: JsonSchema>() -> schemars::Schema {
    let mut settings = SchemaSettings::default();
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    settings.into_generator().into_root_schema_for::<T>()
}

fn compile(key: &str, json: &Value) -> Schema {
    if let Some(options) = json["anyOf"].as_array() {
        // An `Option` of something that is not one plain type: that thing, or null.
        return compile(key, &options[0]);
    }
    let options = match json["oneOf"].as_array() {
        Some(options) => options.as_slice(),
        None if json["enum"].is_array() => std::slice::from_ref(json),
        None => return compile_plain(key, json),
    };
    if options[0]["type"] == "object" {
        Schema::Variants(options.iter().map(variant).collect())
    } else {
        Schema::Choice(options.iter().flat_map(choices).collect())
    }
}

fn compile_plain(key: &str, json: &Value) -> Schema {
    let count =
        |keyword: &str, default| json[keyword].as_u64().map_or(default, |count| count as usize);
    // An `Option` of a plain type lists that type first, then "null".
    match json["type"].as_str().or(json["type"][0].as_str()) {
        Some("boolean") => Schema::Flag,
        Some("integer") => Schema::Number(number(json, true)),
        Some("number") => Schema::Number(number(json, false)),
        Some("string") if json["format"] == "color" => Schema::Color,
        Some("string") => Schema::Text(Text {
            min_chars: count("minLength", 0),
            max_chars: count("maxLength", MAX_CHARS),
            names: json["names"].as_str().map(str::to_owned),
            name_of: json["name_of"].as_str().map(str::to_owned),
        }),
        Some("array") if json["items"].is_object() => {
            let mut item = compile(key, &json["items"]);
            if let (Schema::Text(text), Some(set)) = (&mut item, json["names"].as_str()) {
                text.names = Some(set.to_owned());
            }
            let (min, max) = (count("minItems", 0), count("maxItems", MAX_ITEMS));
            Schema::List(List { item: Box::new(item), min, max })
        }
        Some("object") if !json["additionalProperties"].is_object() => Schema::Record(fields(json)),
        _ => panic!(
            "a data file cannot hold the type of `{key}`: in place of a map or a tuple, use a struct, or a list of structs with a `name`. Its schema is {json}"
        ),
    }
}

fn number(json: &Value, whole: bool) -> Number {
    let storable = match json["format"].as_str().unwrap_or_default() {
        "uint8" => (0.0, u8::MAX.into()),
        "uint16" => (0.0, u16::MAX.into()),
        "uint32" => (0.0, u32::MAX.into()),
        "uint64" | "uint" => (0.0, MAX_NUMBER),
        "int8" => (i8::MIN.into(), i8::MAX.into()),
        "int16" => (i16::MIN.into(), i16::MAX.into()),
        "int32" => (i32::MIN.into(), i32::MAX.into()),
        _ => (-MAX_NUMBER, MAX_NUMBER),
    };
    let min = json["minimum"].as_f64().unwrap_or(storable.0);
    Number { whole, min, max: json["maximum"].as_f64().unwrap_or(storable.1), storable }
}

fn fields(json: &Value) -> Vec<Field> {
    let required = json["required"].as_array().map_or(&[][..], Vec::as_slice);
    let field = |(key, json): (&String, &Value)| {
        let (label, unit) = label_and_unit(key);
        Field {
            key: key.clone(),
            label,
            about: about(json),
            unit: json["unit"].as_str().unwrap_or(unit).to_owned(),
            at_start: json["at_start"] == true,
            axes: json["axes"].as_str().map(str::to_owned),
            excludes: json["excludes"].as_str().map(str::to_owned),
            absent: json.get("absent").cloned(),
            when_set: json.get("when_set").cloned(),
            default: (!required.iter().any(|name| name == key)).then(|| json["default"].clone()),
            schema: compile(key, json),
        }
    };
    json["properties"].as_object().into_iter().flatten().map(field).collect()
}

fn variant(json: &Value) -> Variant {
    let name = json["properties"][TAG]["const"].as_str();
    let name = name.expect("an enum with fields has #[serde(tag = \"kind\")]").to_owned();
    let fields = fields(json).into_iter().filter(|field| field.key != TAG).collect();
    Variant { name, about: about(json), fields }
}

fn choices(json: &Value) -> Vec<Variant> {
    let words = json["enum"].as_array().into_iter().flatten().chain([&json["const"]]);
    let choice = |name: &str| Variant { name: name.into(), about: about(json), fields: Vec::new() };
    words.filter_map(Value::as_str).map(choice).collect()
}

fn about(json: &Value) -> String {
    json["description"]
        .as_str()
        .unwrap_or_default()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// A key in words, and the unit that its ending gives, which may be empty.
pub fn label_and_unit(key: &str) -> (String, &'static str) {
    let ending = UNITS.iter().find_map(|(ending, unit)| Some((key.strip_suffix(ending)?, *unit)));
    let (stem, unit) = ending.unwrap_or((key, ""));
    (label(stem), unit)
}

/// A name in words: `flat_out` gives "Flat out".
pub fn label(stem: &str) -> String {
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
