//! Which values differ between two versions of a file.

use serde_json::Value;

use crate::{FieldPath, Parsed};

/// One value that differs.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The file's path.
    pub file: String,
    /// The way to the value. Empty for a file that is not TOML, or that only one version has.
    pub field: FieldPath,
    /// The value in the first version, or null if that lacks it.
    pub old: Value,
    /// The same in the second.
    pub new: Value,
}

impl Change {
    /// How the files at `paths` differ.
    pub fn between(old: &Parsed, new: &Parsed, paths: &[String]) -> Vec<Self> {
        let mut changes = Vec::new();
        for file in paths {
            let mut note = |field: &FieldPath, old: &Value, new: &Value| {
                let (old, new) = (old.clone(), new.clone());
                changes.push(Self { file: file.clone(), field: field.clone(), old, new });
            };
            match old.tree(file).zip(new.tree(file)) {
                Some((old, new)) => compare(&FieldPath::default(), &old, &new, &mut note),
                None => {
                    let held = |parsed: &Parsed| parsed.parses(file).then_some("a file").into();
                    note(&FieldPath::default(), &held(old), &held(new));
                }
            }
        }
        changes
    }
}

fn compare(
    at: &FieldPath,
    old: &Value,
    new: &Value,
    note: &mut dyn FnMut(&FieldPath, &Value, &Value),
) {
    let holds_tables = |items: &[Value]| items.iter().any(Value::is_object);
    match (old, new) {
        _ if old == new => {}
        (Value::Object(before), Value::Object(after)) => {
            let added = after.keys().filter(|key| !before.contains_key(*key));
            for key in before.keys().chain(added) {
                compare(&at.join(key.as_str()), &old[key], &new[key], note);
            }
        }
        (Value::Array(before), Value::Array(after))
            if holds_tables(before) || holds_tables(after) =>
        {
            // An item that was added or removed must not make all that follow it differ.
            let pairs = before.iter().rev().zip(after.iter().rev());
            let tail = pairs.take_while(|(a, b)| a == b).count();
            let (before, after) = (&before[..before.len() - tail], &after[..after.len() - tail]);
            for index in 0..before.len().max(after.len()) {
                let [old, new] = [before, after].map(|it| it.get(index).unwrap_or(&Value::Null));
                compare(&at.join(index), old, new, note);
            }
        }
        _ => note(at, old, new),
    }
}
