//! Which pieces are hidden or locked. This is the designer's view of a map, and is in no file.

use std::collections::BTreeSet;

use nightjar_editor::{Documents, ItemId};

use super::Piece;

#[derive(Debug, Default)]
pub struct Marks {
    pub hidden: Marked,
    pub locked: Marked,
    /// The documents' layout revision that the pieces are places in.
    followed: u64,
}

/// The pieces with one mark. One that is deleted has it again when it comes back.
#[derive(Debug, Default)]
pub struct Marked {
    ids: BTreeSet<ItemId>,
    pieces: BTreeSet<Piece>,
}

impl Marked {
    pub fn pieces(&self) -> &BTreeSet<Piece> {
        &self.pieces
    }

    /// Gives a piece of `map` the mark, or takes it away.
    pub fn set(&mut self, documents: &Documents, map: &str, piece: Piece, is_marked: bool) {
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

impl Marks {
    /// Whether the viewport may pick and move it.
    pub fn is_free(&self, piece: Piece) -> bool {
        self.is_shown(piece) && !self.locked.pieces.contains(&piece)
    }

    pub fn is_shown(&self, piece: Piece) -> bool {
        !self.hidden.pieces.contains(&piece)
    }

    /// Keeps each mark on its piece while others are deleted, put back or reordered.
    pub fn follow(&mut self, documents: &Documents) {
        let revision = documents.layout_revision();
        if std::mem::replace(&mut self.followed, revision) == revision {
            return;
        }
        for Marked { ids, pieces } in [&mut self.hidden, &mut self.locked] {
            *pieces = ids.iter().filter_map(|id| Piece::at(&documents.find(id)?.field)).collect();
        }
    }
}
