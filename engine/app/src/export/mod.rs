//! What an export holds for the player that runs it. The editor writes it.

pub(crate) mod icon;
mod site;
mod start;

use std::{
    fs,
    path::{Path, PathBuf},
};

use nightjar_core::Files;

pub use self::{
    icon::{icon, icon_problem, png},
    site::{SiteMaker, web_site},
    start::StartFile,
};

/// The folder beside a program that holds the players which come with it, one folder for each target.
pub const PLAYERS: &str = "players";

/// The files right in `folder`, by their names. `None` if there are none.
pub fn read_folder(folder: &Path) -> Option<Files> {
    let read = |entry: fs::DirEntry| {
        Some((entry.file_name().into_string().ok()?, fs::read(entry.path()).ok()?))
    };
    let files: Files = fs::read_dir(folder).ok()?.flatten().filter_map(read).collect();
    let is_there = files.paths().next().is_some();
    is_there.then_some(files)
}

/// Where a player for `target` that came with this program would be.
pub fn carried_player(target: &str) -> Option<PathBuf> {
    // The program may have been started through a link.
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    Some(program.with_file_name(PLAYERS).join(target))
}
