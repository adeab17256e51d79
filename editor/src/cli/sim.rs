//! `sim GAME`, whose options are each game's own.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use nightjar_core::{
    Files, Rules,
    run::{Recording, RunError, RunFile},
    save_atomically,
};

use super::{
    Choice, CommandLine, GAME, Output, ProjectOption, Report, Start, UsageError,
    progress::show_progress, with_progress,
};
use crate::{GameEntry, sheet::DecimalMark};

/// A game's `sim`: a struct of its own options, whose doc comment is the command's help.
/// `--project`, `--map`, `--seed`, `--record`, `--csv` and `--json` are added to them.
pub trait Sim: Args {
    /// The game.
    type Rules: Rules;

    /// The map that its own options name, if they may name one. Without `--map`, it starts there.
    fn own_map(&self) -> Option<&str> {
        None
    }

    /// Runs it. Return a [`UsageError`](super::UsageError) for options that make no sense.
    fn run(self, start: Start<Self::Rules>) -> anyhow::Result<Report>;

    /// For `--record`: plays the one game that [`run`](Self::run) would, in
    /// [`Start::recorded_session`]. Return a [`UsageError`](super::UsageError) if it would play more.
    fn record(&self, _start: &Start<Self::Rules>) -> anyhow::Result<Recording<Self::Rules>> {
        Err(UsageError("this game's sim cannot record".into()).into())
    }
}

/// A [`Sim`] with its type hidden.
#[derive(Clone, Copy)]
pub(crate) struct SimCommand {
    describe: fn(Command) -> Command,
    run: fn(&ArgMatches, &Files, &Choice, Option<&Path>) -> anyhow::Result<Report>,
}

impl SimCommand {
    pub(crate) fn of<S: Sim>() -> Self {
        Self {
            describe: S::augment_args,
            run: |matches, files, choice, record| {
                let sim = S::from_arg_matches(matches)?;
                let start = start_of(&sim, files, choice)?;
                if let Some(path) = record {
                    if path.is_file() && matches!(RunFile::open(path), Err(RunError::Foreign)) {
                        let path = path.display();
                        return Err(UsageError(format!(
                            "--record would replace {path}, which is not a run"
                        ))
                        .into());
                    }
                    let recording = with_progress("Recording", |_| sim.record(&start))?;
                    let written = recording.to_bytes().and_then(|bytes| {
                        save_atomically(path, &bytes).map_err(RunError::Unwritable)
                    });
                    written.with_context(|| path.display().to_string())?;
                }
                show_progress("Playing", &start.progress.clone(), || sim.run(start))
            },
        }
    }
}

/// Starts on the map that the options of `sim` name, so that no other's errors stop it. If they name
/// none of the game's maps, it starts on the chosen one.
fn start_of<S: Sim>(sim: &S, files: &Files, choice: &Choice) -> anyhow::Result<Start<S::Rules>> {
    if let Some(map) = sim.own_map().filter(|_| choice.map.is_none()) {
        let start = Start::new(files, &Choice { map: Some(map.to_owned()), ..choice.clone() });
        if !start.as_ref().is_err_and(|error| error.is::<UsageError>()) {
            return start;
        }
    }
    Start::new(files, choice)
}

#[derive(Args)]
struct CommonOptions {
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
    /// Also write the run to this file, when one game is played
    #[arg(long, value_name = "F.run")]
    record: Option<PathBuf>,
    /// Print the result as a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// With --csv: write 2,5 for 2.5, and semicolons between cells
    #[arg(long, requires = "csv")]
    decimal_comma: bool,
    #[command(flatten)]
    output: Output,
}

/// Gives `sim` a command for each of the program's games or, if there is only one, that one's options.
pub(super) fn describe(sim: Command, program: &CommandLine) -> Command {
    let with_options =
        |command, game: SimCommand| (game.describe)(CommonOptions::augment_args(command));
    if let Some(only) = program.only_game().map(|game| game.sim) {
        return with_options(sim, only).arg(Arg::new(GAME));
    }
    let of_game = |game: &GameEntry| with_options(Command::new(game.name()), game.sim);
    sim.subcommands(program.games.iter().map(of_game))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
        .disable_help_subcommand(true)
}

pub(super) fn run(sim: &ArgMatches, program: &CommandLine) -> anyhow::Result<()> {
    let game = program.required_game(sim.subcommand_name())?;
    let matches = sim.subcommand_matches(game.name()).unwrap_or(sim);
    let CommonOptions { project_option, choice, record, csv, decimal_comma, output } =
        CommonOptions::from_arg_matches(matches)?;
    let report =
        (game.sim.run)(matches, project_option.open(program)?.files(), &choice, record.as_deref())?;
    if csv {
        let mark = if decimal_comma { DecimalMark::Comma } else { DecimalMark::Point };
        return Ok(super::print(report.into_sheet().to_csv(mark).trim_end_matches('\n'))?);
    }
    Ok(output.print(&report)?)
}
