//! Changing values: "copy, change, swap" on a file's type or on its tree.

use std::sync::Arc;

use nightjar_core::{DataFile, FieldPath, Parsed, internal::toml};
use serde::Serialize;
use serde_json::Value;

use super::{Documents, ids::holds_lists, matching::Likeness};

impl Documents {
    /// Changes the file of type `T` called `name`, in a gesture called `step`.
    ///
    /// Where a list keeps its length, its items are taken to have kept their places. To reorder
    /// one, use [`rearrange`](Self::rearrange).
    pub fn edit<T: DataFile>(&mut self, name: &str, step: &str, change: impl FnOnce(&mut T)) {
        if let Some(value) = changed(&self.parsed, name, change) {
            self.put(name, step, value);
        }
    }

    /// As [`edit`](Self::edit), but starting from the file as it was when the gesture began. A drag
    /// that applies its whole way each time gathers no error.
    pub fn edit_from_start<T: DataFile>(
        &mut self,
        name: &str,
        step: &str,
        change: impl FnOnce(&mut T),
    ) {
        let Some(open) = self.open_gesture() else { return self.edit(name, step, change) };
        let (start, path) = (open.start.clone(), T::path(name));
        let ids = open.ids.get(&path).cloned();
        let Some(value) = changed(&start, name, change).filter(|value| self.differs(name, value))
        else {
            return;
        };
        if let Some(ids) = ids {
            self.set_ids(&path, ids);
        }
        self.replace(name, step, value, &start);
    }

    /// As [`edit`](Self::edit), for a change that moves items within a list and alters none.
    pub fn rearrange<T: DataFile + Serialize>(
        &mut self,
        name: &str,
        step: &str,
        change: impl FnOnce(&mut T),
    ) {
        if let Some(value) = changed(&self.parsed, name, change) {
            self.edit_tree(&T::path(name), step, |tree| *tree = toml::tree(&value));
        }
    }

    /// Adds or replaces the file of type `T` called `name`.
    pub fn put<T: DataFile>(&mut self, name: &str, step: &str, value: T) {
        if self.differs(name, &value) {
            self.replace(name, step, value, &self.parsed.clone());
        }
    }

    /// Sets the values at some addresses in the TOML file at `path`, and checks only what that
    /// touches. The address just past a list's end adds an item. False if the file's type cannot hold
    /// the result, and nothing has then changed.
    pub fn set_values(&mut self, path: &str, step: &str, changes: &[(FieldPath, Value)]) -> bool {
        let Some((tree, schema)) = self.tree(path).zip(self.schema(path)) else { return false };
        if changes.iter().all(|(field, value)| field.get(&tree) == Some(value)) {
            return true;
        }
        // A list that is set whole may have had its items moved, and keep its length.
        let sets_list =
            |(field, _): &(FieldPath, Value)| schema.at(field, &tree).is_some_and(holds_lists);
        let reordered = changes.iter().any(sets_list).then_some(tree);
        let (basis, mut fits) = (self.parsed.clone(), true);
        self.in_gesture(step, path, |documents| {
            let ids = documents.ids(path);
            documents.swap_in(path, step, &basis, |parsed, tree| {
                fits = parsed.set_values(path, changes, tree)
            });
            if let Some((old, ids)) = reordered.zip(ids) {
                documents.set_ids(path, ids);
                documents.match_items(path, &old, Likeness::Any);
            }
        });
        fits
    }

    /// Has `change` alter the value at each of `fields` where it is, and gives it that field's place
    /// among them. It may not change a list's length. For a drag of many objects this is far quicker
    /// than [`set_values`](Self::set_values), which copies each.
    #[cfg(feature = "3d")]
    pub(crate) fn alter_values(
        &mut self,
        path: &str,
        step: &str,
        fields: &[FieldPath],
        mut change: impl FnMut(usize, &mut Value),
    ) {
        let Some(mut tree) = self.tree(path).filter(|_| !self.is_aborted()) else { return };
        let (key, mut parsed) = ((path.to_owned(), false), self.parsed.clone());
        self.trees.get_mut().remove(&key);
        let values = Arc::make_mut(&mut tree);
        for (index, field) in fields.iter().enumerate() {
            if let Some(value) = field.place(values) {
                change(index, value);
            }
        }
        parsed.take_values(path, fields, values);
        self.trees.get_mut().insert(key, Some(tree));
        if !parsed.same_file(&self.parsed, path) {
            self.in_gesture(step, path, |documents| {
                documents.parsed = parsed;
                documents.revision += 1;
                documents.note_altered(path);
            });
        }
    }

    /// Changes the values of the TOML file at `path` in any way. False if its type cannot hold the result.
    pub fn edit_tree(&mut self, path: &str, step: &str, change: impl FnOnce(&mut Value)) -> bool {
        let Some(old) = self.tree(path) else { return false };
        let (mut tree, mut fits) = (Value::clone(&old), true);
        change(&mut tree);
        if tree != *old {
            self.in_gesture(step, path, |documents| {
                fits = documents.parsed.put_tree(path, &tree);
                documents.touch([path.to_owned()]);
                documents.match_items(path, &old, Likeness::Any);
            });
        }
        fits
    }

    fn differs<T: DataFile>(&self, name: &str, value: &T) -> bool {
        self.get::<T>(name).is_none_or(|now| *now != *value)
    }

    /// Swaps in `value`, which was made from the file in `basis` whose ids are in force.
    fn replace<T: DataFile>(&mut self, name: &str, step: &str, value: T, basis: &Parsed) {
        let path = T::path(name);
        self.swap_in(&path, step, basis, |parsed, tree| parsed.put_over(name, value, tree));
    }

    /// Has `put` change the file at `path` together with its tree. That costs a drag far less than
    /// making the tree afresh.
    fn swap_in(
        &mut self,
        path: &str,
        step: &str,
        basis: &Parsed,
        put: impl FnOnce(&mut Parsed, &mut Value),
    ) {
        self.in_gesture(step, path, |documents| {
            let key = (path.to_owned(), false);
            let mut tree = documents.trees.get_mut().remove(&key).flatten().unwrap_or_default();
            put(&mut documents.parsed, Arc::make_mut(&mut tree));
            documents.revision += 1;
            documents
                .trees
                .get_mut()
                .insert(key, Some(tree.clone()).filter(|tree| !tree.is_null()));
            let Some((ids, schema)) = documents.ids(path).zip(documents.schema(path)) else {
                return;
            };
            if !ids.fit(schema, &tree) {
                documents.match_items(path, &basis.tree(path).unwrap_or_default(), Likeness::Any);
            }
        });
    }
}

/// A changed copy of the file of type `T` called `name`, if it parses.
fn changed<T: DataFile>(parsed: &Parsed, name: &str, change: impl FnOnce(&mut T)) -> Option<T> {
    let mut value = T::clone(&*parsed.named(name)?);
    change(&mut value);
    Some(value)
}
