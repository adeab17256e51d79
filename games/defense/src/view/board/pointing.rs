//! What the pointer or the cursor is on.

use glam::Vec2;
use nightjar_core::Color;
use nightjar_render::Style;

use super::BoardPainter;
use crate::{
    Cell, CellKind, Placement, State,
    view::{effects::Shot, input_mapper::InputMapper},
};

impl BoardPainter<'_> {
    /// The range of the tower that is selected or pointed at, or else the tower that a click would build.
    pub(super) fn pointing(&mut self, input_mapper: &InputMapper, state: &State) {
        let (world, colors) = (self.world, self.colors);
        let hovered = input_mapper.hover.map(|point| Cell::at(point.as_dvec2()));
        let Some(cell) = input_mapper.selected.or(hovered) else { return };
        let at = self.axes.centre(cell);
        let color = if let Some(tower) = state.tower_on(cell) {
            if let Some(kind) = tower.awake(world) {
                self.range(at, world.figures(kind, tower.level).range_cells, kind.color);
            }
            colors.text
        } else if let Some(kind) =
            input_mapper.picked(world).filter(|_| world.cell_kind(cell) != CellKind::Outside)
        {
            let fits = state.site(&Placement { tower: kind.name.clone(), cell }, world).is_ok();
            let color = if fits && state.credits >= kind.price { kind.color } else { colors.bad };
            if fits {
                self.range(at, kind.range_cells, color);
            }
            self.turret(kind, at, Shot::NONE, 0.0, if fits { 0.65 } else { 0.25 });
            color
        } else if input_mapper.cursor.is_some() {
            colors.muted
        } else if world.cell_kind(cell) == CellKind::Free {
            colors.road_edge
        } else {
            return;
        };
        let outline = Style::outline(color, 0.03).glow(self.glow(0.12));
        self.canvas.rounded_rect(at - 0.48, at + 0.48, 0.14, outline);
    }

    fn range(&mut self, at: Vec2, range_cells: f64, color: Color) {
        let radius = range_cells as f32;
        // A tower's colour may be lost on a bright board.
        if !self.is_monitor() {
            self.canvas.circle(at, radius, self.colors.shadow.faded(0.18));
        }
        self.canvas.circle(at, radius, color.faded(0.06));
        self.canvas.ring(at, radius, 0.025, Style::fill(color.faded(0.75)).dashed(0.18, 0.1, 0.0));
    }
}
