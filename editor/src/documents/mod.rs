//! One game's files as the editor holds them: what is on disk, and the edits on top of that.
//!
//! An edit is "copy, change, swap" on a typed value, which reaches the game at once. The edits made
//! while a button is held are one *gesture*. When it ends, its difference is spliced into the
//! files' text and becomes one undo step.

mod disk;
mod edit;
mod gesture;
mod history;
mod ids;
mod matching;
mod references;
mod suspend;
mod tracking;

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

use nightjar_core::{Bytes, DataFile, FileKind, Files, GameData, Parsed, schema::Schema};
use serde_json::Value;

pub use disk::{SaveStep, Side, Unsaved};
use gesture::Gesture;
use history::{History, Patch, Step};
pub(crate) use suspend::SuspendedDocuments;
pub use tracking::ValueId;
use tracking::{Snapshot, Tracker};

/// Files as trees, by path and by whether it is the saved version.
type Trees = BTreeMap<(String, bool), Option<Arc<Value>>>;

/// One game's files, with undo.
#[derive(Debug)]
pub struct Documents {
    /// The project as it was last read or saved.
    project: Files,
    /// The same, respelt, so that the game's files have the paths that their types give them.
    disk: Files,
    saved: Parsed,
    /// The files that differ from `disk`. `None` is one that has been deleted.
    edits: BTreeMap<String, Option<Bytes>>,
    /// Those of `edits` whose file on disk has changed under them, each with a hash of the version
    /// that was edited.
    conflicts: BTreeMap<String, u64>,
    /// `disk` with `edits` on top.
    files: Files,
    /// `files`, and the gesture under way.
    parsed: Parsed,
    gesture: Gesture,
    tracker: Tracker,
    history: History,
    revision: u64,
    /// The revision that the last keystroke in a text editor gave.
    typed_revision: Option<u64>,
    /// The game's [`GameData::uses`].
    uses: fn(&Parsed, &str) -> Vec<String>,
    /// Files that a rename could not reach, until that has been said.
    unrenamed: Vec<String>,
    refusal: Option<String>,
    trees: RefCell<Trees>,
}

impl Documents {
    /// The files of the game `D`, broken ones included.
    pub fn open<D: GameData>(files: &Files) -> Self {
        Self::of_kinds::<D>(D::kinds(), files)
    }

    /// The files of `kinds`: a game's own, and then the engine's.
    pub(crate) fn of_kinds<D: GameData>(kinds: Vec<FileKind>, files: &Files) -> Self {
        let parsed = Parsed::of_kinds(kinds, files);
        let disk = parsed.respell(files);
        Self {
            project: files.clone(),
            files: disk.clone(),
            disk,
            saved: parsed.clone(),
            edits: BTreeMap::new(),
            conflicts: BTreeMap::new(),
            parsed,
            gesture: Gesture::Idle,
            tracker: Tracker::default(),
            history: History::default(),
            revision: 0,
            typed_revision: None,
            uses: D::uses,
            unrenamed: Vec::new(),
            refusal: None,
            trees: RefCell::default(),
        }
    }

    /// The values as they are now, valid or not.
    pub fn parsed(&self) -> &Parsed {
        &self.parsed
    }

    /// The values as they were last saved.
    pub fn saved(&self) -> &Parsed {
        &self.saved
    }

    /// The whole project, with every gesture that has ended.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Whether the file at `path` is of the game's data, and not one that another program makes.
    pub(crate) fn is_edited_here(&self, path: &str) -> bool {
        self.parsed.kind(path).is_some_and(|kind| !kind.is_imported())
    }

    /// A number that grows whenever anything here changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The file of type `T` called `name`, if it parses. A type with one file ignores `name`.
    pub fn get<T: DataFile>(&self, name: &str) -> Option<Arc<T>> {
        self.parsed.named(name)
    }

    /// The schema of the TOML file at `path`.
    pub fn schema(&self, path: &str) -> Option<&Schema> {
        self.parsed.schema(path)
    }

    /// The values of the TOML file at `path`, if it parses.
    pub fn tree(&self, path: &str) -> Option<Arc<Value>> {
        self.cached_tree(path, false)
    }

    pub(crate) fn cached_tree(&self, path: &str, as_saved: bool) -> Option<Arc<Value>> {
        let parsed = if as_saved { &self.saved } else { &self.parsed };
        let mut trees = self.trees.borrow_mut();
        let tree = trees.entry((path.to_owned(), as_saved));
        tree.or_insert_with(|| parsed.tree(path).map(Arc::new)).clone()
    }

    /// Replaces, adds or (with `None`) deletes whole files, as a step of its own.
    pub fn replace_files(
        &mut self,
        step: &str,
        files: impl IntoIterator<Item = (String, Option<Bytes>)>,
    ) {
        self.apart(|documents| {
            let patches: Vec<_> = files
                .into_iter()
                .filter_map(|(path, bytes)| documents.swap(&path, bytes))
                .collect();
            documents.record(step.to_owned(), patches);
        });
    }

    /// Replaces a file's text. Keystrokes with nothing between them are one step.
    pub(crate) fn type_text(&mut self, path: &str, bytes: Bytes) {
        let name = format!("Type in {}", crate::widgets::file_name(path));
        let goes_on = self.typed_revision == Some(self.revision) && self.undo_name() == Some(&name);
        self.apart(|documents| {
            let ids = if goes_on { documents.travel(true) } else { documents.snapshot([path]) };
            if goes_on {
                documents.history.undone.pop();
            }
            let patches = documents.swap(path, Some(bytes)).into_iter().collect();
            documents.history.push(Step { name, patches, ids });
            documents.reread(&Snapshot::new());
        });
        self.typed_revision = Some(self.revision);
    }

