//! Cluster Defense's part of the editor and of the command line.

mod balance;
mod board;
mod bots;
mod campaigns;
mod charts;
mod controls;
mod files;
mod groups;
mod map_card;
mod miniature;
mod parts;
mod proposal;
mod report;
mod road;
mod roads;
mod sim;
mod standings;
mod towers;
mod watching;
mod waves;
mod waves_file;

use egui::{Key, Response, Ui};
use nightjar_core::DataFile;
use nightjar_editor::{
    Context, Documents, MapChange, Panel, Tool, ToolState, Tools, fit::FitOptions,
    viewport2d::Viewport2d,
};
use nightjar_render::Camera;

use crate::{Cell, Defense, DefenseView, MapFile, RulesFile};

pub use self::sim::DefenseSim;

const ROAD: Tool = Tool {
    name: "Road",
    icon: "⮩",
    key: Key::R,
    help: "Click a leg to add a bend, a corner to remove it, a cell to carry the road on, or another road to join it.",
};
const FORK: Tool = Tool {
    name: "Fork",
    icon: "🔀",
    key: Key::K,
    help: "Click where a new road leaves another, or where it starts. Then click where it goes.",
};
const BLOCK: Tool = Tool {
    name: "Block",
    icon: "⛶",
    key: Key::B,
    help: "Click or drag to keep towers off cells. Start on a blocked cell to free them.",
};
const WAVES: Panel = Panel { name: "Waves", help: "What each wave comes to" };
const TOWERS: Panel =
    Panel { name: "Towers", help: "The towers side by side, and which of them this map allows" };
const CAMPAIGNS: Panel = Panel { name: "Campaigns", help: "Maps that are played in order" };
const BALANCE: Panel =
    Panel { help: "How far bots get on this map, after every edit", ..Panel::BALANCE };

type Cx<'a> = Context<'a, DefenseTools>;

/// The board's tools, the test controls, and the Waves, Towers, Campaigns and Balance panels.
#[derive(Default)]
pub struct DefenseTools {
    board: board::Board,
    controls: controls::Controls,
    waves_menu: files::FileMenu,
    towers: towers::TowersPanel,
    campaigns: campaigns::CampaignsPanel,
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

    const TOOLS: &'static [Tool] = &[Tool::SELECT, ROAD, BLOCK, FORK];
    const PANELS: &'static [Panel] = &[WAVES, TOWERS, CAMPAIGNS, BALANCE];
    const MAP_FILES: &'static [&'static str] = &[MapFile::PATH];
    const FIT: FitOptions<Defense> = bots::FIT;

    fn change_map(documents: &mut Documents, change: MapChange<'_>) {
        campaigns::apply_map_change(documents, change);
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
        self.board.roads.show(ui, cx);
        self.controls.show(ui, cx, &mut self.board.shows_bot_towers);
    }

    fn panel(&mut self, ui: &mut Ui, panel: Panel, cx: &mut Cx) {
        match panel {
            WAVES => waves::panel(ui, cx, &mut self.waves_menu),
            TOWERS => self.towers.show(ui, cx),
            CAMPAIGNS => self.campaigns.show(ui, cx),
            _ => self.balance.show(ui, cx),
        }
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

/// A playable map.
fn template(documents: &Documents, name: &str) -> MapFile {
    MapFile {
        title: MapChange::title(name),
        about: String::new(),
        columns: 16,
        rows: 10,
        waves: waves_file::usual(documents),
        start_credits: None,
        start_node_hp: None,
        waypoints: [[-1, 2], [12, 2], [12, 5], [3, 5], [3, 8], [16, 8]].map(Cell).into(),
        roads: Vec::new(),
        towers: Vec::new(),
        blocked: Vec::new(),
        backdrop: None,
        music: None,
        bot_towers: Vec::new(),
    }
}
