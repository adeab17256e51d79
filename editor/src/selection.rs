//! What is selected. The viewport, the outliner, the inspector and Problems all share one list.

use std::collections::HashSet;

use nightjar_core::{DataFile, FieldPath, Step};

/// A value in a file: an object, a single field or, with an empty `field`, the whole file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    /// The file's path inside the project.
    pub file: String,
    /// The way to the value.
    pub field: FieldPath,
}

impl Item {
    /// The value at `field` in the file of type `T` called `name`.
    pub fn of<T: DataFile>(name: &str, field: FieldPath) -> Self {
        Self { file: T::path(name), field }
    }

    /// A whole file.
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), field: FieldPath::default() }
    }

    /// The list that this is an item of, and its place there.
    pub fn in_list(&self) -> Option<(Self, usize)> {
        let (Step::Index(index), list) = self.field.0.split_last()? else { return None };
        Some((Self { file: self.file.clone(), field: FieldPath(list.to_vec()) }, *index))
    }

    /// The outermost list item that holds this value, or else the value itself.
    pub fn object(&self) -> Self {
        let index = self.field.0.iter().position(|step| matches!(step, Step::Index(_)));
        let steps = index.map_or(&self.field.0[..], |index| &self.field.0[..=index]);
        Self { file: self.file.clone(), field: FieldPath(steps.to_vec()) }
    }
}

/// The selected items, in the order in which they were picked.
#[derive(Debug, Default)]
pub struct Selection {
    items: Vec<Item>,
    /// The same items. Tools ask about every object in every frame.
    set: HashSet<Item>,
    to_reveal: Option<Item>,
}

impl Selection {
    /// The selected items.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Whether `item` is selected.
    pub fn contains(&self, item: &Item) -> bool {
        self.set.contains(item)
    }

    /// The places of the selected items of the top-level list called `list` in `file`, ascending.
    pub fn indices(&self, file: &str, list: &str) -> Vec<usize> {
        let in_file = self.items.iter().filter(|item| item.file == file);
        let mut indices: Vec<_> = in_file.filter_map(|item| item.field.index_in(list)).collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    /// Selects exactly these.
    pub fn set(&mut self, items: impl IntoIterator<Item = Item>) {
        self.clear();
        self.add(items);
    }

    /// Selects these as well.
    pub fn add(&mut self, items: impl IntoIterator<Item = Item>) {
        self.items.extend(items.into_iter().filter(|item| self.set.insert(item.clone())));
        self.to_reveal = self.items.last().cloned();
    }

    /// Selects nothing.
    pub fn clear(&mut self) {
        self.retain(|_| false);
    }

    /// What a click on `item`, or on nothing, does. With Shift it toggles that item alone.
    pub fn click(&mut self, item: Option<Item>, shift: bool) {
        match item {
            Some(item) if shift && self.contains(&item) => self.retain(|other| *other != item),
            _ if shift => self.add(item),
            _ => self.set(item),
        }
    }

    /// Selects the object that holds `value`, and has the inspector show that very value.
    pub fn reveal(&mut self, value: Item) {
        self.set([value.object()]);
        self.to_reveal = Some(value);
    }

    /// Unselects the items that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&Item) -> bool) {
        self.items.retain(|item| keep(item) || !self.set.remove(item));
    }

    pub(crate) fn take_reveal(&mut self) -> Option<Item> {
        self.to_reveal.take()
    }
}
