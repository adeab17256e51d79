//! The `export` command.

use std::path::PathBuf;

use clap::Args;

use super::{CommandLine, ProjectOption, print};
use crate::{export::export, folder};

#[derive(Args)]
pub(super) struct Export {
    /// The game
    #[arg(required = true)]
    game: Option<String>,
    /// A new or empty folder, or an earlier export in which nothing has been changed
    dir: PathBuf,
    /// The map that its title menu opens on [default: the game's first]
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    #[command(flatten)]
    project_option: ProjectOption,
}

impl Export {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let game = program.required_game(self.game.as_deref())?;
        let mut project = self.project_option.open(program)?;
        let export = export(program, &game, self.map.as_deref(), &project, &self.dir)?;
        folder::keep_id(&mut project);
        export.remarks().iter().try_for_each(|remark| print(remark))?;
        Ok(print(&format!("Exported {}. To play it, run {:?}", game.name(), export.program))?)
    }
}
