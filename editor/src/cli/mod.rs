//! The command line.
//!
//! Results go to standard output and logs to standard error. The exit status is 0 for success, 1
//! for a problem with the data or the machine, and 2 for a usage error.

mod check;
mod complete;
mod export;
mod gui;
mod options;
mod progress;
pub(crate) mod replay;
mod report;
mod shot;
mod sim;
mod start_report;

use std::{io::Write, process::ExitCode};

use clap::{
    Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand,
    builder::PossibleValuesParser,
};
use nightjar_core::Files;
use tracing_subscriber::{filter::Targets, prelude::*};

use crate::{GameEntry, Tools, presentation::PresentationFile};

pub use options::{Choice, FIRST_SEED, ProjectOption, Start, UsageError};
pub use progress::with_progress;
pub use report::{Output, Report, print};
pub use sim::Sim;
pub(crate) use sim::SimCommand;

/// The id of an argument that names a game. Only the program's games are accepted there.
const GAME: &str = "game";

/// A program that edits, plays, checks and exports some games.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct CommandLine {
    /// Its name, in its help and in an export.
    pub name: &'static str,
    /// Its games, in the order of the editor's tabs. If there is only one, no command needs its name.
    pub games: Vec<GameEntry>,
    /// The project to use when it is given no other, and to start new ones from. It may be empty.
    pub built_in: Files,
    /// The engine's package that is these games with no editor. A game's own program is its own.
    pub(crate) player_package: Option<&'static str>,
}

/// Edit a game while it runs. With no command, this opens the editor or, in an exported
/// folder, plays its game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: gui::DefaultCommand,
}

#[derive(Subcommand)]
enum Command {
    /// Open the editor
    Edit(gui::Edit),
    /// Run a game in its own window, reloading the project's files as they change
    Play(gui::PlayCommand),
    /// Validate data, shaders, sprites and sounds
    Check(check::Check),
    /// Write a game's words.toml with every word that a player sees, keeping those already changed
    Words(complete::Complete),
    /// Write a game's sounds.toml with every sound's volume, pitch and reach, keeping those already set
    Sounds(complete::Complete),
    /// Run a game's real rules with no window, GPU or sound
    Sim,
    /// Play a run file with no window, and say how it ends
    Replay(replay::ReplayCommand),
    /// Render a frame of bot play, HUD included, with no window
    Shot(shot::Shot),
    /// Write a folder that plays one game, to hand to a friend
    Export(export::Export),
    /// Write the players that an archive carries beside this program
    #[command(hide = true)]
    WritePlayers(export::WritePlayers),
    /// Succeed if the program can open the project. The editor asks this of new code
    #[command(hide = true)]
    SelfTest(ProjectOption),
}

/// The whole program of the game that `T` edits. With no arguments it opens the editor.
pub fn run<T: Tools>() -> ExitCode {
    let game = GameEntry::of::<T>();
    CommandLine::new(game.name(), vec![game]).run()
}

impl CommandLine {
    /// A program with no built-in project.
    pub fn new(name: &'static str, games: Vec<GameEntry>) -> Self {
        Self { name, games, ..Self::default() }
    }

    /// This program with a built-in project.
    pub fn with_built_in(self, built_in: Files) -> Self {
        Self { built_in, ..self }
    }

    /// This program as one of the engine's, whose players are built from the package in `folder`
    /// of the engine's source.
    pub fn with_player_package(self, folder: &'static str) -> Self {
        Self { player_package: Some(folder), ..self }
    }

    /// Reads the program's arguments, and does what they say.
    pub fn run(&self) -> ExitCode {
        let matches = self.parse(Call::command());
        exit_status(self.dispatch(&matches))
    }

    /// As [`run`](Self::run), with the commands `C` as well. An argument of theirs that is called
    /// `game` takes the names of the program's games.
    pub fn run_with<C: Subcommand>(&self, run: impl FnOnce(C) -> anyhow::Result<()>) -> ExitCode {
        let about = Call::command().get_about().cloned().unwrap_or_default();
        let matches = self.parse(C::augment_subcommands(Call::command()).about(about));
        if !matches.subcommand_name().is_some_and(C::has_subcommand) {
            return exit_status(self.dispatch(&matches));
        }
        let command = C::from_arg_matches(&matches).map_err(anyhow::Error::from);
        exit_status(command.and_then(run).map(|()| ExitCode::SUCCESS))
    }

