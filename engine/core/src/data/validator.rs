//! The last valid data, its problems and a revision: what the editor, a game's window and a server
//! all keep.

use std::{collections::BTreeSet, sync::Arc};

use super::{GameData, Parsed, Version, findings::Findings};
use crate::{Files, Problem, Problems, internal::Locator};

/// Checks one version of a game's files after another, and holds on to the last that can be played.
///
/// An error in a [standalone](crate::FileKind::standalone) file leaves that file out of the data.
/// Any other error blocks the whole version.
#[derive(Debug)]
pub struct Validator<D> {
    version: Option<Version<D>>,
    revision: u64,
    problems: Problems,
    is_blocked: bool,
    findings: Findings,
    locator: Locator,
}

impl<D> Default for Validator<D> {
    fn default() -> Self {
        Self {
            version: None,
            revision: 0,
            problems: Problems::default(),
            is_blocked: true,
            findings: Findings::default(),
            locator: Locator::default(),
        }
    }
}

impl<D: GameData> Validator<D> {
    /// Takes `parsed` as the files now. Problems that name a field have no line until they are
    /// [located](Self::locate), since an edit may not have reached the text.
    pub fn check(&mut self, parsed: &Parsed) {
        self.problems = parsed.problems();
        let version = self.assemble(parsed);
        self.is_blocked = version.is_none();
        let is_same = |old: &Version<D>| {
            old.parsed.paths().eq(parsed.paths())
                && old.parsed.differences(parsed).is_empty()
                && old.parsed.has_same_notes(parsed)
        };
        if version.is_some() && !self.version.as_ref().is_some_and(is_same) {
            self.version = version;
            self.revision += 1;
        }
    }

    fn assemble(&mut self, parsed: &Parsed) -> Option<Version<D>> {
        let unreadable = self.broken(parsed)?;
        let mut data = self.gather(&parsed.withholding(&unreadable))?;
        data.validate(&mut self.problems);
        let readable = parsed
            .game_paths()
            .filter(|path| parsed.is_standalone(path) && !unreadable.contains(*path));
        self.findings.update::<D>(parsed, readable, |path, found| data.validate_file(path, found));
        self.problems.extend(self.findings.problems().cloned());
        let broken = self.broken(parsed)?;
        if broken != unreadable {
            data = self.gather(&parsed.withholding(&broken))?;
        }
        Some(Version { data: Arc::new(data), parsed: parsed.without_text(), broken: broken.into() })
    }

    /// The files with errors so far, and those that use them. `None` if one is not standalone.
    fn broken(&self, parsed: &Parsed) -> Option<BTreeSet<String>> {
        let errors = self.problems.iter().filter(|problem| problem.is_error());
        let at_fault =
            |error: &Problem| parsed.is_standalone(&error.file).then(|| error.file.clone());
        let mut broken: BTreeSet<_> = errors.map(at_fault).collect::<Option<_>>()?;
        if !broken.is_empty() {
            let is_user = |path: &&str| D::uses(parsed, path).iter().any(|it| broken.contains(it));
            let users: Vec<_> = parsed.paths().filter(is_user).map(str::to_owned).collect();
            broken.extend(users);
        }
        Some(broken)
    }

    fn gather(&mut self, parsed: &Parsed) -> Option<D> {
        let data = D::gather(parsed);
        if data.is_none() {
            let folder = format!("assets/{}", D::NAME);
            self.problems.push(Problem::error(folder, "a needed file is missing"));
        }
        data
    }

    /// Gives the problems their lines in `files`, and puts errors first.
    pub fn locate(&mut self, files: &Files) {
        self.locator.locate(&mut self.problems, files);
    }

    /// The last version that was not blocked, if there has been any. Some of its maps may be broken.
    pub fn version(&self) -> Option<&Version<D>> {
        self.version.as_ref()
    }

    /// That version, if `map` can be played in it.
    pub fn version_for(&self, map: &str) -> Option<&Version<D>> {
        self.version().filter(|version| version.can_play(map))
    }

    /// A number that grows whenever [`version`](Self::version) changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What is wrong with the files now.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// Whether the files as they are now have an error that stops every map.
    pub fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    /// The errors that keep the files as they are now from being played on `map`.
    pub fn errors_for(&self, map: &str) -> impl Iterator<Item = &Problem> {
        let needed = self.version().filter(|_| !self.is_blocked).map(|data| data.files_for(map));
        let is_needed = move |file: &String| needed.as_ref().is_none_or(|all| all.contains(file));
        self.problems.iter().filter(move |problem| problem.is_error() && is_needed(&problem.file))
    }
}
