//! The viewport: hands the pointer to the current tool, and paints what it would do.

use egui::{Align2, Color32, PointerButton, Rect, Response, Shape, Stroke, StrokeKind, Ui};
use glam::DVec2;
use nightjar_core::{Session, field};
use nightjar_editor::{
    Tool, ValuePath,
    viewport2d::{Outline, Viewport2d},
    widgets::{self, tag},
};

use super::{
    BLOCK, Cx, ROAD,
    parts::{handles, move_selection, shown_map},
    proposal::{Proposal, carry_out, propose},
};
use crate::{Cell, MapFile, RulesFile, State, board_extent};

/// The viewport's camera, and the stroke under way.
#[derive(Default)]
pub(super) struct Board {
    pub(super) shows_bot_towers: bool,
    pub(super) plane: Viewport2d,
    /// Where the Block tool's pointer last was, and whether the stroke blocks or frees.
    stroke: Option<(DVec2, bool)>,
    hover: Option<DVec2>,
}

impl Board {
    pub(super) fn interact(&mut self, ui: &Ui, response: &Response, cx: &mut Cx) {
        let Some(map) = shown_map(cx) else { return };
        let handles = handles(&map, cx, self.shows_bot_towers);
        let plane = &mut self.plane;
        plane.navigate(
            ui,
            response,
            cx,
            board_extent(&map).map(|corner| corner.as_dvec2()),
            &handles,
        );
        self.hover = response.hover_pos().map(|pointer| plane.to_world(pointer));

        if cx.tool == Tool::SELECT {
            // Everything here stands on whole cells, so moves are rounded below, snapping or not.
            let snapping = std::mem::take(&mut cx.snapping);
            if let Some(moved) = plane.select_and_move(ui, response, cx, &handles, 1.0) {
                move_selection(cx, &moved);
            }
            cx.snapping = snapping;
            let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
            let clicked = clicked.filter(|at| plane.pick(&handles, *at).is_none());
            if let Some(kind) = clicked.and_then(|at| kind_on(Cell::at(plane.to_world(at)), cx)) {
                cx.selection.set([kind]);
            }
        } else if cx.tool == ROAD && response.clicked() {
            let at = response.interact_pointer_pos().map(|pointer| plane.to_world(pointer));
            if let Some(proposal) = at.and_then(|at| propose(&map, at)) {
                carry_out(proposal, cx);
            }
        } else if cx.tool == BLOCK {
            let is_held =
                response.is_pointer_button_down_on() && ui.input(|it| it.pointer.primary_down());
            let at = response.interact_pointer_pos().map(|pointer| plane.to_world(pointer));
            if let Some(to) = at.filter(|_| is_held || response.clicked_by(PointerButton::Primary))
            {
                let (from, blocks) =
                    self.stroke.unwrap_or((to, !map.blocked.contains(&Cell::at(to))));
                cx.documents.edit(
                    cx.map,
                    if blocks { "Block cells" } else { "Free cells" },
                    |map| {
                        paint_cells(map, from, to, blocks);
                    },
                );
                self.stroke = Some((to, blocks));
                cx.selection.clear();
            }
            self.stroke = self.stroke.filter(|_| is_held);
        }
    }

    pub(super) fn paint(&self, ui: &Ui, cx: &Cx) {
        let (Some(map), plane) = (shown_map(cx), &self.plane) else { return };
        if cx.is_playing_tool() {
            return;
        }
        let on_screen = |cell: &Cell| plane.to_screen(cell.centre());
        let (painter, accent, error) =
            (ui.painter(), widgets::accent(ui), ui.visuals().error_fg_color);
        for leg in map.waypoints.windows(2).filter(|leg| !leg[0].is_in_line_with(leg[1])) {
            painter.line_segment([on_screen(&leg[0]), on_screen(&leg[1])], (4.0, error));
        }
        let mut handles = handles(&map, cx, self.shows_bot_towers);
        // The game's picture already shows these, so only those that stand out need a mark.
        handles.retain(|handle| {
            !matches!(handle.outline, Outline::Box(_))
                || cx.selection.contains(&handle.item)
                || cx.problem_in(&handle.item).is_some()
        });
        plane.paint(ui, cx, &handles);

        // The HUD shows only in the Play tool, and these are what an edit in mid-wave is watched by.
        if let Some(state) = cx.play.session().filter(|_| cx.play.has_started()).map(Session::state)
        {
            let State { wave_number, node_hp, credits, .. } = state;
            let text = format!("Wave {wave_number}    Node HP {node_hp}    Credits {credits}");
            tag(
                painter,
                ui.max_rect().min + egui::vec2(12.0, 12.0),
                Align2::LEFT_TOP,
                &text,
                Color32::WHITE,
            );
        }

        let Some(at) = self.hover else { return };
        if cx.tool == BLOCK && map.contains(Cell::at(at)) {
            let cell =
                Rect::from_center_size(on_screen(&Cell::at(at)), egui::Vec2::splat(plane.zoom()));
            painter.rect(cell, 2, accent.gamma_multiply(0.15), (1.5, accent), StrokeKind::Inside);
        } else if let Some(Proposal { step, waypoints }) =
            propose(&map, at).filter(|_| cx.tool == ROAD)
        {
            let points: Vec<_> = waypoints.iter().flatten().map(on_screen).collect();
            painter.extend(Shape::dashed_line(&points, Stroke::new(2.5, accent), 7.0, 4.0));
            let (text, color) =
                waypoints.map_or_else(|why| (why, error), |_| (step, Color32::WHITE));
            tag(
                painter,
                plane.to_screen(at) + egui::vec2(18.0, 18.0),
                Align2::LEFT_TOP,
                text,
                color,
            );
        }
    }
}

/// The entry in the rules for the tower that the game has on `cell`.
fn kind_on(cell: Cell, cx: &Cx) -> Option<ValuePath> {
    let tower = cx.play.session()?.state().tower_on(cell)?;
    let rules = cx.documents.get::<RulesFile>("")?;
    let index = rules.towers.iter().position(|kind| kind.name == *tower.kind)?;
    Some(ValuePath::of::<RulesFile>("", field!["towers", index]))
}

/// Blocks or frees every cell on the way, however fast the pointer went.
fn paint_cells(map: &mut MapFile, from: DVec2, to: DVec2, blocks: bool) {
    let steps = (from.distance(to) * 4.0).ceil().max(1.0);
    for cell in (0..=steps as u32).map(|step| Cell::at(from.lerp(to, f64::from(step) / steps))) {
        if !blocks {
            map.blocked.retain(|&other| other != cell);
        } else if map.contains(cell) && !map.blocked.contains(&cell) {
            map.blocked.push(cell);
        }
    }
}
