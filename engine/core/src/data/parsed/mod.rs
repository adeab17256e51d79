//! A game's files, each read into its type.

mod imports;
mod with_tree;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde_json::Value;

use super::{
    Broken, DataFile, FileKind, GameData, Import, ImportNotes, Named, codec::Content, spelling,
};
use crate::{
    Bytes, Files, LinkedFiles, Problem, Problems,
    internal::format_problem,
    schema::{self, Schema},
};

/// A game's files as typed values, whether or not they are valid. Clones share every file.
#[derive(Clone, Debug)]
pub struct Parsed {
    kinds: Arc<[FileKind]>,
    entries: BTreeMap<Arc<str>, ParsedFile>,
    format_problem: Option<Arc<Problem>>,
    /// The standalone files that the game is not to be given.
    withheld: Arc<BTreeSet<String>>,
}

#[derive(Clone, Debug)]
struct ParsedFile {
    kind: usize,
    /// The bytes that the content was read from, until it is changed or becomes part of a `Version`.
    source: Option<Bytes>,
    /// The other files that were read with those bytes.
    linked: LinkedFiles,
    notes: Option<Arc<ImportNotes>>,
    /// `None` if the file does not parse.
    content: Option<Content>,
    /// Why it does not parse, which of its values are out of range, or what is doubtful in it.
    problems: Arc<[Problem]>,
}

impl ParsedFile {
    fn new(kind: usize, content: Option<Content>, problems: Arc<[Problem]>) -> Self {
        Self { kind, source: None, linked: LinkedFiles::default(), notes: None, content, problems }
    }

    fn was_read_from(&self, bytes: &Bytes, files: &Files) -> bool {
        self.source.as_ref() == Some(bytes) && self.linked.are_as_in(files)
    }
}

impl Parsed {
    /// Reads the files of the game `D`.
    pub fn read<D: GameData>(files: &Files) -> Self {
        Self::of_kinds(D::kinds(), files)
    }

    /// Reads the files of `kinds`: a game's own first, and then any that no rule reads.
    pub fn of_kinds(kinds: Vec<FileKind>, files: &Files) -> Self {
        let mut parsed = Self {
            kinds: kinds.into(),
            entries: BTreeMap::new(),
            format_problem: None,
            withheld: Arc::default(),
        };
        parsed.update(files);
        parsed
    }

    /// The file of a type that has only one.
    pub fn one<T: DataFile>(&self) -> Option<Arc<T>> {
        self.named("")
    }

    /// The file of type `T` called `name`.
    pub fn named<T: DataFile>(&self, name: &str) -> Option<Arc<T>> {
        let path = T::path(name);
        self.content(&path).filter(|_| !self.withheld.contains(&path))?.clone().downcast().ok()
    }

    /// Every file of type `T` that parses.
    pub fn many<T: DataFile>(&self) -> Named<T> {
        let names = self.paths().filter_map(T::name);
        names.filter_map(|name| Some((name.to_owned(), self.named(name)?))).collect()
    }

    /// The files of type `T` that [`many`](Self::many) leaves out.
    pub fn broken<T: DataFile>(&self) -> Broken<T> {
        let names = self.names::<T>().filter(|name| self.named::<T>(name).is_none());
        let values = |name| self.content(&T::path(name))?.clone().downcast().ok();
        names.map(|name| (name.to_owned(), values(name))).collect()
    }

    /// The names of the files of type `T`, whether or not they are valid.
    pub fn names<T: DataFile>(&self) -> impl Iterator<Item = &str> {
        self.paths().filter_map(T::name)
    }

    /// Adds or replaces the file of type `T` called `name`.
    ///
    /// # Panics
    /// If `T` is not one of the game's [kinds](GameData::kinds).
    pub fn put<T: DataFile>(&mut self, name: &str, value: T) {
        self.put_over(name, value, &mut Value::Null);
    }

    /// What is wrong with each file by itself, and which needed files are missing.
    pub(super) fn problems(&self) -> Problems {
        let of_files = self.entries.values().flat_map(|entry| entry.problems.iter());
        let patterns = self.kinds.iter().filter(|kind| !kind.is_optional).map(FileKind::pattern);
        let missing =
            patterns.filter(|path| !path.contains('*') && !self.entries.contains_key(*path));
        let missing = missing.map(|path| Problem::error(path, "this file is missing"));
        self.format_problem.as_deref().into_iter().chain(of_files).cloned().chain(missing).collect()
    }

    pub(super) fn is_standalone(&self, path: &str) -> bool {
        self.entries.get(path).is_some_and(|entry| self.kinds[entry.kind].is_standalone)
    }

    /// The paths of the files that the game's rules can read.
    pub(super) fn game_paths(&self) -> impl Iterator<Item = &str> {
        self.paths().filter(|path| !self.is_presentation(path))
    }

