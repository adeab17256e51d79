//! What the 3D viewport adds to the game's picture.

use egui::Ui;
use glam::{Vec3, Vec3Swizzles};
use nightjar_physics::CollisionWorld;
use nightjar_render::{Overlay3d, Preset};
use nightjar_scene::ObjectRef;

use super::{
    EditableMap, Guides, LineStyle, Viewport3d,
    guides::{HOVERED, SELECTED},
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
        let (mut guides, mut overlay) = (std::mem::take(&mut self.guides), Overlay3d::default());
        let Some(map) = self.map.clone() else { return overlay };
        let is_editing = cx.tool != Tool::PLAY;
        overlay.steep_slopes = self.switches.slopes && !cx.is_guest;
        if let Some(collision) = collision.filter(|_| self.switches.colliders && !cx.is_guest) {
            let (focus, meters_per_point) = match players.first() {
                Some(&feet) if !is_editing => (feet, 0.0),
                _ => {
                    let focus = self.navigator.focus(&map);
                    (focus, self.view().meters_per_point(focus))
                }
            };
            guides.colliders(collision, focus, meters_per_point);
        }
        if is_editing {
            let mut selected = map.selected(cx.selection);
            selected.retain(|&object| self.flags.is_shown(object));
            overlay.selected = selected.iter().copied().collect();
            overlay.hidden = self.flags.hidden.objects().clone();
            overlay.work_light = self.switches.work_light;
            overlay.hides_players = cx.mode == Mode::Stopped;
            for (object, placement) in
                map.markers().filter(|(object, _)| self.flags.is_shown(*object))
            {
                // Its pawn would swallow a player who stands there.
                if overlay.hides_players
                    || players.iter().all(|feet| feet.distance(placement.foot) > PAWN_ROOM_M)
                {
                    guides.stand_in(
                        &map,
                        object.list,
                        placement,
                        overlay.selected.contains(&object),
                    );
                }
            }
            self.outline(&mut guides, &map, &selected);
        }
        guides.lines.iter_mut().for_each(|line| line.width_px *= ui.pixels_per_point());
        overlay.lines = guides.lines;
        overlay.extra = guides.solids;
        if is_editing && cx.mode != Mode::Running {
            let is_still = self
                .stillness
                .update(ui, (self.view(), cx.documents.revision(), cx.tick, overlay.clone()));
            overlay.least_quality = Some(if is_still { Preset::High } else { Preset::Medium });
        }
        overlay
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
            guides.outline(&map.hull(object.list, placement), LineStyle::bold(color));
            // A plumb line shows what a floating object is over.
            let ground = map.on_ground(placement.foot.xz());
            if ground != placement.foot {
                guides.line([placement.foot, ground], LineStyle::fine(color));
            }
        }
    }
}
