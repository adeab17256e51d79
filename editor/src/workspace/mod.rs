//! One game in the editor: its documents, its running copy, its tools and the panels round them.

mod actions;
mod balancing;
mod conflict;
mod dock;
mod erased;
mod fault;
mod frame;
mod keys;
mod maps;
mod online;
mod outliner;
mod panels;
mod presentation;
mod problems;
mod renames;
mod run_tabs;
mod runs;
mod side_panel;
mod state;
mod suspend;
mod timeline;
mod toolbar;
mod validation;
mod viewport;

use std::collections::BTreeSet;

use nightjar_app::{Platform, internal::file_kinds};
use nightjar_core::{Files, Panicked, Problem, Project};

use self::state::WorkspaceState;
use crate::{
    DataOf, Documents, Play, RulesOf, Selection, Tool, Tools, ViewportCommands,
    action::Action,
    balance::BalancePanel,
    context::Requests,
    fit::FitPanel,
    ghost::Ghost,
    inspector::Inspector,
    preferences::Preferences,
    runs::{Playtests, StateTab},
    sheet::PasteDialog,
    status::Status,
    widgets::NameDialog,
};

pub(crate) use erased::{Workspace, parts};
pub use keys::is_covered;
pub use maps::apply as change_maps;
pub use online::LiveFiles;
pub(crate) use panels::PROBLEMS;
pub(crate) use runs::{NOT_OPENED, RunToSave, saved_in_words};
pub(crate) use suspend::SuspendedWorkspace;
pub use validation::Validation;

/// Opens a game's files on a map, with a seed.
type Opener = fn(&Files, Option<&str>, Option<u64>) -> Box<dyn Workspace>;

/// A game that the editor can open.
#[derive(Clone, Copy)]
pub(crate) struct Editable {
    pub open: Opener,
}

impl Editable {
    /// The game that `T` edits.
    pub(crate) fn of<T: Tools>() -> Self {
        Self { open: |files, map, seed| Box::new(GameWorkspace::<T>::open(files, map, seed)) }
    }
}

/// What the shell lends a workspace for a frame.
pub(crate) struct Shell<'a> {
    pub platform: &'a mut Platform,
    pub project: &'a Project,
    pub preferences: &'a mut Preferences,
    pub status: &'a mut Status,
    pub program: &'a crate::cli::CommandLine,
    /// Where Host listens, if not in the usual place.
    pub listen: Option<std::net::SocketAddr>,
    /// Whether saved code is built, and takes over.
    pub has_live_code: bool,
    /// The compiler's errors in the game's code.
    pub code_problems: &'a [Problem],
    /// The title and text of a dialog to put up.
    pub message: Option<(&'static str, String)>,
}

impl Shell<'_> {
    fn refuse(&mut self, title: &'static str, text: String) {
        tracing::warn!("{text}");
        self.status.say(format!("{title}."));
        self.message = Some((title, text + "."));
    }
}

/// The workspace of the game that `T` edits.
struct GameWorkspace<T: Tools> {
    state: WorkspaceState<T>,
    tools: T,
    /// The tool to go back to from [`Tool::PLAY`].
    editing_tool: Tool,
    inspector: Inspector,
    outliner: outliner::Outliner,
    timeline: timeline::Timeline,
    opening: Option<runs::Opening<T>>,
    /// The panic that has broken off a frame, until there is new code or another try.
    fault: Option<Panicked>,
    state_tab: StateTab,
    playtests: Playtests<RulesOf<T>>,
    ghost: Ghost,
    balance: BalancePanel,
    fit: FitPanel,
    pasting: Option<PasteDialog>,
    online: online::Online,
    banner: conflict::Banner,
    naming: Option<NameDialog>,
    renames: renames::Renames,
    /// Done once the inspector has taken in what was being typed.
    queued: Vec<Action>,
    clipboard: Option<String>,
    /// Maps that were open before, to go back to if the open one goes.
    earlier_maps: Vec<String>,
    /// The revision of the documents that the selection was last held against.
    pruned: u64,
    was_typing: bool,
    /// This frame's keys, while the game has them.
    game_keys: Vec<egui::Event>,
    /// Whether the button that is down was pressed in the game.
    game_has_press: bool,
    /// Files that changed on disk, and that errors have so far kept from the game.
    unapplied: BTreeSet<String>,
    /// Its words and its sounds.
    presented: [presentation::Applied; 2],
}

