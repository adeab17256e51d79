//! What the inspector knows of a map's own `[rules]`.

use nightjar_core::{DataFile, FieldPath, field};
use nightjar_editor::{Documents, Value, ValuePath};
use nightjar_paintball_rules::data::{Map, Tuning};

/// The value of `rules.toml` that `item` takes the place of, if it is one of a map's own rules.
pub(super) fn overridden(item: &ValuePath, documents: &Documents) -> Option<Value> {
    Map::name(&item.file)?;
    let within = item.field.0.strip_prefix(&*field!["rules"].0)?;
    FieldPath(within.to_vec()).get(&*documents.tree(Tuning::PATH)?).cloned()
}

/// Says so if `item` is a value of `rules.toml` that has no effect on `map`.
pub(super) fn note(item: &ValuePath, documents: &Documents, map: &str) -> Option<String> {
    let map = (item.file == Tuning::PATH).then(|| documents.get::<Map>(map))??;
    let own = match map.rules.get(&item.field)? {
        Value::Object(_) => return None,
        Value::String(text) => text.clone(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    };
    Some(format!("{} overrides this with {own}.", map.title))
}
