//! What a data type's values may be.
//!
//! A type states its keys, ranges and help once, through `schemars`. The [`Schema`] compiled from
//! that schema drives the reader, the range check, the writer and the editor's inspector alike.

mod check;
mod compile;
mod json;
mod overrides;

use serde_json::{Map, Value};

use crate::{Color, FieldPath, Step};

pub(crate) use check::check;
pub use compile::{label, label_and_unit};
pub use overrides::Overrides;

/// The key that tells the variants of an enum with fields apart: `#[serde(tag = "kind")]`.
pub const TAG: &str = "kind";

/// The form of one value.
#[derive(Clone, Debug, PartialEq)]
pub enum Schema {
    /// `true` or `false`.
    Flag,
    /// A number within a range.
    Number(Number),
    /// Text.
    Text(Text),
    /// A [`Color`].
    Color,
    /// One of a few words. Its variants have no fields.
    Choice(Vec<Variant>),
    /// A table with known keys.
    Record(Vec<Field>),
    /// A table whose [`TAG`] decides its other keys.
    Variants(Vec<Variant>),
    /// Any number of values of one schema.
    List(List),
}

/// A number's range, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// Whether it is an integer.
    pub whole: bool,
    /// The least valid value.
    pub min: f64,
    /// The greatest valid value.
    pub max: f64,
    /// What the Rust type can hold. Between this and the valid range, a value can be shown and fixed.
    pub(crate) storable: (f64, f64),
}

/// What a text may be.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The fewest characters.
    pub min_chars: usize,
    /// The most characters.
    pub max_chars: usize,
    /// The set of the game's names that it picks from: `#[schemars(extend("names" = "enemies"))]`.
    pub names: Option<String>,
    /// The set that it is one of the names of: `#[schemars(extend("name_of" = "enemies"))]`. When
    /// the inspector changes it, the texts that picked it follow.
    pub name_of: Option<String>,
}

/// A list's items and length.
#[derive(Clone, Debug, PartialEq)]
pub struct List {
    /// Each item's schema.
    pub item: Box<Schema>,
    /// The fewest items.
    pub min: usize,
    /// The most items.
    pub max: usize,
}

/// One key of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// The key as files spell it.
    pub key: String,
    /// The key in words, without its unit.
    pub label: String,
    /// Its doc comment.
    pub about: String,
    /// From the key's ending, or `#[schemars(extend("unit" = "cells"))]`. May be empty.
    pub unit: String,
    /// It only matters when a game starts: `#[schemars(extend("at_start" = true))]`.
    pub at_start: bool,
    /// The axes of its numbers, a letter each: `#[schemars(extend("axes" = "xz"))]`. Empty if they have
    /// none, as the ends of a range do not. Without this, the inspector goes by the key.
    pub axes: Option<String>,
    /// Another optional key of its table that may not be given with this one:
    /// `#[schemars(extend("excludes" = "y_m"))]`.
    pub excludes: Option<String>,
    /// What an optional value stands for while it is not set, and the inspector then shows:
    /// `#[schemars(extend("absent" = 0.0))]`.
    pub absent: Option<Value>,
    /// What an optional value starts as when it is ticked in the inspector:
    /// `#[schemars(extend("when_set" = 20.0))]`.
    pub when_set: Option<Value>,
    /// What a file that leaves the key out gets, or `None` if it may not. An `Option` gets null.
    pub default: Option<Value>,
    /// Its value's schema.
    pub schema: Schema,
}

/// One variant of an enum.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// The word that picks it.
    pub name: String,
    /// Its doc comment.
    pub about: String,
    /// Its keys, apart from the tag.
    pub fields: Vec<Field>,
}

impl Schema {
    /// The keys of `value`, if it is a table.
    pub fn fields(&self, value: &Value) -> &[Field] {
        match self {
            Self::Record(fields) => fields,
            Self::Variants(variants) => variants
                .iter()
                .find(|variant| value[TAG] == variant.name.as_str())
                .map_or(&[], |variant| &variant.fields),
            _ => &[],
        }
    }

