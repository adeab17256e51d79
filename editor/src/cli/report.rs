//! What a command prints.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use crate::sheet::Sheet;

/// A result, both for a person and for a script.
#[derive(Clone, Debug)]
pub struct Report {
    text: String,
    json: serde_json::Value,
    sheet: Option<Sheet>,
}

impl Report {
    /// `text` is printed for a person, and `json` with `--json`.
    pub fn new(text: impl Into<String>, json: impl Serialize) -> Self {
        Self { text: text.into(), json: nightjar_core::internal::toml::tree(&json), sheet: None }
    }

    /// This report with the table that `sim --csv` prints. Without one, that prints each value of
    /// the JSON beside its key.
    #[must_use]
    pub fn with_sheet(self, sheet: Sheet) -> Self {
        Self { sheet: Some(sheet), ..self }
    }

    pub(super) fn into_sheet(self) -> Sheet {
        self.sheet.unwrap_or_else(|| Sheet::of_keys(&self.json))
    }
}

/// How to print a result.
#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct Output {
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

impl Output {
    /// Prints `report`.
    pub fn print(self, report: &Report) -> io::Result<()> {
        if self.json { print(&report.json.to_string()) } else { print(report.text.trim_end()) }
    }
}

/// Prints a line. A reader that has seen enough, as `head` has, is no error.
pub fn print(line: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
