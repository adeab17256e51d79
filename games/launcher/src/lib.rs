//! The `nightjar` program: the editor and its command line, with the three built-in games.
//!
//! This library serves that program and its tests, and may change in any release.

mod bench;
mod new;

use std::process::ExitCode;

use clap::Subcommand;
use nightjar_core::Files;
use nightjar_defense::tools::{DefenseSim, DefenseTools};
use nightjar_editor::{GameEntry, cli::CommandLine};
use nightjar_lander::tools::{LanderSim, LanderTools};
use nightjar_paintball::tools::{PaintballSim, PaintballTools};

pub use bench::Recording;

/// What this program does that a game's own does not.
#[derive(Subcommand)]
enum Command {
    /// Make a project of your own: a copy of the built-in one or, with --game, a new game in Rust
    New(new::New),
    /// Measure the engine
    Bench(bench::Bench),
}

/// The built-in games, in the order of the editor's tabs. `games/player` lists them too.
pub fn games() -> Vec<GameEntry> {
    vec![
        GameEntry::of::<DefenseTools>().with_sim::<DefenseSim>(),
        GameEntry::of::<LanderTools>().with_sim::<LanderSim>(),
        GameEntry::of::<PaintballTools>().with_sim::<PaintballSim>(),
    ]
}

/// Runs the program. `built_in` is the project to use when it is given no other.
pub fn run(built_in: Files) -> ExitCode {
    let program = CommandLine::new("nightjar", games())
        .with_built_in(built_in)
        .with_player_package("games/player");
    program.run_with(|command| match command {
        Command::New(new) => new.run(&program),
        Command::Bench(bench) => bench.run(&program),
    })
}
