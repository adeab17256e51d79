//! Which objects are hidden or locked. This is the designer's view of a map, and is not in the project.

mod remembered;

use std::collections::BTreeSet;

use nightjar_scene::ObjectRef;

use self::remembered::Remembered;
use super::EditableMap;
use crate::{Documents, ValueId};

#[derive(Debug, Default)]
pub(crate) struct HiddenAndLocked {
    pub hidden: ObjectSet,
    pub locked: ObjectSet,
    /// The documents' layout revision that the objects are places in.
    tracked_revision: u64,
    pub remembered: Remembered,
}

/// The objects with one mark. One that is deleted has it again when it comes back.
#[derive(Debug, Default)]
pub(crate) struct ObjectSet {
    ids: BTreeSet<ValueId>,
    objects: BTreeSet<ObjectRef>,
}

impl ObjectSet {
    pub(crate) fn objects(&self) -> &BTreeSet<ObjectRef> {
        &self.objects
    }

    /// Gives an object of `map` the mark, or takes it away.
    pub(crate) fn set(
        &mut self,
        documents: &Documents,
        map: &EditableMap,
        object: ObjectRef,
        is_marked: bool,
    ) {
        let id = documents.identify(&map.path(object));
        if is_marked {
            self.ids.insert(id);
            self.objects.insert(object);
        } else {
            self.ids.remove(&id);
            self.objects.remove(&object);
        }
    }
}

impl HiddenAndLocked {
    /// Whether the viewport may pick and move it.
    pub(crate) fn is_free(&self, object: ObjectRef) -> bool {
        self.is_shown(object) && !self.locked.objects.contains(&object)
    }

    pub(crate) fn is_shown(&self, object: ObjectRef) -> bool {
        !self.hidden.objects.contains(&object)
    }

    /// Keeps each mark on its object while others are deleted, put back or reordered.
    pub(crate) fn track(&mut self, documents: &Documents, map: &EditableMap) {
        let revision = documents.layout_revision();
        if std::mem::replace(&mut self.tracked_revision, revision) == revision {
            return;
        }
        for ObjectSet { ids, objects } in [&mut self.hidden, &mut self.locked] {
            *objects = ids
                .iter()
                .filter_map(|id| documents.find(id))
                .filter_map(|item| map.object_at(&item.file, &item.field))
                .collect();
        }
    }
}
