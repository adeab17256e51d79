//! The 3D viewport: a camera that orbits and flies, picking, box selection, gizmos, snapping, hiding
//! and locking, and tools that place, scatter and sculpt.
//!
//! A game implements [`Level3d`], and [`Tools3d`] gives it all of that. One that has tools of its own
//! as well implements [`Tools`](crate::Tools) round a [`Viewport3d`], as `Tools3d` does.

mod camera;
mod guides;
mod hidden;
mod input;
mod level;
mod map;
mod panels;
mod picture;
mod place;
mod radius;
mod raycast;
mod scatter;
mod sculpt;
mod shape;
mod tools;
mod transform;
mod wire;

use std::{collections::HashMap, sync::Arc};

use egui::{Button, Key, Response, Ui};
use glam::Vec3;
use nightjar_render::Camera;
use nightjar_scene::{Bounds, ObjectRef};

use self::{
    camera::{CameraRig, Navigator},
    hidden::HiddenAndLocked,
    map::Placeable,
    panels::{bar::Switches, compass, labels, palette::Palette, selection},
    place::Placer,
    scatter::Scatter,
    transform::{GizmoMode, TransformTool},
};
use crate::{
    EditContext, Pose, Tool, ToolState, ValuePath, ViewportCamera, is_covered, objects, tidy,
    widgets,
};

pub use self::{
    guides::{Guides, LineStyle},
    input::ToolInput,
    level::{Level3d, Tools3d},
    map::EditableMap,
    sculpt::{Brush, Sculptor, Stroke, is_unreadable},
    tools::{PLACE, ROTATE, SCALE, SCATTER, SELECT, SHORTCUTS},
    transform::{Change, ObjectGroup},
};

/// The 3D viewport of one game. Each of its methods belongs in the method of
/// [`Tools`](crate::Tools) that its documentation names.
#[derive(Default)]
pub struct Viewport3d {
    /// Lines and stand-ins for this frame's picture.
    pub guides: Guides,
    map: Option<Arc<EditableMap>>,
    /// What `map` was made from.
    inputs: Option<level::Inputs>,
    navigator: Navigator,
    flags: HiddenAndLocked,
    /// The map that the camera and the flags belong to.
    entered: Option<String>,
    /// Those of the other maps that have been open.
    elsewhere: HashMap<String, (CameraRig, HiddenAndLocked)>,
    switches: Switches,
    stillness: picture::Stillness,
    grid: Grid,
    transform: TransformTool,
    palette: Palette,
    placer: Placer,
    scatter: Scatter,
}

/// How much is shown on each side of a mark's place.
const AROUND_A_PLACE_M: f32 = 5.0;

/// The steps that places snap to and that arrow keys move by.
struct Grid {
    step_m: f32,
}

impl Default for Grid {
    fn default() -> Self {
        Self { step_m: 0.5 }
    }
}

fn gizmo_mode(tool: Tool) -> Option<GizmoMode> {
    match tool {
        SELECT => Some(GizmoMode::Move),
        ROTATE => Some(GizmoMode::Rotate),
        SCALE => Some(GizmoMode::Scale),
        _ => None,
    }
}

impl Viewport3d {
    /// The open map, as of the last [`update`](Self::update).
    pub fn map(&self) -> Option<&Arc<EditableMap>> {
        self.map.as_ref()
    }

    /// The editor's camera, and where its picture is.
    pub fn view(&self) -> ViewportCamera {
        self.navigator.view()
    }

    /// For `camera`: the editor's, unless `tool` plays the game.
    pub fn camera(&self, tool: Tool) -> Option<Camera> {
        (tool != Tool::PLAY).then(|| Camera::Spatial(self.view().camera))
    }

    /// Brings `bounds` into view, looking along `yaw_rad`.
    pub fn frame_from(&mut self, yaw_rad: f32, bounds: Bounds) {
        self.navigator.rig.face(yaw_rad);
        self.navigator.frame(bounds);
    }

