//! What the 3D viewport adds to the game's picture, and paints over it.

use egui::Ui;
use glam::{Vec3, Vec3Swizzles};
use nightjar_physics::CollisionWorld;
use nightjar_render::{Overlay3d, Preset};
use nightjar_scene::ObjectRef;

use super::{
    BLOCK, CUT, EditableMap, Guides, LineStyle, Viewport3d, gizmo_mode, grid,
    guides::{HOVERED, SELECTED},
    panels::{compass, labels, readout},
    transform,
};
use crate::{EditContext, Mode, Tool, ViewportCamera};

/// A larger selection is only tinted: that many boxes would hide what they mark.
const MAX_BOXES: usize = 200;
const PAWN_ROOM_M: f32 = 0.8;
/// A picture that has not changed for this long is drawn once more, at its best.
const STILL_S: f64 = 0.4;

/// The camera, the documents' revision, the tick and the overlay.
type Look = (ViewportCamera, u64, Option<u64>, Overlay3d);

/// Tells when the picture has come to rest. With no GPU, the best quality is too slow to move in.
#[derive(Debug, Default)]
pub(super) struct Stillness {
    look: Option<Look>,
    since_s: f64,
}

impl Stillness {
    fn update(&mut self, ui: &Ui, look: Look) -> bool {
        let now_s = ui.input(|input| input.time);
        if self.look.as_ref() != Some(&look) {
            self.look = Some(look);
            self.since_s = now_s;
        }
        let left_s = self.since_s + STILL_S - now_s;
        if left_s > 0.0 {
            ui.request_repaint_after_secs(left_s as f32);
        }
        left_s <= 0.0
    }
}

impl Viewport3d {
    /// This frame's [guides](Self::guides), with the markers, the selection and what the switches ask
    /// for. `players` are the feet of those in play, the designer's first.
    pub fn overlay(
        &mut self,
        ui: &Ui,
        cx: &EditContext<'_>,
        collision: Option<&CollisionWorld>,
        players: &[Vec3],
    ) -> Overlay3d {
        let mut overlay = Overlay3d::default();
        let Some(map) = self.edited() else {
            self.guides = Guides::default();
            return overlay;
        };
        let is_editing = cx.tool != Tool::PLAY;
        overlay.steep_slopes = self.switches.slopes && !cx.is_guest;
        if let Some(collision) = collision.filter(|_| self.switches.colliders && !cx.is_guest) {
            let (focus, meters_per_point) = match players.first() {
                Some(&feet) if !is_editing => (feet, 0.0),
                _ => {
                    let focus = self.navigator.focus(&map);
                    let in_world =
                        self.opened.as_ref().map_or(focus, |it| it.frame.world_from_model(focus));
                    (in_world, self.navigator.view().meters_per_point(focus))
                }
            };
            self.guides.colliders(collision, focus, meters_per_point);
            self.loose.show_colliders(&mut self.guides);
        }
        if is_editing {
            overlay.hidden = self.flags.hidden.objects().clone();
            overlay.work_light = self.switches.work_light;
            overlay.plan = self.switches.view.is_some();
            overlay.cutaway_m = self.cutaway_in_world_m();
            let is_building = [BLOCK, CUT].contains(&cx.tool);
            overlay.uncovered =
                overlay.work_light && (is_building || overlay.plan || self.switches.cutaway);
            overlay.hides_players = cx.mode == Mode::Stopped;
            let mut selected = map.selected(cx.selection);
            selected.retain(|&object| self.edited_flags().is_shown(object));
            match self.opened.as_ref().zip(self.map.as_ref()) {
                Some((opened, outer)) => overlay.hidden.extend(opened.copy(cx.documents, outer)),
                // A tint would hide the material that is being chosen.
                None if is_building => {}
                None => overlay.selected = selected.iter().copied().collect(),
            }
            let in_the_way =
                if overlay.hides_players || self.opened.is_some() { &[] } else { players };
            let mut guides =
                self.stand_ins(&map, if is_building { &[] } else { &selected }, in_the_way);
            self.draw_grid(&mut guides, &map);
            self.outline(&mut guides, &map, &selected);
            self.loose
                .show_places(&mut guides, &map, &selected, |object| self.flags.is_shown(object));
            self.add_guides(guides);
        }
        let mut guides = std::mem::take(&mut self.guides);
        guides.lines.iter_mut().for_each(|line| line.width_px *= ui.pixels_per_point());
        overlay.lines = guides.lines;
        overlay.extra = guides.solids;
        overlay.extra_models = guides.models;
        if is_editing && cx.mode != Mode::Running {
            let is_still = self
                .stillness
                .update(ui, (self.view(), cx.documents.revision(), cx.tick, overlay.clone()));
            overlay.least_quality = is_still.then_some(Preset::High);
            overlay.full_size = true;
        }
        overlay
    }

