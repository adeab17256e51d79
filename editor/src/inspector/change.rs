//! The one edit that the inspector makes, and how it reaches every selected object.

use nightjar_core::{FieldPath, Step, schema::Schema};
use serde_json::Value;

use crate::{Selection, ValuePath};

/// "Set the value at this path".
pub(super) struct Change {
    pub name: String,
    /// The value's own path first, and then that of any key which it excludes.
    pub values: Vec<(FieldPath, NewValue)>,
    /// It was typed, and so is a step of its own even if a drag has just begun.
    pub is_typed: bool,
}

/// What an object's value becomes.
pub(super) enum NewValue {
    /// This, in every object.
    Given(Value),
    /// Its own if it has one, or else what the game's tools say that it starts as, or else this.
    First(Value),
}

/// The object that the form shows, and the others that a change is made to.
pub(super) struct Targets<'a> {
    /// The file's schema and values.
    schema: &'a Schema,
    tree: &'a Value,
    shown: &'a FieldPath,
    /// The other selected objects in its list.
    others: Vec<(&'a FieldPath, &'a Value)>,
}

impl<'a> Targets<'a> {
    pub(super) fn new(
        selection: &'a Selection,
        (file, schema, tree): (&str, &'a Schema, &'a Value),
        shown: &'a FieldPath,
    ) -> Self {
        let is_other = |item: &&ValuePath| match (&item.field.0[..], &shown.0[..]) {
            ([theirs @ .., Step::Index(index)], [ours @ .., Step::Index(own)]) => {
                index != own && theirs == ours && item.file == file
            }
            _ => false,
        };
        let others = selection.items().iter().filter(is_other);
        let others = others.filter_map(|item| Some((&item.field, item.field.get(tree)?))).collect();
        Self { schema, tree, shown, others }
    }

    /// How many objects there are.
    pub(super) fn count(&self) -> usize {
        1 + self.others.len()
    }

    /// What the other objects hold in place of the shown one's `field`, if a change to it reaches them.
    pub(super) fn others_at(&self, field: &FieldPath) -> impl Iterator<Item = Option<&'a Value>> {
        let within = self.shared_part(field);
        let others = if within.is_some() { &self.others[..] } else { &[] };
        let within = within.unwrap_or_default();
        others.iter().map(move |(_, object)| within.get(object))
    }

    /// The values to set for `change`. `first_value` is what an optional one starts as.
    pub(super) fn resolve(
        &self,
        change: &Change,
        first_value: impl Fn(&FieldPath) -> Option<Value>,
    ) -> Vec<(FieldPath, Value)> {
        let mut values = Vec::new();
        for (field, new) in &change.values {
            for field in self.places(field) {
                let own = field.get(self.tree).filter(|own| !own.is_null());
                let value = match new {
                    NewValue::Given(value) => value.clone(),
                    NewValue::First(usual) => own
                        .cloned()
                        .or_else(|| first_value(&field))
                        .unwrap_or_else(|| usual.clone()),
                };
                values.push((field, value));
            }
        }
        values
    }

    /// `field`, and the same in each other object that has a place for it.
    fn places(&self, field: &FieldPath) -> Vec<FieldPath> {
        let mut places = vec![field.clone()];
        let Some(within) = self.shared_part(field) else { return places };
        let holder = FieldPath(within.0[..within.0.len() - 1].to_vec());
        for (object, value) in &self.others {
            let place = FieldPath([&object.0[..], &within.0].concat());
            let has_holder = holder.get(value).is_some_and(|holder| !holder.is_null());
            if has_holder && self.schema.at(&place, self.tree).is_some() {
                places.push(place);
            }
        }
        places
    }

    /// The way from the shown object to `field`, unless that is the object's alone. A name that it must
    /// have must differ, and a whole object put in another's place would move it there too.
    fn shared_part(&self, field: &FieldPath) -> Option<FieldPath> {
        let within = field.0.get(self.shown.0.len()..).filter(|_| !self.others.is_empty())?;
        let needs_name = || {
            let fields = self.schema.at(self.shown, self.tree)?.fields(self.shown.get(self.tree)?);
            Some(fields.iter().any(|field| field.key == "name" && field.default.is_none()))
        };
        let is_personal = match within {
            [] => true,
            [Step::Key(key)] => key == "name" && needs_name() == Some(true),
            _ => false,
        };
        (!is_personal).then(|| FieldPath(within.to_vec()))
    }
}
