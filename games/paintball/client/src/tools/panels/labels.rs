//! What is written over the picture: spawns' pins, players' names, and faults in their places.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Pos2, Ui, vec2};
use glam::{Quat, Vec3};
use nightjar_app::theme;
use nightjar_core::{DataFile, Problem};
use nightjar_editor::{plane::tag, widgets};
use nightjar_paintball_rules::{
    Placement,
    data::Map,
    physics::{Primitive, Solid},
};

use crate::tools::{
    Cx,
    camera::ViewportCamera,
    scene::{EditableMap, HiddenAndLocked, ObjectRef, wire},
};

pub(crate) const PIN_RADIUS: f32 = 7.0;
const MAX_SKELETONS: usize = 2000;
const PINNED_BEYOND_M_PER_POINT: f32 = 0.1;

/// Marks each object that has a problem, and spells the problem out for those that are `heeded`.
pub(crate) fn faults(
    ui: &Ui,
    cx: &Cx<'_>,
    lens: ViewportCamera,
    editable: &EditableMap,
    heeded: &[ObjectRef],
) {
    let file = Map::path(cx.map);
    let of_map = cx.problems.iter().rev().filter(|problem| problem.file == file);
    let worst: BTreeMap<ObjectRef, &Problem> =
        of_map.filter_map(|problem| Some((ObjectRef::at(&problem.field)?, problem))).collect();
    for (piece, problem) in worst {
        let Some(placement) = editable.placement(piece) else { continue };
        let (sign, color) = widgets::severity(ui, problem.severity);
        // The game may not have this object at all, so its box is painted here.
        outline(ui, lens, &editable.hull(placement), color);
        if let Some(at) = above(lens, editable, placement) {
            let text = if heeded.contains(&piece) {
                format!("{sign}  {}", problem.message)
            } else {
                sign.to_owned()
            };
            tag(ui.painter(), at, Align2::CENTER_BOTTOM, &text, color);
        }
    }
}

/// Stands in for the picture of a game that has had no valid data, so that the tools are not blind.
pub(crate) fn skeleton(
    ui: &Ui,
    lens: ViewportCamera,
    editable: &EditableMap,
    selected: &[ObjectRef],
) {
    let size_m = editable.terrain.size_m();
    let floor = Solid {
        primitive: Primitive::Box,
        center: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        size_m: Vec3::new(size_m.x, 0.0, size_m.y),
        tag: 0,
    };
    outline(ui, lens, &floor, theme::MUTED);
    let plain = editable.pieces().map(|(_, placement)| (placement, theme::LINE));
    let picked =
        selected.iter().filter_map(|&piece| Some((editable.placement(piece)?, theme::ACCENT)));
    for (placement, color) in plain.take(MAX_SKELETONS).chain(picked.take(MAX_SKELETONS)) {
        outline(ui, lens, &editable.hull(placement), color);
    }
}

fn outline(ui: &Ui, lens: ViewportCamera, solid: &Solid, color: Color32) {
    for edge in wire::edges(solid).into_iter().filter_map(|edge| lens.segment(edge)) {
        ui.painter().line_segment(edge, (1.5, color));
    }
}

/// Names the object under the pointer as the outliner does, unless a fault is named there.
pub(crate) fn name(
    ui: &Ui,
    cx: &Cx<'_>,
    lens: ViewportCamera,
    editable: &EditableMap,
    piece: ObjectRef,
) {
    let (ObjectRef::Spawn(index) | ObjectRef::Object(index)) = piece;
    let at = editable.placement(piece).and_then(|placement| above(lens, editable, placement));
    if let Some(at) = at.filter(|_| cx.problem_in(&piece.item(cx.map)).is_none()) {
        let text = format!("{} {}", widgets::in_words(piece.name(&editable.map)), index + 1);
        tag(ui.painter(), at, Align2::CENTER_BOTTOM, &text, Color32::WHITE);
    }
}

/// Pins the spawns that are too far off for their pawns to be seen.
pub(crate) fn spawns(
    ui: &Ui,
    lens: ViewportCamera,
    editable: &EditableMap,
    marks: &HiddenAndLocked,
) {
    for (number, (piece, placement)) in (1..).zip(editable.pieces().take(editable.map.spawns.len()))
    {
        let is_far = lens.meters_per_point(placement.foot) > PINNED_BEYOND_M_PER_POINT;
        if let Some(at) = lens.to_screen(placement.foot).filter(|_| is_far && marks.is_shown(piece))
        {
            ui.painter().circle(at, PIN_RADIUS, theme::GOOD, (1.5, theme::NIGHT));
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                number,
                FontId::monospace(10.0),
                Color32::BLACK,
            );
        }
    }
}

/// Names the players of a match under way, who are small from an editor's height.
pub(crate) fn players(ui: &Ui, cx: &Cx<'_>, lens: ViewportCamera) {
    let Some(state_view) = cx.play.state_view().filter(|_| cx.play.has_started()) else { return };
    let world = state_view.world;
    for player in state_view.state.players.iter().filter(|player| player.out_ticks.is_none()) {
        let head = player.avatar.body.feet + Vec3::Y * world.move_params.capsule.height_m();
        if let Some(at) = lens.to_screen(head).filter(|at| lens.rect.contains(*at)) {
            let name = if player.seat == state_view.seat { "You" } else { player.name(world) };
            let color = theme::color(world.looks.seat(player.seat).color);
            tag(ui.painter(), at - vec2(0.0, 10.0), Align2::CENTER_BOTTOM, name, color);
        }
    }
}

fn above(lens: ViewportCamera, editable: &EditableMap, placement: &Placement) -> Option<Pos2> {
    let corners = wire::edges(&editable.hull(placement))
        .into_iter()
        .filter_map(|[corner, _]| lens.to_screen(corner));
    let rect = egui::Rect::from_points(&corners.collect::<Vec<_>>());
    lens.rect.intersects(rect).then(|| rect.center_top() - vec2(0.0, 8.0))
}
