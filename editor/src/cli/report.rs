//! What a command prints.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

/// A result, both for a person and for a script.
#[derive(Clone, Debug)]
pub struct Report {
    text: String,
    json: serde_json::Value,
}

impl Report {
    /// `text` is printed for a person, and `json` with `--json`.
    pub fn new(text: impl Into<String>, json: impl Serialize) -> Self {
        Self { text: text.into(), json: nightjar_core::internal::toml::tree(&json) }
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
