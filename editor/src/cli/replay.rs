//! `replay`, and the `--replay` of the commands that open a window.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::Args;
use nightjar_core::{
    Files, Loader, Project, Rules, TimelineMarker,
    internal::minutes_and_seconds,
    run::{Replay, RunError, RunFile, RunInfo, Verdict},
};
use serde_json::json;

use super::{CommandLine, Output, Report, with_progress};
use crate::{GameEntry, runs::not_opened};

#[derive(Args)]
pub(super) struct ReplayCommand {
    /// The run file
    #[arg(value_name = "F.run")]
    file: PathBuf,
    /// Play its inputs under this project's data, in place of its own
    #[arg(long, value_name = "DIR")]
    with_project: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl ReplayCommand {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let (file, game) = open(&self.file, program)?;
        let project = self.with_project.as_deref().map(Project::open).transpose()?;
        let report = (game.replay)(file, project.as_ref().map(Project::files));
        let report = report.map_err(|error| match error.downcast_ref() {
            Some(error) => anyhow!(not_opened(self.file.display(), error)),
            None => error,
        })?;
        Ok(self.output.print(&report)?)
    }
}

/// Reads the run at `path`, and finds its game among the program's.
pub(super) fn open(path: &Path, program: &CommandLine) -> anyhow::Result<(RunFile, GameEntry)> {
    let opened = RunFile::open(path).and_then(|file| {
        let name = &file.info().game;
        let game = program.game(name).map_err(|_| RunError::OtherGame(name.clone()))?;
        Ok((file, game))
    });
    opened.map_err(|error| anyhow!(not_opened(path.display(), &error)))
}

/// Plays `file` under its own data, or else that in `files`.
pub(crate) fn play<R: Rules>(file: RunFile, files: Option<&Files>) -> anyhow::Result<Report> {
    let replay = with_progress("Replaying", |progress| file.load::<R>(progress))?;
    let (info, mut lines) = (&replay.info, Vec::from_iter(replay.caveat()));
    let Some(loader) = files.map(Loader::<R::Data>::new) else {
        lines.insert(0, replay.ending.words.clone());
        return Ok(report(&replay, lines, None));
    };
    let data =
        loader.validator().version_for(&info.map).ok_or_else(|| loader.errors_for(&info.map))?;
    let verdict = with_progress("Replaying under the project", |progress| {
        replay.recording.what_if(0, data, progress)
    });
    let verdict =
        verdict.with_context(|| format!("the project has no map called {:?}", info.map))?;
    lines.push(format!("Then: {}", verdict.then.words));
    lines.push(format!("Now:  {}", verdict.now_in_words()));
    let differs = |tick| format!("The first stored state that differs is at tick {tick}.");
    lines.extend(verdict.differs_at_tick.map(differs));
    lines.extend(verdict.misfit.as_ref().map(|misfit| {
        let time = minutes_and_seconds(misfit.tick / u64::from(replay.recording.tick_rate()));
        let label = &misfit.mark.label;
        format!("Recorded inputs do not react. The first to make no sense is at {time}: {label}.")
    }));
    Ok(report(&replay, lines, Some(&verdict)))
}

fn report<R: Rules>(replay: &Replay<R>, lines: Vec<String>, what_if: Option<&Verdict>) -> Report {
    let (ending, differs_at_tick) = match what_if {
        Some(verdict) => (&verdict.at_last_input, verdict.differs_at_tick),
        None => (&replay.ending, replay.differs_at_tick),
    };
    let info @ RunInfo { game, map, seed, .. } = &replay.info;
    let (ticks, state_hash) =
        (info.ticks.end() - info.ticks.start(), format!("{:016x}", ending.state_hash));
    let by = info.viewer.nickname.as_ref().map(|name| format!(", by {name}")).unwrap_or_default();
    let text = format!(
        "{game} on {map}, seed {seed}{by}: {ticks} ticks in {}\n{}\nstate hash {state_hash}",
        info.length(),
        lines.join("\n")
    );
    let mut json = json!({
        "game": game, "map": map, "seed": seed, "ticks": ticks, "state_hash": state_hash,
        "score": ending.score, "differs_at_tick": differs_at_tick, });
    if let Some(verdict) = what_if.filter(|_| differs_at_tick.is_some()) {
        let misfit = |it: &TimelineMarker| json!({ "tick": it.tick, "cause": it.mark.label });
        json["what_if"] = json!({
            "then": { "outcome": verdict.then.words, "score": verdict.then.score },
            "now": { "outcome": verdict.now_in_words(), "score": verdict.now.score },
            "first_bad_input": verdict.misfit.as_ref().map(misfit),
        });
    }
    if info.is_cut {
        json["cut_off"] = json!(true);
    }
    if let Some(panic) = &replay.next_panic {
        json["panic"] = json!(panic.message);
    }
    Report::new(text, json)
}
