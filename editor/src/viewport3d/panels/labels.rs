//! What is written over the picture: markers' pins, objects' names, and faults in their places.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Pos2, Ui, vec2};
use glam::Vec3;
use nightjar_app::theme;
use nightjar_core::{Color, Problem};
use nightjar_scene::{ObjectRef, Primitive, Solid};

use crate::{
    EditContext, ViewportCamera,
    kit::keys::NAME,
    viewport3d::{EditableMap, HiddenAndLocked, input::PIN_RADIUS, wire},
    widgets::{self, tag},
};

const MAX_SKELETONS: usize = 2000;
const PINNED_BEYOND_M_PER_POINT: f32 = 0.1;

/// Marks each object that has a problem, and spells the problem out for those that are `heeded`.
pub(crate) fn faults(
    ui: &Ui,
    cx: &EditContext<'_>,
    view: ViewportCamera,
    map: &EditableMap,
    heeded: &[ObjectRef],
) {
    let worst: BTreeMap<ObjectRef, &Problem> = cx
        .problems
        .iter()
        .rev()
        .filter_map(|problem| Some((map.object_at(&problem.file, &problem.field)?, problem)))
        .collect();
    for (object, problem) in worst {
        let Some(placement) = map.placement(object) else { continue };
        let (sign, color) = widgets::severity(ui, problem.severity);
        // The game may not have this object at all, so its box is painted here.
        let hull = map.hull(object.list, placement);
        outline(ui, view, &hull, color);
        if let Some(at) = above(view, &hull) {
            let text = if heeded.contains(&object) {
                format!("{sign}  {}", problem.message)
            } else {
                sign.to_owned()
            };
            tag(ui.painter(), at, Align2::CENTER_BOTTOM, &text, color);
        }
    }
}

/// Stands in for the picture of a game that has had no valid data, so that the tools are not blind.
pub(crate) fn skeleton(ui: &Ui, view: ViewportCamera, map: &EditableMap, selected: &[ObjectRef]) {
    let size_m = map.terrain.size_m();
    let floor =
        Solid::new(Primitive::Box, Vec3::ZERO, Vec3::new(size_m.x, 0.0, size_m.y), Color::WHITE);
    outline(ui, view, &floor, theme::MUTED);
    let plain = map.objects().map(|(object, _)| (object, theme::LINE));
    let picked = selected.iter().map(|&object| (object, theme::ACCENT));
    for (object, color) in plain.take(MAX_SKELETONS).chain(picked.take(MAX_SKELETONS)) {
        if let Some(placement) = map.placement(object) {
            outline(ui, view, &map.hull(object.list, placement), color);
        }
    }
}

fn outline(ui: &Ui, view: ViewportCamera, solid: &Solid, color: Color32) {
    for edge in wire::edges(solid).into_iter().filter_map(|edge| view.segment(edge)) {
        ui.painter().line_segment(edge, (1.5, color));
    }
}

/// Names the object under the pointer as the outliner does, unless a fault is named there.
pub(crate) fn name(
    ui: &Ui,
    cx: &EditContext<'_>,
    view: ViewportCamera,
    map: &EditableMap,
    object: ObjectRef,
) {
    let Some(placement) = map.placement(object) else { return };
    if let Some(at) = above(view, &map.hull(object.list, placement))
        .filter(|_| cx.problem_in(&map.path(object)).is_none())
    {
        let item = map.read(cx.documents, object).map(|(item, _)| item).unwrap_or_default();
        let kind = widgets::in_words(&map.shape(object.list, placement).name);
        let own = item[NAME].as_str().filter(|name| !name.is_empty());
        let text = own.map_or_else(|| format!("{kind} {}", object.index + 1), str::to_owned);
        tag(ui.painter(), at, Align2::CENTER_BOTTOM, &text, Color32::WHITE);
    }
}

/// Pins the markers that are too far off for their pawns to be seen.
pub(crate) fn pins(ui: &Ui, view: ViewportCamera, map: &EditableMap, flags: &HiddenAndLocked) {
    for (object, placement) in map.markers() {
        let is_far = view.meters_per_point(placement.foot) > PINNED_BEYOND_M_PER_POINT;
        if let Some(at) =
            view.to_screen(placement.foot).filter(|_| is_far && flags.is_shown(object))
        {
            let color = theme::color(map.shape(object.list, placement).parts[0].0.color);
            ui.painter().circle(
                at,
                PIN_RADIUS,
                color.lerp_to_gamma(Color32::WHITE, 0.25),
                (1.5, theme::NIGHT),
            );
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                if map.list(object.list).lift_m() > 0.0 {
                    "☀".to_owned()
                } else {
                    (object.index + 1).to_string()
                },
                FontId::monospace(10.0),
                Color32::BLACK,
            );
        }
    }
}

fn above(view: ViewportCamera, hull: &Solid) -> Option<Pos2> {
    let corners = wire::edges(hull).into_iter().filter_map(|[corner, _]| view.to_screen(corner));
    let rect = egui::Rect::from_points(&corners.collect::<Vec<_>>());
    view.rect.intersects(rect).then(|| rect.center_top() - vec2(0.0, 8.0))
}
