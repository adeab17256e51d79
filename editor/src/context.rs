//! What the shell lends a game's tools.

use glam::{DVec2, DVec3};
use nightjar_app::Platform;
use nightjar_core::{Problem, Project, Session, Version};

use crate::{DataOf, Documents, Mode, Play, Selection, Tool, Tools, ValuePath, action::Action};

/// What the designer asked of the viewport in this frame, by key or menu.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ViewportCommands {
    /// Bring the selection into view or, with none, the whole map.
    pub frame: bool,
    /// Move the selection by this many grid steps, right and down on screen. Fresh copies are also
    /// moved off their originals this way.
    pub nudge: Option<DVec2>,
    /// Bring this place into view. In 2D, z is 0.
    pub look_at: Option<DVec3>,
}

/// What tools asked of the shell, which does it at the end of the frame.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    pub tool: Option<Tool>,
    pub map: Option<String>,
    pub notice: Option<String>,
    pub action: Option<Action>,
    /// The path of a model that has just been imported, for the palette to choose in this frame.
    pub model: Option<String>,
    /// The number to open Fit on.
    pub fit: Option<ValuePath>,
    /// The list to paste a table into.
    pub table: Option<ValuePath>,
}

/// Everything that a game's tools can see and change.
pub struct Context<'a, T: Tools> {
    /// The game's files. They hold anything that parses, so tools draw from these.
    pub documents: &'a mut Documents,
    /// What is selected.
    pub selection: &'a mut Selection,
    /// The game in the viewport.
    pub play: &'a mut Play<T::View>,
    /// The window's services.
    pub platform: &'a mut Platform,
    /// The project, as it is on disk.
    pub project: &'a Project,
    /// The open map's name.
    pub map: &'a str,
    /// The last data that no error blocked as a whole, if there has been any. It lacks broken maps.
    pub data: Option<&'a Version<DataOf<T>>>,
    /// A number that grows whenever `data` changes.
    pub data_revision: u64,
    /// What is wrong with the documents, errors first.
    pub problems: &'a [Problem],
    /// Whether errors keep the open map, as it is now, from the game.
    pub is_blocked: bool,
    /// Whether the viewport shows a match on someone else's server. The tool is then always Play, and
    /// nothing may be shown that the other players cannot see.
    pub is_guest: bool,
    /// The current tool.
    pub tool: Tool,
    /// Whether drags snap. Holding Ctrl turns the setting round.
    pub snapping: bool,
    /// What was asked of the viewport in this frame.
    pub commands: ViewportCommands,
    pub(crate) requests: &'a mut Requests,
}

impl<T: Tools> Context<'_, T> {
    /// Whether the game, rather than a tool, gets the viewport's clicks and keys.
    pub fn is_playing_tool(&self) -> bool {
        self.tool == Tool::PLAY
    }

    /// The worst problem in `item`.
    pub fn problem_in(&self, item: &ValuePath) -> Option<&Problem> {
        problem_in(self.problems, item)
    }

    /// The part of this that is the same for every game.
    pub fn editing(&mut self) -> EditContext<'_> {
        self.split().1
    }

    /// The game in the viewport, and the rest.
    pub fn split(&mut self) -> (&Play<T::View>, EditContext<'_>) {
        let editing = EditContext {
            documents: self.documents,
            selection: self.selection,
            map: self.map,
            problems: self.problems,
            tool: self.tool,
            snapping: self.snapping,
            commands: self.commands,
            is_guest: self.is_guest,
            mode: self.play.mode(),
            tick: self.play.session().map(Session::tick),
            requests: self.requests,
        };
        (self.play, editing)
    }

    /// Makes `tool` the current one.
    pub fn pick_tool(&mut self, tool: Tool) {
        self.requests.tool = Some(tool);
    }

    /// Opens another map.
    pub fn open_map(&mut self, name: impl Into<String>) {
        self.requests.map = Some(name.into());
    }

    /// Opens the Fit panel on `number`.
    pub fn fit(&mut self, number: ValuePath) {
        self.requests.fit = Some(number);
    }

    /// Tells the designer something in the status line, such as why an action was refused.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.requests.notice = Some(text.into());
    }
}

/// The part of a [`Context`] that is the same for every game. Code that needs no more is compiled
/// once, and not again at each change to a game.
pub struct EditContext<'a> {
    /// The game's files.
    pub documents: &'a mut Documents,
    /// What is selected.
    pub selection: &'a mut Selection,
    /// The open map's name.
    pub map: &'a str,
    /// What is wrong with the documents, errors first.
    pub problems: &'a [Problem],
    /// The current tool.
    pub tool: Tool,
    /// Whether drags snap.
    pub snapping: bool,
    /// What was asked of the viewport in this frame.
    pub commands: ViewportCommands,
    /// Whether the viewport shows a match on someone else's server.
    pub is_guest: bool,
    /// Whether a game is under way.
    pub mode: Mode,
    /// The tick at the playhead. `None` until the open map has had valid data.
    pub tick: Option<u64>,
    requests: &'a mut Requests,
}

impl EditContext<'_> {
    /// Opens the dialog that pastes a table into `list`.
    pub(crate) fn paste_table(&mut self, list: ValuePath) {
        self.requests.table = Some(list);
    }

    /// Has the shell do what a line of its Edit menu does.
    #[cfg(feature = "3d")]
    pub(crate) fn act(&mut self, action: Action) {
        self.requests.action = Some(action);
    }

    /// The worst problem in `item`.
    pub fn problem_in(&self, item: &ValuePath) -> Option<&Problem> {
        problem_in(self.problems, item)
    }

    /// Tells the designer something in the status line.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.requests.notice = Some(text.into());
    }
}

fn problem_in<'a>(problems: &'a [Problem], item: &ValuePath) -> Option<&'a Problem> {
    problems
        .iter()
        .find(|problem| problem.field.is_within(&item.field) && problem.file == item.file)
}
