//! Telling the game's view what to show besides the game.

use std::sync::Arc;

use egui::Ui;
use glam::Vec3Swizzles;
use nightjar_core::Session;
use nightjar_editor::Mode;
use nightjar_render::Preset;

use super::{
    Cx, PaintballTools, arrange,
    camera::ViewportCamera,
    scene::{EditableMap, HOVERED, LineStyle, ObjectRef, Overlay3d, SELECTED},
};
use crate::Editing;

/// A larger selection is only tinted: that many boxes would hide what they mark.
const MAX_BOXES: usize = 200;
const PAWN_ROOM_M: f32 = 0.8;
/// A picture that has not changed for this long is drawn once more, at its best.
const STILL_S: f64 = 0.4;

/// The camera, the documents' revision and the tick.
type Look = (ViewportCamera, u64, Option<u64>);

/// Tells when the picture has come to rest. With no GPU, the best quality is too slow to move in.
#[derive(Debug, Default)]
pub(super) struct Stillness {
    look: Option<Look>,
    since_s: f64,
}

impl Stillness {
    fn update(&mut self, ui: &Ui, look: Look, has_changed: bool) -> bool {
        let now_s = ui.input(|input| input.time);
        if self.look.replace(look) != Some(look) || has_changed {
            self.since_s = now_s;
        }
        let left_s = self.since_s + STILL_S - now_s;
        if left_s > 0.0 {
            ui.request_repaint_after_secs(left_s as f32);
        }
        left_s <= 0.0
    }
}

/// Whether they show the same, at whatever quality.
fn is_same(a: &Editing, b: &Editing) -> bool {
    let switches = |it: &Editing| {
        (it.work_light, it.steep_slopes, it.hides_players, it.world.as_ref().map(Arc::as_ptr))
    };
    switches(a) == switches(b)
        && (&a.hidden, &a.selected, &a.lines, &a.extra)
            == (&b.hidden, &b.selected, &b.lines, &b.extra)
}

impl PaintballTools {
    /// Adds the spawns, the selection and the overlays to `overlay`, and hands it to the view.
    pub(super) fn build_overlay(
        &mut self,
        ui: &Ui,
        cx: &mut Cx<'_>,
        editable: &EditableMap,
        mut overlay: Overlay3d,
    ) {
        let mut editing =
            Editing { steep_slopes: self.switches.slopes && !cx.is_guest, ..Editing::default() };
        if let Some(session) = cx.play.session().filter(|_| self.switches.colliders && !cx.is_guest)
        {
            let (focus, meters_per_point) = match session.state().players.first() {
                Some(me) if cx.is_playing_tool() => (me.avatar.body.feet, 0.0),
                _ => {
                    let focus = self.navigator.focus(editable);
                    (focus, self.navigator.lens().meters_per_point(focus))
                }
            };
            let world = self.preview.world.as_deref().unwrap_or(session.world());
            overlay.colliders(world, focus, meters_per_point);
        }
        if !cx.is_playing_tool() {
            let mut selected = arrange::selected(cx);
            selected.retain(|&piece| self.marks.is_shown(piece));
            selected.sort_unstable();
            self.spawns(&mut overlay, cx, editable, &selected);
            self.mark(&mut overlay, editable, &selected);
            editing.work_light = self.switches.work_light;
            editing.world.clone_from(&self.preview.world);
            editing.hides_players = !cx.play.has_started();
            editing.selected = selected.iter().filter_map(|piece| piece.object()).collect();
            editing.hidden =
                self.marks.hidden.pieces().iter().filter_map(|piece| piece.object()).collect();
        }
        overlay.lines.iter_mut().for_each(|line| line.width_px *= ui.pixels_per_point());
        (editing.lines, editing.extra) = (overlay.lines, overlay.solids);
        let Some(shown) = cx.play.runner().map(|runner| &runner.view.editing) else { return };
        let has_changed = !is_same(shown, &editing);
        if !cx.is_playing_tool() && cx.play.mode() != Mode::Running {
            let look = (
                self.navigator.lens(),
                cx.documents.revision(),
                cx.play.session().map(Session::tick),
            );
            let is_still = self.stillness.update(ui, look, has_changed);
            editing.least_quality = Some(if is_still { Preset::High } else { Preset::Medium });
        }
        if (has_changed || shown.least_quality != editing.least_quality)
            && let Some(runner) = cx.play.runner_mut()
        {
            runner.view.editing = editing;
        }
    }

    fn spawns(
        &self,
        overlay: &mut Overlay3d,
        cx: &Cx<'_>,
        editable: &EditableMap,
        selected: &[ObjectRef],
    ) {
        let session = cx.play.session().filter(|_| cx.play.has_started());
        let players = session.map_or(&[][..], |session| &session.state().players);
        let spawns = editable.pieces().take(editable.map.spawns.len());
        for (piece, placement) in spawns.filter(|(piece, _)| self.marks.is_shown(*piece)) {
            // Its pawn would swallow a player who stands there.
            if players
                .iter()
                .all(|player| player.avatar.body.feet.distance(placement.foot) > PAWN_ROOM_M)
            {
                overlay.stand_in(editable, placement, selected.contains(&piece));
            }
        }
    }

    fn mark(&self, overlay: &mut Overlay3d, editable: &EditableMap, selected: &[ObjectRef]) {
        let hovered = self.arranger.hovered.filter(|piece| !selected.contains(piece));
        let boxed =
            selected.iter().filter(|_| selected.len() <= MAX_BOXES).map(|piece| (*piece, SELECTED));
        for (piece, color) in boxed.chain(hovered.map(|piece| (piece, HOVERED))) {
            let Some(placement) = editable.placement(piece) else { continue };
            overlay.outline(&editable.hull(placement), LineStyle::bold(color));
            // A plumb line shows what a floating object is over.
            let ground = editable.on_ground(placement.foot.xz());
            if ground != placement.foot {
                overlay.line([placement.foot, ground], LineStyle::fine(color));
            }
        }
    }
}
