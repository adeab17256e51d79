//! `nightjar sim GAME`, whose options are each game's own.

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, error::ErrorKind};
use nightjar_core::{Files, Rules};

use super::{Choice, Output, Report, Source, Start, WrongCall};
use crate::games;

/// A game's `nightjar sim`: a struct of its own options, whose doc comment is the command's help.
/// `--project`, `--map`, `--seed` and `--json` are added to them.
pub trait Sim: Args {
    /// The game.
    type Rules: Rules;

    /// The map that its own options name, if they may name one. Without `--map`, it starts there.
    fn own_map(&self) -> Option<&str> {
        None
    }

    /// Runs it. Return a [`WrongCall`](super::WrongCall) for options that make no sense.
    fn run(self, start: Start<Self::Rules>) -> anyhow::Result<Report>;
}

/// A [`Sim`] with its type hidden.
#[derive(Clone, Copy)]
pub(crate) struct SimCommand {
    describe: fn(Command) -> Command,
    run: fn(&ArgMatches, &Files, &Choice) -> anyhow::Result<Report>,
}

impl SimCommand {
    pub(crate) fn of<S: Sim>() -> Self {
        Self {
            describe: S::augment_args,
            run: |matches, files, choice| {
                let sim = S::from_arg_matches(matches)?;
                let start = start_of(&sim, files, choice)?;
                sim.run(start)
            },
        }
    }
}

/// Starts on the map that the options of `sim` name, so that no other's errors stop it. If they name
/// none of the game's maps, it starts on the chosen one.
fn start_of<S: Sim>(sim: &S, files: &Files, choice: &Choice) -> anyhow::Result<Start<S::Rules>> {
    if let Some(map) = sim.own_map().filter(|_| choice.map.is_none()) {
        let start = Start::new(files, &Choice { map: Some(map.to_owned()), ..choice.clone() });
        if !start.as_ref().is_err_and(|error| error.is::<WrongCall>()) {
            return start;
        }
    }
    Start::new(files, choice)
}

#[derive(Args)]
struct Shared {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    output: Output,
}

/// A call of one game's [`Sim`].
pub(super) struct Simulation {
    command: SimCommand,
    matches: ArgMatches,
}

impl Simulation {
    pub(super) fn run(self, built_in: Files) -> anyhow::Result<()> {
        let Shared { source, choice, output } = Shared::from_arg_matches(&self.matches)?;
        let report = (self.command.run)(&self.matches, source.open(built_in)?.files(), &choice)?;
        Ok(output.print(&report)?)
    }
}

fn commands() -> impl Iterator<Item = (&'static str, SimCommand)> {
    games::all().into_iter().filter_map(|game| Some((game.name(), game.sim?)))
}

impl FromArgMatches for Simulation {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let called = commands().find_map(|(name, command)| {
            Some(Self { command, matches: matches.subcommand_matches(name)?.clone() })
        });
        called.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|called| *self = called)
    }
}

impl Subcommand for Simulation {
    fn augment_subcommands(sim: Command) -> Command {
        let describe = |(name, command): (_, SimCommand)| {
            (command.describe)(Shared::augment_args(Command::new(name)))
        };
        let sim = sim.subcommand_value_name("GAME").subcommand_help_heading("Games");
        sim.disable_help_subcommand(true).subcommands(commands().map(describe))
    }

    fn augment_subcommands_for_update(sim: Command) -> Command {
        Self::augment_subcommands(sim)
    }

    fn has_subcommand(name: &str) -> bool {
        commands().any(|(game, _)| game == name)
    }
}
