//! What is wrong with a project's files, and where.

use std::{collections::BTreeMap, fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::{Bytes, DataFile, FieldPath, Files, toml};

/// More problems than this in one file help nobody, and only take time to list.
pub(crate) const MAX_PER_FILE: usize = 50;

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The data is not used until this is fixed.
    Error,
    /// Worth a look, but it blocks nothing.
    Warning,
}

/// A place in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    span: Range<usize>,
}

impl Location {
    /// A place in a file whose text is not at hand.
    pub fn at(line: usize, column: usize) -> Self {
        Self { line, column, span: 0..0 }
    }

    /// The place of the bytes `span` of `text`.
    pub fn of(span: Range<usize>, text: &str) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let before = &text[..span.start];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Self { line: before.bytes().filter(|&byte| byte == b'\n').count() + 1, column, span }
    }
}

/// One thing that is wrong in one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it blocks the data.
    pub severity: Severity,
    /// The file's path inside the project.
    pub file: String,
    /// The value at fault. Empty if it is the file as a whole.
    pub field: FieldPath,
    /// Line and column, in a file that has them.
    pub location: Option<Location>,
    /// What is wrong, and what to do.
    pub message: String,
}

impl Problem {
    /// An error in `file` as a whole.
    pub fn error(file: impl Into<String>, message: impl Into<String>) -> Self {
        let (file, message) = (file.into(), message.into());
        Self {
            severity: Severity::Error,
            file,
            field: FieldPath::default(),
            location: None,
            message,
        }
    }

    /// A warning about `file` as a whole.
    pub fn warning(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(file, message) }
    }

    /// This problem, pointing at one value.
    pub fn in_field(self, field: FieldPath) -> Self {
        Self { field, ..self }
    }

    /// This problem, pointing at a place in the text.
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// This problem, naming its file as the disk that `files` came from spells it.
    pub fn as_on_disk(self, files: &Files) -> Self {
        Self { file: files.on_disk(&self.file).to_owned(), ..self }
    }

    /// Whether it blocks the data.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether `other` has the same words for the same file, as when rules and renderer both read a model.
    pub fn says_the_same(&self, other: &Self) -> bool {
        crate::names::is_same_name(&self.file, &other.file) && self.message == other.message
    }

    /// `file:line:column`, as far as they are known.
    pub fn place(&self) -> String {
        match &self.location {
            Some(Location { line, column, .. }) => format!("{}:{line}:{column}", self.file),
            None => self.file.clone(),
        }
    }

    /// The problem as a compiler would print it, with the line at fault underlined.
    pub fn annotated(&self, files: &Files) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let report = Group::with_title(level.primary_title(&self.message));
        let text = self.location.as_ref().and_then(|_| files.text(&self.file));
        let report = match (&self.location, &text) {
            (Some(Location { span, .. }), Some(text)) if text.get(span.clone()).is_some() => {
                let first_line = text[span.clone()].lines().next().unwrap_or_default();
                let underline =
                    AnnotationKind::Primary.span(span.start..span.start + first_line.len());
                report.element(Snippet::source(&**text).path(&self.file).annotation(underline))
            }
            _ => report.element(Origin::path(&self.file)),
        };
        Renderer::plain().render(&[report])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.message)
    }
}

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
