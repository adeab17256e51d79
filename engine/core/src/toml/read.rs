//! From parsed TOML to a tree that fits a schema, forgiving what has only one meaning.

use std::ops::Range;

use serde_json::{Map, Value};
use toml_edit::{Document, Item, TableLike};

use crate::{
    Color, FieldPath, Location, Problem, Step,
    problem::MAX_PER_FILE,
    schema::{Field, List, Number, Schema, TAG, Variant},
};

/// Whether a list that is longer than its type allows is refused.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lists {
    Limited,
    Unlimited,
}

/// Whether a key that the schema lacks is refused.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum UnknownKeys {
    Refused,
    Skipped,
}

pub(super) fn tree(
    file: &str,
    document: &Document<String>,
    schema: &Schema,
    lists: Lists,
    unknown_keys: UnknownKeys,
) -> Result<Value, Vec<Problem>> {
    let mut reader = Reader {
        lists,
        unknown_keys,
        file,
        text: document.raw(),
        field: FieldPath::default(),
        problems: Vec::new(),
    };
    let tree = reader.value(document.as_item(), schema);
    tree.filter(|_| reader.problems.is_empty()).ok_or(reader.problems)
}

struct Reader<'a> {
    lists: Lists,
    unknown_keys: UnknownKeys,
    file: &'a str,
    text: &'a str,
    field: FieldPath,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn value(&mut self, item: &Item, schema: &Schema) -> Option<Value> {
        let read = match schema {
            Schema::Flag => item.as_bool().map(Value::from).ok_or("true or false"),
            Schema::Text(_) => item.as_str().map(Value::from).ok_or("text in quotes"),
            Schema::Number(range) => return self.number(item, range),
            Schema::Color => match item.as_str().map(str::parse::<Color>) {
                Some(Ok(color)) => Ok(color.to_string().into()),
                Some(Err(message)) => return self.refuse(item.span(), message),
                None => Err("a colour in quotes, such as \"#ff8800\""),
            },
            Schema::Choice(choices) => {
                return Some(self.choice(item, choices)?.name.as_str().into());
            }
            Schema::List(list) => return self.list(item, list),
            Schema::Record(_) | Schema::Variants(_) => match item.as_table_like() {
                Some(table) => return self.table(table, item.span(), schema),
                None => Err("a table of keys and values"),
            },
        };
        read.map_or_else(|wanted| self.mismatch(item, wanted), Some)
    }

    fn number(&mut self, item: &Item, range: &Number) -> Option<Value> {
        let Some(found) = item.as_value().and_then(number) else {
            let quotes = if item.is_str() { ", without quotes" } else { "" };
            return self.mismatch(item, &format!("a number {}{quotes}", range.range_in_words()));
        };
        if !(range.storable.0..=range.storable.1).contains(&found)
            || (range.whole && found.fract() != 0.0)
        {
            return self
                .refuse(item.span(), format!("`{}` {}", self.field, range.complaint(found)));
        }
        Some(range.value(found))
    }

    fn choice<'s>(&mut self, item: &Item, choices: &'s [Variant]) -> Option<&'s Variant> {
        let word = item.as_str().map(|word| word.trim().replace([' ', '-'], "_"));
        let found = |word: String| choices.iter().find(|c| c.name.eq_ignore_ascii_case(&word));
        word.and_then(found).or_else(|| self.mismatch(item, &one_of(choices)))
    }

    fn list(&mut self, item: &Item, list: &List) -> Option<Value> {
        let tables = item.as_array_of_tables().map(|tables| tables.len());
        let Some(count) = tables.or(item.as_array().map(|array| array.len())) else {
            return self.mismatch(item, "a list in [brackets]");
        };
        if (count > list.max && self.lists == Lists::Limited)
            || (list.is_fixed() && count != list.min)
        {
            let hint = if list.is_fixed() && count > list.max { DECIMALS } else { "" };
            let message = format!("`{}` {}{hint}", self.field, list.complaint(count));
            return self.refuse(item.span(), message);
        }
        let items = (0..count).map(|index| self.inside(index, item.get(index)?, &list.item));
        // Collected first, so that a bad item does not hide those after it.
        items.collect::<Vec<_>>().into_iter().collect()
    }

    fn table(
        &mut self,
        table: &dyn TableLike,
        span: Option<Range<usize>>,
        schema: &Schema,
    ) -> Option<Value> {
        let mut read = Map::new();
        let fields = match (schema, table.get(TAG)) {
            (Schema::Variants(variants), None) => {
                let message = format!("`{}` needs a `{TAG}`: {}", self.field, one_of(variants));
                return self.refuse(span, message);
            }
            (Schema::Variants(variants), Some(tag)) => {
                self.field.0.push(TAG.into());
                let variant = self.choice(tag, variants);
                self.field.0.pop();
                read.insert(TAG.into(), variant?.name.as_str().into());
                &variant?.fields
            }
            _ => schema.fields(&Value::Null),
        };
        let mut meant = Vec::new();
        for (key, item) in table.iter() {
            if let Some(field) = fields.iter().find(|field| field.key == key) {
                read.extend(self.inside(key, item, &field.schema).map(|value| (key.into(), value)));
            } else if self.unknown_keys == UnknownKeys::Refused
                && !read.contains_key(key)
                && self.problems.len() < MAX_PER_FILE
            {
                meant.extend(self.unknown_key(table, key, fields));
            }
        }
        let is_missing = |field: &&Field| {
            field.default.is_none()
                && !table.contains_key(&field.key)
                && !meant.contains(&&*field.key)
        };
        for field in fields.iter().filter(is_missing) {
            let message = format!("`{}` is missing. {}", self.field.join(&*field.key), field.about);
            self.refuse::<()>(span.clone(), message.trim_end().to_owned());
        }
        Some(read.into())
    }

    /// Reports a key that the table does not have, and returns the one that was probably meant.
    fn unknown_key<'s>(
        &mut self,
        table: &dyn TableLike,
        key: &str,
        fields: &'s [Field],
    ) -> Option<&'s str> {
        let known = || fields.iter().map(|field| field.key.as_str());
        let meant = nearest(key, known());
        let advice = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the keys here are {}", known().collect::<Vec<_>>().join(", ")),
        };
        let span = table.key(key).and_then(|key| key.span());
        self.refuse::<()>(span, format!("unknown key `{key:.60}`: {advice}"));
        meant
    }

    fn inside(&mut self, step: impl Into<Step>, item: &Item, schema: &Schema) -> Option<Value> {
        self.field.0.push(step.into());
        let value = self.value(item, schema);
        self.field.0.pop();
        value
    }

    fn mismatch<T>(&mut self, item: &Item, wanted: &str) -> Option<T> {
        let spelt = item.as_value().and_then(|value| self.text.get(value.span()?));
        let found = spelt.filter(|spelt| spelt.len() <= 40 && !spelt.contains('\n'));
        let found = found.map_or_else(|| format!("a TOML {}", item.type_name()), str::to_owned);
        self.refuse(item.span(), format!("`{}` is {found}, but must be {wanted}", self.field))
    }

    fn refuse<T>(&mut self, span: Option<Range<usize>>, message: String) -> Option<T> {
        if self.problems.len() < MAX_PER_FILE {
            let problem = Problem::error(self.file, message).in_field(self.field.clone());
            self.problems.push(problem.at(Location::of(span.unwrap_or_default(), self.text)));
        }
        None
    }
}

