//! Which pieces are hidden or locked. This is the designer's view of a map, and is in no file.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use nightjar_paintball_rules::data::Map;

use super::Piece;

#[derive(Debug, Default)]
pub(crate) struct Marks {
    pub hidden: BTreeSet<Piece>,
    pub locked: BTreeSet<Piece>,
    /// The map whose lists the pieces count in.
    map: Option<Arc<Map>>,
}

impl Marks {
    /// Whether the viewport may pick and move it.
    pub(crate) fn is_free(&self, piece: Piece) -> bool {
        self.is_shown(piece) && !self.locked.contains(&piece)
    }

    pub(crate) fn is_shown(&self, piece: Piece) -> bool {
        !self.hidden.contains(&piece)
    }

    /// Keeps each mark on its piece while others are deleted, put back or reordered.
    pub(crate) fn follow(&mut self, new: &Arc<Map>) {
        let Some(old) = self.map.replace(new.clone()) else { return };
        let is_in_place = |piece: &Piece| likeness(*piece, &old) == likeness(*piece, new);
        if Arc::ptr_eq(&old, new) || self.hidden.iter().chain(&self.locked).all(is_in_place) {
            return;
        }
        let places: HashMap<_, _> =
            Piece::all(new).map(|piece| (likeness(piece, new), piece)).collect();
        let only_changed =
            (old.objects.len(), old.spawns.len()) == (new.objects.len(), new.spawns.len());
        let moved = |piece: &Piece| match places.get(&likeness(*piece, &old)) {
            Some(place) if !is_in_place(piece) => Some(*place),
            Some(_) => Some(*piece),
            None => only_changed.then_some(*piece),
        };
        for set in [&mut self.hidden, &mut self.locked] {
            *set = set.iter().filter_map(moved).collect();
        }
    }
}

/// Pieces have no names of their own, so one is known again by its prop and its place.
fn likeness(piece: Piece, map: &Map) -> Option<(&str, [u64; 3])> {
    let pose = piece.pose(map)?;
    Some((piece.name(map), [pose.at_m.x, pose.at_m.y, pose.above_m].map(f64::to_bits)))
}