    /// The game called `name`.
    pub fn game(&self, name: &str) -> Result<GameEntry, UsageError> {
        let found = self.games.iter().find(|game| game.name() == name);
        found.copied().ok_or_else(|| UsageError(format!("there is no game called {name:?}")))
    }

    /// The games that a project has files for.
    pub fn games_in(&self, files: &Files) -> Vec<GameEntry> {
        self.games.iter().copied().filter(|game| game.is_in(files)).collect()
    }

    /// The game that a command named or, if there is only one, that one.
    fn chosen_game(&self, name: Option<&str>) -> Result<Option<GameEntry>, UsageError> {
        Ok(name.map(|name| self.game(name)).transpose()?.or(self.only_game()))
    }

    /// The same, for a command that cannot do without.
    fn required_game(&self, name: Option<&str>) -> Result<GameEntry, UsageError> {
        self.chosen_game(name)?.ok_or_else(|| UsageError("name a game".into()))
    }

    pub(crate) fn has_built_in(&self) -> bool {
        self.built_in.paths().next().is_some()
    }

    fn only_game(&self) -> Option<GameEntry> {
        if let [only] = self.games[..] { Some(only) } else { None }
    }

    fn parse(&self, command: clap::Command) -> ArgMatches {
        let command = command.name(self.name).mut_subcommands(|command| match command.get_name() {
            "sim" => sim::describe(command, self),
            _ => command,
        });
        let matches = self.list_games(command).get_matches();
        start_logging(&self.games);
        matches
    }

    /// Has each `GAME` in `command` take this program's games, or be left out if there is only one.
    fn list_games(&self, command: clap::Command) -> clap::Command {
        let names = PossibleValuesParser::new(self.games.iter().map(GameEntry::name));
        let is_implied = self.only_game().is_some();
        let list = |arg: Arg| match arg.get_id() == GAME {
            true if is_implied => arg.value_parser(names.clone()).required(false).hide(true),
            true => arg.value_parser(names.clone()),
            false => arg,
        };
        let command = command.mut_args(list).allow_missing_positional(is_implied);
        command.mut_subcommands(|inner| self.list_games(inner))
    }

    fn dispatch(&self, matches: &ArgMatches) -> anyhow::Result<ExitCode> {
        for game in &self.games {
            (game.check_tools)()
                .map_err(|mistake| anyhow::anyhow!("the tools of {}: {mistake}", game.name()))?;
        }
        let call = Call::from_arg_matches(matches)?;
        match call.command {
            None => call.start.run(self)?,
            Some(Command::Edit(edit)) => edit.run(self)?,
            Some(Command::Play(play)) => play.run(self)?,
            Some(Command::Check(check)) => return check.run(self),
            Some(Command::Words(words)) => words.run(self, PresentationFile::Words)?,
            Some(Command::Sounds(sounds)) => sounds.run(self, PresentationFile::Sounds)?,
            Some(Command::Sim) => {
                sim::run(matches.subcommand_matches("sim").expect("it was called"), self)?;
            }
            Some(Command::Replay(replay)) => replay.run(self)?,
            Some(Command::SelfTest(project)) => {
                // Errors in the data can be fixed in the editor. Only a panic keeps that from opening.
                let project = project.open(self)?;
                self.games
                    .iter()
                    .for_each(|game| drop((game.maps)(project.files(), &Choice::default())));
            }
            Some(Command::Shot(shot)) => shot.run(self)?,
            Some(Command::Export(export)) => export.run(self)?,
            Some(Command::WritePlayers(players)) => players.run(self)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn exit_status(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        // With nowhere to say it, the status still does.
        writeln!(std::io::stderr(), "error: {error:#}").ok();
        ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
    })
}

fn start_logging(games: &[GameEntry]) {
    // What the libraries warn of is either reported by us in better words, or nothing to act on.
    let ours = Targets::new()
        .with_default(tracing::Level::ERROR)
        .with_target("nightjar", tracing::Level::INFO)
        .with_targets(games.iter().map(|game| (game.crate_name, tracing::Level::INFO)))
        // Who comes and goes is on screen here, and would bury a benchmark's result.
        .with_target("nightjar_net::server", tracing::Level::WARN)
        .with_target("symphonia", tracing::level_filters::LevelFilter::OFF);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(|| progress::Log)
        .log_internal_errors(false)
        .with_target(false)
        .without_time();
    // A program that has set up its own logging keeps it.
    tracing_subscriber::registry().with(lines).with(ours).try_init().ok();
}
