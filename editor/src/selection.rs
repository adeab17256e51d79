//! What is selected. The viewport, the outliner, the inspector and Problems all share one list.

use std::collections::HashMap;

use crate::{Documents, ValueId, ValuePath};

/// The selected items, in the order in which they were picked.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    items: Vec<ValuePath>,
    /// The same items, each with its id once it has been [tracked](Self::track). Tools ask about
    /// every object in every frame.
    ids: HashMap<ValuePath, Option<ValueId>>,
    /// Those that the gesture under way has removed, and may bring back.
    absent: Vec<ValueId>,
    /// The documents' layout revision that the items are places in. `None` if some have no id yet.
    tracked_revision: Option<u64>,
    to_reveal: Option<ValuePath>,
}

impl Selection {
    /// The selected items.
    pub fn items(&self) -> &[ValuePath] {
        &self.items
    }

    /// Whether `item` is selected.
    pub fn contains(&self, item: &ValuePath) -> bool {
        self.ids.contains_key(item)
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
    pub fn set(&mut self, items: impl IntoIterator<Item = ValuePath>) {
        self.clear();
        self.add(items);
    }

    /// Selects these as well.
    pub fn add(&mut self, items: impl IntoIterator<Item = ValuePath>) {
        for item in items {
            if !self.contains(&item) {
                self.ids.insert(item.clone(), None);
                self.items.push(item);
                self.tracked_revision = None;
            }
        }
        self.to_reveal = self.items.last().cloned();
    }

    /// Selects nothing.
    pub fn clear(&mut self) {
        self.retain(|_| false);
        self.absent.clear();
    }

    /// Keeps each item on its object, wherever that has gone, and lets go of those that are gone.
    /// Items that were selected since the last call are places in `documents` as they are now.
    pub fn track(&mut self, documents: &Documents) {
        let revision = Some(documents.layout_revision());
        if std::mem::replace(&mut self.tracked_revision, revision) != revision {
            let (items, mut ids) = (std::mem::take(&mut self.items), std::mem::take(&mut self.ids));
            let id = |item: &ValuePath| {
                ids.remove(item).flatten().unwrap_or_else(|| documents.identify(item))
            };
            let all: Vec<_> =
                std::mem::take(&mut self.absent).into_iter().chain(items.iter().map(id)).collect();
            for id in all {
                match documents.find(&id) {
                    Some(item) if self.contains(&item) => {}
                    Some(item) => {
                        self.ids.insert(item.clone(), Some(id));
                        self.items.push(item);
                    }
                    None => self.absent.push(id),
                }
            }
        }
        if !documents.is_in_gesture() {
            self.absent.clear();
        }
    }

    /// What a click on `item`, or on nothing, does. With Shift it toggles that item alone.
    pub fn click(&mut self, item: Option<ValuePath>, shift: bool) {
        match item {
            Some(item) if shift && self.contains(&item) => self.retain(|other| *other != item),
            _ if shift => self.add(item),
            _ => self.set(item),
        }
    }

    /// Selects the object that holds `value`, and has the inspector show that very value.
    pub fn reveal(&mut self, value: ValuePath) {
        self.set([value.object()]);
        self.to_reveal = Some(value);
    }

    /// Selects nothing, and has the inspector show `value` in its file.
    pub fn show(&mut self, value: ValuePath) {
        self.clear();
        self.to_reveal = Some(value);
    }

    /// Unselects the items that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&ValuePath) -> bool) {
        self.items.retain(|item| keep(item) || self.ids.remove(item).is_none());
    }

    pub(crate) fn take_reveal(&mut self) -> Option<ValuePath> {
        self.to_reveal.take()
    }
}
