//! Following a game's files as they change on disk.

use super::{FileKind, GameData, Parsed, Validator, Version};
use crate::{Files, Problem, Problems, names};

/// New data that is ready to swap in.
#[derive(Debug)]
pub struct Reload<D> {
    /// The data.
    pub version: Version<D>,
    /// The valid files that differ from those of the last data, as the disk spells them.
    pub changed: Vec<String>,
}

/// Reads one game's files, and keeps a [`Validator`] up to date with them.
#[derive(Debug)]
pub struct Loader<D> {
    parsed: Parsed,
    validator: Validator<D>,
    /// The files as they are now.
    current: Files,
    /// Those that the validator's version was read from.
    applied: Files,
}

impl<D: GameData> Loader<D> {
    /// Reads the game's files.
    pub fn new(files: &Files) -> Self {
        Self::of_kinds(D::kinds(), files)
    }

    /// Reads the files of `kinds`: the game's own first, and then any that no rule reads.
    pub fn of_kinds(kinds: Vec<FileKind>, files: &Files) -> Self {
        let mut loader = Self {
            parsed: Parsed::of_kinds(kinds, files),
            validator: Validator::default(),
            current: Files::default(),
            applied: Files::default(),
        };
        loader.update(files);
        loader
    }

    /// Reads what has changed. Returns new data if the game's files differ from those of the last,
    /// and no error stops every map.
    pub fn update(&mut self, files: &Files) -> Option<Reload<D>> {
        self.current = self.parsed.respell(files);
        self.parsed.update(&self.current);
        self.validator.check(&self.parsed);
        self.validator.locate(&self.current);
        let version = self.validator.version().filter(|_| !self.validator.is_blocked())?.clone();
        let before = std::mem::replace(&mut self.applied, self.current.clone());
        let mut differing = self.applied.differences(&before);
        differing.retain(|path| self.reads(path));
        let valid = differing.iter().filter(|path| !version.is_broken(path));
        let changed = valid.map(|path| self.applied.on_disk(path).to_owned()).collect();
        (!differing.is_empty()).then_some(Reload { version, changed })
    }

    /// Whether the file at `path` is one of the game's, or is named by one, in any case.
    pub fn reads(&self, path: &str) -> bool {
        self.kind(path).is_some() || self.parsed.is_linked(path)
    }

    /// The kind that a file at `path` would be read as, in any case.
    pub fn kind(&self, path: &str) -> Option<&FileKind> {
        self.parsed.kinds().iter().find(|kind| kind.name_in_any_case(path).is_some())
    }

    /// The last data that was not blocked, if there has been any. Some of its maps may be broken.
    pub fn version(&self) -> Option<&Version<D>> {
        self.validator.version()
    }

    /// What holds that data.
    pub fn validator(&self) -> &Validator<D> {
        &self.validator
    }

    /// The files as they are now, [respelt](Parsed::respell).
    pub fn files(&self) -> &Files {
        &self.current
    }

    /// The files of that data which `map` is played and [shown](GameData::shown_files) from, and no others.
    pub fn files_for(&self, map: &str) -> Files {
        let Some(version) = self.version() else { return Files::default() };
        let find = |path: &String| self.applied.find(path).filter(|path| !version.is_broken(path));
        let shown = version.shown_files(map);
        let sheets: Vec<_> = shown.iter().map(|path| names::sheet_data(path)).collect();
        let shown = shown.iter().chain(&sheets).filter_map(find);
        let played = version.files_for(map);
        let own = played.iter().map(String::as_str).chain(shown);
        let links = own.clone().flat_map(|path| version.parsed().links(path)).filter_map(find);
        own.chain(links).filter_map(|path| Some((path, self.applied.get(path)?.clone()))).collect()
    }

    /// What is wrong with the files now.
    pub fn problems(&self) -> Problems {
        self.as_on_disk(self.validator.problems().iter())
    }

    /// The errors that keep the files as they are now from being played on `map`.
    pub fn errors_for(&self, map: &str) -> Problems {
        self.as_on_disk(self.validator.errors_for(map))
    }

    fn as_on_disk<'a>(&self, problems: impl Iterator<Item = &'a Problem>) -> Problems {
        problems.map(|problem| problem.clone().as_on_disk(&self.current)).collect()
    }
}
