//! Collecting the problems of a project's files.

use std::{collections::BTreeMap, fmt};

use crate::{Bytes, DataFile, FieldPath, Files, Problem, problem::MAX_PER_FILE, toml};

/// The problems found in one pass over a project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Adds an error about a value in the file of type `T` called `name`.
    ///
    /// A type that has only one file ignores `name`.
    pub fn error<T: DataFile>(&mut self, name: &str, field: FieldPath, message: impl Into<String>) {
        self.push(Problem::error(T::path(name), message).in_field(field));
    }

    /// Adds a warning, as [`error`](Self::error) adds an error.
    pub fn warn<T: DataFile>(&mut self, name: &str, field: FieldPath, message: impl Into<String>) {
        self.push(Problem::warning(T::path(name), message).in_field(field));
    }

    /// Adds an error for each of `names` that an earlier one has. They are the `name` fields of the
    /// items of `list`, in the only file of type `T`.
    pub fn repeated_names<T: DataFile>(
        &mut self,
        list: &str,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        let mut seen = std::collections::BTreeSet::new();
        for (index, name) in names.into_iter().enumerate() {
            if let Some(name) = seen.replace(name.as_ref().to_owned()) {
                let message = format!("two {list} are called {name:?}: rename one");
                self.error::<T>("", crate::field![list, index, "name"], message);
            }
        }
    }

    /// Adds a problem, unless many of its file and severity have just been added.
    pub fn push(&mut self, problem: Problem) {
        let alike =
            |other: &&Problem| other.file == problem.file && other.severity == problem.severity;
        if self.0.iter().rev().take(2 * MAX_PER_FILE).filter(alike).count() < MAX_PER_FILE {
            self.0.push(problem);
        }
    }

    /// Whether any of them blocks the data.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Problem::is_error)
    }

    /// Gives a line and column to those that so far only name a field, and puts errors first.
    pub fn locate(&mut self, files: &Files) {
        Locator::default().locate(self, files);
    }
}

/// Locates problems time after time, and parses a file for that only if it or they have changed.
#[derive(Clone, Debug, Default)]
pub struct Locator(BTreeMap<String, Located>);

#[derive(Clone, Debug)]
struct Located {
    bytes: Bytes,
    before: Vec<Problem>,
    after: Vec<Problem>,
}

impl Locator {
    /// Gives a line and column to the `problems` that only name a field, and puts errors first.
    pub fn locate(&mut self, Problems(problems): &mut Problems, files: &Files) {
        let mut known = std::mem::take(&mut self.0);
        problems.sort_by(|a, b| a.file.cmp(&b.file));
        for in_file in problems.chunk_by_mut(|a, b| a.file == b.file) {
            let path = in_file[0].file.clone();
            let Some(bytes) = files.get(&path) else { continue };
            let kept = known.remove(&path).filter(|it| it.bytes == *bytes && it.before == in_file);
            let located = kept.unwrap_or_else(|| {
                let mut after = in_file.to_vec();
                toml::locate(&mut after, bytes);
                Located { bytes: bytes.clone(), before: in_file.to_vec(), after }
            });
            in_file.clone_from_slice(&located.after);
            self.0.insert(path, located);
        }
        problems.sort_by_key(|problem| problem.severity);
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        let mut all = Self::default();
        all.extend(problems);
        all
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}