    /// For `overlay`: paints the gizmo, the labels, the grid, the switches and the compass.
    pub fn paint(&mut self, ui: &mut Ui, cx: &EditContext<'_>) {
        let Some(map) = &self.edited().filter(|_| cx.tool != Tool::PLAY) else { return };
        let (view, flags) = (self.navigator.view(), self.edited_flags());
        let movable = transform::movable(map, cx, flags);
        let alone = movable.first().copied().filter(|_| movable.len() == 1);
        let heeded: Vec<ObjectRef> = alone.into_iter().chain(self.transform.hovered).collect();
        if cx.tick.is_none() {
            labels::skeleton(ui, view, map, &movable);
        }
        if let Some(flat) = self.navigator.rig.flat().filter(|_| view.is_elevation()) {
            grid::paint_section(ui, view, map, flat.center);
        }
        let scale = self.switches.has_grid().then(|| {
            let focus = self.navigator.focus(map);
            let step_m = grid::step_m(view, focus);
            (step_m, step_m / view.meters_per_point(focus))
        });
        if let Some((step_m, _)) = scale.filter(|_| view.is_flat()) {
            grid::paint_flat(ui, view, step_m);
        }
        labels::pins(ui, view, map, flags);
        labels::faults(ui, cx, view, map, &heeded);
        if let Some(object) = self.transform.hovered.filter(|object| !movable.contains(object)) {
            labels::name(ui, cx, view, map, object);
        }
        match (gizmo_mode(cx.tool), cx.tool) {
            (Some(mode), _) => self.transform.paint(ui, mode, view, map, &movable),
            (None, BLOCK) => self.builder.paint(ui, view, map, &movable),
            (None, CUT) => self.cutter.paint(ui),
            (None, _) => {}
        }
        readout::show(ui, self.pointed, scale);
        let flat = self.navigator.rig.flat_mut().filter(|_| view.is_elevation());
        self.switches.show(ui, flat.map(|flat| &mut flat.before_m));
        let compass = compass::show(ui, view.camera);
        if compass.dragged() {
            self.navigator.orbit_focus(map, compass.drag_started(), compass.drag_delta());
            self.note_view();
            ui.request_repaint();
        }
    }

    /// What the game does not draw: the markers, and all of an open model.
    fn stand_ins(&self, map: &EditableMap, selected: &[ObjectRef], players: &[Vec3]) -> Guides {
        let mut guides = Guides::default();
        let objects: Vec<_> =
            if self.opened.is_some() { map.objects().collect() } else { map.markers().collect() };
        for (object, placement) in objects {
            // A pawn would swallow a player who stands there.
            let is_clear = players.iter().all(|feet| feet.distance(placement.foot) > PAWN_ROOM_M);
            if is_clear && self.edited_flags().is_shown(object) {
                guides.stand_in(map, object.list, placement, selected.contains(&object));
            }
        }
        guides
    }

    fn draw_grid(&self, guides: &mut Guides, map: &EditableMap) {
        let view = self.navigator.view();
        if view.is_flat() {
            grid::outlines(guides, view, map, self.edited_flags());
            if !view.is_elevation() {
                grid::contours(guides, view, map);
            }
        } else if self.switches.has_grid() {
            let focus = self.navigator.focus(map);
            grid::on_ground(guides, map, focus, grid::step_m(view, focus));
        }
    }

    /// Draws the map's objects from the documents in place of the game's, while errors keep them from it.
    pub(super) fn stand_in_for_objects(&self, overlay: &mut Overlay3d) {
        let Some(map) = &self.map else { return };
        let mut guides = Guides::default();
        for (object, placement) in map.objects() {
            if self.flags.is_shown(object) && !map.list(object.list).is_markers() {
                guides.stand_in(map, object.list, placement, overlay.selected.contains(&object));
            }
        }
        overlay.extra.append(&mut guides.solids);
        overlay.extra_models.append(&mut guides.models);
        overlay.hidden_lists = map.lists.iter().map(|list| list.layout.keys.key).collect();
    }

    fn outline(&self, guides: &mut Guides, map: &EditableMap, selected: &[ObjectRef]) {
        let hovered = self.transform.hovered.filter(|object| !selected.contains(object));
        let boxed = selected
            .iter()
            .filter(|_| selected.len() <= MAX_BOXES)
            .map(|object| (*object, SELECTED));
        for (object, color) in boxed.chain(hovered.map(|object| (object, HOVERED))) {
            let Some(placement) = map.placement(object) else { continue };
            let Some(hull) = map.seen(map.hull(object.list, placement)) else { continue };
            guides.outline(&hull, LineStyle::bold(color));
            // A plumb line shows what a floating object is over.
            let ground = map.on_ground(placement.foot.xz());
            if ground != placement.foot && !map.list(object.list).is_blocks() {
                guides.line([placement.foot, ground], LineStyle::fine(color));
            }
        }
    }
}
