//! One game's files as the editor holds them: what is on disk, and the edits on top of that.
//!
//! An edit is "copy, change, swap" on a typed value, which reaches the game at once. The edits made
//! while a button is held are one *gesture*. When it ends, its difference is spliced into the
//! files' text and becomes one undo step.

mod disk;
mod history;

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

use nightjar_core::{Bytes, DataFile, Files, GameData, Parsed, shape::Shape};
use serde_json::Value;

pub use disk::{Side, Unsaved};
use history::{History, Patch};

/// Files as trees, by path and by whether it is the saved version.
type Trees = BTreeMap<(String, bool), Option<Arc<Value>>>;

/// The edits since the pointer went down.
#[derive(Debug)]
struct Gesture {
    name: String,
    before: Parsed,
}

/// One game's files, with undo.
#[derive(Debug)]
pub struct Documents {
    /// The project as it was last read or saved.
    disk: Files,
    saved: Parsed,
    /// The files that differ from `disk`. `None` is one that has been deleted.
    edits: BTreeMap<String, Option<Bytes>>,
    /// Those of `edits` whose file on disk has changed under them.
    conflicts: Vec<String>,
    /// `disk` with `edits` on top.
    files: Files,
    /// `files`, and the gesture under way.
    parsed: Parsed,
    gesture: Option<Gesture>,
    anchor: Option<Parsed>,
    /// The gesture was cut short, and what is left of it must change nothing.
    is_muted: bool,
    history: History,
    revision: u64,
    /// The revision that the last keystroke in a text editor gave.
    typed_revision: Option<u64>,
    trees: RefCell<Trees>,
}

