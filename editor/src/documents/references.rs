//! Renaming something that other files name, such as a prop or an enemy.

use std::collections::BTreeMap;

use nightjar_core::{
    FieldPath,
    schema::{Schema, Text},
};
use serde_json::Value;

use super::{Documents, ValueId};
use crate::ValuePath;

/// One of the names of a set.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    set: String,
    text: String,
}

/// Says which set of names a text belongs to or picks from.
type SetOf = fn(&Text) -> Option<&String>;
const DEFINED: SetOf = |text| text.name_of.as_ref();
const PICKED: SetOf = |text| text.names.as_ref();

impl Documents {
    /// As [`set_values`](Self::set_values). If that renames anything, every text that named it follows.
    /// A name in a map's file reaches only the files that the map uses.
    pub fn set_values_and_references(
        &mut self,
        path: &str,
        step: &str,
        changes: &[(FieldPath, Value)],
    ) {
        let before = self.definitions(path);
        self.set_values(path, step, changes);
        let after = self.definitions(path);
        let count =
            |all: &BTreeMap<ValueId, Name>, name| all.values().filter(|it| *it == name).count();
        // A name that two things share says nothing of which one a text means.
        let renamed = before.iter().filter_map(|(id, old)| {
            let new = after.get(id).filter(|new| *new != old)?;
            (count(&before, old) == 1 && count(&after, new) == 1).then_some((old, &new.text))
        });
        let renamed: BTreeMap<_, _> = renamed.collect();
        if renamed.is_empty() {
            return;
        }
        let used = self.used_by_map(path);
        let all = || self.parsed.paths().map(str::to_owned).collect();
        let reached = used.clone().map_or_else(all, |used| [used, vec![path.to_owned()]].concat());
        for file in reached {
            if self.may_name_unread(&file, renamed.keys().copied()) {
                self.unrenamed.push(file.clone());
            }
            if self.rename_in(&file, PICKED, step, &renamed) && used.is_some() {
                // The other maps that share this file must go on understanding it.
                let shares =
                    |other: &&str| self.used_by_map(other).is_some_and(|it| it.contains(&file));
                for other in
                    self.parsed.paths().filter(shares).map(str::to_owned).collect::<Vec<_>>()
                {
                    self.rename_in(&other, DEFINED, step, &renamed);
                }
            }
        }
    }

    /// The files that the one at `path` uses, if it is one of many that have names of their own.
    fn used_by_map(&self, path: &str) -> Option<Vec<String>> {
        self.parsed.kind(path).filter(|kind| kind.pattern().contains('*'))?;
        Some((self.uses)(&self.parsed, path)).filter(|used| !used.is_empty())
    }

    /// Returns whether the file at `path` had any of the names.
    fn rename_in(
        &mut self,
        path: &str,
        set_of: SetOf,
        step: &str,
        renamed: &BTreeMap<&Name, &String>,
    ) -> bool {
        let change = |(field, name)| Some((field, renamed.get(&name)?.as_str().into()));
        let changes: Vec<_> = self.names_in(path, set_of).into_iter().filter_map(change).collect();
        self.set_values(path, step, &changes);
        !changes.is_empty()
    }

    /// The files that renames have passed over since the last call, because they do not parse.
    pub fn take_unrenamed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unrenamed)
    }

    /// Whether the file at `path` does not parse, and spells one of `names`.
    fn may_name_unread<'a>(&self, path: &str, mut names: impl Iterator<Item = &'a Name>) -> bool {
        let can_name = self.schema(path).is_some_and(|schema| holds_names(schema, PICKED));
        let text = self.files.text(path).filter(|_| can_name && !self.parsed.parses(path));
        text.is_some_and(|text| names.any(|name| text.contains(&name.text)))
    }

    /// Whether something in the file at `path` has the name `text` in `set`.
    pub fn is_name_taken(&self, path: &str, set: &str, text: &str) -> bool {
        self.names_in(path, DEFINED).iter().any(|(_, name)| name.set == set && name.text == text)
    }

    /// Whether anything in any file has the name `text`.
    pub(crate) fn defines(&self, text: &str) -> bool {
        self.parsed
            .paths()
            .any(|path| self.names_in(path, DEFINED).iter().any(|(_, name)| name.text == text))
    }

    fn definitions(&self, path: &str) -> BTreeMap<ValueId, Name> {
        let identified =
            |(field, name)| (self.identify(&ValuePath { file: path.into(), field }), name);
        self.names_in(path, DEFINED).into_iter().map(identified).collect()
    }

    /// Each text in the file at `path` that has a set, with its place.
    fn names_in(&self, path: &str, set_of: SetOf) -> Vec<(FieldPath, Name)> {
        let mut found = Vec::new();
        if let Some(schema) = self.schema(path).filter(|schema| holds_names(schema, set_of))
            && let Some(tree) = self.tree(path)
        {
            collect(schema, &tree, &FieldPath::default(), set_of, &mut found);
        }
        found
    }
}

fn holds_names(schema: &Schema, set_of: SetOf) -> bool {
    schema.holds(&|inner| matches!(inner, Schema::Text(text) if set_of(text).is_some()))
}

fn collect(
    schema: &Schema,
    value: &Value,
    at: &FieldPath,
    set_of: SetOf,
    found: &mut Vec<(FieldPath, Name)>,
) {
    match (schema, value) {
        (Schema::Text(text), Value::String(name)) => {
            found.extend(
                set_of(text).map(|set| (at.clone(), Name { set: set.clone(), text: name.clone() })),
            );
        }
        (Schema::List(list), Value::Array(items)) => {
            for (index, item) in items.iter().enumerate() {
                collect(&list.item, item, &at.join(index), set_of, found);
            }
        }
        _ => {
            for field in schema.fields(value).iter().filter(|it| holds_names(&it.schema, set_of)) {
                collect(&field.schema, &value[&field.key], &at.join(&*field.key), set_of, found);
            }
        }
    }
}
