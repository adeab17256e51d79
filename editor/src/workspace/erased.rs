//! What the shell asks of a workspace, whichever game it holds.

use std::{any::Any, path::PathBuf};

use egui::Ui;
use nightjar_core::{Files, GameData, Project, Scores, UserFolders};

use super::{GameWorkspace, RunToSave, Shell, SuspendedWorkspace, state::WorkspaceState};
use crate::{DataOf, Documents, Play, Tool, Tools, action::Action};

/// A [`GameWorkspace`] with its game's type hidden.
pub(crate) trait Workspace: Any {
    fn documents(&self) -> &Documents;
    fn documents_mut(&mut self) -> &mut Documents;
    /// Takes in what other programs have changed. Returns those paths once the data is valid, and
    /// logs its errors until then.
    fn sync_from_disk(&mut self, disk: &Files) -> Vec<String>;
    /// Gives the maps renamed since the last call their scores, once nothing is unsaved.
    fn move_scores(&mut self, folders: &UserFolders, project: &Project);
    /// The open map's name.
    fn map(&self) -> &str;
    /// Whether the open map is the one that `--map name` asks for.
    fn answers_to(&self, name: &str) -> bool;
    /// Whether the game has been drawn.
    fn has_picture(&self) -> bool;
    /// Draws the game again, because a shader or sprite may have changed.
    fn redraw(&mut self);
    /// Adds lines for these actions to a menu.
    fn menu(&mut self, ui: &mut Ui, actions: &[Action]);
    /// The map picker and the play controls.
    fn toolbar(&mut self, ui: &mut Ui);
    /// Takes this frame's keys away from the editor, if the game has them. It comes before any widget.
    fn claim_keys(&mut self, ui: &Ui);
    /// Its own lines for the list of shortcuts.
    fn shortcuts(&self) -> Vec<(String, String)>;
    /// Keeps an online game going, while another game is being shown.
    fn run_unseen(&mut self, ui: &Ui);
    /// Everything under the toolbar.
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>);
    /// Falls still and silent, because another game is being shown.
    fn leave(&mut self);

    /// Makes Place the current tool, if the game has it, with the model at `path` chosen.
    fn start_placing(&mut self, path: String);

    /// Starts opening the run file at `path` onto the Timeline.
    fn open_run(&mut self, path: PathBuf);

    /// The game in the viewport as a run file. `None` if nothing has been played.
    fn run_file(&self) -> Option<RunToSave>;

    /// Whether it is in the middle of something that new code would cut short, in words.
    fn is_busy_with(&self) -> Option<&'static str>;

    /// All of it that the next build takes over.
    fn suspend(&mut self) -> SuspendedWorkspace;

    /// Takes over from the last build, before its own first frame.
    fn restore(&mut self, suspended: SuspendedWorkspace);
}

/// The tools and the running game of `workspace`, if `T` edits its game.
pub(crate) fn parts<T: Tools>(workspace: &dyn Workspace) -> Option<(&T, &Play<T::View>)> {
    let workspace: &GameWorkspace<T> = (workspace as &dyn Any).downcast_ref()?;
    Some((&workspace.tools, &workspace.state.play))
}

impl<T: Tools> Workspace for GameWorkspace<T> {
    fn documents(&self) -> &Documents {
        &self.state.documents
    }

    fn documents_mut(&mut self) -> &mut Documents {
        &mut self.state.documents
    }

    fn sync_from_disk(&mut self, disk: &Files) -> Vec<String> {
        let WorkspaceState { documents, validation, .. } = &mut self.state;
        let taken = documents.sync_from_disk(disk);
        if taken.is_empty() {
            return taken;
        }
        validation.revalidate(documents);
        self.unapplied.extend(taken);
        let validator = self.state.validation.validator();
        for error in validator.problems().iter().filter(|problem| problem.is_error()) {
            tracing::warn!("{error}");
        }
        let Some(data) = validator.version().filter(|_| self.state.blocking_error().is_none())
        else {
            return Vec::new();
        };
        let applied = self.unapplied.extract_if(.., |path| !data.is_broken(path));
        applied.map(|path| self.state.documents.disk().on_disk(&path).to_owned()).collect()
    }

    fn move_scores(&mut self, folders: &UserFolders, project: &Project) {
        let is_saved = self.state.documents.unsaved_paths().next().is_none();
        let renames = if is_saved { self.renames.take() } else { Vec::new() };
        if !renames.is_empty() {
            Scores::open(folders, project, DataOf::<T>::NAME).apply_renames(&renames);
        }
    }

    fn map(&self) -> &str {
        &self.state.map
    }

    fn answers_to(&self, name: &str) -> bool {
        T::map_asked_for(&self.state.documents, name) == self.state.map
    }

    fn has_picture(&self) -> bool {
        self.state.play.runner().is_some_and(|runner| runner.target().is_some())
    }

    fn redraw(&mut self) {
        self.state.play.redraw();
    }

    fn menu(&mut self, ui: &mut Ui, actions: &[Action]) {
        self.menu_items(ui, actions);
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        self.map_picker(ui);
        self.play_controls(ui);
    }

    fn claim_keys(&mut self, ui: &Ui) {
        self.take_game_keys(ui);
    }

    fn shortcuts(&self) -> Vec<(String, String)> {
        let tools =
            T::TOOLS.iter().map(|tool| (format!("{} tool", tool.name), tool.key.name().to_owned()));
        tools
            .chain(T::SHORTCUTS.iter().map(|&(what, how)| (what.to_owned(), how.to_owned())))
            .collect()
    }

    fn run_unseen(&mut self, ui: &Ui) {
        if let Some(runner) = self.state.play.runner_without_redraw() {
            runner.run_unseen(ui);
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        self.guarded_frame(ui, shell);
    }

    fn start_placing(&mut self, path: String) {
        self.state.requests.model = Some(path);
        self.state.requests.tool =
            T::TOOLS.iter().find(|tool| tool.name == Tool::PLACE.name).copied();
    }

    fn open_run(&mut self, path: PathBuf) {
        self.start_opening(path, None);
    }

    fn run_file(&self) -> Option<RunToSave> {
        self.run_to_save()
    }

    fn is_busy_with(&self) -> Option<&'static str> {
        let is_online = self.state.play.runner().is_some_and(|it| it.remote.is_some());
        let is_midway = self.state.documents.is_in_gesture()
            || self.naming.is_some()
            || self.pasting.is_some()
            || self.opening.is_some();
        is_online.then_some("the online game").or(is_midway.then_some("what you are doing"))
    }

    fn suspend(&mut self) -> SuspendedWorkspace {
        self.suspended()
    }

    fn restore(&mut self, suspended: SuspendedWorkspace) {
        self.take_suspended(suspended);
    }

    fn leave(&mut self) {
        self.state.documents.commit();
        self.state.play.leave();
        self.state.tool = self.editing_tool;
    }
}
