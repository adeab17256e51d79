//! What is wrong with a project's files, and where.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::{FieldPath, Files};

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
