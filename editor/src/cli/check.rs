//! `check`.

use std::process::ExitCode;

use clap::Args;
use nightjar_core::Problem;
use serde_json::json;

use super::{CommandLine, Output, ProjectOption, Report, with_progress};
use crate::audit;

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<ExitCode> {
        let project = self.project_option.open(program)?;
        let files = project.files();
        let games = program.games_in(files);
        let problems = with_progress("Checking", |progress| {
            // The shaders, pictures and sounds come last.
            progress.set_total(games.len() as u64 + 1);
            let audits = games.iter().map(|game| (game.audit)(files));
            audit::problems(files, &games, &program.games, audits.inspect(|_| progress.advance()))
        });
        let errors = problems.iter().filter(|problem| problem.is_error()).count();
        let warnings = problems.len() - errors;

        let place =
            project.root().map_or("the built-in project".into(), |root| root.display().to_string());
        let listed: String =
            problems.iter().map(|problem| problem.annotated(files) + "\n\n").collect();
        let (checked, found) = (counted(files.paths().count(), "file"), counted(errors, "error"));
        let text = format!(
            "{listed}Checked {checked} in {place}: {found}, {}.",
            counted(warnings, "warning")
        );
        let problems: Vec<_> = problems.iter().map(as_json).collect();
        self.output.print(&Report::new(
            text,
            json!({ "errors": errors, "warnings": warnings, "problems": problems }),
        ))?;
        Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn as_json(problem: &Problem) -> serde_json::Value {
    json!({
        "severity": problem.severity,
        "file": problem.file,
        "line": problem.location.as_ref().map(|location| location.line),
        "column": problem.location.as_ref().map(|location| location.column),
        "message": problem.message,
    })
}

fn counted(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}s") } else { crate::widgets::count(count, noun) }
}
