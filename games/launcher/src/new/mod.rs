//! `nightjar new`.

mod engine;
mod manifest;
mod template;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use clap::Args;
use nightjar_core::ProjectId;
use nightjar_editor::{
    cli::{CommandLine, print},
    folder,
};

use self::{engine::Engine, template::Template};

#[derive(Args)]
pub(crate) struct New {
    /// A new or empty folder
    dir: PathBuf,
    /// Write a cargo project whose program and game have this name
    #[arg(id = "name", long = "game", value_name = "NAME", value_parser = template::game_name)]
    game: Option<String>,
    /// Start from the 3D example rather than the 2D one
    #[arg(long = "3d", requires = "name")]
    is_3d: bool,
    /// Where the game gets the engine [default: the git URL and commit that this was built from]
    #[arg(long, value_name = "PATH_OR_GIT_URL", requires = "name")]
    engine: Option<String>,
}

impl New {
    pub(crate) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let (dir, id) = (&self.dir, ProjectId::fresh());
        let Some(name) = &self.game else {
            folder::write_project(&program.built_in, &id, &program.games, dir)?;
            return Ok(print(&format!(
                "Made a project. Edit it with: nightjar edit --project {dir:?}"
            ))?);
        };
        let engine = self.engine.as_deref().map_or_else(Engine::built_from, Engine::named)?;
        let template = if self.is_3d { Template::HARVEST } else { Template::MOTHS };
        folder::write_project(&template.files(name, &engine), &id, &[], dir)?;
        template.write_schemas(name, dir)?;
        lock(dir)?;
        Ok(print(&format!(
            "Made the game {name}. Open it in the editor with:\n\n    cd {dir:?}\n    cargo run"
        ))?)
    }
}

/// Has cargo fit the engine's lock file to the project, which keeps the versions that were tested.
fn lock(project: &Path) -> anyhow::Result<()> {
    tracing::info!("writing the project's Cargo.lock, which may fetch the engine");
    let update = Command::new("cargo")
        .args(["update", "--workspace", "--quiet"])
        .current_dir(project)
        .output();
    match update {
        Ok(output) => anyhow::ensure!(
            output.status.success(),
            "the project is in {project:?}, but cargo could not fetch its engine. Check the network, and the URL in its Cargo.toml.\n\n{}",
            String::from_utf8_lossy(&output.stderr).trim()
        ),
        Err(error) => {
            tracing::warn!("install Rust to build it, for cargo could not be run: {error}")
        }
    }
    Ok(())
}