    /// Whether `is_wanted` holds for it, or for the schema of anything that its values can hold.
    pub fn holds(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        let in_fields = |fields: &[Field]| fields.iter().any(|field| field.schema.holds(is_wanted));
        is_wanted(self)
            || match self {
                Self::Record(fields) => in_fields(fields),
                Self::Variants(variants) => variants.iter().any(|it| in_fields(&it.fields)),
                Self::List(list) => list.item.holds(is_wanted),
                Self::Flag | Self::Number(_) | Self::Text(_) | Self::Color | Self::Choice(_) => {
                    false
                }
            }
    }

    /// Whether its values are tables.
    pub fn is_table(&self) -> bool {
        matches!(self, Self::Record(_) | Self::Variants(_))
    }

    /// The schema of the value at `path` in `tree`, which has this schema.
    pub fn at(&self, path: &FieldPath, tree: &Value) -> Option<&Self> {
        let found =
            path.0.iter().try_fold((self, tree), |(schema, value), step| match (step, schema) {
                (Step::Index(index), Self::List(list)) => Some((&*list.item, value.get(index)?)),
                (Step::Index(_), _) => None,
                (Step::Key(key), _) => {
                    let field = schema.fields(value).iter().find(|field| field.key == *key)?;
                    Some((&field.schema, &value[key]))
                }
            });
        found.map(|(schema, _)| schema)
    }

    /// `tree` with the default of each key that it or a table in it leaves out.
    pub(crate) fn with_defaults(&self, tree: &Value) -> Value {
        let Self::Record(fields) = self else { return tree.clone() };
        let entry = |field: &Field| {
            let value = tree.get(&field.key).or(field.default.as_ref())?;
            Some((field.key.clone(), field.schema.with_defaults(value)))
        };
        Value::Object(fields.iter().filter_map(entry).collect())
    }

    /// The schema of the same values, in which no key of a record may be left out.
    pub(crate) fn without_defaults(&self) -> Self {
        let needed = |field: &Field| Field {
            default: None,
            schema: field.schema.without_defaults(),
            ..field.clone()
        };
        match self {
            Self::Record(fields) => Self::Record(fields.iter().map(needed).collect()),
            Self::List(list) => {
                Self::List(List { item: Box::new(list.item.without_defaults()), ..*list })
            }
            other => other.clone(),
        }
    }

    /// A value within range to start from.
    pub fn blank(&self) -> Value {
        match self {
            Self::Flag => false.into(),
            Self::Number(number) => number.value(1f64.clamp(number.min, number.max)),
            Self::Text(text) => if text.min_chars == 0 { "" } else { "new" }.into(),
            Self::Color => Color::WHITE.to_string().into(),
            Self::Choice(choices) => choices[0].name.as_str().into(),
            Self::Record(fields) => Value::Object(blank_fields(fields).collect()),
            Self::Variants(variants) => variants[0].blank(),
            Self::List(list) => vec![list.item.blank(); list.min].into(),
        }
    }
}

impl Variant {
    /// A table of this variant to start from.
    pub fn blank(&self) -> Value {
        let tag = (TAG.to_owned(), self.name.as_str().into());
        Value::Object(Map::from_iter([tag].into_iter().chain(blank_fields(&self.fields))))
    }
}

fn blank_fields(fields: &[Field]) -> impl Iterator<Item = (String, Value)> {
    fields.iter().map(|field| {
        (field.key.clone(), field.default.clone().unwrap_or_else(|| field.schema.blank()))
    })
}

impl Field {
    /// Whether it may have no value at all.
    pub fn is_optional(&self) -> bool {
        self.default == Some(Value::Null)
    }

    /// Whether it is a table that holds only the values which are given, as [`Overrides`] are.
    pub fn is_sparse(&self) -> bool {
        self.default.as_ref().and_then(Value::as_object).is_some_and(Map::is_empty)
    }
}

impl List {
    /// Whether it always has the same length, as a position does.
    pub fn is_fixed(&self) -> bool {
        self.min == self.max
    }
}

impl Number {
    /// `number` as a tree holds it.
    pub fn value(&self, number: f64) -> Value {
        if self.whole { (number.round() as i64).into() } else { number.into() }
    }

    /// The valid range in words: "from 1 to 20".
    pub fn range_in_words(&self) -> String {
        format!("from {} to {}", self.min, self.max)
    }
}
