//! `nightjar bench reload`: how soon a running game has a change that was saved from outside.
//!
//! A copy of the project is watched as a game's window watches it. Its rules file is saved behind
//! its back, by turns in place and by renaming, which are the two ways of text editors. The clock
//! runs from just before the save until the session has swapped the new data in.

use std::{
    fs,
    sync::mpsc,
    time::{Duration, Instant},
};

use anyhow::Context;
use clap::Args;
use nightjar_core::{Loader, Project, ProjectId, Rules};
use nightjar_defense::Defense;
use nightjar_editor::{
    cli::{Choice, CommandLine, ProjectOption, Report, Start},
    folder,
};
use serde_json::json;

use super::quantile_ms;

const RULES: &str = "assets/defense/rules.toml";
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Args)]
pub(super) struct Reload {
    /// How many saves to time
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    saves: u32,
    #[command(flatten)]
    project_option: ProjectOption,
}

impl Reload {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let files = self.project_option.open(program)?.files().clone();
        let mut session = Start::<Defense>::new(&files, &Choice::default())?.session();
        let folder = tempfile::tempdir()?;
        folder::write_project(&files, &ProjectId::fresh(), &[], folder.path())?;
        let (mut project, (wake, woken)) = (Project::open(folder.path())?, mpsc::channel());
        project.watch(move || wake.send(()).unwrap_or(()));
        let mut loader = Loader::<<Defense as Rules>::Data>::new(project.files());

        let mut edited = session.data().parsed().clone();
        let mut tree = edited.tree(RULES).context("the rules file is gone")?;
        let credits = tree["start_credits"].as_u64().unwrap_or_default();
        let (path, temporary) =
            (folder.path().join(RULES), folder.path().join(format!("{RULES}.tmp")));
        let mut times = Vec::new();
        for save in 0..self.saves {
            tree["start_credits"] =
                if save % 2 == 0 { credits.abs_diff(1) } else { credits }.into();
            edited.put_tree(RULES, &tree);
            let bytes =
                edited.encode(RULES, files.get(RULES).map(|bytes| &**bytes)).unwrap_or_default();

            let began = Instant::now();
            if save % 2 == 0 {
                fs::write(&path, bytes)?;
            } else {
                fs::write(&temporary, bytes)?;
                fs::rename(&temporary, &path)?;
            }
            let reload = loop {
                woken.recv_timeout(PATIENCE).context("a save was not noticed")?;
                project.refresh();
                if let Some(reload) = loader.update(project.files()) {
                    break reload;
                }
            };
            session.change(reload.version);
            times.push(began.elapsed());
        }
        let (median_ms, worst_ms) = (quantile_ms(&times, 0.5), quantile_ms(&times, 1.0));
        Ok(Report::new(
            format!(
                "Save to ready, over {} saves: median {median_ms:.1} ms, worst {worst_ms:.1} ms",
                self.saves
            ),
            json!({ "saves": self.saves, "median_ms": median_ms, "worst_ms": worst_ms }),
        ))
    }
}
