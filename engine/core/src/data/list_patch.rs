//! Changing a few items of a very long list.
//!
//! Each step of a drag moves one object in a map of thousands. Making and checking the whole file's
//! tree would be most of that step, so only the rest of the file and the changed items get one.

use serde_json::Value;

use crate::{field, schema, schema::Schema};

/// A file whose long list holds only the items that have changed.
#[derive(Debug)]
pub struct ListPatch<T> {
    pub(super) file: T,
    list: &'static str,
    /// Where those items are in the whole list.
    places: Vec<usize>,
    length: usize,
}

impl<T> ListPatch<T> {
    /// Compares the list with the key `list` to its `earlier` items. `file` makes the file, given
    /// those that differ.
    pub fn new<I: Clone + PartialEq>(
        list: &'static str,
        items: &[I],
        earlier: &[I],
        file: impl FnOnce(Vec<I>) -> T,
    ) -> Self {
        let changed =
            items.iter().enumerate().filter(|&(place, item)| earlier.get(place) != Some(item));
        let (places, changed) = changed.map(|(place, item)| (place, item.clone())).unzip();
        Self { file: file(changed), list, places, length: items.len() }
    }

    /// The whole file's tree, from `own`, which is that of the abridged file, and the earlier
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
