//! The 3D viewport: a camera that orbits and flies, picking, box selection, gizmos, snapping, hiding
//! and locking, and tools that place, scatter, build and sculpt.
//!
//! A game implements [`Level3d`], and [`Tools3d`] gives it all of that. One that has tools of its own
//! as well implements [`Tools`](crate::Tools) round a [`Viewport3d`], as `Tools3d` does.

mod arrange;
mod block;
mod camera;
mod export;
mod grid;
mod guides;
mod hidden;
mod input;
mod level;
mod list;
mod loose;
mod map;
mod map_edits;
mod navigation;
mod opened;
mod panels;
mod picture;
mod place;
mod radius;
mod raycast;
mod scatter;
mod sculpt;
mod settle;
mod shape;
mod sidebar;
mod tools;
mod transform;
mod wire;

use std::{collections::HashMap, sync::Arc};

use egui::{Key, Popup, Response, Ui};
use glam::Vec3;
use nightjar_core::{Project, UserFolders};

use self::{
    block::{Builder, Cutter},
    camera::{CameraRig, Navigator},
    hidden::HiddenAndLocked,
    map::Placeable,
    opened::Opened,
    panels::{bar::Switches, menu::Menu, palette::Palette, selection},
    place::Placer,
    scatter::Scatter,
    transform::{GizmoMode, TransformTool},
};
use crate::{Documents, EditContext, Pose, Tool, is_covered, objects, tidy, widgets};