const DECIMALS: &str = " (decimals take a point, not a comma)";

pub(super) fn number(value: &toml_edit::Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn one_of(choices: &[Variant]) -> String {
    let words: Vec<_> = choices.iter().map(|choice| format!("{:?}", choice.name)).collect();
    format!("one of {}", words.join(", "))
}

/// The name among `known` that `word` is a slip for: a few letters off, or without its unit.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(100).collect::<String>().to_lowercase().replace(['-', ' '], "_");
    let distance = |name: &'a str| {
        let slips = |other: &str| {
            let slips = strsim::osa_distance(&word, other);
            (slips <= (other.len().min(word.len()) / 4).max(1)).then_some(slips)
        };
        let stems = name.match_indices('_').map(|(end, _)| &name[..end]);
        let is_longer = word.strip_prefix(name).is_some_and(|rest| rest.starts_with('_'));
        let in_part = stems.filter_map(slips).min().or(is_longer.then_some(0));
        let has_other_unit = || {
            let stem = |key: &'_ str| key.rsplit_once('_').map(|(stem, _)| stem.to_owned());
            stem(name).is_some() && stem(name) == stem(&word)
        };
        let rank = slips(name).map(|slips| (0, slips)).or(in_part.map(|slips| (1, slips)));
        Some((rank.or(has_other_unit().then_some((2, 0)))?, name))
    };
    known.into_iter().filter_map(distance).min_by_key(|(rank, _)| *rank).map(|(_, name)| name)
}