    pub(super) fn is_presentation(&self, path: &str) -> bool {
        self.entries.get(path).is_some_and(|entry| self.kinds[entry.kind].is_presentation())
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    /// These files, with those at `paths` among the [broken](Self::broken).
    pub(super) fn withholding(&self, paths: &BTreeSet<String>) -> Self {
        Self { withheld: Arc::new(paths.clone()), ..self.clone() }
    }

    /// These files with no text: the timeline keeps versions by the hundred, and has no use for it.
    pub(super) fn without_text(&self) -> Self {
        let mut parsed = self.clone();
        for entry in parsed.entries.values_mut() {
            entry.source = None;
            entry.linked = LinkedFiles::default();
        }
        parsed
    }

    pub(super) fn content(&self, path: &str) -> Option<&Content> {
        self.entries.get(path)?.content.as_ref()
    }

    fn entry(
        &self,
        path: &str,
        kind: usize,
        read: Result<Content, Vec<Problem>>,
        tree: &mut Value,
    ) -> ParsedFile {
        let codec = &self.kinds[kind].codec;
        let (content, problems) = match read {
            Ok(content) => {
                *tree = codec.tree(&content).unwrap_or_default();
                let mut problems = Vec::new();
                if let Some(schema) = codec.schema() {
                    problems = schema::check(path, tree, schema);
                    let check = self.kinds[kind].presentation_check;
                    problems.extend(check.into_iter().flat_map(|check| check(path, tree, schema)));
                }
                (Some(content), problems)
            }
            Err(problems) => (None, problems),
        };
        ParsedFile::new(kind, content, problems.into())
    }

    /// About how much memory the file at `path` would take if it held `bytes`, unless it is TOML.
    pub(crate) fn weight_if_binary(kinds: &[FileKind], path: &str, bytes: &[u8]) -> Option<usize> {
        let is_of =
            |kind: &&FileKind| kind.schema().is_none() && kind.name_in_any_case(path).is_some();
        let codec = &kinds.iter().find(is_of)?.codec;
        let content = codec.decode(path, bytes, &mut Import::new(&Files::default(), path));
        Some(codec.weight(&content.ok()?, None))
    }

    /// The values of the file at `path`, with no comments and no compression.
    pub(crate) fn encode_bare(&self, path: &str) -> Option<Vec<u8>> {
        Some(self.kind(path)?.codec.encode_uncompressed(self.content(path)?))
    }

    /// About how many bytes of memory it holds that `earlier` does not share. With no `earlier`,
    /// imported files do not count: a project may have hundreds that a game never plays with.
    pub(crate) fn weight(&self, earlier: Option<&Self>) -> usize {
        let weigh = |(path, entry): (&Arc<str>, &ParsedFile)| {
            let before = earlier.and_then(|earlier| earlier.content(path));
            let counts = earlier.is_some() || !self.kinds[entry.kind].is_imported();
            let is_new =
                |now: &&Content| counts && !before.is_some_and(|before| Arc::ptr_eq(before, now));
            let codec = &self.kinds[entry.kind].codec;
            // Twice, because the game's data has an index of its own.
            let index = 2 * size_of::<(Arc<str>, ParsedFile)>();
            index + entry.content.as_ref().filter(is_new).map_or(0, |now| codec.weight(now, before))
        };
        self.entries.iter().map(weigh).sum()
    }
}

/// For code that knows no game: the editor, the loader and the server.
impl Parsed {
    /// Makes this what `files` hold, reading only those whose bytes are new, and returns the
    /// paths that came, went or were read again. A value that was [`put`](Self::put) is replaced.
    pub fn update(&mut self, files: &Files) -> Vec<String> {
        let files = &self.respell(files);
        self.format_problem = format_problem(files).map(Arc::new);
        let mut before = std::mem::take(&mut self.entries);
        let (mut changed, mut budget) = (Vec::new(), imports::ImportBudget::default());
        for (path, bytes) in files.entries() {
            let is_of = |kind: &FileKind| {
                kind.name(path).is_some_and(|name| spelling::has_owner(kind, name, files))
            };
            let Some(kind) = self.kinds.iter().position(is_of) else { continue };
            let entry = match (before.remove(path), budget.admit(&self.kinds[kind]).and(bytes)) {
                (Some(old), Ok(bytes)) if old.was_read_from(bytes, files) => old,
                (old, bytes) => {
                    changed.push(path.to_owned());

                    self.reread(path, kind, bytes, files, old.and_then(|old| old.content))
                }
            };
            budget.take(&self.kinds[kind], &entry);
            self.entries.insert(path.into(), entry);
        }
        changed.extend(before.keys().map(|path| path.to_string()));
        changed
    }

