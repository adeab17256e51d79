//! Changing values: "copy, change, swap" on a file's type or on its tree.

use std::sync::Arc;

use nightjar_core::{DataFile, Parsed, toml};
use serde::Serialize;
use serde_json::Value;

use super::{Documents, matching::Likeness};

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

    /// Changes the values of the TOML file at `path`. False if its type cannot hold the result.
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
        self.in_gesture(step, &path, |documents| {
            // The panels' tree is patched, which costs a drag far less than a fresh one.
            let key = (path.clone(), false);
            let mut tree = documents.trees.get_mut().remove(&key).flatten().unwrap_or_default();
            documents.parsed.put_over(name, value, Arc::make_mut(&mut tree));
            documents.revision += 1;
            documents
                .trees
                .get_mut()
                .insert(key, Some(tree.clone()).filter(|tree| !tree.is_null()));
            let Some((ids, schema)) = documents.ids(&path).zip(documents.schema(&path)) else {
                return;
            };
            if !ids.fit(schema, &tree) {
                documents.match_items(&path, &basis.tree(&path).unwrap_or_default(), Likeness::Any);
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
