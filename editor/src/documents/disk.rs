//! Keeping documents and the disk in step: saving, outside changes, and recovered work.

use nightjar_core::{Bytes, Files, Project, ProjectError, names, state_hash};
use serde::{Deserialize, Serialize};

use super::{Documents, encode, history::Patch, tracking::Snapshot};
use crate::widgets::file_name;

/// One of the two versions of a file that was changed both here and on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one with the editor's unsaved edits.
    Mine,
    /// The one on disk.
    Disk,
}

/// One thing that a save does, to files by the paths that the documents know them by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveStep {
    /// Gives the file at the first path the second, which differs only in case.
    Rename(String, String),
    /// Writes a file.
    Write(String),
    /// Deletes a file.
    Delete(String),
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
    pub fn conflicts(&self) -> Vec<String> {
        self.conflicts.keys().cloned().collect()
    }

    /// The project as it is on disk.
    pub fn disk(&self) -> &Files {
        &self.disk
    }

    /// Takes in what other programs have changed, as a step that can be undone, and returns the
    /// paths that it took. During a gesture it takes nothing: call it again afterwards.
    pub fn sync_from_disk(&mut self, project: &Files) -> Vec<String> {
        if self.open_gesture().is_some() || self.project == *project {
            return Vec::new();
        }
        self.project = project.clone();
        let disk = &self.parsed.respell(project);
        let before = std::mem::replace(&mut self.disk, disk.clone());
        let (mut taken, mut patches) = (Vec::new(), Vec::new());
        for path in disk
            .differences(&before)
            .into_iter()
            .filter(|path| self.parsed.kind(path).is_some() || self.parsed.is_linked(path))
            .collect::<Vec<_>>()
        {
            if !self.is_edited_here(&path) {
                // Undo could only make it differ from what its own program has saved.
                taken.push(path);
            } else if let Some(mine) = self.edits.get(&path).cloned() {
                let base = self.conflicts.get(&path).copied();
                self.hold_against_disk(
                    &path,
                    base.unwrap_or_else(|| state_hash(&before.get(&path))),
                );
                self.set_bytes(&path, mine);
            } else {
                let [new, old] =
                    [disk, &before].map(|files| files.get(&path).map(|bytes| &**bytes));
                patches.push(Patch::between(&path, new, old));
                taken.push(path);
            }
        }
        let names: Vec<_> = patches.iter().map(|patch| file_name(&patch.path)).collect();
        let name = format!("Reload {}", names.join(", "));
        self.record(name, patches);
        self.reread_saved();
        taken
    }

    /// Settles a conflict. The other version is then one undo away.
    pub fn keep(&mut self, path: &str, side: Side) {
        self.apart(|_| {});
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
        self.apart(|documents| {
            // A change that has just reached the disk must become a conflict, not be written over.
            project.reread(documents.unsaved_paths());
            documents.sync_from_disk(project.files());
            let saved =
                documents.save_steps().iter().try_for_each(|step| documents.take(step, project));
            documents.project = project.files().clone();
            documents.disk = documents.parsed.respell(project.files());
            documents.reread(&Snapshot::new());
            documents.reread_saved();
            saved
        })
    }

    /// What [`save`](Self::save) would do, in order.
    pub fn save_steps(&self) -> Vec<SaveStep> {
        let paths = |is_deleted| {
            let edits = self.edits.iter().filter(move |(_, bytes)| bytes.is_none() == is_deleted);
            edits.map(|(path, _)| path)
        };
        // Where case is ignored these are one file, which a write and then a delete would destroy.
        let twin =
            |path: &str, is_deleted| paths(is_deleted).find(|it| names::is_same_name(it, path));
        let may_delete = self.conflicts.is_empty();
        let mut steps = Vec::new();
        for path in paths(false).filter(|path| !self.conflicts.contains_key(*path)) {
            match twin(path, true) {
                Some(_) if !may_delete => continue,
                Some(old) => steps.push(SaveStep::Rename(old.clone(), path.clone())),
                None => {}
            }
            steps.push(SaveStep::Write(path.clone()));
        }
        // A renamed file's old name goes only once the new one is safe.
        let deleted = paths(true).filter(|path| may_delete && twin(path, false).is_none());
        steps.extend(deleted.cloned().map(SaveStep::Delete));
        steps
    }

    fn take(&mut self, step: &SaveStep, project: &mut Project) -> Result<(), ProjectError> {
        let done = match step {
            SaveStep::Rename(from, to) => {
                project.rename(self.disk.on_disk(from), self.disk.on_disk(to))?;
                from
            }
            SaveStep::Write(path) => {
                project
                    .save(self.disk.on_disk(path), self.bytes(path).cloned().unwrap_or_default())?;
                path
            }
            SaveStep::Delete(path) => {
                project.delete(self.disk.on_disk(path))?;
                path
            }
        };
        self.edits.remove(done);
        Ok(())
    }

    /// Work that lists what is unsaved, the gesture under way included. It can run on any thread.
    pub fn unsaved(&self) -> impl FnOnce() -> Vec<Unsaved> + Send + use<> {
        let (parsed, saved) = (self.parsed.clone(), self.saved.clone());
        let (disk, files, mut edits) = (self.disk.clone(), self.files.clone(), self.edits.clone());
        let before = self.open_gesture().map(|gesture| gesture.start.clone());
        let conflicts = self.conflicts.clone();
        move || {
            for path in before.map(|before| parsed.differences(&before)).unwrap_or_default() {
                let bytes = encode(&parsed, None, &path, &saved, &disk, &files);
                edits.insert(path, bytes);
            }
            let base = |path: &str| {
                conflicts.get(path).copied().unwrap_or_else(|| state_hash(&disk.get(path)))
            };
            let unsaved = |(path, bytes): (&String, &Option<Bytes>)| Unsaved {
                path: path.clone(),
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
            self.hold_against_disk(&file.path, file.base);
        }
        let files = ours.into_iter().map(|file| (file.path.clone(), file.bytes.clone()));
        self.replace_files("Recover unsaved work", files);
    }

    /// Has a file whose edits were made to the version with the hash `base` be in conflict for as
    /// long as the disk holds another.
    fn hold_against_disk(&mut self, path: &str, base: u64) {
        if base == state_hash(&self.disk.get(path)) {
            self.conflicts.remove(path);
        } else {
            self.conflicts.insert(path.to_owned(), base);
        }
    }

    fn reread_saved(&mut self) {
        // Starting from the current values shares them, and parses only what is still unsaved.
        let before = std::mem::replace(&mut self.saved, self.parsed.clone());
        self.saved.update(&self.disk);
        self.track_saved(&before);
        self.trees.get_mut().clear();
    }
}
