//! The Select, Turn and Size tools.

mod drag;
mod group;
mod handles;

use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Ui, vec2};
use glam::{DVec2, DVec3, Vec3};
use nightjar_editor::{ValuePath, plane};

use self::{
    drag::Drag,
    handles::{Gizmo, GizmoPart},
};
use super::{
    Cx, Press, ToolInput,
    camera::ViewportCamera,
    scene::{EditableMap, HiddenAndLocked, ObjectRef},
};

pub(super) use drag::{ROTATE_STEP_DEG, rounded};
pub use group::{Change, Group};
pub(super) use handles::{AXIS_COLORS, Mode};

/// What the pointer is doing to the selection.
#[derive(Debug, Default)]
pub(super) struct TransformTool {
    /// The object that a click would pick.
    pub hovered: Option<ObjectRef>,
    lit: Option<GizmoPart>,
    gesture: Option<(Press, Gesture)>,
    reading: Option<(Pos2, String)>,
}

#[derive(Debug)]
enum Gesture {
    /// The button is down on a handle, a object or nothing, and has not moved yet.
    Pressed(Option<GizmoPart>, Option<ObjectRef>),
    Drag(Box<Drag>),
    /// A box is being drawn, to add to what was `kept`.
    Box {
        to: Pos2,
        kept: Vec<ValuePath>,
    },
}

/// The selected objects of the open map, in the order in which they were picked.
pub(super) fn selected(cx: &Cx<'_>) -> Vec<ObjectRef> {
    let file = ObjectRef::Spawn(0).item(cx.map).file;
    let in_map = cx.selection.items().iter().filter(|item| item.file == file);
    in_map.filter_map(|item| ObjectRef::at(&item.field)).collect()
}

/// Those of the selected objects that are neither hidden nor locked.
pub(super) fn movable(cx: &Cx<'_>, marks: &HiddenAndLocked) -> Vec<ObjectRef> {
    selected(cx).into_iter().filter(|&piece| marks.is_free(piece)).collect()
}

fn handles(
    mode: Mode,
    lens: ViewportCamera,
    editable: &EditableMap,
    pieces: &[ObjectRef],
) -> Option<Gizmo> {
    let placements: Vec<_> = pieces.iter().filter_map(|&piece| editable.placement(piece)).collect();
    let pivot =
        placements.iter().map(|placement| placement.foot).sum::<Vec3>() / placements.len() as f32;
    Some(Gizmo { mode, pivot, rotation: placements.last()?.rotation, lens })
}

impl TransformTool {
    pub(super) fn work(&mut self, mode: Mode, input: &ToolInput<'_>, cx: &mut Cx<'_>) {
        let handles = handles(mode, input.lens, input.editable, &movable(cx, input.marks));
        let under = |at| {
            let grip = handles.filter(|_| !input.shift).and_then(|handles| handles.pick(at));
            (grip, input.pick(at))
        };
        if let Some(at) = input.pressed_at {
            let (grip, piece) = under(at);
            self.gesture = Some((Press::new(at), Gesture::Pressed(grip, piece)));
        }
        let Some((mut press, mut gesture)) = self.gesture.take() else {
            let (grip, piece) = input.pointer.map_or((None, None), under);
            (self.lit, self.hovered, self.reading) = (grip, piece.filter(|_| grip.is_none()), None);
            if grip.is_some() || piece.is_some() {
                input.ui.set_cursor_icon(CursorIcon::Grab);
            }
            return;
        };
        if let Some(to) = press.dragged_to(input) {
            if let Gesture::Pressed(grip, piece) = gesture {
                gesture = begin(mode, input, cx, press.from, grip, piece);
            }
            self.update(&mut gesture, input, cx, press.from, to);
        }
        if input.is_down {
            self.gesture = Some((press, gesture));
            return;
        }
        self.reading = None;
        // A click on a handle with nothing behind it keeps the selection.
        if let Gesture::Pressed(grip, piece) = gesture
            && !press.is_drag()
            && (grip.is_none() || piece.is_some())
        {
            cx.selection.click(piece.map(|piece| piece.item(cx.map)), input.shift);
        }
    }

    /// Lets go of a gesture.
    pub(super) fn rest(&mut self) {
        *self = Self::default();
    }

