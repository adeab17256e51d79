//! From cargo's JSON messages to problems.

use std::path::PathBuf;

use nightjar_core::{Location, Problem};
use serde::Deserialize;

/// The most of cargo's own last words that are shown.
const MOST_LINES: usize = 6;

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Line {
    CompilerMessage {
        message: Diagnostic,
    },
    CompilerArtifact {
        target: Target,
        executable: Option<PathBuf>,
    },
    BuildFinished {
        success: bool,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    column_start: usize,
    is_primary: bool,
    label: Option<String>,
}

/// What one build has said so far.
#[derive(Default)]
pub(super) struct Messages {
    errors: Vec<Problem>,
    program: Option<PathBuf>,
    is_built: bool,
    /// Cargo's own first error, such as one in a manifest, which is not JSON.
    complaint: Vec<String>,
}

impl Messages {
    /// Takes a line of the output of a build of the program called `program`.
    pub(super) fn take(&mut self, line: &str, program: &str) {
        match serde_json::from_str(line) {
            Ok(Line::CompilerMessage { message }) if message.level.starts_with("error") => {
                let error = problem(message);
                if !self.errors.contains(&error) {
                    self.errors.push(error);
                }
            }
            Ok(Line::CompilerArtifact { target, executable: Some(path) })
                if target.name == program =>
            {
                self.program = Some(path);
            }
            Ok(Line::BuildFinished { success }) => self.is_built = success,
            Ok(Line::CompilerMessage { .. } | Line::CompilerArtifact { .. } | Line::Other) => {}
            Err(_) if line.starts_with("error") || !self.complaint.is_empty() => {
                self.complaint.push(line.trim().to_owned());
            }
            Err(_) => {}
        }
    }

    /// The program that was built, or the errors.
    pub(super) fn outcome(mut self) -> Result<PathBuf, Vec<Problem>> {
        if self.errors.is_empty() {
            self.complaint.truncate(MOST_LINES);
            let message = format!("cargo built no program. {}", self.complaint.join(" "));
            self.errors.push(Problem::error("Cargo.toml", message.trim_end()));
        }
        self.program.filter(|_| self.is_built).ok_or(self.errors)
    }
}

fn problem(Diagnostic { message, spans, .. }: Diagnostic) -> Problem {
    let Some(span) = spans.into_iter().find(|span| span.is_primary) else {
        return Problem::error("Cargo.toml", message);
    };
    let message = span.label.map_or(message.clone(), |label| format!("{message}: {label}"));
    let mut problem = Problem::error(span.file_name, message);
    problem.location = Some(Location::at(span.line_start, span.column_start));
    problem
}
