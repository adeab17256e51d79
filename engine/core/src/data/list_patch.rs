//! Changing a few items of very long lists.
//!
//! Each step of a drag moves one object in a map of thousands. Making and checking the whole file's
//! tree would be most of that step, and parsing its text most of letting go, so only the rest of the
//! file and the changed items get either. Each function returns `None` where that is not enough.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{FileKind, codec::Content};
use crate::{
    FieldPath, field,
    schema::{self, Schema},
    toml::Excerpt,
};

/// A file that has been read from its tree.
pub(super) struct Read {
    pub content: Content,
    /// Whether all that was read is known to be in range.
    pub is_in_range: bool,
}

impl FileKind {
    /// Gives `tree` the long lists that its type leaves out while they are empty.
    pub(super) fn add_absent_lists(&self, tree: &mut Value) {
        let Some(table) = tree.as_object_mut() else { return };
        for list in &self.long_lists {
            table.entry(list.key()).or_insert_with(|| Value::Array(Vec::new()));
        }
    }

    /// The file that `tree` holds, which differs from `earlier` only at `fields`. `tree` is shortened
    /// meanwhile, so that no item is copied.
    pub(super) fn read_by_items<'a>(
        &self,
        earlier: &Content,
        fields: impl Iterator<Item = &'a FieldPath> + Clone,
        tree: &mut Value,
    ) -> Option<Read> {
        let schema = self.codec.schema()?;
        let mut lists = Vec::new();
        for list in &self.long_lists {
            let whole_list = field![list.key()];
            if fields.clone().any(|field| whole_list.is_within(field)) {
                continue;
            }
            let Some(Value::Array(items)) = tree.get_mut(list.key()) else { continue };
            let places: BTreeSet<_> =
                fields.clone().filter_map(|field| field.index_in(list.key())).collect();
            let changed = places.iter().filter_map(|&it| items.get_mut(it).map(Value::take));
            let changed = changed.collect();
            lists.push((list, places, std::mem::replace(items, changed)));
        }
        if lists.is_empty() {
            return None;
        }
        let mut file = self.codec.content(tree);
        let is_in_range = schema::check("", tree, schema).is_empty();
        for (list, places, mut whole) in lists {
            for (&place, item) in places.iter().zip(take_items(tree, list.key())) {
                whole[place] = item;
            }
            tree[list.key()] = Value::Array(whole);
            file = file.and_then(|mut file| list.fill(&mut file, earlier, &places).map(|()| file));
        }
        Some(Read { content: file?, is_in_range })
    }

    /// The tree of `file`, which is not shared, made from that of the `earlier` version. A value that
    /// is out of range takes the whole file to locate.
    pub(super) fn tree_by_items(
        &self,
        file: &mut Content,
        earlier: &Content,
        mut earlier_tree: Value,
    ) -> Option<Value> {
        let schema = self.codec.schema().filter(|_| !self.long_lists.is_empty())?;
        let taken: Vec<_> = self.long_lists.iter().map(|it| it.shorten(file, earlier)).collect();
        let tree = self.codec.tree(file);
        let mut patches = Vec::new();
        for (list, taken) in self.long_lists.iter().zip(taken) {
            list.restore(file, taken.whole);
            patches.push((list.key(), taken.places, taken.length));
        }
        let mut tree = tree.filter(|tree| schema::check("", tree, schema).is_empty())?;
        for (key, places, length) in patches {
            let Schema::List(list) = schema.at(&field![key], &tree)? else { return None };
            if !(list.min..=list.max).contains(&length) {
                return None;
            }
            let mut items = take_items(&mut earlier_tree, key);
            items.resize(length, Value::Null);
            for (place, item) in places.into_iter().zip(take_items(&mut tree, key)) {
                items[place] = item;
            }
            // A type may leave an empty list out of its tree.
            if length > 0 {
                tree[key] = Value::Array(items);
            }
        }
        Some(tree)
    }

    /// The bytes of `file`: `previous`, which holds `earlier`, with the difference written into it.
    pub(super) fn encode_by_items(
        &self,
        file: &Content,
        earlier: &Content,
        previous: &[u8],
    ) -> Option<Vec<u8>> {
        let mut short = self.long_lists.first()?.copy_file(file);
        let diffs: Vec<_> = self.long_lists.iter().map(|it| (it, it.diff(file, earlier))).collect();
        let heir = |key: &str, index: usize| {
            *diffs.iter().find(|(list, _)| list.key() == key)?.1.0.get(index)?
        };
        let excerpt = Excerpt::of(previous, |key, index| heir(key, index).is_none())?;
        for (list, diff) in &diffs {
            let kept = excerpt.kept(list.key());
            if !kept.is_empty() && kept.len() != diff.0.len() {
                return None;
            }
            let cut = diff.0.iter().zip(kept).filter(|(_, is_kept)| !**is_kept);
            list.remove(&mut short, &cut.filter_map(|(heir, _)| *heir).collect::<Vec<_>>());
        }
        self.codec.encode_through(&short, &excerpt)
    }
}

fn take_items(tree: &mut Value, key: &str) -> Vec<Value> {
    tree.get_mut(key).and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default()
}
