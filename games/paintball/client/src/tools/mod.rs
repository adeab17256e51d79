//! Night Paintball's part of the editor: a 3D viewport, props and terrain brushes.

pub mod arrange;
mod camera;
pub mod ground;
mod input;
pub mod maps;
mod network;
mod panels;
mod picture;
mod place;
mod scatter;
pub mod scene;
mod sim;

use std::{collections::HashMap, sync::Arc};

use egui::{Key, Response, Ui};
use nightjar_core::{DataFile, Session};
use nightjar_editor::{
    Context, Documents, MapChange, Panel, Tool, Tools, ValuePath, objects, widgets,
};
use nightjar_paintball_rules::data::{Map, Sculpt};
use nightjar_render::{Camera, Camera3d};

use self::{
    arrange::{Mode, TransformTool},
    camera::{CameraRig, Navigator},
    ground::Sculptor,
    input::{Press, ToolInput},
    network::Network,
    panels::{
        bar::Switches, compass, controls, labels, palette::Palette, resize::Resize, selection,
        test_controls::TestControls,
    },
    place::Placer,
    scatter::Scatter,
    scene::{EditableMap, HiddenAndLocked, ObjectRef, Overlay3d, PreviewWorld},
};
use crate::PaintballView;

pub use sim::PaintballSim;

type Cx<'a> = Context<'a, PaintballTools>;

const SELECT: Tool = Tool {
    help: "Click or drag a box to select, then drag it or its arrows. Right button and WASD fly, Shift+scroll pans, scroll zooms.",
    ..Tool::SELECT
};
const ROTATE: Tool = Tool {
    name: "Rotate",
    icon: "↻",
    key: Key::R,
    help: "Drag the ring to rotate the selection about its middle. It snaps to 15°.",
};
const SCALE: Tool = Tool {
    name: "Scale",
    icon: "⬌",
    key: Key::T,
    help: "Drag an arm to stretch the selection one way, or the white square to scale it every way.",
};
const PLACE: Tool = Tool {
    name: "Place",
    icon: "📦",
    key: Key::P,
    help: "Click to put the chosen prop on whatever is under the pointer. Drag before letting go to rotate it.",
};
const SCATTER: Tool = Tool {
    name: "Scatter",
    icon: "🌲",
    key: Key::G,
    help: "Drag to scatter the chosen prop over the ground. With Shift, the brush clears that prop away.",
};
const SPAWN: Tool = Tool {
    name: "Spawn",
    icon: "🚩",
    key: Key::N,
    help: "Click to add a place where players enter. Drag before letting go to point it.",
};
const SCULPT: Tool = Tool {
    name: "Sculpt",
    icon: "🗻",
    key: Key::B,
    help: "Hold the button to shape the ground. 1 to 5 pick a brush, [ and ] size it, Shift turns it round.",
};

/// The tools for Night Paintball's maps.
#[derive(Default)]
pub struct PaintballTools {
    editable: Option<Arc<EditableMap>>,
    preview: PreviewWorld,
    navigator: Navigator,
    marks: HiddenAndLocked,
    resize: Resize,
    /// The map that the camera and the marks belong to.
    map: Option<String>,
    /// Those of the other maps that have been open.
    elsewhere: HashMap<String, (CameraRig, HiddenAndLocked)>,
    switches: Switches,
    stillness: picture::Stillness,
    grid: Grid,
    arranger: TransformTool,
    palette: Palette,
    placer: Placer,
    scatter: Scatter,
    sculptor: Sculptor,
    test_controls: TestControls,
    network: Network,
}

/// The steps that places snap to and that arrow keys move by.
struct Grid {
    step_m: f32,
}

impl Default for Grid {
    fn default() -> Self {
        Self { step_m: 0.5 }
    }
}

fn edit_map(cx: &mut Cx<'_>, step: &str, change: impl FnOnce(&mut Map)) {
    cx.documents.edit(cx.map, step, change);
}

fn mode(tool: Tool) -> Option<Mode> {
    [(SELECT, Mode::Move), (ROTATE, Mode::Rotate), (SCALE, Mode::Scale)]
        .into_iter()
        .find(|(of, _)| *of == tool)
        .map(|(_, mode)| mode)
}

impl PaintballTools {
    /// Where the editor's camera shows a point of the world, unless it is behind the camera.
    pub fn to_screen(&self, point: glam::Vec3) -> Option<egui::Pos2> {
        self.navigator.lens().to_screen(point)
    }

    /// The editor's camera.
    pub fn editing_camera(&self) -> Camera3d {
        self.navigator.rig.camera()
    }

