//! Files that are dropped on the window.

use std::path::{Path, PathBuf};

use anyhow::Context;
use egui::Ui;
use nightjar_core::names;
use nightjar_scene::ModelFile;

use super::{Dialog, Editor};
use crate::import::{self, Imported};

impl Editor {
    /// Imports the models and textures. Any other file waits to be opened as a run.
    pub(super) fn take_dropped_files(&mut self, ui: &Ui) {
        let dropped: Vec<PathBuf> = ui
            .input(|input| input.raw.dropped_files.iter().map(|it| it.path().to_owned()).collect());
        let (assets, others): (Vec<_>, Vec<_>) =
            dropped.into_iter().partition(|path| import::is_asset(path));
        let refusals: Vec<_> = import::without_companions(assets)
            .iter()
            .filter_map(|path| self.import(path).err())
            .collect();
        if !refusals.is_empty() {
            let lines: Vec<_> = refusals.iter().map(|refusal| format!("{refusal:#}.")).collect();
            self.dialog = Some(Dialog::Message("Not imported", lines.join("\n\n")));
        }
        self.options.replay = others.into_iter().next().or(self.options.replay.take());
    }

    /// Copies a model or a texture into the game that is shown or, if that takes none, the first that does.
    pub(super) fn import(&mut self, source: &Path) -> anyhow::Result<()> {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        self.import_folder = source.parent().map(Path::to_owned);
        let open = self.open.as_mut().context("Open a project first")?;
        let mut games = [open.current].into_iter().chain(0..open.workspaces.len());
        let takes_it =
            |&game: &usize| import::kind_for(open.workspaces[game].documents(), &name).is_some();
        let game = games.find(takes_it).with_context(|| import::not_taken(&name))?;
        let Imported { path, is_new, is_model } =
            import::copy(source, open.workspaces[game].documents(), &mut open.project)
                .map_err(|error| anyhow::anyhow!("{name}: {error}"))?;
        if game != open.current {
            open.workspace().leave();
            open.current = game;
        }
        let (wanted, name) = (ModelFile::name(&name), names::file_name(&path));
        let why = if ModelFile::name(name) == wanted {
            String::new()
        } else {
            format!(", as the name {wanted} is taken")
        };
        let said = match (is_new, is_model) {
            (false, _) => format!("The project has that already, as {path}."),
            (true, true) => {
                format!(
                    "Imported {name}{why}. Click to place it. To change it, export over {path}."
                )
            }
            (true, false) => format!(
                "Imported {name}{why}. Blocks and ground materials can take it as their texture."
            ),
        };
        // So that this is said in place of "Reloaded".
        open.workspaces[game].sync_from_disk(open.project.files());
        if is_model {
            open.workspace().start_placing(path);
        }
        self.status.say(said);
        Ok(())
    }
}
