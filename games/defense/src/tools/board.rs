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
    BLOCK, Cx, FORK, ROAD,
    parts::{handles, move_selection, selected_road, shown_map},
    proposal::{self, Proposal, carry_out},
    road,
    roads::Roads,
};
use crate::{Cell, MapFile, RulesFile, State, board_extent};

/// The viewport's camera, and the stroke under way.
#[derive(Default)]
pub(super) struct Board {
    pub(super) shows_bot_towers: bool,
    pub(super) plane: Viewport2d,
    pub(super) roads: Roads,
    /// Where the Fork tool's first click was.
    fork_from: Option<Cell>,
    /// Where the Block tool's pointer last was, and whether the stroke blocks or frees.
    stroke: Option<(DVec2, bool)>,
    hover: Option<DVec2>,
}

impl Board {
    pub(super) fn interact(&mut self, ui: &Ui, response: &Response, cx: &mut Cx) {
        let Some(map) = shown_map(cx) else { return };
        if let Some(road) = selected_road(cx) {
            self.roads.pick(cx, road);
        }
        self.fork_from = self.fork_from.filter(|_| cx.tool == FORK);
        let handles = handles(&map, cx, self.roads.current(cx), self.shows_bot_towers);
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
        } else if [ROAD, FORK].contains(&cx.tool) {
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                let at = plane.to_world(pointer);
                self.click(&map, at, cx);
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

    /// What a click of the Road or Fork tool at `at` would do to a road.
    fn proposal(&self, map: &MapFile, at: DVec2, cx: &Cx) -> Option<Proposal> {
        match self.fork_from {
            Some(from) => proposal::fork(map, self.roads.current(cx), from, Cell::at(at)),
            None if cx.tool == ROAD => proposal::propose(map, self.roads.current(cx), at),
            None => None,
        }
    }

    fn click(&mut self, map: &MapFile, at: DVec2, cx: &mut Cx) {
        if cx.tool == FORK && self.fork_from.is_none_or(|from| from == Cell::at(at)) {
            let is_first = self.fork_from.is_none() && proposal::is_in_reach(map, Cell::at(at));
            self.fork_from = is_first.then_some(Cell::at(at));
        } else if let Some(proposal) = self.proposal(map, at, cx) {
            let road = proposal.road;
            if carry_out(proposal, cx) {
                self.roads.pick(cx, road);
                cx.pick_tool(ROAD);
            }
        }
    }

    /// Marks the current road, and names each on a cell that is its alone.
    fn paint_roads(&self, ui: &Ui, map: &MapFile, current: usize) {
        let (accent, on_screen) =
            (widgets::accent(ui), |cell: &Cell| self.plane.to_screen(cell.centre()));
        let line = road::corners(map, current).iter().map(on_screen).collect();
        ui.painter().add(Shape::line(line, (3.0, accent.gamma_multiply(0.55))));
        for (place, (name, waypoints)) in map.all_roads().enumerate() {
            let others = || map.all_roads().enumerate().filter(|(other, _)| *other != place);
            let is_own = |cell: &Cell| {
                map.contains(*cell)
                    && others().all(|(_, it)| road::leg_under(it.1, *cell).is_none())
            };
            let middles = waypoints.windows(2).map(|leg| {
                (
                    leg[0].centre().distance(leg[1].centre()),
                    Cell::at(leg[0].centre().midpoint(leg[1].centre())),
                )
            });
            if let Some((_, cell)) =
                middles.filter(|(_, cell)| is_own(cell)).max_by(|a, b| a.0.total_cmp(&b.0))
            {
                let color = if place == current { accent } else { Color32::WHITE };
                tag(ui.painter(), on_screen(&cell), Align2::CENTER_CENTER, name, color);
            }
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
        let legs = map.all_roads().flat_map(|(_, waypoints)| waypoints.windows(2));
        for leg in legs.filter(|leg| !leg[0].is_in_line_with(leg[1])) {
            painter.line_segment([on_screen(&leg[0]), on_screen(&leg[1])], (4.0, error));
        }
        let current = self.roads.current(cx);
        let mut handles = handles(&map, cx, current, self.shows_bot_towers);
        // The game's picture already shows these, so only those that stand out need a mark.
        handles.retain(|handle| {
            !matches!(handle.outline, Outline::Box(_))
                || cx.selection.contains(&handle.item)
                || cx.problem_in(&handle.item).is_some()
        });
        plane.paint(ui, cx, &handles);
        if !map.roads.is_empty() {
            self.paint_roads(ui, &map, current);
        }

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

        if let Some(from) = &self.fork_from {
            painter.circle(on_screen(from), plane.zoom() * 0.3, accent, (2.0, Color32::WHITE));
        }
        let Some(at) = self.hover else { return };
        if cx.tool == BLOCK && map.contains(Cell::at(at)) {
            let cell =
                Rect::from_center_size(on_screen(&Cell::at(at)), egui::Vec2::splat(plane.zoom()));
            painter.rect(cell, 2, accent.gamma_multiply(0.15), (1.5, accent), StrokeKind::Inside);
        } else if cx.tool == FORK
            && self.fork_from.is_none()
            && proposal::is_in_reach(&map, Cell::at(at))
        {
            let is_on_road =
                map.all_roads().any(|(_, it)| road::leg_under(it, Cell::at(at)).is_some());
            let text = if is_on_road { "Fork here" } else { "Start a road here" };
            painter.circle_stroke(on_screen(&Cell::at(at)), plane.zoom() * 0.35, (2.5, accent));
            tag(
                painter,
                plane.to_screen(at) + egui::vec2(18.0, 18.0),
                Align2::LEFT_TOP,
                text,
                Color32::WHITE,
            );
        } else if let Some(Proposal { step, waypoints, .. }) = self.proposal(&map, at, cx) {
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
