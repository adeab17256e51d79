//! Head Lander in the editor and on the command line.

mod adding;
mod balance;
mod controls;
mod edits;
mod fit;
mod ghost;
mod handles;
mod line;
mod order;
mod overlay;
mod sim;
mod stages;
mod table;
mod viewport;

use egui::{Key, Response, Ui};
use nightjar_core::{DataFile, MapInfo, Version};
use nightjar_editor::{
    Context, Documents, GhostOptions, MapChange, Panel, Play, Tool, ToolState, Tools, ValuePath,
    fit::FitOptions, objects,
};
use nightjar_render::Camera;

use crate::{
    Data, Lander, LanderView,
    data::{Stage, Tuning},
};

pub use sim::LanderSim;

const GROUND: Tool = Tool {
    name: "Ground",
    icon: "🗻",
    key: Key::G,
    help: "Press to add a point to the ground, or drag one. Near a neighbour's height it snaps level.",
};
const SLOT: Tool = Tool {
    name: "Slot",
    icon: "📌",
    key: Key::B,
    help: "Press to add a place where a body can stand. Double-click a slot to pin the true body there.",
};
const RIVAL: Tool = Tool {
    name: "Rival",
    icon: "👹",
    key: Key::R,
    help: "Click to add a rival with a random heading, or drag from its start to aim it.",
};
const CEILING: Tool = Tool {
    name: "Ceiling",
    icon: "⏷",
    key: Key::C,
    help: "Press to add a point to the ceiling, or drag one. Delete them all for an open sky.",
};
const ROCK: Tool = Tool {
    name: "Rock",
    icon: "⬟",
    key: Key::K,
    help: "Drag out a floating rock. Drag its corners, or press on a side to add one.",
};
const WIND: Tool = Tool {
    name: "Wind",
    icon: "🌀",
    key: Key::W,
    help: "Drag out a box of wind. Its arrow's tip sets the push, and its corner the size.",
};
const FUEL: Tool = Tool {
    name: "Fuel",
    icon: "⛽",
    key: Key::U,
    help: "Press to add a can of fuel, or drag one.",
};
const MOTION: Tool = Tool {
    name: "Motion",
    icon: "⬌",
    key: Key::M,
    help: "Drag from a slot or a rock to the far end of its way there and back.",
};
const STAGES: Panel =
    Panel { name: "Stages", help: "Add, duplicate, reorder, delete and play stages" };
const BALANCE: Panel = Panel { help: "How often each pilot docks on each stage", ..Panel::BALANCE };

type Cx<'a> = Context<'a, LanderTools>;

/// Head Lander's part of the editor.
#[derive(Default)]
pub struct LanderTools {
    viewport: viewport::Viewport,
    controls: controls::Controls,

    balance: balance::BalancePanel,
    stages: stages::StagesPanel,
}

impl LanderTools {
    /// The viewport's camera, for tests that point at places in a stage.
    pub fn plane(&self) -> &nightjar_editor::viewport2d::Viewport2d {
        &self.viewport.plane
    }
}

impl Tools for LanderTools {
    type View = LanderView;

    const TOOLS: &'static [Tool] =
        &[Tool::SELECT, GROUND, CEILING, ROCK, SLOT, RIVAL, WIND, FUEL, MOTION];
    const PANELS: &'static [Panel] = &[STAGES, BALANCE];
    const MAP_FILES: &'static [&'static str] = &[Stage::PATH];
    const MAP_WORD: &'static str = "stage";
    const GHOST: GhostOptions<Lander> = ghost::OPTIONS;
    const FIT: FitOptions<Lander> = fit::OPTIONS;

    fn maps(documents: &Documents, _: Option<&Version<Data>>) -> Vec<MapInfo> {
        let info = |name: String| {
            let title =
                documents.get::<Stage>(&name).map_or(name.clone(), |stage| stage.title.clone());
            MapInfo::new(&name, &title, "")
        };
        order::shelves(documents).into_iter().flat_map(|shelf| shelf.stages).map(info).collect()
    }

    /// `--map` may name a set, as it does for `play`.
    fn map_asked_for(documents: &Documents, name: &str) -> String {
        let tuning = documents.get::<Tuning>("");
        let set = tuning.iter().flat_map(|tuning| &tuning.sets).find(|set| set.name == name);
        set.and_then(|set| set.stages.first()).map_or(name, String::as_str).to_owned()
    }

    fn shown_map(play: &Play<LanderView>) -> Option<&str> {
        Some(&play.session()?.state().stage_name)
    }

    /// The sets name the stages, so they must be there to be kept in step.
    fn can_change_maps(documents: &Documents) -> bool {
        documents.get::<Tuning>("").is_some()
    }

    fn change_map(documents: &mut Documents, change: MapChange<'_>) {
        order::change_map(documents, change);
    }

    fn update(&mut self, _: &Ui, cx: &mut Cx) {
        self.controls.apply(cx);
        self.stages.update(cx);
    }

    fn save_state(&self, state: &mut ToolState) {
        self.viewport.plane.save_state(state);
        state.put("test controls", &self.controls);
    }

    fn restore_state(&mut self, state: &ToolState) {
        self.viewport.plane.restore_state(state);
        self.controls = state.get("test controls").unwrap_or_default();
    }

    fn viewport(&mut self, ui: &Ui, response: &Response, cx: &mut Cx) {
        self.viewport.interact(ui, response, cx);
    }

    fn camera(&self, ui: &Ui, cx: &Cx) -> Option<Camera> {
        (!cx.is_playing_tool()).then(|| self.viewport.plane.camera(ui))
    }

    fn overlay(&mut self, ui: &mut Ui, cx: &mut Cx) {
        overlay::paint(&self.viewport.plane, ui, cx);
    }

    fn sidebar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.viewport.options(ui, cx);
        self.controls.show(ui, cx);
    }

    fn outliner_row(&mut self, ui: &mut Ui, item: &ValuePath, cx: &mut Cx) {
        if let Some(slot) = item.field.index_in("slots") {
            let name = shown_stage(cx);
            controls::pin_button(ui, cx, &name, slot);
        }
    }

    fn panel(&mut self, ui: &mut Ui, panel: Panel, cx: &mut Cx) {
        if panel == STAGES { self.stages.show(ui, cx) } else { self.balance.show(ui, cx) }
    }

    fn delete(&mut self, cx: &mut Cx) {
        let name = shown_stage(cx);
        let picked = edits::Picked::of(cx.selection, &name);
        cx.documents.edit(&name, "Delete", |stage| edits::drop_knobs(stage, &picked));
        objects::delete(cx.documents, cx.selection);
    }
}

/// The stage that the viewport shows and the tools change: the open one, until a run moves on.
fn shown_stage(cx: &Cx) -> String {
    LanderTools::shown_map(cx.play).unwrap_or(cx.map).to_owned()
}
