//! Changing a TOML file together with its tree, which the editor keeps from one edit to the next.

use std::{any::TypeId, sync::Arc};

use serde_json::Value;

use super::{Parsed, ParsedFile};
use crate::{
    DataFile, FieldPath,
    data::{codec::Content, list_patch::Read},
};

impl Parsed {
    /// As [`put`](Self::put), and makes `tree` the values of a TOML file. It must be null, or
    /// hold that file's values as they are now, which makes it quick for a long list.
    pub fn put_over<T: DataFile>(&mut self, name: &str, value: T, tree: &mut Value) {
        let kind = self.kinds.iter().position(|kind| kind.of == TypeId::of::<T>());
        let (path, kind) = (T::path(name), kind.expect("the game lists this kind of file"));
        self.put_content(&path, kind, Arc::new(value), tree);
    }

    /// Sets values of the TOML file at `path`, and in `tree`, which holds its values as they are now.
    /// The address just past a list's end adds an item. False if the file's type cannot hold the
    /// result, and nothing has then changed.
    pub fn set_values(
        &mut self,
        path: &str,
        changes: &[(FieldPath, Value)],
        tree: &mut Value,
    ) -> bool {
        let Some(entry) = self.entries.get(path) else { return false };
        let item_or_list = |(field, _): &(FieldPath, Value)| {
            let field = FieldPath(field.0.iter().take(2).cloned().collect());
            field.get(tree).cloned().map(|value| (field, value))
        };
        let replaced: Vec<_> = changes.iter().filter_map(item_or_list).collect();
        self.kinds[entry.kind].add_absent_lists(tree);
        let read = (changes.iter().try_for_each(|(field, value)| field.set(tree, value.clone())))
            .and_then(|()| self.read_tree(path, changes.iter().map(|(field, _)| field), tree));
        let Some(Read { content, .. }) = read else {
            *tree = self.tree(path).unwrap_or_default();
            return false;
        };
        // Only items that differ are made again, and one may have been set to itself in another spelling.
        for (field, value) in replaced {
            field.set(tree, value);
        }
        self.put_content(path, entry.kind, content, tree);
        true
    }

    fn put_content(&mut self, path: &str, kind: usize, mut content: Content, tree: &mut Value) {
        let entry = match self.patched(path, &mut content, tree.take()) {
            Some(patched) => {
                *tree = patched;
                ParsedFile::in_range(kind, content)
            }
            None => self.entry(path, kind, Ok(content), tree),
        };
        self.entries.insert(path.into(), entry);
    }

    /// The tree of `content`, made from that of the file which it replaces, if both are in range.
    fn patched(&self, path: &str, content: &mut Content, earlier: Value) -> Option<Value> {
        let entry = self
            .entries
            .get(path)
            .filter(|entry| entry.problems.is_empty() && !earlier.is_null())?;
        self.kinds[entry.kind].tree_by_items(content, entry.content.as_ref()?, earlier)
    }

    /// The file at `path` as `tree` has it, which differs from it only at `fields`.
    fn read_tree<'a>(
        &self,
        path: &str,
        fields: impl Iterator<Item = &'a FieldPath> + Clone,
        tree: &mut Value,
    ) -> Option<Read> {
        let kind = self.kind(path)?;
        let by_items = self.content(path).and_then(|it| kind.read_by_items(it, fields, tree));
        by_items.or_else(|| Some(Read { content: kind.codec.content(tree)?, is_in_range: false }))
    }
}

/// For the editor's drags.
#[doc(hidden)]
impl Parsed {
    /// Takes in the values at `fields` of `tree`, which otherwise holds those of the TOML file at
    /// `path`. No list may have changed its length. If the file's type cannot hold them, `tree` is
    /// put back.
    ///
    /// Items of long lists stay in `tree` as they were written, since making them again would be
    /// most of a step that moves many. [`normalize_tree`](Self::normalize_tree) does that later.
    pub fn take_values(&mut self, path: &str, fields: &[FieldPath], tree: &mut Value) {
        let Some(entry) = self.entries.get(path) else { return };
        let kind = entry.kind;
        match self.read_tree(path, fields.iter(), tree) {
            Some(Read { content, is_in_range: true }) if entry.problems.is_empty() => {
                self.entries.insert(path.into(), ParsedFile::in_range(kind, content));
            }
            Some(Read { content, .. }) => {
                let entry = self.entry(path, kind, Ok(content), tree);
                self.entries.insert(path.into(), entry);
            }
            None => *tree = self.tree(path).unwrap_or_default(),
        }
    }

    /// Makes `tree` exactly what [`tree`](Self::tree) gives, after values have been
    /// [taken](Self::take_values) from it since the files were `earlier`.
    pub fn normalize_tree(&self, path: &str, earlier: &Self, tree: &mut Value) {
        let by_items = |tree| {
            let kind = self.kind(path)?;
            let mut file = kind.long_lists.first()?.copy_file(self.content(path)?);
            kind.tree_by_items(&mut file, earlier.content(path)?, tree)
        };
        *tree = by_items(tree.take()).or_else(|| self.tree(path)).unwrap_or_default();
    }
}

impl ParsedFile {
    fn in_range(kind: usize, content: Content) -> Self {
        Self::new(kind, Some(content), [].into())
    }
}
