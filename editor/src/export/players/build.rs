//! Running cargo for a player, with its progress shown.

use std::{
    io::{self, BufRead, BufReader, IsTerminal, Write},
    path::{Path, PathBuf},
};

use nightjar_core::Progress;

use super::PlayerError;
use crate::cargo;

/// How many of cargo's last lines an error repeats.
const LINES_KEPT: usize = 24;

/// Some runs of cargo, which share one measure of progress.
pub(super) struct Build<'a> {
    progress: &'a Progress,
    /// The units of work that they have finished.
    done: u64,
}

impl<'a> Build<'a> {
    pub(super) fn new(progress: &'a Progress) -> Self {
        Self { progress, done: 0 }
    }

    /// Runs the cargo command in `arguments` on `manifest`, and returns the program that it built.
    /// What cargo says goes to the terminal too.
    pub(super) fn run(
        &mut self,
        manifest: &Path,
        arguments: &[&str],
    ) -> Result<PathBuf, PlayerError> {
        let mut command = cargo::command();
        command.args(&arguments[..1]).arg("--manifest-path").arg(manifest);
        command
            .args(["--message-format=json-render-diagnostics", "--color=never"])
            .args(&arguments[1..]);
        command.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");
        let (mut cargo, output) = cargo::spawn(command)?;
        let (earlier, mut program, mut said) = (self.done, None, Vec::new());
        // Its bar ends in a carriage return, and all else in a line feed.
        for chunk in BufReader::new(output).split(b'\r').map_while(Result::ok) {
            if self.progress.is_cancelled() {
                cargo.kill().ok();
                break;
            }
            for line in
                String::from_utf8_lossy(&chunk).lines().map(|it| it.trim_start_matches("\x1b[K"))
            {
                if let Ok(message @ serde_json::Value::Object(_)) = serde_json::from_str(line) {
                    program = message["executable"].as_str().map(PathBuf::from).or(program);
                } else if let Some([done, total]) = counts(line) {
                    self.show([earlier + done, earlier + total], line);
                } else if !line.trim().is_empty() {
                    writeln!(io::stderr(), "{line:80}").ok();
                    said.extend(
                        (!line.trim_start().starts_with("Compiling")).then(|| line.to_owned()),
                    );
                }
            }
        }
        let has_succeeded = cargo.wait()?.success();
        let last_lines = || said[said.len().saturating_sub(LINES_KEPT)..].join("\n");
        program.filter(|_| has_succeeded).ok_or_else(|| PlayerError::Failed(last_lines()))
    }

    fn show(&mut self, [done, total]: [u64; 2], bar: &str) {
        self.progress.set_total(total);
        while self.done < done {
            self.done += 1;
            self.progress.advance();
        }
        if io::stderr().is_terminal() {
            write!(io::stderr(), "{bar}\r").ok();
        }
    }
}

/// The numbers in `Building [==>  ] 12/300: naga, wgpu`.
fn counts(line: &str) -> Option<[u64; 2]> {
    let (_, rest) = line.trim_start().strip_prefix("Building [")?.split_once("] ")?;
    let (done, total) = rest.split(':').next()?.trim().split_once('/')?;
    Some([done.parse().ok()?, total.parse().ok()?])
}
