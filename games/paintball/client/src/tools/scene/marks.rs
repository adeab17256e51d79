//! Which objects are hidden or locked. This is the designer's view of a map, and is in no file.

use std::collections::BTreeSet;

use nightjar_editor::{Documents, ValueId};

use super::ObjectRef;

#[derive(Debug, Default)]
pub struct HiddenAndLocked {
    pub hidden: Marked,
    pub locked: Marked,
    /// The documents' layout revision that the objects are places in.
    followed: u64,
}

/// The objects with one mark. One that is deleted has it again when it comes back.
#[derive(Debug, Default)]
pub struct Marked {
    ids: BTreeSet<ValueId>,
    pieces: BTreeSet<ObjectRef>,
}

impl Marked {
    pub fn pieces(&self) -> &BTreeSet<ObjectRef> {
        &self.pieces
    }

    /// Gives a object of `map` the mark, or takes it away.
    pub fn set(&mut self, documents: &Documents, map: &str, piece: ObjectRef, is_marked: bool) {
        let id = documents.identify(&piece.item(map));
        if is_marked {
            self.ids.insert(id);
            self.pieces.insert(piece);
        } else {
            self.ids.remove(&id);
            self.pieces.remove(&piece);
        }
    }
}

impl HiddenAndLocked {
    /// Whether the viewport may pick and move it.
    pub fn is_free(&self, piece: ObjectRef) -> bool {
        self.is_shown(piece) && !self.locked.pieces.contains(&piece)
    }

    pub fn is_shown(&self, piece: ObjectRef) -> bool {
        !self.hidden.pieces.contains(&piece)
    }

    /// Keeps each mark on its object while others are deleted, put back or reordered.
    pub fn track(&mut self, documents: &Documents) {
        let revision = documents.layout_revision();
        if std::mem::replace(&mut self.followed, revision) == revision {
            return;
        }
        for Marked { ids, pieces } in [&mut self.hidden, &mut self.locked] {
            *pieces =
                ids.iter().filter_map(|id| ObjectRef::at(&documents.find(id)?.field)).collect();
        }
    }
}
