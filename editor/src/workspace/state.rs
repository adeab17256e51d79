//! What a workspace and its tools share.

use egui::Ui;
use nightjar_core::{MapInfo, Problem, Rules};

use super::{Shell, Validation};
use crate::{
    Context, DataOf, Documents, Play, RulesOf, Selection, Tool, Tools, ViewportCommands,
    context::Requests, tools::map_files,
};

/// The part of a workspace that its tools see through a [`Context`].
pub(super) struct WorkspaceState<T: Tools> {
    pub documents: Documents,
    pub validation: Validation<DataOf<T>>,
    pub selection: Selection,
    pub play: Play<T::View>,
    pub map: String,
    pub tool: Tool,
    /// Whether the viewport shows a match on someone else's server.
    pub is_guest: bool,
    pub commands: ViewportCommands,
    pub requests: Requests,
}

impl<T: Tools> WorkspaceState<T> {
    pub(super) fn context<'a>(&'a mut self, ui: &Ui, shell: &'a mut Shell<'_>) -> Context<'a, T> {
        self.selection.track(&self.documents);
        Context {
            is_blocked: self.blocking_error().is_some(),
            is_guest: self.is_guest,
            documents: &mut self.documents,
            selection: &mut self.selection,
            play: &mut self.play,
            platform: shell.platform,
            project: shell.project,
            map: &self.map,
            data: self.validation.validator().version(),
            data_revision: self.validation.validator().revision(),
            problems: self.validation.problems(),
            tool: if self.is_guest { Tool::PLAY } else { self.tool },
            snapping: shell.preferences.free_drags == ui.input(|input| input.modifiers.command),
            commands: self.commands,
            requests: &mut self.requests,
        }
    }

    pub(super) fn maps(&self) -> Vec<MapInfo> {
        T::maps(&self.documents, self.validation.validator().version())
    }

    /// All that scores can be kept under: the editor's `maps`, and what else the game's menu lists.
    pub(super) fn scored_maps(&self, mut maps: Vec<MapInfo>) -> Vec<MapInfo> {
        let validator = self.validation.validator();
        let listed = validator.version().map(|data| RulesOf::<T>::maps(data)).unwrap_or_default();
        for map in listed {
            if maps.iter().all(|own| own.name != map.name) {
                maps.push(map);
            }
        }
        maps
    }

    /// The map that is in the viewport: the open one, unless a game has moved on from it.
    pub(super) fn shown_map(&self) -> &str {
        let is_open = self.play.is_on(&self.map);
        T::shown_map(&self.play).filter(|_| is_open).unwrap_or(&self.map)
    }

    /// The first error that keeps the documents from the game.
    pub(super) fn blocking_error(&self) -> Option<&Problem> {
        let validator = self.validation.validator();
        let has_errors = validator.problems().has_errors();
        let maps = [&self.map, self.shown_map()].into_iter().filter(|_| has_errors);
        maps.flat_map(|map| validator.errors_for(map)).next()
    }

    /// The file of the map that is in the viewport.
    pub(super) fn shown_file(&self) -> Option<String> {
        T::only_map_file()
            .map(str::to_owned)
            .or_else(|| map_files::file::<T>(&self.documents, self.shown_map()))
    }

    pub(super) fn map_file(&self) -> Option<String> {
        map_files::file::<T>(&self.documents, &self.map)
    }
}
