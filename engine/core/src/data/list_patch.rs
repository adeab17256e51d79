//! Changing a few items of very long lists.
//!
//! Each step of a drag moves one object in a map of thousands. Making and checking the whole file's
//! tree would be most of that step, and parsing its text most of letting go, so only the rest of the
//! file and the changed items get either. Each function returns `None` where that is not enough.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{FileKind, kind::Content};
use crate::{
    FieldPath, Step, field,
    schema::{self, Schema},
    toml::Excerpt,
};

impl FileKind {
    /// `earlier`, whose values are `tree`, with `changes` made.
    pub(super) fn changed_by_items(
        &self,
        earlier: &Content,
        tree: &Value,
        changes: &[(FieldPath, Value)],
    ) -> Option<Content> {
        let is_set_whole = |key| changes.iter().any(|(field, _)| field![key].is_within(field));
        // With each list, the index in the short one of each changed item, by its index in the whole.
        let mut lists: Vec<_> = (self.long_lists.iter())
            .filter(|list| !is_set_whole(list.key()))
            .map(|list| (list, BTreeMap::new()))
            .collect();
        if lists.is_empty() {
            return None;
        }
        let is_long = |key: &str| lists.iter().any(|(list, _)| list.key() == key);
        let rest = tree.as_object()?.iter().filter(|(key, _)| !is_long(key));
        let rest = rest.map(|(key, value)| (key.clone(), value.clone()));
        let emptied = lists.iter().map(|(list, _)| (list.key().into(), Value::Array(Vec::new())));
        let mut short = Value::Object(rest.chain(emptied).collect());
        for (field, value) in changes {
            let mut field = field.clone();
            for (list, places) in &mut lists {
                let Some(place) = field.index_in(list.key()) else { continue };
                let items = short[list.key()].as_array_mut()?;
                let is_replaced = field.0.len() == 2;
                field.0[1] = Step::Index(*places.entry(place).or_insert_with(|| {
                    items.push(if is_replaced {
                        Value::Null
                    } else {
                        tree[list.key()][place].clone()
                    });
                    items.len() - 1
                }));
            }
            field.set(&mut short, value.clone())?;
        }
        let mut file = self.codec.content(&short)?;
        lists.iter().try_for_each(|(list, places)| list.fill(&mut file, earlier, places))?;
        Some(file)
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
