//! The Fit tab and the dialog for a pasted table, given what they need of the game.

use egui::Ui;

use super::{GameWorkspace, WorkspaceState};
use crate::{
    Tools,
    fit::{FitGame, Subject},
};

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn fit_tab(&mut self, ui: &mut Ui) {
        let WorkspaceState { documents, validation, map, .. } = &mut self.state;
        let data = validation.validator().version();
        let mut files: Vec<_> = data.iter().flat_map(|data| data.files_for(map)).collect();
        // The game lists its rules first, and they are tuned most.
        let kinds = documents.parsed().kinds();
        files.sort_by_key(|file| kinds.iter().position(|kind| kind.name(file).is_some()));
        let bots = data.map(|data| (T::FIT.bots)(data)).unwrap_or_default();
        self.fit.show(ui, &mut Subject { documents, game: FitGame::of::<T>(), map, bots, files });
    }

    pub(super) fn paste_table(&mut self, ui: &Ui) {
        let WorkspaceState { documents, validation, .. } = &mut self.state;
        self.pasting.take_if(|dialog| {
            let project = documents.files().clone();
            !dialog.show(ui, documents, &|set| validation.names(&project, set))
        });
    }
}
