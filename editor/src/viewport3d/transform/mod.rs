//! The Select, Rotate and Scale tools.

mod drag;
mod gizmo;
mod group;

use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Ui, vec2};
use glam::{DVec2, Vec3};
use nightjar_scene::ObjectRef;

use self::{
    drag::Drag,
    gizmo::{Gizmo, GizmoPart},
};
use super::{EditableMap, HiddenAndLocked, Pose, ToolInput, input::Press};
use crate::{EditContext, ValuePath, ViewportCamera, kit::keys::TILT, widgets};

pub(crate) use drag::{ROTATE_STEP_DEG, rounded};
pub(crate) use gizmo::{AXIS_COLORS, GizmoMode, LIT, SHADE};
pub use group::{Change, ObjectGroup};

/// What the pointer is doing to the selection.
#[derive(Debug, Default)]
pub(crate) struct TransformTool {
    /// The object that a click would pick.
    pub hovered: Option<ObjectRef>,
    lit: Option<GizmoPart>,
    gesture: Option<(Press, Gesture)>,
    reading: Option<(Pos2, String)>,
}

#[derive(Debug)]
enum Gesture {
    /// The button is down on a handle, an object or nothing, and has not moved yet.
    Pressed(Option<GizmoPart>, Option<ObjectRef>),
    Drag(Box<Drag>),
    /// A box is being drawn, to add to what was `kept`.
    Box {
        to: Pos2,
        kept: Vec<ValuePath>,
    },
}

/// Those of the selected objects that are neither hidden nor locked.
pub(crate) fn movable(
    map: &EditableMap,
    cx: &EditContext<'_>,
    flags: &HiddenAndLocked,
) -> Vec<ObjectRef> {
    map.selected(cx.selection).into_iter().filter(|&object| flags.is_free(object)).collect()
}

fn gizmo(
    mode: GizmoMode,
    view: ViewportCamera,
    map: &EditableMap,
    objects: &[ObjectRef],
) -> Option<Gizmo> {
    let placements: Vec<_> = objects.iter().filter_map(|&object| map.placement(object)).collect();
    let pivot =
        placements.iter().map(|placement| placement.foot).sum::<Vec3>() / placements.len() as f32;
    let list = map.list(objects.last()?.list);
    let can_tilt = list.is_blocks() || list.layout.has(TILT);
    Some(Gizmo { mode, pivot, rotation: placements.last()?.rotation, can_tilt, view })
}

impl TransformTool {
    pub(crate) fn work(
        &mut self,
        mode: GizmoMode,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
    ) {
        let gizmo = gizmo(mode, input.view, input.map, &movable(input.map, cx, input.flags));
        let under = |at| {
            let part = gizmo.filter(|_| !input.shift).and_then(|gizmo| gizmo.pick(at));
            (part, input.pick(at))
        };
        if let Some(at) = input.pressed_at {
            let (part, object) = under(at);
            self.gesture = Some((Press::new(at), Gesture::Pressed(part, object)));
        }
        let Some((mut press, mut gesture)) = self.gesture.take() else {
            let (part, object) = input.pointer.map_or((None, None), under);
            self.lit = part;
            self.hovered = object.filter(|_| part.is_none());
            self.reading = None;
            if part.is_some() || object.is_some() {
                input.ui.set_cursor_icon(CursorIcon::Grab);
            }
            return;
        };
        if let Some(to) = press.dragged_to(input) {
            if let Gesture::Pressed(part, object) = gesture {
                gesture = begin(mode, input, cx, press.from, part, object);
            }
            self.update(&mut gesture, input, cx, press.from, to);
        }
        if input.is_down {
            self.gesture = Some((press, gesture));
            return;
        }
        self.reading = None;
        // A click on a handle with nothing behind it keeps the selection.
        if let Gesture::Pressed(part, object) = gesture
            && !press.is_drag()
            && (part.is_none() || object.is_some())
        {
            cx.selection.click(object.map(|object| input.map.path(object)), input.shift);
        }
    }

    /// Lets go of a gesture.
    pub(crate) fn rest(&mut self) {
        *self = Self::default();
    }

