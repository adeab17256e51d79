//! Run files that come to the editor as a whole: dropped, picked, or named on the command line.

use std::path::{Path, PathBuf};

use nightjar_core::{
    run::{self, RunError, RunFile},
    save_atomically,
};

use super::{Dialog, Editor};
use crate::{
    runs::not_opened,
    workspace::{NOT_OPENED, saved_in_words},
};

impl Editor {
    /// Opens the run that has been dropped or asked for, as soon as there is a project to show it in.
    pub(super) fn take_waiting_run(&mut self) {
        let is_ready = self.open.is_some() && self.dialog.is_none();
        if let Some(path) = self.options.replay.take_if(|_| is_ready)
            && let Err(refusal) = self.open_run(path)
        {
            self.dialog = Some(Dialog::Message(NOT_OPENED, format!("{refusal}.")));
        }
    }

    /// Shows the game that the run at `path` is of, and has that open it.
    pub(super) fn open_run(&mut self, path: PathBuf) -> anyhow::Result<()> {
        let Some(open) = &mut self.open else { return Ok(()) };
        let index = RunFile::open(&path).and_then(|file| {
            let game = &file.info().game;
            open.index_of(game).ok_or_else(|| RunError::OtherGame(game.clone()))
        });
        let name = path.file_name().unwrap_or_default().display();
        let index = index.map_err(|error| anyhow::anyhow!(not_opened(name, &error)))?;
        open.workspace().leave();
        open.current = index;
        open.workspace().open_run(path);
        Ok(())
    }

    pub(super) fn save_run(
        &mut self,
        path: &Path,
        bytes: &[u8],
        is_shortened: bool,
    ) -> anyhow::Result<()> {
        let mut path = path.to_owned();
        if !run::is_run_file(&path) {
            path.add_extension(run::EXTENSION);
            anyhow::ensure!(!path.exists(), "There is already a file called {}.", path.display());
        }
        save_atomically(&path, bytes)?;
        self.status.say(saved_in_words(&path, is_shortened));
        Ok(())
    }
}
