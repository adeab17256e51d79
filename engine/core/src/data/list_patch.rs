//! Changing a few items of a very long list.
//!
//! Each step of a drag moves one object in a map of thousands. Making and checking the whole file's
//! tree would be most of that step, so only the rest of the file and the changed items get one.

use std::{collections::BTreeMap, sync::Arc};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    DataFile,
    kind::{Content, typed},
};
use crate::{
    FieldPath, Step, field,
    schema::{self, Schema},
};

/// A file's long list, with the file's type hidden.
pub(super) trait LongList: Send + Sync {
    /// What differs in `file` from `earlier`. `file` is left as it was.
    fn patch(&self, file: &mut Content, earlier: &Content) -> Option<ListPatch>;

    /// `earlier`, whose values are `tree`, with `changes` made. `None` if its type cannot hold them.
    fn changed(
        &self,
        earlier: &Content,
        tree: &Value,
        changes: &[(FieldPath, Value)],
    ) -> Option<Content>;
}

/// The way to the long list of a file of type `T`.
pub(super) struct Accessor<T, I> {
    pub(super) key: &'static str,
    pub(super) get: fn(&T) -> &Vec<I>,
    pub(super) get_mut: fn(&mut T) -> &mut Vec<I>,
}

impl<T: DataFile + DeserializeOwned, I: Clone + PartialEq> LongList for Accessor<T, I> {
    fn patch(&self, file: &mut Content, earlier: &Content) -> Option<ListPatch> {
        let file: &mut T = Arc::get_mut(file)?.downcast_mut()?;
        let (items, earlier) = (std::mem::take((self.get_mut)(file)), (self.get)(typed(earlier)));
        let changed =
            items.iter().enumerate().filter(|&(place, item)| earlier.get(place) != Some(item));
        let (places, changed) = changed.map(|(place, item)| (place, item.clone())).unzip();
        let (mut short, length) = (file.clone(), items.len());
        *(self.get_mut)(&mut short) = changed;
        *(self.get_mut)(file) = items;
        Some(ListPatch { file: Arc::new(short), list: self.key, places, length })
    }

    fn changed(
        &self,
        earlier: &Content,
        tree: &Value,
        changes: &[(FieldPath, Value)],
    ) -> Option<Content> {
        let shortened = |(key, value): (&String, &Value)| {
            (key.clone(), if key == self.key { Value::Array(Vec::new()) } else { value.clone() })
        };
        let mut short = Value::Object(tree.as_object()?.iter().map(shortened).collect());
        // The index in the short list of each item that is changed, by its index in the whole one.
        let mut places = BTreeMap::new();
        for (field, value) in changes {
            let mut field = field.clone();
            if let Some(place) = field.index_in(self.key) {
                let items = short[self.key].as_array_mut()?;
                field.0[1] = Step::Index(*places.entry(place).or_insert_with(|| {
                    items.push(tree[self.key][place].clone());
                    items.len() - 1
                }));
            } else if field![self.key].is_within(&field) {
                return None;
            }
            field.set(&mut short, value.clone())?;
        }
        let mut file = T::deserialize(&short).ok()?;
        let mut items = (self.get)(typed(earlier)).clone();
        for (place, index) in places {
            let item = (self.get)(&file).get(index)?.clone();
            if place == items.len() {
                items.push(item);
            } else {
                *items.get_mut(place)? = item;
            }
        }
        *(self.get_mut)(&mut file) = items;
        Some(Arc::new(file))
    }
}

/// A file whose long list holds only the items that have changed.
pub(super) struct ListPatch {
    pub(super) file: Content,
    list: &'static str,
    /// Where those items are in the whole list.
    places: Vec<usize>,
    length: usize,
}

impl ListPatch {
    /// The whole file's tree, from `own`, which is that of the short file, and the earlier
    /// version's. `None` if a value is out of range, which only the whole file can locate.
    pub(super) fn completed(
        &self,
        mut own: Value,
        mut earlier: Value,
        schema: &Schema,
    ) -> Option<Value> {
        let Schema::List(list) = schema.at(&field![self.list], &own)? else { return None };
        if !(list.min..=list.max).contains(&self.length)
            || !schema::check("", &own, schema).is_empty()
        {
            return None;
        }
        let changed = own.get_mut(self.list)?.as_array_mut()?;
        let mut items = std::mem::take(earlier.get_mut(self.list)?.as_array_mut()?);
        items.resize(self.length, Value::Null);
        for (&place, item) in self.places.iter().zip(changed.drain(..)) {
            items[place] = item;
        }
        *changed = items;
        Some(own)
    }
}
