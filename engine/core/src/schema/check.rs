//! Holding a value to the ranges that its type states.

use serde_json::Value;

use super::{Field, List, Number, Schema};
use crate::{FieldPath, Problem, Step, problem::MAX_PER_FILE};

/// A step that owns nothing, so that a clean file of thousands of objects allocates no paths.
#[derive(Clone, Copy)]
enum Turn<'a> {
    Key(&'a str),
    Index(usize),
}

/// Every value of `tree` that is out of range.
pub(crate) fn check(file: &str, tree: &Value, schema: &Schema) -> Vec<Problem> {
    let mut problems = Vec::new();
    visit(tree, schema, &mut Vec::new(), &mut |way, complaint| {
        if problems.len() < MAX_PER_FILE {
            let steps = way.iter().map(|turn| match *turn {
                Turn::Key(key) => Step::from(key),
                Turn::Index(index) => Step::from(index),
            });
            let field = FieldPath(steps.collect());
            problems.push(Problem::error(file, format!("`{field}` {complaint}")).in_field(field));
        }
    });
    problems
}

fn visit<'a>(
    value: &Value,
    schema: &'a Schema,
    way: &mut Vec<Turn<'a>>,
    report: &mut impl FnMut(&[Turn<'a>], String),
) {
    match schema {
        Schema::Flag | Schema::Color | Schema::Choice(_) => {}
        // A tree holds a number that is not finite as null.
        Schema::Number(number) => match value.as_f64().unwrap_or(f64::NAN) {
            found if (number.min..=number.max).contains(&found) => {}
            found => report(way, number.complaint(found)),
        },
        Schema::Text(text) => match value.as_str().unwrap_or_default().chars().count() {
            0 if text.min_chars > 0 => report(way, "is empty: give it some text".into()),
            chars if (text.min_chars..=text.max_chars).contains(&chars) => {}
            chars => {
                let (min, max) = (text.min_chars, text.max_chars);
                report(way, format!("has {chars} characters, but must have from {min} to {max}"));
            }
        },
        Schema::List(list) => {
            let items = value.as_array().map_or(&[][..], Vec::as_slice);
            if !(list.min..=list.max).contains(&items.len()) {
                report(way, list.complaint(items.len()));
            }
            for (index, item) in items.iter().enumerate() {
                way.push(Turn::Index(index));
                visit(item, &list.item, way, report);
                way.pop();
            }
        }
        Schema::Record(_) | Schema::Variants(_) => {
            let fields = schema.fields(value);
            for field in fields {
                match value.get(&field.key) {
                    None => {}
                    Some(Value::Null) if field.is_optional() => {}
                    Some(inner) => {
                        way.push(Turn::Key(&field.key));
                        if let Some(other) = clash(field, fields, value) {
                            let key = &field.key;
                            let advice = format!("give `{key}` or `{other}`, not both");
                            report(way, format!("is given with `{other}`: {advice}"));
                        }
                        visit(inner, &field.schema, way, report);
                        way.pop();
                    }
                }
            }
        }
    }
}

/// The key that `table` gives although `field` excludes it. Of two that exclude each other, only one says so.
fn clash<'a>(field: &'a Field, fields: &[Field], table: &Value) -> Option<&'a str> {
    let other = field.excludes.as_deref().filter(|other| !table[other].is_null())?;
    let is_mutual = |it: &Field| it.key == other && it.excludes.as_ref() == Some(&field.key);
    (*field.key > *other || !fields.iter().any(is_mutual)).then_some(other)
}

impl Number {
    /// What is wrong with `found`, to follow the value's name.
    pub(crate) fn complaint(&self, found: f64) -> String {
        let kind = if self.whole { "a whole number" } else { "a number" };
        // `Display` would spell 1e300 with three hundred digits.
        let found = if found.abs() < 1e16 { format!("{found}") } else { format!("{found:e}") };
        format!("is {}, but must be {kind} {}", found.to_lowercase(), self.range_in_words())
    }
}

impl List {
    /// What is wrong with a length of `found`, to follow the list's name.
    pub(crate) fn complaint(&self, found: usize) -> String {
        let items = if found == 1 { "item" } else { "items" };
        if self.is_fixed() {
            format!("has {found} {items}, but needs exactly {}", self.min)
        } else if found < self.min {
            format!("has {found} {items}, but needs at least {}", self.min)
        } else {
            format!("has {found} {items}, but the limit is {}", self.max)
        }
    }
}
