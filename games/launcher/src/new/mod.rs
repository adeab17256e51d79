//! `nightjar new`.

use std::path::PathBuf;

use clap::Args;
use nightjar_core::ProjectId;
use nightjar_editor::{
    cli::{CommandLine, print},
    folder,
};

#[derive(Args)]
pub(crate) struct New {
    /// A new or empty folder
    dir: PathBuf,
}

impl New {
    pub(crate) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let dir = &self.dir;
        folder::write_project(&program.built_in, &ProjectId::fresh(), dir)?;
        Ok(print(&format!("Made a project. Edit it with: nightjar edit --project {dir:?}"))?)
    }
}
