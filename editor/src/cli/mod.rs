//! The command line.
//!
//! Results go to standard output and logs to standard error. The exit status is 0 for success, 1
//! for a problem with the data or the machine, and 2 for a wrong call.

pub(crate) mod bench;
mod check;
mod options;
mod report;
mod shot;
mod sim;
mod windows;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use nightjar_core::{Files, ProjectId};
use tracing_subscriber::{filter::Targets, prelude::*};

pub(crate) use options::FIRST_SEED;
pub use options::{Choice, Start, WrongCall};
use options::{Source, game_parser};
pub use report::{Output, Report};
pub use sim::Sim;
pub(crate) use sim::SimCommand;

use crate::{export::export, folder, games::Entry};

/// Edit a game while it runs. With no command, this opens the editor or, in an exported
/// folder, plays its game.
#[derive(Parser)]
#[command(name = "nightjar", version, args_conflicts_with_subcommands = true)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: windows::Start,
}

#[derive(Subcommand)]
enum Command {
    /// Open the editor
    Edit(windows::Edit),
    /// Run a game in its own window, reloading the project's files as they change
    Play(windows::Play),
    /// Validate data, shaders, sprites and sounds
    Check(check::Check),
    /// Run a game's real rules with no window, GPU or sound
    #[command(subcommand)]
    Sim(sim::Simulation),
    /// Render a frame of bot play, HUD included, with no window
    Shot(shot::Shot),
    /// Make a project of your own: a copy of the built-in one
    New {
        /// A new or empty folder
        dir: PathBuf,
    },
    /// Write a folder that plays one game, to hand to a friend
    Export {
        /// The game
        #[arg(value_parser = game_parser())]
        game: Entry,
        /// A new or empty folder, or an earlier export in which nothing has been changed
        dir: PathBuf,
        /// The map that its title menu opens on [default: the game's first]
        #[arg(long, value_name = "NAME")]
        map: Option<String>,
        #[command(flatten)]
        source: Source,
    },
    /// Measure the engine
    Bench(bench::Bench),
}

/// Runs the program. `built_in` is the project to use when it is given no other.
pub fn run(built_in: Files) -> ExitCode {
    let call = Call::parse();
    start_logging();
    dispatch(call, built_in).unwrap_or_else(|error| {
        // With nowhere to say it, the status still does.
        writeln!(std::io::stderr(), "error: {error:#}").ok();
        ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
    })
}

fn dispatch(call: Call, built_in: Files) -> anyhow::Result<ExitCode> {
    match call.command {
        None => call.start.run(built_in)?,
        Some(Command::Edit(edit)) => edit.run(built_in)?,
        Some(Command::Play(play)) => play.run(built_in)?,
        Some(Command::Check(check)) => return check.run(built_in),
        Some(Command::Sim(simulation)) => simulation.run(built_in)?,
        Some(Command::Shot(shot)) => shot.run(built_in)?,
        Some(Command::New { dir }) => {
            folder::write_project(&built_in, &ProjectId::fresh(), &dir)?;
            report::print(&format!(
                "Made a project. Edit it with: nightjar edit --project {dir:?}"
            ))?;
        }
        Some(Command::Export { game, dir, map, source }) => {
            let mut project = source.open(built_in)?;
            let export = export(&game, map.as_deref(), &project, &dir)?;
            folder::keep_id(&mut project);
            export.remarks().iter().try_for_each(|remark| report::print(remark))?;
            report::print(&format!(
                "Exported {}. To play it, run {:?}",
                game.name(),
                export.program
            ))?;
        }
        Some(Command::Bench(bench)) => bench.run(built_in)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn start_logging() {
    // What the libraries warn of is either reported by us in better words, or nothing to act on.
    let ours = Targets::new()
        .with_default(tracing::Level::ERROR)
        .with_target("nightjar", tracing::Level::INFO)
        // Who comes and goes is on screen here, and would bury a benchmark's result.
        .with_target("nightjar_net::server", tracing::Level::WARN)
        .with_target("symphonia", tracing::level_filters::LevelFilter::OFF);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .log_internal_errors(false)
        .with_target(false)
        .without_time();
    tracing_subscriber::registry().with(lines).with(ours).init();
}
