//! Run files of the real games, in the player's window, the editor and the command line.

mod commands;
mod designers;
mod forged;
mod live_code;
mod panics;
mod players;
mod properties;
mod stored;

use std::path::{Path, PathBuf};

use nightjar_core::{
    GameData, Progress, Rules,
    run::{KeptRun, Replay, RunFile, RunFolder},
};
use nightjar_testkit::Scratch;

/// One of the runs that every later release must open.
pub(crate) fn frozen(game: &str) -> PathBuf {
    let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap());
    package.join(format!("../../editor/tests/format-1-runs/{game}.run"))
}

pub(crate) fn open<R: Rules>(path: &Path) -> Replay<R> {
    RunFile::open(path).unwrap().load(&Progress::default()).unwrap()
}

fn folder<R: Rules>(disk: &Scratch) -> RunFolder {
    RunFolder::new(&disk.user_folders(), &disk.open(), R::Data::NAME).unwrap()
}

fn kept<R: Rules>(disk: &Scratch) -> Vec<KeptRun> {
    folder::<R>(disk).kept()
}
