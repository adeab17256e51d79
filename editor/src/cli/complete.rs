//! `words` and `sounds`.

use anyhow::anyhow;
use clap::Args;
use nightjar_core::Problem;

use super::{CommandLine, ProjectOption, print};
use crate::presentation::PresentationFile;

#[derive(Args)]
pub(super) struct Complete {
    /// The game
    #[arg(required = true)]
    game: Option<String>,
    #[command(flatten)]
    project_option: ProjectOption,
}

impl Complete {
    pub(super) fn run(self, program: &CommandLine, file: PresentationFile) -> anyhow::Result<()> {
        let game = program.required_game(self.game.as_deref())?;
        let mut project = self.project_option.open(program)?;
        let files = project.files();
        anyhow::ensure!(game.is_in(files), "this project has no assets/{}", game.name());
        let (path, bytes) = (game.completed)(file, files).map_err(|problems| {
            let annotated = |problem: &Problem| problem.annotated(files);
            let listed: Vec<_> = problems.iter().map(annotated).collect();
            anyhow!("the file is left as it is until this is fixed:\n\n{}", listed.join("\n\n"))
        })?;
        if files.get(&path).is_some_and(|saved| **saved == *bytes) {
            return Ok(print(&format!("{path} is complete."))?);
        }
        project.save(&path, bytes.into())?;
        Ok(print(&format!("Wrote {path}."))?)
    }
}