    /// The open map as it is now.
    fn editable(&mut self, cx: &Cx<'_>) -> Option<Arc<EditableMap>> {
        let world =
            cx.play.session().filter(|session| session.map() == cx.map).map(Session::current_world);
        self.preview.update(cx);
        let world = self.preview.world.as_deref().or(world);
        self.editable = EditableMap::update(self.editable.take(), cx.documents, cx.map, world);
        self.marks.track(cx.documents);
        self.editable.clone()
    }

    /// Puts away the last map's camera and marks, and takes out this one's.
    fn enter(&mut self, name: &str, editable: &EditableMap) {
        let left = (self.navigator.rig, std::mem::take(&mut self.marks));
        self.elsewhere.extend(self.map.replace(name.to_owned()).map(|last| (last, left)));
        self.resize = Resize::default();
        if let Some((rig, marks)) = self.elsewhere.remove(name) {
            (self.navigator.rig, self.marks) = (rig, marks);
        } else {
            self.navigator.rig = CameraRig::default();
            self.navigator.frame(editable.bounds(&[]));
        }
        self.switches.top_view = self.navigator.rig.is_top();
    }

    /// Runs the camera and the current tool for a frame.
    fn work(
        &mut self,
        ui: &Ui,
        response: &Response,
        cx: &mut Cx<'_>,
        editable: &EditableMap,
        overlay: &mut Overlay3d,
    ) {
        let has_keys = !(nightjar_editor::is_covered(ui)
            || ui.text_edit_focused()
            // Enter has just left a field, and the keys before it in this frame were typed there.
            || ui.input(|input| input.key_pressed(Key::Enter))
            || ui.input(|input| input.pointer.secondary_down()));
        if has_keys {
            self.switches.read_keys(ui);
            selection::read_keys(ui, cx, editable, &mut self.marks);
        }
        if self.switches.top_view != self.navigator.rig.is_top() {
            self.navigator.rig.toggle_top(self.navigator.focus(editable));
        }
        if cx.commands.frame {
            self.navigator.frame(editable.bounds(&arrange::selected(cx)));
        }
        let is_steering = self.navigator.steer(ui, response, editable);
        self.switches.top_view = self.navigator.rig.is_top();
        let step_m = nightjar_editor::plane::tidy(self.grid.step_m.into());
        let input = ToolInput {
            ui,
            lens: self.navigator.lens(),
            editable,
            marks: &self.marks,
            pointer: response
                .interact_pointer_pos()
                .or(response.hover_pos())
                .filter(|_| !is_steering),
            pressed_at: input::pressed_at(ui, response).filter(|_| !is_steering),
            is_down: response.is_pointer_button_down_on()
                && ui.input(|input| input.pointer.primary_down()),
            shift: ui.input(|input| input.modifiers.shift),
            has_keys,
            grid_m: cx.snapping.then_some(step_m),
        };
        if let Some(steps) = cx.commands.nudge.filter(|_| !input.is_down) {
            arrange::nudge(&input, cx, steps, step_m);
        }
        let prop = self.palette.chosen(&editable.props).map(|prop| prop.name.as_str());
        match mode(cx.tool) {
            Some(mode) => self.arranger.work(mode, &input, cx),
            None => self.arranger.rest(),
        }
        match cx.tool {
            PLACE if prop.is_some() => self.placer.work(prop, &input, cx, overlay),
            SPAWN => self.placer.work(None, &input, cx, overlay),
            _ => self.placer.rest(),
        }
        match prop.filter(|_| cx.tool == SCATTER) {
            Some(prop) => self.scatter.work(prop, &input, cx, overlay),
            None => self.scatter.rest(),
        }
        if cx.tool == SCULPT {
            self.sculptor.work(&input, cx, overlay)
        } else {
            self.sculptor.rest()
        }
    }
}

impl Tools for PaintballTools {
    type View = PaintballView;