    /// For `viewport`, after [`update`](Self::update): runs the camera and the current tool.
    /// `own_tools` runs the game's, and is called whichever of the editing tools is current.
    pub fn interact(
        &mut self,
        ui: &Ui,
        response: &Response,
        cx: &mut EditContext<'_>,
        own_tools: &mut dyn FnMut(&ToolInput<'_>, &mut EditContext<'_>, &mut Guides),
    ) {
        self.navigator.fit_to(response.rect);
        let Some(map) = &self.map.clone() else { return };
        if self.entered.as_deref() != Some(cx.map) {
            self.enter(cx, map);
        }
        if cx.tool == Tool::PLAY {
            return;
        }
        let has_keys = !(is_covered(ui)
            || ui.text_edit_focused()
            // Enter has just left a field, and the keys before it in this frame were typed there.
            || ui.input(|input| input.key_pressed(Key::Enter))
            || ui.input(|input| input.pointer.secondary_down()));
        if has_keys {
            self.switches.read_keys(ui);
            selection::read_keys(ui, cx, map, &mut self.flags);
        }
        let is_steering = self.steer(ui, response, cx, map);
        let step_m = tidy(self.grid.step_m.into());
        let input = ToolInput {
            ui,
            view: self.view(),
            map,
            flags: &self.flags,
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
            transform::nudge(&input, cx, steps, step_m);
        }
        match gizmo_mode(cx.tool) {
            Some(mode) => self.transform.work(mode, &input, cx),
            None => self.transform.rest(),
        }
        let chosen = self.palette.chosen(map);
        match chosen.filter(|_| cx.tool == PLACE).or(placed_by(cx.tool, map)) {
            Some(placeable) => self.placer.work(placeable, &input, cx, &mut self.guides),
            None => self.placer.rest(),
        }
        match chosen.filter(|_| cx.tool == SCATTER) {
            Some(placeable) => self.scatter.work(placeable, &input, cx, &mut self.guides),
            None => self.scatter.rest(),
        }
        own_tools(&input, cx, &mut self.guides);
    }

    /// For `overlay`: paints the gizmo, the labels, the switches and the compass.
    pub fn paint(&mut self, ui: &mut Ui, cx: &EditContext<'_>) {
        let Some(map) = &self.map.clone().filter(|_| cx.tool != Tool::PLAY) else { return };
        let (view, movable) = (self.view(), transform::movable(map, cx, &self.flags));
        let alone = movable.first().copied().filter(|_| movable.len() == 1);
        let heeded: Vec<ObjectRef> = alone.into_iter().chain(self.transform.hovered).collect();
        if cx.tick.is_none() {
            labels::skeleton(ui, view, map, &movable);
        }
        labels::pins(ui, view, map, &self.flags);
        labels::faults(ui, cx, view, map, &heeded);
        if let Some(object) = self.transform.hovered.filter(|object| !movable.contains(object)) {
            labels::name(ui, cx, view, map, object);
        }
        if let Some(mode) = gizmo_mode(cx.tool) {
            self.transform.paint(ui, mode, view, map, &movable);
        }
        self.switches.show(ui);
        let compass = compass::show(ui, view.camera);
        if compass.dragged() {
            self.navigator.orbit_focus(map, compass.drag_started(), compass.drag_delta());
            self.switches.top_view = self.navigator.rig.is_top();
            ui.request_repaint();
        }
    }

    /// For `sidebar`, after [`update`](Self::update): the current tool's options.
    pub fn sidebar(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>) {
        let Some(map) = &self.map else { return };
        if gizmo_mode(cx.tool).is_some() || cx.tool == PLACE || placed_by(cx.tool, map).is_some() {
            let help = "The steps that things snap to, and that the arrow keys move them by";
            widgets::slider(ui, "Grid", &mut self.grid.step_m, 0.1..=10.0, " m", help);
        }
        if matches!(cx.tool, PLACE | SCATTER) {
            self.palette.show(ui, map);
        }
        selection::missing_key(ui, cx, map);
        match cx.tool {
            SELECT | ROTATE | SCALE => selection::buttons(ui, cx, map, &mut self.flags),
            PLACE => widgets::slider(
                ui,
                "Facing",
                &mut self.placer.yaw_deg,
                -180.0..=180.0,
                "°",
                "The way that the next one faces",
            ),
            SCATTER => self.scatter.options(ui),
            _ => {}
        }
    }

