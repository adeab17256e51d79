//! Everything that the menus, the toolbar and the shortcuts can do.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Response, Ui};

use crate::presentation::PresentationFile;

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// How an action appears.
#[derive(Clone, Copy)]
pub(crate) struct About {
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    pub help: &'static str,
}

impl About {
    const fn new(label: &'static str, help: &'static str) -> Self {
        Self { label, shortcut: None, help }
    }

    const fn on(self, modifiers: Modifiers, key: Key) -> Self {
        Self { shortcut: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    pub(crate) fn keys(&self, ui: &Ui) -> String {
        self.shortcut.map(|shortcut| ui.format_shortcut(&shortcut)).unwrap_or_default()
    }

    pub(crate) fn is_pressed(&self, ui: &Ui) -> bool {
        self.shortcut.is_some_and(|keys| ui.input_mut(|input| input.consume_shortcut(&keys)))
    }

    /// A line of a menu, under another label than its own.
    pub(crate) fn menu_item(&self, ui: &mut Ui, label: &str, enabled: bool) -> Response {
        let item = ui.add_enabled(enabled, Button::new(label).shortcut_text(self.keys(ui)));
        item.accessible_name(label).on_hover_text(self.help).on_disabled_hover_text(self.help)
    }
}

/// What is done to the project or the editor as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    NewProject,
    OpenProject,
    Save,
    Import,
    OpenRun,
    SaveRun,
    RunInWindow,
    Export,
    Quit,
    ResetLayout,
    Shortcuts,
}

impl Command {
    pub(crate) const ALL: [Self; 11] = [
        Self::NewProject,
        Self::OpenProject,
        Self::Save,
        Self::Import,
        Self::OpenRun,
        Self::SaveRun,
        Self::RunInWindow,
        Self::Export,
        Self::Quit,
        Self::ResetLayout,
        Self::Shortcuts,
    ];

    pub(crate) const fn about(self) -> About {
        match self {
            Self::NewProject => About::new("New project…", "Make a project of your own to edit")
                .on(CTRL_SHIFT, Key::N),
            Self::OpenProject => {
                About::new("Open project…", "Open a folder that holds assets/").on(CTRL, Key::O)
            }
            Self::Save => About::new("Save", "Write every changed file").on(CTRL, Key::S),
            Self::Import => About::new(
                "Import a model or texture…",
                "Copy a .glb, .gltf, PNG or JPEG into the project. Dropping it on the window does too",
            ),
            Self::OpenRun => About::new(
                "Open run…",
                "Put a player's run file on the Timeline. Dropping it on the window does too",
            ),
            Self::SaveRun => About::new("Save run…", "Write the game on the Timeline to a file"),
            Self::RunInWindow => {
                About::new("Run in a window", "Save, and start the game by itself")
                    .on(CTRL, Key::F5)
            }
            Self::Export => About::new("Export…", "Save, and write a folder that plays this game"),
            Self::Quit => About::new("Quit", "Close the editor").on(CTRL, Key::Q),
            Self::ResetLayout => {
                About::new("Reset the layout", "Give the panels their first sizes")
            }
            Self::Shortcuts => About::new("Shortcuts", "List every shortcut").on(NONE, Key::F1),
        }
    }
}

/// What is done to the open game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Frame,
    Play,
    Pause,
    Step,
    Restart,
    Stop,
    SwitchTool,
    Map(MapAction),
    Open(PresentationFile),
    /// Plays the sound at this place in `sounds.toml`.
    PlaySound(usize),
}

/// What is done to a game's list of maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapAction {
    /// Makes one from the game's template.
    New,
    /// Copies one.
    Duplicate,
    /// Gives one's files another name.
    Rename,
    /// Deletes one's files.
    Delete,
}

impl MapAction {
    /// Its name in a menu.
    pub const fn label(self) -> &'static str {
        Action::Map(self).about().label
    }
}

impl Action {
    /// Those with shortcuts. egui lets a shortcut match with Shift held too, so of two that share a
    /// key, the one with Shift comes first.
    pub(crate) const WITH_KEYS: [Self; 16] = [
        Self::Redo,
        Self::Undo,
        Self::Cut,
        Self::Copy,
        Self::Paste,
        Self::Duplicate,
        Self::Delete,
        Self::SelectAll,
        Self::Frame,
        Self::Map(MapAction::New),
        Self::Stop,
        Self::Play,
        Self::Pause,
        Self::Step,
        Self::Restart,
        Self::SwitchTool,
    ];

    pub(crate) const fn about(self) -> About {
        match self {
            Self::Undo => About::new("Undo", "Take back the last change").on(CTRL, Key::Z),
            Self::Redo => About::new("Redo", "Make the undone change again").on(CTRL_SHIFT, Key::Z),
            Self::Cut => About::new("Cut", "Move the selection to the clipboard").on(CTRL, Key::X),
            Self::Copy => {
                About::new("Copy", "Copy the selection, also for another map").on(CTRL, Key::C)
            }
            Self::Paste => About::new("Paste", "Add the copied objects here").on(CTRL, Key::V),
            Self::Duplicate => {
                About::new("Duplicate", "Add a copy of the selection").on(CTRL, Key::D)
            }
            Self::Delete => About::new("Delete", "Remove the selection").on(NONE, Key::Delete),
            Self::SelectAll => About::new("Select all", "Select every object").on(CTRL, Key::A),
            Self::Frame => About::new("Frame", "Bring the selection, or everything, into view")
                .on(NONE, Key::F),
            Self::Play => {
                About::new("Play", "Run the game here. Edits reach it at once, and are kept")
                    .on(NONE, Key::F5)
            }
            Self::Pause => {
                About::new("Pause", "Hold the game still, or let it go on").on(NONE, Key::F6)
            }
            Self::Step => About::new("Step", "Run one tick").on(NONE, Key::F7),
            Self::Restart => {
                About::new("Restart", "Start again with the current values").on(NONE, Key::F8)
            }
            Self::Stop => {
                About::new("Stop", "End the game, and keep every edit").on(SHIFT, Key::F5)
            }
            Self::SwitchTool => About::new(
                "Play or edit",
                "Give the pointer and keys to the game, or take them back",
            )
            .on(NONE, Key::F2),
            Self::Open(PresentationFile::Words) => {
                About::new("Words", "Rename or translate all that a player reads")
            }
            Self::Open(PresentationFile::Sounds) => {
                About::new("Sounds", "Set each sound's volume, pitch and reach")
            }
            Self::PlaySound(_) => About::new("Play", "Play this sound"),
            Self::Map(MapAction::New) => {
                About::new("New", "Make one from a playable template").on(CTRL, Key::N)
            }
            Self::Map(MapAction::Duplicate) => {
                About::new("Duplicate", "Make a copy of the open one")
            }
            Self::Map(MapAction::Rename) => About::new("Rename", "Rename the open one's files"),
            Self::Map(MapAction::Delete) => {
                About::new("Delete", "Delete the open one. Undo brings it back")
            }
        }
    }

    /// Whether its keys belong to the game while the game has the keyboard.
    pub(crate) fn yields_to_game(self) -> bool {
        use Action::{Copy, Cut, Delete, Duplicate, Frame, Paste, SelectAll};
        matches!(self, Cut | Copy | Paste | Duplicate | Delete | SelectAll | Frame)
    }

    /// Whether its keys belong to a text field that is being typed in.
    pub(crate) fn yields_to_text(self) -> bool {
        self.yields_to_game() || matches!(self, Self::Undo | Self::Redo)
    }
}
