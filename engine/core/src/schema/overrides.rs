//! Some of another type's values, such as the rules that one map changes.

use std::{borrow::Cow, fmt, marker::PhantomData};

use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{Schema, TAG};
use crate::{FieldPath, field::tree};

/// Any of the values of a `T`, with `T`'s keys, ranges and help. Give its field `#[serde(default)]`.
///
/// A struct's fields can be given one by one. Anything else, such as a list, is given whole.
pub struct Overrides<T> {
    /// A table with no null and no empty table in it, so that equal overrides compare as equal.
    values: Value,
    of: PhantomData<fn() -> T>,
}

impl<T> Overrides<T> {
    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.values.as_object().is_none_or(Map::is_empty)
    }

    /// The value that it gives the field at `path`, if it gives one.
    pub fn get(&self, path: &FieldPath) -> Option<&Value> {
        path.get(&self.values)
    }
}

impl<T: Serialize + DeserializeOwned + JsonSchema> Overrides<T> {
    /// `base` with these values in place of its own. `None` if a `T` cannot hold them, which it can
    /// if they are in range.
    pub fn over(&self, base: &T) -> Option<T> {
        let whole = tree(base);
        let is_enum = |path: &FieldPath| {
            matches!(Schema::of::<T>().at(path, &whole), Some(Schema::Variants(_)))
        };
        let mut tree = whole.clone();
        merge(&mut tree, &self.values, &FieldPath::default(), &is_enum);
        T::deserialize(tree).ok()
    }
}

fn merge(base: &mut Value, values: &Value, path: &FieldPath, is_enum: &dyn Fn(&FieldPath) -> bool) {
    let is_other_variant = values.get(TAG).is_some_and(|tag| *tag != base[TAG]) && is_enum(path);
    match (base, values) {
        (Value::Object(base), Value::Object(values)) if !is_other_variant => {
            for (key, value) in values {
                merge(
                    base.entry(key).or_insert(Value::Null),
                    value,
                    &path.join(key.as_str()),
                    is_enum,
                );
            }
        }
        (base, _) => base.clone_from(values),
    }
}

fn prune(table: &mut Map<String, Value>) {
    table.retain(|_, value| match value {
        Value::Object(inner) => {
            prune(inner);
            !inner.is_empty()
        }
        other => !other.is_null(),
    });
}

/// Lets a struct's schema, and those of the structs in it, leave out any key.
fn loosen(json: &mut Value) {
    let Some(keywords) = json.as_object_mut() else { return };
    keywords.shift_remove("required");
    let properties = keywords.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(Map::values_mut) {
        let is_struct = property["type"] == "object" && property["properties"].is_object();
        property["default"] = if is_struct { Map::new().into() } else { Value::Null };
        if is_struct {
            loosen(property);
        }
    }
}

impl<T: JsonSchema> JsonSchema for Overrides<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}Overrides", T::schema_name()).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        let mut json = super::compile::inlined::<T>().to_value();
        loosen(&mut json);
        json.try_into().expect("it is still a schema")
    }
}

impl<T> Serialize for Overrides<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.values.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Overrides<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = Map::deserialize(deserializer)?;
        prune(&mut table);
        Ok(Self { values: table.into(), of: PhantomData })
    }
}

// Deriving these would ask the same of `T`.
impl<T> Default for Overrides<T> {
    fn default() -> Self {
        Self { values: Map::new().into(), of: PhantomData }
    }
}

impl<T> Clone for Overrides<T> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), of: PhantomData }
    }
}

impl<T> PartialEq for Overrides<T> {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl<T> fmt::Debug for Overrides<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Overrides({})", self.values)
    }
}