    fn update(
        &mut self,
        gesture: &mut Gesture,
        input: &ToolInput<'_>,
        cx: &mut Cx<'_>,
        from: Pos2,
        at: Pos2,
    ) {
        self.hovered = None;
        match gesture {
            Gesture::Pressed(..) => {}
            Gesture::Drag(drag) => {
                input.ui.set_cursor_icon(CursorIcon::Grabbing);
                self.lit = Some(drag.grip);
                if let Some(change) = drag.change(input, at) {
                    drag.group.apply(cx.documents, cx.map, change);
                    self.reading = Some((at, drag.reading(change)));
                }
            }
            Gesture::Box { to, kept } => {
                *to = at;
                let area = Rect::from_two_pos(from, at);
                let inside = input.editable.pieces().filter(|(piece, placement)| {
                    let middle = input.lens.to_screen(input.editable.hull(placement).center);
                    middle.is_some_and(|middle| area.contains(middle))
                        && input.marks.is_free(*piece)
                });
                cx.selection
                    .set(kept.iter().cloned().chain(inside.map(|(piece, _)| piece.item(cx.map))));
            }
        }
    }

    pub(super) fn paint(
        &self,
        ui: &Ui,
        mode: Mode,
        lens: ViewportCamera,
        editable: &EditableMap,
        pieces: &[ObjectRef],
    ) {
        if let Some((press, Gesture::Box { to, .. })) = &self.gesture {
            return plane::selection_box(ui, Rect::from_two_pos(press.from, *to));
        }
        if let Some(handles) = handles(mode, lens, editable, pieces) {
            handles.paint(ui.painter(), self.lit);
        }
        if let Some((at, text)) = &self.reading {
            plane::tag(
                ui.painter(),
                *at + vec2(22.0, 22.0),
                Align2::LEFT_TOP,
                text,
                Color32::WHITE,
            );
        }
    }
}

/// What a press becomes once it moves. With any of the three tools, dragging a object itself moves it.
fn begin(
    mode: Mode,
    input: &ToolInput<'_>,
    cx: &mut Cx<'_>,
    from: Pos2,
    grip: Option<GizmoPart>,
    piece: Option<ObjectRef>,
) -> Gesture {
    let grabbed = piece.filter(|_| grip.is_none());
    if let Some(item) =
        grabbed.map(|piece| piece.item(cx.map)).filter(|item| !cx.selection.contains(item))
    {
        cx.selection.click(Some(item), input.shift);
    }
    let mut pieces = movable(cx, input.marks);
    pieces.sort_by_key(|piece| Some(*piece) == grabbed);
    let (mode, grip) =
        if grabbed.is_some() { (Mode::Move, Some(GizmoPart::Hub)) } else { (mode, grip) };
    let drag =
        grip.zip(handles(mode, input.lens, input.editable, &pieces)).and_then(|(grip, handles)| {
            Drag::new(
                input,
                Group::take(&input.editable.map, &pieces)?,
                &pieces,
                handles,
                grip,
                from,
            )
        });
    let kept = if input.shift { cx.selection.items().to_vec() } else { Vec::new() };
    drag.map(Box::new).map_or(Gesture::Box { to: from, kept }, Gesture::Drag)
}

/// Moves the selection by `steps` of the grid, along the world's axes that are nearest to right and
/// down on screen.
pub(super) fn nudge(input: &ToolInput<'_>, cx: &mut Cx<'_>, steps: DVec2, step_m: f64) {
    let quarter_turn = std::f64::consts::FRAC_PI_2;
    let way = DVec2::from_angle(-rounded(input.lens.camera.yaw.into(), quarter_turn)).round();
    let by_m = way.rotate(steps) * step_m;
    let pieces = movable(cx, input.marks);
    if let Some(group) = Group::take(&input.editable.map, &pieces) {
        group.apply(cx.documents, cx.map, Change::Move(DVec3::new(by_m.x, 0.0, by_m.y)));
    }
}

/// Lets each selected object down onto what is under it, or lifts it out of the ground.
pub(super) fn settle(cx: &mut Cx<'_>, editable: &EditableMap, marks: &HiddenAndLocked) {
    let mut pieces = movable(cx, marks);
    pieces.sort_unstable();
    let bears = |piece| marks.is_shown(piece) && pieces.binary_search(&piece).is_err();
    super::edit_map(cx, "Drop to the surface", |map| {
        for &piece in &pieces {
            if let Some((mut pose, placement)) = piece.pose(map).zip(editable.placement(piece)) {
                let rest = editable.support(
                    editable
                        .hull(placement)
                        .center
                        .with_x(placement.foot.x)
                        .with_z(placement.foot.z),
                    bears,
                );
                pose.above_m = f64::from(rest.y - editable.on_ground(pose.at_m.as_vec2()).y);
                piece.set_pose(map, pose);
            }
        }
    });
}