    /// For `sidebar`: a button that brings the player, and the room round them, into view.
    pub fn offer_to_find(&mut self, ui: &mut Ui, player: Vec3) {
        const ROOM_M: Vec3 = Vec3::new(7.0, 1.0, 7.0);
        let button = ui.add_sized([ui.available_width(), 22.0], Button::new("Find the player"));
        if button.on_hover_text("Bring the player into view, with any ghost").clicked() {
            self.navigator.frame(Bounds::around(player, ROOM_M));
        }
    }

    /// For `outliner_row`: the padlock and the eye.
    pub fn outliner_row(&mut self, ui: &mut Ui, item: &ValuePath, cx: &EditContext<'_>) {
        if let Some(map) = &self.map
            && let Some(object) = map.object_at(&item.file, &item.field)
        {
            selection::toggles(ui, cx, map, object, &mut self.flags);
        }
    }

    /// For `delete`: deletes what is selected, but for what is locked or hidden.
    pub fn delete(&mut self, cx: &mut EditContext<'_>) {
        if let Some(map) = &self.map {
            self.flags.track(cx.documents, map);
            let before = cx.selection.items().len();
            cx.selection.retain(|item| {
                map.object_at(&item.file, &item.field)
                    .is_none_or(|object| self.flags.is_free(object))
            });
            let kept = before - cx.selection.items().len();
            if kept > 0 {
                cx.notify(format!("Kept {}", widgets::count(kept, "locked or hidden object")));
            }
        }
        objects::delete(cx.documents, cx.selection);
    }

    /// Keeps each map's camera, for [`Tools::save_state`](crate::Tools::save_state).
    pub fn save_state(&self, state: &mut ToolState) {
        let others = self.elsewhere.iter().map(|(map, (rig, _))| (map, rig.pose()));
        let open = self.entered.iter().map(|map| (map, self.navigator.rig.pose()));
        state.put("viewport3d", &others.chain(open).collect::<Vec<_>>());
    }

    /// Takes the cameras back.
    pub fn restore_state(&mut self, state: &ToolState) {
        for (map, pose) in state.get::<Vec<_>>("viewport3d").unwrap_or_default() {
            self.elsewhere.insert(map, (CameraRig::posed(pose), HiddenAndLocked::default()));
        }
    }

    /// Moves the camera. Returns whether the pointer is busy with that.
    fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        cx: &EditContext<'_>,
        map: &EditableMap,
    ) -> bool {
        if self.switches.top_view != self.navigator.rig.is_top() {
            self.navigator.rig.toggle_top(self.navigator.focus(map));
        }
        if cx.commands.frame {
            self.navigator.frame(map.bounds(&map.selected(cx.selection)));
        }
        if let Some(place) = cx.commands.look_at {
            self.navigator.frame(Bounds::around(place.as_vec3(), Vec3::splat(AROUND_A_PLACE_M)));
        }
        let is_steering = self.navigator.steer(ui, response, map);
        self.switches.top_view = self.navigator.rig.is_top();
        is_steering
    }

    /// Puts away the last map's camera and flags, and takes out this one's.
    fn enter(&mut self, cx: &EditContext<'_>, map: &EditableMap) {
        let left = (self.navigator.rig, std::mem::take(&mut self.flags));
        self.elsewhere.extend(self.entered.replace(cx.map.to_owned()).map(|last| (last, left)));
        if let Some((rig, flags)) = self.elsewhere.remove(cx.map) {
            self.navigator.rig = rig;
            self.flags = flags;
            self.flags.track(cx.documents, map);
        } else {
            self.navigator.rig = CameraRig::default();
            self.navigator.frame(map.bounds(&[]));
        }
        self.switches.top_view = self.navigator.rig.is_top();
    }
}

/// What `tool` adds, if it is a list's own.
fn placed_by(tool: Tool, map: &EditableMap) -> Option<Placeable> {
    let list = map.lists.iter().find(|list| list.layout.keys.tool == Some(tool))?;
    Some(Placeable { list: list.layout.keys.key, model: (!list.models.is_empty()).then_some(0) })
}
