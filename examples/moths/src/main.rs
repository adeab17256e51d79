//! Plays Moths in a window, following the project in the current folder.

use std::path::Path;

use moths::MothsView;
use nightjar_app::{Game, Launch};
use nightjar_core::Project;

fn main() -> anyhow::Result<()> {
    let project = Project::open(Path::new("."))?;
    Ok(nightjar_app::play(&[Game::of::<MothsView>()], project, &Launch::default())?)
}
