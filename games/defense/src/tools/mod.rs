//! Cluster Defense's part of the editor and of the command line.

mod balance;
mod board;
mod charts;
mod controls;
mod parts;
mod proposal;
mod road;
mod sim;
mod watching;
mod waves;

use egui::{Key, Response, Ui};
use nightjar_core::DataFile;
use nightjar_editor::{
    Context, Documents, MapChange, Panel, Tool, ToolState, Tools, viewport2d::Viewport2d,
};
use nightjar_render::Camera;

use crate::{Cell, DefenseView, MapFile, RulesFile, WavesFile};

pub use self::sim::DefenseSim;

const ROAD: Tool = Tool {
    name: "Road",
    icon: "⮩",
    key: Key::R,
    help: "Click a leg to add a bend, a corner to remove it, or a cell to carry the road on to it.",
};
const BLOCK: Tool = Tool {
    name: "Block",
    icon: "⛶",
    key: Key::B,
    help: "Click or drag to keep towers off cells. Start on a blocked cell to free them.",
};
const WAVES: Panel = Panel { name: "Waves", help: "What each wave comes to" };
const BALANCE: Panel =
    Panel { help: "How far bots get on this map, after every edit", ..Panel::BALANCE };

type Cx<'a> = Context<'a, DefenseTools>;

/// The road and block tools, the test controls, and the Waves and Balance panels.
#[derive(Default)]
pub struct DefenseTools {
    board: board::Board,
    controls: controls::Controls,
    balance: balance::BalancePanel,
}

impl DefenseTools {
    /// The viewport's camera, which says where each cell is on screen.
    pub fn plane(&self) -> &Viewport2d {
        &self.board.plane
    }
}

impl Tools for DefenseTools {
    type View = DefenseView;

    const TOOLS: &'static [Tool] = &[Tool::SELECT, ROAD, BLOCK];
    const PANELS: &'static [Panel] = &[WAVES, BALANCE];
    const MAP_FILES: &'static [&'static str] = &[MapFile::PATH];

    fn change_map(documents: &mut Documents, change: MapChange<'_>) {
        match change {
            MapChange::Create { name } => documents.put(name, "New map", template(documents, name)),
            MapChange::Duplicate { .. } | MapChange::Rename { .. } | MapChange::Delete { .. } => {
                change.retitle(documents, |map: &mut MapFile| &mut map.title);
            }
        }
    }

    fn related_files(documents: &Documents, map: &str) -> Vec<String> {
        crate::waves_path(documents.parsed(), map).into_iter().collect()
    }

    fn save_state(&self, state: &mut ToolState) {
        self.board.plane.save_state(state);
    }

    fn restore_state(&mut self, state: &ToolState) {
        self.board.plane.restore_state(state);
    }

    fn viewport(&mut self, ui: &Ui, response: &Response, cx: &mut Cx) {
        self.board.interact(ui, response, cx);
    }

    fn camera(&self, ui: &Ui, cx: &Cx) -> Option<Camera> {
        let has_board = cx.documents.get::<MapFile>(cx.map).is_some();
        (has_board && !cx.is_playing_tool()).then(|| self.plane().camera(ui))
    }

    fn overlay(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.board.paint(ui, cx);
        watching::banner(ui, cx);
    }

    fn sidebar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.controls.show(ui, cx, &mut self.board.shows_bot_towers);
    }

    fn panel(&mut self, ui: &mut Ui, panel: Panel, cx: &mut Cx) {
        if panel == WAVES { waves::panel(ui, cx) } else { self.balance.show(ui, cx) }
    }

    fn delete(&mut self, cx: &mut Cx) {
        // A click on one tower selects its kind, which is far more than Delete would be meant for.
        if cx.selection.indices(RulesFile::PATH, "towers").is_empty() {
            parts::delete(cx);
        } else {
            cx.notify("Sell a tower in the Play tool, or remove its kind from the list in Rules.");
        }
    }
}

/// A playable map, on the standard waves or else on whichever the project has.
fn template(documents: &Documents, name: &str) -> MapFile {
    const STANDARD: &str = "standard";
    let waves = documents.parsed().many::<WavesFile>().into_keys().min_by_key(|it| it != STANDARD);
    MapFile {
        title: MapChange::title(name),
        about: String::new(),
        columns: 16,
        rows: 10,
        waves: waves.unwrap_or(STANDARD.into()),
        start_credits: None,
        start_node_hp: None,
        waypoints: [[-1, 2], [12, 2], [12, 5], [3, 5], [3, 8], [16, 8]].map(Cell).into(),
        roads: Vec::new(),
        towers: Vec::new(),
        blocked: Vec::new(),
        bot_towers: Vec::new(),
    }
}