impl Documents {
    /// The files of the game `D`, broken ones included.
    pub fn open<D: GameData>(files: &Files) -> Self {
        let parsed = Parsed::read::<D>(files);
        Self {
            disk: files.clone(),
            saved: parsed.clone(),
            edits: BTreeMap::new(),
            conflicts: Vec::new(),
            files: files.clone(),
            parsed,
            gesture: None,
            anchor: None,
            is_muted: false,
            history: History::default(),
            revision: 0,
            typed_revision: None,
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

    /// A number that grows whenever anything here changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The file of type `T` called `name`, if it parses. A type with one file ignores `name`.
    pub fn get<T: DataFile>(&self, name: &str) -> Option<Arc<T>> {
        self.parsed.named(name)
    }

    /// The shape of the TOML file at `path`.
    pub fn shape(&self, path: &str) -> Option<&Shape> {
        self.parsed.shape(path)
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

    /// Changes the file of type `T` called `name`, in a gesture called `step`.
    pub fn edit<T: DataFile>(&mut self, name: &str, step: &str, change: impl FnOnce(&mut T)) {
        if let Some(now) = self.get::<T>(name) {
            let mut value = T::clone(&now);
            change(&mut value);
            self.put(name, step, value);
        }
    }

    /// Remembers the values as they are, for [`edit_from_anchor`](Self::edit_from_anchor).
    pub fn anchor(&mut self) {
        self.anchor = Some(self.parsed.clone());
    }

    /// As [`edit`](Self::edit), but starting from the file as it was at the [`anchor`](Self::anchor)
    /// or else before the gesture. A drag that applies its whole way each time gathers no error.
    pub fn edit_from_anchor<T: DataFile>(
        &mut self,
        name: &str,
        step: &str,
        change: impl FnOnce(&mut T),
    ) {
        let start = self.anchor.as_ref().or(self.gesture.as_ref().map(|gesture| &gesture.before));
        if let Some(start) = start.unwrap_or(&self.parsed).named::<T>(name) {
            let mut value = T::clone(&start);
            change(&mut value);
            self.put(name, step, value);
        }
    }

    /// Adds or replaces the file of type `T` called `name`.
    pub fn put<T: DataFile>(&mut self, name: &str, step: &str, value: T) {
        if self.get::<T>(name).is_some_and(|now| *now == value) {
            return;
        }
        // The panels' tree is patched, which costs a drag far less than a fresh one.
        let key = (T::path(name), false);
        let mut tree = self.trees.get_mut().remove(&key).flatten().unwrap_or_default();
        if self.begin(step, &key.0) {
            self.parsed.put_over(name, value, Arc::make_mut(&mut tree));
            self.trees.get_mut().insert(key, Some(tree).filter(|tree| !tree.is_null()));
        }
    }

    /// Changes the values of the TOML file at `path`. False if its type cannot hold the result.
    pub fn edit_tree(&mut self, path: &str, step: &str, change: impl FnOnce(&mut Value)) -> bool {
        let Some(now) = self.tree(path) else { return false };
        let mut tree = Value::clone(&now);
        change(&mut tree);
        tree == *now || !self.begin(step, path) || self.parsed.put_tree(path, &tree)
    }

    /// Replaces, adds or (with `None`) deletes whole files, as a step of its own.
    pub fn replace_files(
        &mut self,
        step: &str,
        files: impl IntoIterator<Item = (String, Option<Bytes>)>,
    ) {
        self.interrupt();
        let patches =
            files.into_iter().filter_map(|(path, bytes)| self.swap(&path, bytes)).collect();
        self.history.push(step.to_owned(), patches);
        self.reread();
    }

    /// Makes one undo step of all that `changes` does.
    pub fn as_one_step(&mut self, step: &str, changes: impl FnOnce(&mut Self)) {
        self.finish();
        let earlier = self.history.done.len();
        changes(self);
        self.commit();
        let newest_first = self.history.done.drain(earlier..).rev();
        let patches = newest_first.flat_map(|step| step.patches).collect();
        self.history.push(step.to_owned(), patches);
    }

    /// Replaces a file's text. Keystrokes with nothing between them are one step.
    pub(crate) fn type_text(&mut self, path: &str, bytes: Bytes) {
        let step = format!("Type in {}", crate::widgets::file_name(path));
        if self.typed_revision == Some(self.revision) && self.undo_name() == Some(&step) {
            self.travel(true);
        }
        self.replace_files(&step, [(path.to_owned(), Some(bytes))]);
        self.typed_revision = Some(self.revision);
    }

    /// Whether a gesture has changed something and not yet ended.
    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Ends the gesture, as the shell does after each frame in which no button is held.
    pub fn finish(&mut self) {
        (self.is_muted, self.anchor) = (false, None);
        self.commit();
    }

    /// Takes back the gesture under way, and ignores what is left of it.
    pub fn cancel(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.touch(self.parsed.differences(&gesture.before));
            (self.parsed, self.is_muted) = (gesture.before, true);
        }
    }

    /// Ignores every edit until the next [`finish`](Self::finish).
    pub(crate) fn mute(&mut self) {
        self.is_muted = true;
    }

    /// Ends the gesture under way before its time, and ignores what is left of it.
    pub(crate) fn interrupt(&mut self) {
        self.is_muted |= self.gesture.is_some() || self.anchor.is_some();
        self.commit();
    }

    /// Makes a step of the gesture so far. Later edits start another.
    pub fn commit(&mut self) {
        let Some(Gesture { name, before }) = self.gesture.take() else { return };
        let mut patches = Vec::new();
        for path in self.parsed.differences(&before) {
            let Some(bytes) = encode(&self.parsed, &path, &self.saved, &self.disk, &self.files)
            else {
                continue;
            };
            self.parsed.note_encoded(&path, bytes.clone());
            patches.extend(self.swap(&path, Some(bytes)));
        }
        self.history.push(name, patches);
        self.reread();
    }

    /// What [`undo`](Self::undo) would take back.
    pub fn undo_name(&self) -> Option<&str> {
        let gesture = self.gesture.as_ref().map(|gesture| gesture.name.as_str());
        gesture.or(self.history.done.last().map(|step| step.name.as_str()))
    }

    /// What [`redo`](Self::redo) would do again.
    pub fn redo_name(&self) -> Option<&str> {
        self.history.undone.last().map(|step| step.name.as_str())
    }

    /// Takes back the last step, or the gesture under way.
    pub fn undo(&mut self) {
        if self.is_in_gesture() {
            return self.cancel();
        }
        self.interrupt();
        self.travel(true);
        self.reread();
    }

    /// Does the last undone step again.
    pub fn redo(&mut self) {
        self.interrupt();
        self.travel(false);
        self.reread();
    }

    fn travel(&mut self, back: bool) {
        let from = if back { &mut self.history.done } else { &mut self.history.undone };
        let Some(mut step) = from.pop() else { return };
        for patch in &mut step.patches {
            let bytes = patch.apply(self.bytes(&patch.path).map(|bytes| &**bytes));
            self.set_bytes(&patch.path, bytes.map(Bytes::from));
        }
        step.patches.reverse();
        if back { &mut self.history.undone } else { &mut self.history.done }.push(step);
    }

    /// Gets ready for a change to the file at `path`. False if edits are being ignored.
    fn begin(&mut self, step: &str, path: &str) -> bool {
        if !self.is_muted {
            let begun = || Gesture { name: step.to_owned(), before: self.parsed.clone() };
            self.gesture.get_or_insert_with(begun);
            self.touch([path.to_owned()]);
        }
        !self.is_muted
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
            self.conflicts.retain(|other| other != path);
        } else {
            self.edits.insert(path.to_owned(), bytes);
        }
    }

    /// Makes `files` and `parsed` follow `disk` and `edits`.
    fn reread(&mut self) {
        self.files = self.disk.clone();
        for (path, bytes) in &self.edits {
            match bytes {
                Some(bytes) => self.files.insert(path, bytes.clone()),
                None => self.files.remove(path),
            }
        }
        let changed = self.parsed.update(&self.files);
        self.touch(changed);
    }

    /// Only the changed files lose their trees: a brush stroke must not cost a map's objects.
    fn touch(&mut self, changed: impl IntoIterator<Item = String>) {
        self.revision += 1;
        for path in changed {
            self.trees.get_mut().remove(&(path, false));
        }
    }
}

/// The bytes for the values at `path` in `parsed`.
fn encode(
    parsed: &Parsed,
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
    let bytes = parsed.encode(path, previous)?;
    let keeps_comments =
        |old: &&Bytes| parsed.shape(path).is_none() || comments(&bytes).is_subset(&comments(old));
    let as_saved = disk.get(path).filter(|_| parsed.same_file(saved, path)).filter(keeps_comments);
    Some(as_saved.cloned().unwrap_or_else(|| bytes.into()))
}