    fn update(
        &mut self,
        gesture: &mut Gesture,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        from: Pos2,
        at: Pos2,
    ) {
        self.hovered = None;
        match gesture {
            Gesture::Pressed(..) => {}
            Gesture::Drag(drag) => {
                input.ui.set_cursor_icon(CursorIcon::Grabbing);
                self.lit = Some(drag.part);
                if let Some(change) = drag.change(input, cx.documents, at) {
                    drag.group.apply(cx.documents, change);
                    self.reading = Some((at, drag.reading(input, change)));
                }
            }
            Gesture::Box { to, kept } => {
                *to = at;
                let area = Rect::from_two_pos(from, at);
                let inside = input.map.objects().filter(|(object, placement)| {
                    let hull = input.map.seen(input.map.hull(object.list, placement));
                    let middle = hull.and_then(|hull| input.view.to_screen(hull.center));
                    middle.is_some_and(|middle| area.contains(middle))
                        && input.flags.is_free(*object)
                });
                cx.selection.set(
                    kept.iter().cloned().chain(inside.map(|(object, _)| input.map.path(object))),
                );
            }
        }
    }

    pub(crate) fn paint(
        &self,
        ui: &Ui,
        mode: GizmoMode,
        view: ViewportCamera,
        map: &EditableMap,
        objects: &[ObjectRef],
    ) {
        if let Some((press, Gesture::Box { to, .. })) = &self.gesture {
            return widgets::selection_box(ui, Rect::from_two_pos(press.from, *to));
        }
        if let Some(gizmo) = gizmo(mode, view, map, objects) {
            gizmo.paint(ui.painter(), self.lit);
        }
        if let Some((at, text)) = &self.reading {
            widgets::tag(
                ui.painter(),
                *at + vec2(22.0, 22.0),
                Align2::LEFT_TOP,
                text,
                Color32::WHITE,
            );
        }
    }
}

/// What a press becomes once it moves. With any of the three tools, dragging an object itself moves it.
fn begin(
    mode: GizmoMode,
    input: &ToolInput<'_>,
    cx: &mut EditContext<'_>,
    from: Pos2,
    part: Option<GizmoPart>,
    object: Option<ObjectRef>,
) -> Gesture {
    let grabbed = object.filter(|_| part.is_none());
    if let Some(item) =
        grabbed.map(|object| input.map.path(object)).filter(|item| !cx.selection.contains(item))
    {
        cx.selection.click(Some(item), input.shift);
    }
    let mut objects = movable(input.map, cx, input.flags);
    objects.sort_by_key(|object| Some(*object) == grabbed);
    let (mode, part) =
        if grabbed.is_some() { (GizmoMode::Move, Some(GizmoPart::Hub)) } else { (mode, part) };
    let drag = part
        .zip(gizmo(mode, input.view, input.map, &objects))
        .and_then(|(part, gizmo)| Drag::new(input, cx.documents, &objects, gizmo, part, from));
    let kept = if input.shift { cx.selection.items().to_vec() } else { Vec::new() };
    drag.map(Box::new).map_or(Gesture::Box { to: from, kept }, Gesture::Drag)
}

/// Moves the selection by `steps` of the grid, along the world's axes that are nearest to right and
/// down on screen.
pub(crate) fn nudge(input: &ToolInput<'_>, cx: &mut EditContext<'_>, steps: DVec2, step_m: f64) {
    let quarter_turn = std::f64::consts::FRAC_PI_2;
    let way = DVec2::from_angle(-rounded(input.view.camera.yaw.into(), quarter_turn)).round();
    let by_m = way.rotate(steps) * step_m;
    let objects = movable(input.map, cx, input.flags);
    if let Some(group) = ObjectGroup::take(cx.documents, input.map, &objects) {
        group.apply(cx.documents, group.across(by_m));
    }
}

/// Lets each selected object down onto what is under it, or lifts it out of the ground.
pub(crate) fn drop_down(cx: &mut EditContext<'_>, map: &EditableMap, flags: &HiddenAndLocked) {
    let mut objects = movable(map, cx, flags);
    objects.sort_unstable();
    let bears = |object| flags.is_shown(object) && objects.binary_search(&object).is_err();
    let dropped = |&object: &ObjectRef| {
        let ((item, pose), placement) =
            map.read(cx.documents, object).zip(map.placement(object))?;
        let from = placement.foot.with_y(map.hull(object.list, placement).center.y);
        let (rest, bearer) = map.bearer(from, bears);
        let above_m = f64::from(rest.y - map.on_ground(pose.at_m.as_vec2()).y);
        let is_fixed = bearer.is_some_and(|bearer| map.is_fixed(cx.documents, bearer));
        Some((object, item, Pose { above_m, is_fixed, ..pose }))
    };
    let poses: Vec<_> = objects.iter().filter_map(dropped).collect();
    map.write(
        cx.documents,
        "Drop to the surface",
        poses.iter().map(|(object, item, pose)| (*object, item, *pose)),
    );
}