    /// Makes a step of `patches`, whose bytes have been swapped in but not yet read.
    fn record(&mut self, name: String, patches: Vec<Patch>) {
        let ids = self.snapshot(patches.iter().map(|patch| patch.path.as_str()));
        self.history.push(Step { name, patches, ids });
        self.reread(&Snapshot::new());
    }

    /// What [`undo`](Self::undo) would take back.
    pub fn undo_name(&self) -> Option<&str> {
        self.gesture_name().or(self.history.done.last().map(|step| step.name.as_str()))
    }

    /// What [`redo`](Self::redo) would do again.
    pub fn redo_name(&self) -> Option<&str> {
        self.history.undone.last().map(|step| step.name.as_str())
    }

    /// Takes back the last step, or the gesture under way.
    pub fn undo(&mut self) {
        if self.is_in_gesture() {
            return self.abort();
        }
        self.apart(|documents| {
            let ids = documents.travel(true);
            documents.reread(&ids);
        });
    }

    /// Does the last undone step again.
    pub fn redo(&mut self) {
        self.apart(|documents| {
            let ids = documents.travel(false);
            documents.reread(&ids);
        });
    }

    /// Swaps in the bytes on the other side of a step, and returns the ids that go with them.
    fn travel(&mut self, back: bool) -> Snapshot {
        let from = if back { &mut self.history.done } else { &mut self.history.undone };
        let Some(mut step) = from.pop() else { return Snapshot::new() };
        let here = self.snapshot(step.patches.iter().map(|patch| patch.path.as_str()));
        let there = std::mem::replace(&mut step.ids, here);
        for patch in &mut step.patches {
            let bytes = patch.apply(self.bytes(&patch.path).map(|bytes| &**bytes));
            self.set_bytes(&patch.path, bytes.map(Bytes::from));
        }
        step.patches.reverse();
        if back { &mut self.history.undone } else { &mut self.history.done }.push(step);
        there
    }

    fn bytes(&self, path: &str) -> Option<&Bytes> {
        self.edits.get(path).map_or_else(|| self.disk.get(path), Option::as_ref)
    }

    /// Sets a file's bytes, and returns the patch that leads back if they differ.
    fn swap(&mut self, path: &str, bytes: Option<Bytes>) -> Option<Patch> {
        let before = self.bytes(path).cloned();
        let back =
            (before != bytes).then(|| Patch::between(path, bytes.as_deref(), before.as_deref()));
        self.set_bytes(path, bytes);
        back
    }

    fn set_bytes(&mut self, path: &str, bytes: Option<Bytes>) {
        if self.disk.get(path) == bytes.as_ref() {
            self.edits.remove(path);
            self.conflicts.remove(path);
        } else {
            self.edits.insert(path.to_owned(), bytes);
        }
    }

    /// Makes `files` and `parsed` follow `disk` and `edits`. `known` has the ids of any files for
    /// which they need not be worked out.
    fn reread(&mut self, known: &Snapshot) {
        self.files = self.disk.clone();
        for (path, bytes) in &self.edits {
            match bytes {
                Some(bytes) => self.files.insert(path, bytes.clone()),
                None => self.files.remove(path),
            }
        }
        let before = self.parsed.clone();
        let changed = self.parsed.update(&self.files);
        self.touch(changed.iter().cloned());
        for path in changed {
            match known.get(&path).filter(|_| self.parsed.parses(&path)) {
                Some(ids) => self.set_ids(&path, ids.clone()),
                None => self.match_reread(&path, &before),
            }
        }
    }

    /// Only the changed files lose their trees: a brush stroke must not cost a map's objects.
    fn touch(&mut self, changed: impl IntoIterator<Item = String>) {
        self.revision += 1;
        for path in changed {
            self.trees.get_mut().remove(&(path, false));
        }
    }
}

/// The bytes for the values at `path` in `parsed`. `start` is what `files` hold, if that is at hand.
fn encode(
    parsed: &Parsed,
    start: Option<&Parsed>,
    path: &str,
    saved: &Parsed,
    disk: &Files,
    files: &Files,
) -> Option<Bytes> {
    let previous = files.get(path).map(|bytes| &**bytes);
    // A value that comes back to the saved one also comes back to its spelling, unless that would
    // lose a comment typed since.
    let comments = |bytes: &[u8]| {
        let lines = bytes.split(|&byte| byte == b'\n');
        let comment =
            |line: &[u8]| Some(line[line.iter().position(|&byte| byte == b'#')?..].to_vec());
        lines.filter_map(comment).collect::<std::collections::HashSet<_>>()
    };
    let by_items = start.and_then(|start| parsed.encode_changes(path, start));
    let bytes = by_items.or_else(|| parsed.encode(path, previous))?;
    let keeps_comments =
        |old: &&Bytes| parsed.schema(path).is_none() || comments(&bytes).is_subset(&comments(old));
    let as_saved = disk.get(path).filter(|_| parsed.same_file(saved, path)).filter(keeps_comments);
    Some(as_saved.cloned().unwrap_or_else(|| bytes.into()))
}