    const TOOLS: &'static [Tool] = &[SELECT, ROTATE, SCALE, PLACE, SCATTER, SPAWN, SCULPT];
    const PANELS: &'static [Panel] = &[network::TAB];
    const HABITS: &'static [(&'static str, &'static str)] = &[
        ("Orbit", "Alt+drag"),
        ("Pan by dragging", "Alt+Shift+drag"),
        ("Fly", "Right button and WASD"),
        ("Fly down, up", "Q, E"),
        ("Work light", "L"),
        ("Top view", "M"),
        ("Colliders, slopes", "C, X"),
        ("Hide, show all", "H, Shift+H"),
        ("Lock, unlock all", "K, Shift+K"),
        ("Drop to the ground", "End"),
        ("Pick a brush", "1 to 5"),
        ("Size a brush", "[ and ]"),
    ];
    const MAP_FILES: &'static [&'static str] = &[Map::PATH, Sculpt::PATH];

    fn change_map(documents: &mut Documents, change: MapChange<'_>) {
        maps::change(documents, change);
    }

    fn update(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        self.test_controls.apply(cx);
        if let Some(editable) = self.editable(cx) {
            self.sculptor.dialogs.show(ui, cx, &editable);
        }
    }

    fn viewport(&mut self, ui: &Ui, response: &Response, cx: &mut Cx<'_>) {
        self.navigator.fit_to(response.rect);
        let Some(editable) = self.editable(cx) else { return };
        if self.map.as_deref() != Some(cx.map) {
            self.enter(cx.map, &editable);
        }
        let mut overlay = Overlay3d::default();
        if !cx.is_playing_tool() {
            self.work(ui, response, cx, &editable, &mut overlay);
        }
        let editable = self.editable(cx).unwrap_or(editable);
        self.network.update(ui, cx, &mut overlay);
        self.build_overlay(ui, cx, &editable, overlay);
    }

    fn camera(&self, _: &Ui, cx: &Cx<'_>) -> Option<Camera> {
        (!cx.is_playing_tool()).then(|| Camera::Deep(self.navigator.rig.camera()))
    }

    fn overlay(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        Network::overlay(ui, cx);
        let Some(editable) = self.editable(cx) else { return };
        self.resize.show(ui, cx, &editable.map);
        self.sculptor.dialogs.offer(ui, cx);
        if cx.is_playing_tool() {
            return;
        }
        let (lens, movable) = (self.navigator.lens(), arrange::movable(cx, &self.marks));
        let alone = movable.first().copied().filter(|_| movable.len() == 1);
        let heeded: Vec<ObjectRef> = alone.into_iter().chain(self.arranger.hovered).collect();
        if cx.play.session().is_none() {
            labels::skeleton(ui, lens, &editable, &movable);
        }
        labels::spawns(ui, lens, &editable, &self.marks);
        labels::players(ui, cx, lens);
        labels::faults(ui, cx, lens, &editable, &heeded);
        if let Some(piece) = self.arranger.hovered.filter(|piece| !movable.contains(piece)) {
            labels::name(ui, cx, lens, &editable, piece);
        }
        if let Some(mode) = mode(cx.tool) {
            self.arranger.paint(ui, mode, lens, &editable, &movable);
        }
        self.switches.show(ui);
        let compass = compass::show(ui, lens.camera);
        if compass.dragged() {
            self.navigator.orbit_focus(&editable, compass.drag_started(), compass.drag_delta());
            self.switches.top_view = self.navigator.rig.is_top();
            ui.request_repaint();
        }
    }

    fn sidebar(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let Some(editable) = self.editable(cx) else { return };
        if mode(cx.tool).is_some() || matches!(cx.tool, PLACE | SPAWN) {
            let help = "The steps that things snap to, and that the arrow keys move them by";
            controls::slider(ui, "Grid", &mut self.grid.step_m, 0.1..=10.0, " m", help);
        }
        if matches!(cx.tool, PLACE | SCATTER) {
            self.palette.show(ui, &editable.props);
        }
        match cx.tool {
            SELECT | ROTATE | SCALE => selection::buttons(ui, cx, &editable, &mut self.marks),
            PLACE => controls::slider(
                ui,
                "Facing",
                &mut self.placer.yaw_deg,
                -180.0..=180.0,
                "°",
                "The way that the next prop faces",
            ),
            SCATTER => self.scatter.options(ui),
            SCULPT => self.sculptor.options(ui, cx),
            _ => {}
        }
        self.test_controls.show(ui, cx, &editable, &mut self.navigator);
    }

    fn panel(&mut self, ui: &mut Ui, _: Panel, cx: &mut Cx<'_>) {
        self.network.show(ui, cx);
    }

    fn outliner_row(&mut self, ui: &mut Ui, item: &ValuePath, cx: &mut Cx<'_>) {
        if let Some(piece) = ObjectRef::at(&item.field) {
            selection::toggles(ui, cx, piece, &item.field.to_string(), &mut self.marks);
        }
    }

    fn delete(&mut self, cx: &mut Cx<'_>) {
        self.marks.track(cx.documents);
        let (before, file) = (cx.selection.items().len(), Map::path(cx.map));
        let is_kept = |item: &ValuePath| {
            item.file == file
                && ObjectRef::at(&item.field).is_some_and(|piece| !self.marks.is_free(piece))
        };
        cx.selection.retain(|item| !is_kept(item));
        let kept = before - cx.selection.items().len();
        if kept > 0 {
            cx.notify(format!("Kept {}", widgets::count(kept, "locked or hidden object")));
        }
        objects::delete(cx.documents, cx.selection);
    }
}
