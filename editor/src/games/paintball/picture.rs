//! Telling the game's view what to show besides the game.

use std::sync::Arc;

use nightjar_paintball::Editing;

use super::{
    Cx, PaintballTools, arrange,
    scene::{HOVERED, Pen, Piece, SELECTED, Site, Sketch},
};

/// A larger selection is only tinted: that many boxes would hide what they mark.
const MAX_BOXES: usize = 200;

fn is_same(a: &Editing, b: &Editing) -> bool {
    let switches = |it: &Editing| {
        (it.work_light, it.steep_slopes, it.hides_players, it.world.as_ref().map(Arc::as_ptr))
    };
    switches(a) == switches(b)
        && (&a.hidden, &a.selected, &a.lines, &a.extra)
            == (&b.hidden, &b.selected, &b.lines, &b.extra)
}

impl PaintballTools {
    /// Adds the spawns, the selection and the overlays to `sketch`, and hands it to the view.
    pub(super) fn dress(
        &self,
        cx: &mut Cx<'_>,
        site: &Site,
        mut sketch: Sketch,
        pixels_per_point: f32,
    ) {
        let mut editing = Editing { steep_slopes: self.switches.slopes, ..Editing::default() };
        if let Some(session) = cx.play.session().filter(|_| self.switches.colliders) {
            let me = session.state().players.first().filter(|_| cx.is_playing_tool());
            let focus = me.map_or_else(|| self.navigator.focus(site), |me| me.avatar.body.feet);
            sketch.colliders(self.draft.world.as_deref().unwrap_or(session.world()), focus);
        }
        if !cx.is_playing_tool() {
            let mut selected = arrange::selected(cx);
            selected.retain(|&piece| self.marks.is_shown(piece));
            selected.sort_unstable();
            self.mark(&mut sketch, site, &selected);
            editing.work_light = self.switches.work_light;
            editing.world.clone_from(&self.draft.world);
            editing.hides_players = !cx.play.has_started();
            editing.selected = selected.iter().filter_map(|piece| piece.object()).collect();
            editing.hidden = self.marks.hidden.iter().filter_map(|piece| piece.object()).collect();
        }
        sketch.lines.iter_mut().for_each(|line| line.width_px *= pixels_per_point);
        (editing.lines, editing.extra) = (sketch.lines, sketch.solids);
        if cx.play.stage().is_some_and(|stage| !is_same(&stage.view.editing, &editing))
            && let Some(stage) = cx.play.stage_mut()
        {
            stage.view.editing = editing;
        }
    }

    fn mark(&self, sketch: &mut Sketch, site: &Site, selected: &[Piece]) {
        let spawns = site.pieces().take(site.map.spawns.len());
        for (piece, placement) in spawns.filter(|(piece, _)| self.marks.is_shown(*piece)) {
            sketch.stand_in(site, placement, selected.contains(&piece));
        }
        let hovered = self.arranger.hovered.filter(|piece| !selected.contains(piece));
        let boxed =
            selected.iter().filter(|_| selected.len() <= MAX_BOXES).map(|piece| (*piece, SELECTED));
        for (piece, color) in boxed.chain(hovered.map(|piece| (piece, HOVERED))) {
            let Some(placement) = site.placement(piece) else { continue };
            sketch.outline(&site.hull(placement), Pen::bold(color));
            // A plumb line shows what a floating piece is over.
            let ground = site.on_ground(glam::Vec3Swizzles::xz(placement.foot));
            if ground != placement.foot {
                sketch.line([placement.foot, ground], Pen::fine(color));
            }
        }
    }
}