    fn reread(
        &self,
        path: &str,
        kind: usize,
        bytes: Result<&Bytes, &str>,
        files: &Files,
        old: Option<Content>,
    ) -> ParsedFile {
        let codec = &self.kinds[kind].codec;
        let read = bytes.map_err(|refusal| vec![Problem::error(path, refusal)]);
        let mut import = Import::new(files, path);
        let read = read.and_then(|bytes| codec.decode(path, bytes, &mut import));
        // The same values keep the same `Arc`, which is how worlds and the timeline see no change.
        let read = read.map(|new| old.filter(|old| codec.same(old, &new)).unwrap_or(new));
        let mut entry = self.entry(path, kind, read, &mut Value::Null);
        entry.source = bytes.ok().cloned();
        entry.linked = import.linked_files();
        entry.notes = self.kinds[kind].is_imported().then(|| Arc::new(import.notes));
        if let Ok(bytes) = bytes
            && !entry.problems.iter().any(Problem::is_error)
        {
            let warnings = codec.warnings(path, bytes);
            entry.problems = entry.problems.iter().cloned().chain(warnings).collect();
        }
        entry
    }

    /// The game's kinds of file.
    pub fn kinds(&self) -> &[FileKind] {
        &self.kinds
    }

    /// The kind that a file at `path` has or would have.
    pub fn kind(&self, path: &str) -> Option<&FileKind> {
        self.kinds.iter().find(|kind| kind.name(path).is_some())
    }

    /// The paths of its files, in order, those that do not parse included.
    pub fn paths(&self) -> impl Iterator<Item = &str> + Clone {
        self.entries.keys().map(|path| &**path)
    }

    /// Whether there is a file at `path` and it parses.
    pub fn parses(&self, path: &str) -> bool {
        self.content(path).is_some()
    }

    /// The schema of the TOML file at `path`.
    pub fn schema(&self, path: &str) -> Option<&Schema> {
        self.kind(path)?.schema()
    }

    /// The values of the TOML file at `path`, if it parses.
    pub fn tree(&self, path: &str) -> Option<Value> {
        self.kind(path)?.codec.tree(self.content(path)?)
    }

    /// Replaces the values of the TOML file at `path`. False if its type cannot hold `tree`.
    pub fn put_tree(&mut self, path: &str, tree: &Value) -> bool {
        let kind = self.kinds.iter().position(|kind| kind.name(path).is_some());
        let read = kind.and_then(|kind| Some((kind, self.kinds[kind].codec.content(tree)?)));
        let Some((kind, content)) = read else { return false };
        let entry = self.entry(path, kind, Ok(content), &mut Value::Null);
        self.entries.insert(path.into(), entry);
        true
    }

    /// Takes out the file at `path`.
    pub fn remove(&mut self, path: &str) {
        self.entries.remove(path);
    }

    /// The bytes of the file at `path`: `previous` with only the difference written into it.
    pub fn encode(&self, path: &str, previous: Option<&[u8]>) -> Option<Vec<u8>> {
        Some(self.kind(path)?.codec.encode(self.content(path)?, previous))
    }

    /// What [`encode`](Self::encode) gives over the bytes that `earlier` read the file from, at a cost
    /// that goes by how many items of its [long lists](FileKind::with_long_list) have changed. `None`
    /// if it has no such list, `earlier` has been changed since, or the file needs a new layout.
    pub fn encode_changes(&self, path: &str, earlier: &Self) -> Option<Vec<u8>> {
        let ParsedFile { kind, source, content, .. } = earlier.entries.get(path)?;
        self.kinds[*kind].encode_by_items(self.content(path)?, content.as_ref()?, source.as_ref()?)
    }

    /// Whether the file at `path` has the same values in both, or parses in neither.
    pub fn same_file(&self, other: &Self, path: &str) -> bool {
        match (self.content(path), other.content(path), self.kind(path)) {
            (Some(a), Some(b), Some(kind)) => Arc::ptr_eq(a, b) || kind.codec.same(a, b),
            (a, b, _) => a.is_none() && b.is_none(),
        }
    }

    /// The paths whose values differ between the two.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let only_there = other.paths().filter(|path| !self.entries.contains_key(*path));
        let differing = self.paths().chain(only_there).filter(|path| !self.same_file(other, path));
        differing.map(str::to_owned).collect()
    }
}

/// For the editor's documents.
#[doc(hidden)]
impl Parsed {
    /// `files`, with each of the game's under the path that its type gives it, in whatever case the
    /// disk spells that.
    pub fn respell(&self, files: &Files) -> Files {
        spelling::respell(&self.kinds, files)
    }

    /// Notes that the file at `path` now holds `bytes`, as [`encode`](Self::encode) gave them, so
    /// that [`update`](Self::update) need not read them back.
    pub fn note_encoded(&mut self, path: &str, bytes: Bytes) {
        if let Some(entry) = self.entries.get_mut(path) {
            entry.source = Some(bytes);
        }
    }
}
