//! Starting in a page that has fetched the game's files.

use std::{error::Error, io, process::ExitCode};

use nightjar_core::{Project, internal::unpack};
use tracing::{Level, level_filters::LevelFilter};
use tracing_subscriber::{filter::Targets, prelude::*};

use super::{page, report_failure};
use crate::{Game, Launch, export::StartFile, play};

/// What may follow `?` in the page's address.
const OPTIONS: [&str; 4] = ["map", "seed", "join", "name"];

/// Returns as soon as the page has been asked for its first frame.
pub(crate) fn run_player(games: &[Game]) -> ExitCode {
    // Nothing unwinds here, so this is the last that the game does.
    std::panic::set_hook(Box::new(|panic| report_failure(&format!("it has a bug, and {panic}"))));
    start_logging();
    if let Err(error) = start(games) {
        report_failure(&error.to_string());
    }
    ExitCode::SUCCESS
}

fn start(games: &[Game]) -> Result<(), Box<dyn Error>> {
    let files = unpack(&page::take_bundle()).ok_or("its files have come damaged")?;
    let start = StartFile::read(StartFile::NAME, files.get(StartFile::NAME).map_or(&[], |it| it))?;
    let mut launch = Launch { menu_map: start.map, ..Launch::default() };
    for (key, value) in OPTIONS.into_iter().filter_map(|key| Some((key, page::option(key)?))) {
        if !launch.set(key, &value) {
            return Err(format!("its address has {key}={value}, which is not understood").into());
        }
    }
    Ok(play(&[Game::called(&start.game, games)?], Project::bundled(files), &launch)?)
}

fn start_logging() {
    let ours = Targets::new()
        .with_default(Level::ERROR)
        .with_target("nightjar", Level::INFO)
        .with_target("symphonia", LevelFilter::OFF);
    let lines = tracing_subscriber::fmt::layer().with_writer(|| Console).with_target(false);
    tracing_subscriber::registry().with(lines.without_time()).with(ours).init();
}

/// Each write is a whole line.
struct Console;

impl io::Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        page::log(String::from_utf8_lossy(line).trim());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
