//! Keeping documents and the disk in step: saving, outside changes, and recovered work.

use nightjar_core::{Bytes, Files, Project, ProjectError, state_hash};
use serde::{Deserialize, Serialize};

use super::{Documents, encode, history::Patch};
use crate::widgets::file_name;

/// One of the two versions of a file that was changed both here and on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one with the editor's unsaved edits.
    Mine,
    /// The one on disk.
    Disk,
}

/// A file's unsaved contents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsaved {
    /// Its path in the project.
    pub path: String,
    /// A hash of the saved file that the edits were made to.
    base: u64,
    /// `None` if it has been deleted.
    bytes: Option<Bytes>,
}

impl Documents {
    /// The paths of the files with unsaved edits.
    pub fn unsaved_paths(&self) -> impl Iterator<Item = &str> {
        self.edits.keys().map(String::as_str)
    }

    /// Whether the file at `path` has unsaved edits.
    pub fn is_unsaved(&self, path: &str) -> bool {
        self.edits.contains_key(path)
    }

    /// The files that have unsaved edits and have also changed on disk.
    pub fn conflicts(&self) -> &[String] {
        &self.conflicts
    }

    /// The project as it is on disk.
    pub fn disk(&self) -> &Files {
        &self.disk
    }

    /// Takes in what other programs have changed, as a step that can be undone, and returns the
    /// paths that it took. During a gesture it takes nothing: call it again afterwards.
    pub fn follow(&mut self, disk: &Files) -> Vec<String> {
        if self.gesture.is_some() || self.anchor.is_some() || self.disk == *disk {
            return Vec::new();
        }
        let before = std::mem::replace(&mut self.disk, disk.clone());
        let (mut taken, mut patches) = (Vec::new(), Vec::new());
        for path in disk
            .differences(&before)
            .into_iter()
            .filter(|path| self.parsed.kind(path).is_some())
            .collect::<Vec<_>>()
        {
            if let Some(mine) = self.edits.get(&path).cloned() {
                self.mark_conflict(&path);
                self.set_bytes(&path, mine);
            } else {
                let [new, old] =
                    [disk, &before].map(|files| files.get(&path).map(|bytes| &**bytes));
                patches.push(Patch::between(&path, new, old));
                taken.push(path);
            }
        }
        let names: Vec<_> = taken.iter().map(|path| file_name(path)).collect();
        self.history.push(format!("Reload {}", names.join(", ")), patches);
        self.reread();
        self.reread_saved();
        taken
    }

    /// Settles a conflict. The other version is then one undo away.
    pub fn keep(&mut self, path: &str, side: Side) {
        self.interrupt();
        let (mine, name) = (self.bytes(path).cloned(), file_name(path));
        let theirs = self.disk.get(path).cloned();
        self.replace_files(&format!("Take {name} from disk"), [(path.to_owned(), theirs)]);
        if side == Side::Mine {
            self.replace_files(&format!("Keep my {name}"), [(path.to_owned(), mine)]);
        }
    }

    /// Writes each unsaved file, except those in conflict. While there are any, none is deleted.
    ///
    /// # Errors
    /// The first failure. That file and any not yet written stay unsaved.
    pub fn save(&mut self, project: &mut Project) -> Result<(), ProjectError> {
        self.interrupt();
        self.anchor = None;
        // A change that has just reached the disk must become a conflict, not be written over.
        project.reread(self.unsaved_paths());
        self.follow(project.files());
        let mut due: Vec<_> = self.edits.clone().into_iter().collect();
        // A renamed file's old name goes only once the new one is safe.
        due.retain(|(path, bytes)| {
            !self.conflicts.contains(path) && (bytes.is_some() || self.conflicts.is_empty())
        });
        due.sort_by_key(|(_, bytes)| bytes.is_none());
        let saved = due.into_iter().try_for_each(|(path, bytes)| {
            match bytes {
                Some(bytes) => project.save(&path, bytes)?,
                None => project.delete(&path)?,
            }
            self.edits.remove(&path);
            Ok(())
        });
        self.disk = project.files().clone();
        self.reread();
        self.reread_saved();
        saved
    }

    /// Work that lists what is unsaved, the gesture under way included. It can run on any thread.
    pub fn unsaved(&self) -> impl FnOnce() -> Vec<Unsaved> + Send + use<> {
        let (parsed, saved) = (self.parsed.clone(), self.saved.clone());
        let (disk, files, mut edits) = (self.disk.clone(), self.files.clone(), self.edits.clone());
        let before = self.gesture.as_ref().map(|gesture| gesture.before.clone());
        let conflicts = self.conflicts.clone();
        move || {
            for path in before.map(|before| parsed.differences(&before)).unwrap_or_default() {
                let bytes = encode(&parsed, &path, &saved, &disk, &files);
                edits.insert(path, bytes);
            }
            // A file in conflict was edited from a version that is gone, which no hash matches.
            let base =
                |path| if conflicts.contains(path) { 0 } else { state_hash(&disk.get(path)) };
            let unsaved = |(path, bytes): (_, &Option<Bytes>)| Unsaved {
                path: String::clone(path),
                base: base(path),
                bytes: bytes.clone(),
            };
            edits.iter().map(unsaved).collect()
        }
    }

    /// Brings back this game's part of work that was never saved, as one step.
    pub fn recover(&mut self, work: &[Unsaved]) {
        let ours: Vec<_> =
            work.iter().filter(|file| self.parsed.kind(&file.path).is_some()).collect();
        for file in &ours {
            if file.base != state_hash(&self.disk.get(&file.path)) {
                self.mark_conflict(&file.path);
            }
        }
        let files = ours.into_iter().map(|file| (file.path.clone(), file.bytes.clone()));
        self.replace_files("Recover unsaved work", files);
    }

    fn mark_conflict(&mut self, path: &str) {
        if !self.conflicts.iter().any(|other| other == path) {
            self.conflicts.push(path.to_owned());
        }
    }

    fn reread_saved(&mut self) {
        // Starting from today's values shares them, and parses only what is still unsaved.
        self.saved = self.parsed.clone();
        self.saved.update(&self.disk);
        self.trees.get_mut().clear();
    }
}
