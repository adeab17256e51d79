//! The `export` command.

use std::path::PathBuf;

use clap::Args;
use nightjar_core::Progress;

use super::{CommandLine, ProjectOption, UsageError, print, with_progress};
use crate::{
    export::{Plan, Players, Target},
    folder,
};

#[derive(Args)]
pub(super) struct Export {
    /// The game
    #[arg(required = true)]
    game: Option<String>,
    /// A new or empty folder, or an earlier export in which nothing has been changed
    dir: PathBuf,
    /// Where it is to be played. A player that this program does not carry is built first
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    target: Target,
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
        let plan = with_progress("Checking", |_| {
            Plan::new(program, (&game, self.map.as_deref()), &project, self.target, &self.dir)
        })?;
        let export = match self.target {
            Target::Native => with_progress("Writing", |progress| plan.write(progress))?,
            // What takes long here is cargo, which shows its own progress.
            Target::Web | Target::Windows => plan.write(&Progress::default())?,
        };
        folder::keep_id(&mut project);
        export.remarks().iter().try_for_each(|remark| print(remark))?;
        Ok(print(&format!("Exported {}. {}", game.name(), export.next_step()))?)
    }
}

#[derive(Args)]
pub(super) struct WritePlayers {
    /// The folder that the program to carry them is in
    dir: PathBuf,
    #[arg(long, value_enum, required = true)]
    target: Vec<Target>,
}

impl WritePlayers {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        for target in self.target {
            anyhow::ensure!(
                target != Target::Native,
                UsageError("this program is the native player".into())
            );
            let player = Players::of(program, None).get(target, &Progress::default())?;
            let folder = self.dir.join(nightjar_app::internal::PLAYERS).join(target.name());
            folder::replace(&folder, |_| false, |staged| folder::write_files(&player, staged))?;
        }
        Ok(())
    }
}