pub use self::{
    block::Pull,
    guides::{Guides, LineStyle},
    input::ToolInput,
    level::{Level3d, Tools3d},
    loose::LooseObjects,
    map::EditableMap,
    panels::menu_line::menu_line,
    sculpt::{Brush, GroundPainter, PaintBrush, PaintStroke, Sculptor, Stroke, is_unreadable},
    tools::{BLOCK, CUT, PLACE, ROTATE, SCALE, SCATTER, SELECT, SHORTCUTS},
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
    opened: Option<Opened>,
    /// The last map, if its file went as this one came.
    renamed_from: Option<String>,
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
    builder: Builder,
    cutter: Cutter,
    loose: loose::LoosePoses,
    settle: settle::Settle,
    menu: Menu,
    exporter: export::Exporter,
    /// The name of the game, in whose folder its models are.
    game: &'static str,
    /// The point under the pointer.
    pointed: Option<Vec3>,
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

    /// What the tools work on: the open model, or else the map.
    fn edited(&self) -> Option<Arc<EditableMap>> {
        self.opened.as_ref().map_or(&self.map, |opened| &opened.map).clone()
    }

    /// What is hidden and locked in that.
    fn edited_flags(&self) -> &HiddenAndLocked {
        self.opened.as_ref().map_or(&self.flags, |opened| &opened.flags)
    }

    fn edited_flags_mut(&mut self) -> &mut HiddenAndLocked {
        self.opened.as_mut().map_or(&mut self.flags, |opened| &mut opened.flags)
    }

    /// For `viewport`, after [`update`](Self::update): runs the camera and the current tool.
    /// `own_tools` runs the game's, and is called whichever of the editing tools is current, unless a
    /// model is open.
    pub fn interact(
        &mut self,
        ui: &Ui,
        response: &Response,
        cx: &mut EditContext<'_>,
        own_tools: &mut dyn FnMut(&ToolInput<'_>, &mut EditContext<'_>, &mut Guides),
    ) {
        self.navigator.fit_to(response.rect);
        if let Some(map) = self.map.clone().filter(|_| self.entered.as_deref() != Some(cx.map)) {
            self.enter(cx, &map);
        }
        self.leave_model_for_the_map(cx);
        self.exporter.show(ui, cx);
        let Some(map) = &self.edited().filter(|_| cx.tool != Tool::PLAY) else { return };
        let has_keys = !(is_covered(ui)
            || ui.text_edit_focused()
            // Enter has just left a field, and the keys before it in this frame were typed there.
            || ui.input(|input| input.key_pressed(Key::Enter))
            || ui.input(|input| input.pointer.secondary_down()));
        if has_keys {
            self.switches.read_keys(ui);
            let flags = self.opened.as_mut().map_or(&mut self.flags, |opened| &mut opened.flags);
            selection::read_keys(ui, cx, map, flags, &mut self.settle);
        }
        self.settle.apply(cx, map);
        // The click that closes the menu does nothing else.
        let is_busy = self.steer(ui, response, cx, map) || self.menu.is_open;
        let step_m = tidy(self.grid.step_m.into());
        let input = ToolInput {
            ui,
            view: self.navigator.view(),
            map,
            flags: self.opened.as_ref().map_or(&self.flags, |opened| &opened.flags),
            pointer: response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !is_busy),
            pressed_at: input::pressed_at(ui, response).filter(|_| !is_busy),
            is_down: response.is_pointer_button_down_on()
                && ui.input(|input| input.pointer.primary_down()),
            shift: ui.input(|input| input.modifiers.shift),
            has_keys,
            grid_m: cx.snapping.then_some(step_m),
            loose: &self.loose,
        };
        let seen = |at| map.cast(input.view.ray(at), |object| input.bears(object));
        self.pointed = input.pointer.and_then(seen).map(|(hit, _)| hit.point);
        if let Some(at) = response
            .interact_pointer_pos()
            .filter(|_| response.secondary_clicked() && !self.navigator.has_flown())
        {
            let item = input.pick(at).map(|object| map.path(object));
            if let Some(item) = item.filter(|item| !cx.selection.contains(item)) {
                cx.selection.set([item]);
            }
            self.menu.open(map, &map.selected(cx.selection));
        }
        if let Some(steps) = cx.commands.nudge.filter(|_| !input.is_down) {
            transform::nudge(&input, cx, steps, step_m);
        }

        let mut guides = Guides::default();
        match gizmo_mode(cx.tool) {
            Some(mode) => self.transform.work(mode, &input, cx),
            None => self.transform.rest(),
        }
        let chosen = self.palette.chosen(map);
        match chosen.filter(|_| cx.tool == PLACE).or(placed_by(cx.tool, map)) {
            Some(placeable) => self.placer.work(placeable, &input, cx, &mut guides),
            None => self.placer.rest(),
        }
        match chosen.filter(|_| cx.tool == SCATTER) {
            Some(placeable) => self.scatter.work(placeable, &input, cx, &mut guides),
            None => self.scatter.rest(),
        }
        self.builder.work(&input, cx, &mut guides);
        self.cutter.work(&input, cx, &mut guides);
        if self.opened.is_none() {
            own_tools(&input, cx, &mut self.guides);
        }
        self.add_guides(guides);
    }

    /// For `viewport`, after [`interact`](Self::interact): the menu that a right click opens.
    /// `own_lines` adds the game's, at its top.
    pub fn menu(
        &mut self,
        response: &Response,
        cx: &mut EditContext<'_>,
        own_lines: &mut dyn FnMut(&mut Ui),
    ) {
        let Some(map) = &self.edited().filter(|_| cx.tool != Tool::PLAY) else { return };
        let opens = self.menu.take_opening().then_some(egui::SetOpenCommand::Bool(true));
        let flags = self.opened.as_mut().map_or(&mut self.flags, |opened| &mut opened.flags);
        let shown = Popup::menu(response).open_memory(opens).at_pointer_fixed().show(|ui| {
            ui.set_min_width(190.0);
            own_lines(ui);
            self.menu.show(ui, cx, map, flags, &mut self.settle);
            ui.separator();
            let selected = map.selected(cx.selection);
            let help = "Write it as a .glb, to finish it in Blender";
            if ui
                .add_enabled_ui(!selected.is_empty(), |ui| {
                    menu_line(ui, "Export selection…", "", help)
                })
                .inner
            {
                self.exporter.open(cx, self.game, map, &selected);
            }
        });
        self.menu.is_open = shown.is_some();
    }

    /// For `delete`: deletes what is selected, but for what is locked or hidden.
    pub fn delete(&mut self, cx: &mut EditContext<'_>) {
        if let Some(map) = &self.edited() {
            let flags = self.edited_flags_mut();
            flags.track(cx.documents, map);
            let before = cx.selection.items().len();
            cx.selection.retain(|item| {
                map.object_at(&item.file, &item.field).is_none_or(|object| flags.is_free(object))
            });
            let kept = before - cx.selection.items().len();
            if kept > 0 {
                cx.notify(format!("Kept {}", widgets::count(kept, "locked or hidden object")));
            }
        }
        objects::delete(cx.documents, cx.selection);
    }

    /// Those of the selected objects of the map that are neither hidden nor locked.
    pub fn movable(&self, cx: &EditContext<'_>) -> Vec<nightjar_scene::ObjectRef> {
        self.map.as_ref().map(|map| transform::movable(map, cx, &self.flags)).unwrap_or_default()
    }

    /// Closes the open model when a tool or an object is picked that is the map's alone.
    fn leave_model_for_the_map(&mut self, cx: &EditContext<'_>) {
        let is_for_models = gizmo_mode(cx.tool).is_some() || [PLACE, BLOCK, CUT].contains(&cx.tool);
        let has_map_objects =
            || self.map.as_ref().is_some_and(|map| !map.selected(cx.selection).is_empty());
        if self.opened.is_some() && (!is_for_models || has_map_objects()) {
            self.leave_model();
        }
    }

    /// Adds guides that are in the axes of what is being edited.
    fn add_guides(&mut self, guides: Guides) {
        let frame = self.opened.as_ref().map_or(nightjar_scene::Placement::ORIGIN, |it| it.frame);
        self.guides.add_placed(guides, &frame);
    }

    fn cutaway_in_world_m(&self) -> Option<f32> {
        Some(self.switches.cutaway_m? + self.opened.as_ref().map_or(0.0, |it| it.frame.foot.y))
    }

    /// Keeps the marks on their objects, and in the designer's folder.
    fn track_marks(&mut self, documents: &Documents, place: (&UserFolders, &Project)) {
        if let Some(Opened { flags, map: Some(map), .. }) = &mut self.opened {
            flags.track(documents, map);
        }
        if let Some(map) = &self.map {
            let renamed = self.renamed_from.as_ref().and_then(|name| self.elsewhere.get(name));
            self.flags.track(documents, map);
            self.flags.remember(place, documents, map, renamed.map(|(_, flags)| flags));
        }
    }
}

/// What `tool` adds, if it is a list's own.
fn placed_by(tool: Tool, map: &EditableMap) -> Option<Placeable> {
    let list = map.lists.iter().find(|list| list.layout.keys.tool == Some(tool))?;
    Some(Placeable { list: list.layout.keys.key, model: (!list.models.is_empty()).then_some(0) })
}