/// What the pointer does in a game with no tools, while the game does not have it.
const LOOK: Tool = Tool {
    name: "Look",
    help: "Change values in the inspector. F5 plays, and every change reaches the running game.",
    ..Tool::SELECT
};

impl<T: Tools> GameWorkspace<T> {
    const PALETTE: &'static [Tool] = if T::TOOLS.is_empty() { &[LOOK] } else { T::TOOLS };

    fn open(files: &Files, map: Option<&str>, seed: Option<u64>) -> Self {
        let (documents, mut validation) = (
            Documents::of_kinds::<DataOf<T>>(file_kinds::<T::View>(), files),
            Validation::default(),
        );
        validation.revalidate(&documents);
        let map = T::map_asked_for(&documents, map.unwrap_or_default());
        let state = WorkspaceState {
            documents,
            validation,
            selection: Selection::default(),
            play: Play::new(seed),
            map,
            tool: Self::PALETTE[0],
            is_guest: false,
            commands: ViewportCommands::default(),
            requests: Requests::default(),
        };
        let mut workspace = Self {
            state,
            tools: T::default(),
            editing_tool: Self::PALETTE[0],
            inspector: Inspector::default(),
            outliner: outliner::Outliner::default(),
            timeline: timeline::Timeline::default(),
            opening: None,
            fault: None,
            state_tab: StateTab::default(),
            playtests: Playtests::default(),
            ghost: Ghost::default(),
            balance: BalancePanel::default(),
            fit: FitPanel::default(),
            pasting: None,
            online: online::Online::default(),
            banner: conflict::Banner::default(),
            naming: None,
            renames: renames::Renames::default(),
            queued: Vec::new(),
            clipboard: None,
            earlier_maps: Vec::new(),
            pruned: 0,
            was_typing: false,
            game_keys: Vec::new(),
            game_has_press: false,
            unapplied: BTreeSet::new(),
            presented: Default::default(),
        };
        workspace.prune();
        workspace
    }

    fn open_map(&mut self, name: String) {
        if name != self.state.map {
            if self.state.play.is_online() {
                self.state.requests.notice =
                    Some("Opening another map has taken you out of the online game.".into());
            }
            self.earlier_maps.retain(|earlier| *earlier != self.state.map);
            self.earlier_maps.push(std::mem::replace(&mut self.state.map, name));
            self.state.selection.clear();
            self.inspector.reset();
            self.outliner = outliner::Outliner::default();
        }
    }

    fn pick_tool(&mut self, tool: Tool) {
        self.state.tool = tool;
        if tool != Tool::PLAY {
            self.editing_tool = tool;
        }
    }

    /// Checks the documents, and passes valid data on to the game.
    fn apply_documents(&mut self, shell: &Shell<'_>) {
        self.state.validation.revalidate(&self.state.documents);
        self.state.selection.track(&self.state.documents);
        self.prune();
        let shown = self.state.shown_map().to_owned();
        let WorkspaceState { play, validation, documents, map, .. } = &mut self.state;
        play.apply_data(
            validation.validator(),
            [map, &shown],
            documents.is_in_gesture(),
            shell.platform,
        );
        if !play.has_started() {
            self.state.tool = self.editing_tool;
        }
    }

    /// Lets go of a map or objects that the documents no longer hold, and notes renamed maps.
    fn prune(&mut self) {
        let WorkspaceState { documents, selection, .. } = &mut self.state;
        let revision = documents.revision() + 1;
        if documents.is_in_gesture() || std::mem::replace(&mut self.pruned, revision) == revision {
            return;
        }
        // A file that is broken for a moment keeps its selection.
        selection.retain(|item| {
            documents.tree(&item.file).is_none_or(|tree| item.field.get(&tree).is_some())
        });
        let maps = self.state.maps();
        self.renames.update(self.state.scored_maps(maps.clone()));
        let exists = |name: &&String| maps.iter().any(|map| map.name == **name);
        // A game under way outlives its map's file, which another program may be about to put back.
        if !exists(&&self.state.map)
            && !self.state.play.has_started()
            && !self.state.play.is_suspended()
        {
            let earlier = self.earlier_maps.iter().rev().find(exists);
            if let Some(name) = earlier.or(maps.first().map(|map| &map.name)).cloned() {
                self.open_map(name);
            }
        }
    }
}
