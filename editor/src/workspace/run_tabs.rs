//! The State and Playtests tabs of a workspace.

use std::path::Path;

use egui::Ui;
use nightjar_core::internal::{save_as_new, state_tree};

use super::{GameWorkspace, RunToSave, Shell, saved_in_words};
use crate::{Tools, runs::PlaytestsAction, widgets};

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn state_tab(&mut self, ui: &mut Ui) {
        match self.state.play.state_view().filter(|_| !self.state.is_guest) {
            Some(view) => {
                let play = &self.state.play;
                let sought = play.session().filter(|_| !play.is_online());
                let earlier = sought.and_then(|it| self.state_tab.before_seek(it, play.run()));
                let earlier = earlier.unwrap_or_else(|| state_tree(view.previous));
                self.state_tab.show(ui, &state_tree(view.state), &earlier)
            }
            None if self.state.is_guest => {
                widgets::note(ui, "A guest sees only what a player does.")
            }
            None => widgets::note(ui, "There is no game to show the state of."),
        }
    }

    pub(super) fn playtests_tab(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let validator = self.state.validation.validator();
        let data = validator.version().map(|data| (data, validator.revision()));
        let has_run = self.state.play.runner().is_some_and(|runner| runner.has_run());
        match self.playtests.show(ui, shell.project.root().unwrap_or(Path::new("")), data, has_run)
        {
            Some(PlaytestsAction::Open(path, moment)) => {
                self.start_opening(path, moment.map(|it| (it, self.playtests.start().clone())));
            }
            Some(PlaytestsAction::Keep(_)) if shell.project.is_gone() => {
                shell.status.say("The project's folder is gone.");
            }
            Some(PlaytestsAction::Keep(folder)) => {
                let Some(RunToSave { name, bytes, is_shortened }) = self.run_to_save() else {
                    return;
                };
                match bytes.and_then(|bytes| save_as_new(&folder, &name, &bytes)) {
                    Ok(path) => shell.status.say(saved_in_words(&path, is_shortened)),
                    Err(error) => shell.refuse("The run is not kept", format!("{name}: {error}")),
                }
            }
            None => {}
        }
    }
}
