//! A number for each item of each list in a file, which stays with the item wherever it goes.

use std::{cell::Cell, collections::HashMap};

use nightjar_core::{FieldPath, Step, schema::Schema};
use serde_json::Value;

use super::matching::{Likeness, origins};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ObjectId(u32);

/// Gives out each id once.
#[derive(Debug, Default)]
pub(super) struct Counter(Cell<u32>);

impl Counter {
    fn next(&self) -> ObjectId {
        ObjectId(self.0.replace(self.0.get().wrapping_add(1)))
    }
}

/// The ids in one value: a file, or an item that has lists of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ids(Vec<ListIds>);

#[derive(Clone, Debug, PartialEq)]
struct ListIds {
    /// The way to the list from the value.
    field: FieldPath,
    items: Vec<ObjectId>,
    /// The ids in each item. Empty if items of this schema hold no lists.
    inner: Vec<Ids>,
}

/// A list whose length can change.
struct List<'a> {
    field: FieldPath,
    item: &'a Schema,
    items: &'a [Value],
}

/// The lists in `value` that are in no other.
fn lists<'a>(schema: &'a Schema, value: &'a Value, at: &FieldPath) -> Vec<List<'a>> {
    match (schema, value.as_array()) {
        (Schema::List(list), Some(items)) if !list.is_fixed() => {
            vec![List { field: at.clone(), item: &list.item, items }]
        }
        (Schema::List(list), Some(items)) if holds_lists(&list.item) => {
            let inside = |(index, item)| lists(&list.item, item, &at.join(index));
            items.iter().enumerate().flat_map(inside).collect()
        }
        _ => {
            let fields = schema.fields(value).iter().filter(|field| holds_lists(&field.schema));
            fields.flat_map(|it| lists(&it.schema, &value[&it.key], &at.join(&*it.key))).collect()
        }
    }
}

pub(super) fn holds_lists(schema: &Schema) -> bool {
    schema.holds(&|inner| matches!(inner, Schema::List(list) if !list.is_fixed()))
}

impl Ids {
    /// Fresh ids for all that is in `value`.
    pub(super) fn fresh(schema: &Schema, value: &Value, counter: &Counter) -> Self {
        Self::default().matched(schema, [&Value::Null, value], Likeness::Close, counter)
    }

    /// The ids of `new`, given that these are the ids of `old`.
    pub(super) fn matched(
        &self,
        schema: &Schema,
        [old, new]: [&Value; 2],
        likeness: Likeness,
        counter: &Counter,
    ) -> Self {
        let follow = |List { field, item, items }: List<'_>| {
            let before = self.list(&field).zip(field.get(old).and_then(Value::as_array));
            let before = before.filter(|(ids, items)| ids.items.len() == items.len());
            let origins = origins(before.map_or(&[], |(_, items)| items), items, likeness);
            let origins = origins.into_iter();
            let id = |origin| {
                before
                    .zip(origin)
                    .map_or_else(|| counter.next(), |((ids, _), from): (_, usize)| ids.items[from])
            };
            let inner = |(origin, value): (Option<usize>, _)| match before.zip(origin) {
                Some(((ids, old), from)) => {
                    ids.inner[from].matched(item, [&old[from], value], likeness, counter)
                }
                None => Self::fresh(item, value, counter),
            };
            let nested = if holds_lists(item) { items } else { &[] };
            let inner = origins.clone().zip(nested).map(inner).collect();
            ListIds { items: origins.map(id).collect(), inner, field }
        };
        Self(lists(schema, new, &FieldPath::default()).into_iter().map(follow).collect())
    }

    /// Whether every list in `value` has as many items as it has ids.
    pub(super) fn fit(&self, schema: &Schema, value: &Value) -> bool {
        let lists = lists(schema, value, &FieldPath::default());
        let fits = |(ids, list): (&ListIds, &List<'_>)| {
            ids.field == list.field
                && ids.items.len() == list.items.len()
                && ids.inner.iter().zip(list.items).all(|(ids, item)| ids.fit(list.item, item))
        };
        self.0.len() == lists.len() && self.0.iter().zip(&lists).all(fits)
    }

    /// The innermost item on the way of `steps`, and the steps that lead on from it.
    pub(super) fn holder<'a>(&self, steps: &'a [Step]) -> Option<(ObjectId, &'a [Step])> {
        self.0.iter().find_map(|list| {
            let (Step::Index(index), rest) = steps.strip_prefix(&*list.field.0)?.split_first()?
            else {
                return None;
            };
            let inner = list.inner.get(*index).and_then(|inner| inner.holder(rest));
            inner.or(Some((*list.items.get(*index)?, rest)))
        })
    }

    /// Where each item is.
    pub(super) fn places(&self) -> HashMap<ObjectId, FieldPath> {
        let mut places = HashMap::new();
        self.add_places(&[], &mut places);
        places
    }

    fn add_places(&self, at: &[Step], places: &mut HashMap<ObjectId, FieldPath>) {
        for list in &self.0 {
            for (index, id) in list.items.iter().enumerate() {
                let place = [at, &list.field.0, &[Step::Index(index)]].concat();
                if let Some(inner) = list.inner.get(index) {
                    inner.add_places(&place, places);
                }
                places.insert(*id, FieldPath(place));
            }
        }
    }

    fn list(&self, field: &FieldPath) -> Option<&ListIds> {
        self.0.iter().find(|list| list.field == *field)
    }
}
