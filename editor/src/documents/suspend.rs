//! Carrying the unsaved edits and the undo history to the next build of the editor.

use std::collections::BTreeMap;

use nightjar_core::{Bytes, GameData};
use serde::{Deserialize, Serialize};

use super::{Documents, history::History, tracking::Snapshot};

#[derive(Serialize, Deserialize)]
pub(crate) struct SuspendedDocuments {
    /// The game's files on disk, by the disk's spelling. Undo's patches fit these bytes and no others.
    disk: BTreeMap<String, Bytes>,
    /// The patterns of the game's kinds of file, which new code may add to.
    kinds: Vec<String>,
    edits: BTreeMap<String, Option<Bytes>>,
    conflicts: BTreeMap<String, u64>,
    history: History,
}

impl Documents {
    pub(crate) fn suspend(&self) -> SuspendedDocuments {
        let own = self.disk.paths().filter(|path| self.is_edited_here(path));
        let file = |path| Some((self.disk.on_disk(path).to_owned(), self.disk.get(path)?.clone()));
        SuspendedDocuments {
            disk: own.filter_map(file).collect(),
            kinds: self.parsed.kinds().iter().map(|kind| kind.pattern().to_owned()).collect(),
            edits: self.edits.clone(),
            conflicts: self.conflicts.clone(),
            history: self.history.clone(),
        }
    }

    /// The documents as the last build had them. What has changed on disk since then comes in with
    /// the next [`sync_from_disk`](Self::sync_from_disk).
    pub(crate) fn restored<D: GameData>(&self, suspended: SuspendedDocuments) -> Self {
        let SuspendedDocuments { disk, kinds, edits, conflicts, history } = suspended;
        let was_known = |path: &&str| {
            self.is_edited_here(path)
                && self
                    .parsed
                    .kind(path)
                    .is_some_and(|kind| kinds.iter().any(|it| it == kind.pattern()))
        };
        let mut project = self.project.clone();
        self.disk
            .paths()
            .filter(was_known)
            .for_each(|path| project.remove(self.disk.on_disk(path)));
        disk.into_iter().for_each(|(path, bytes)| project.insert(path, bytes));
        let reopened = Self::of_kinds::<D>(self.parsed.kinds().to_vec(), &project);
        let mut documents = Self { edits, conflicts, history, ..reopened };
        documents.reread(&Snapshot::new());
        documents
    }
}
