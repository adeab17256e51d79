//! What the designer's pointer and keys are doing in one frame, as every tool needs it.

use egui::{Event, PointerButton, Pos2, Response, Ui};

use super::{
    camera::ViewportCamera,
    panels::labels::PIN_RADIUS,
    scene::{EditableMap, HiddenAndLocked, ObjectRef},
};

/// A press that has moved less than this many points is still a click.
const CLICK_SLOP: f32 = 4.0;

/// The left button and the pointer over the viewport, and what they point into.
pub(super) struct ToolInput<'a> {
    pub ui: &'a Ui,
    pub lens: ViewportCamera,
    pub editable: &'a EditableMap,
    pub marks: &'a HiddenAndLocked,
    /// Where the pointer is, while it is over the viewport or dragging from it.
    pub pointer: Option<Pos2>,
    /// Where the button went down, in the frame in which it did.
    pub pressed_at: Option<Pos2>,
    pub is_down: bool,
    pub shift: bool,
    pub has_keys: bool,
    /// The steps that places snap to, if they do.
    pub grid_m: Option<f64>,
}

impl ToolInput<'_> {
    /// The object under `at` that may be picked. Locked ones let a click through.
    pub(super) fn pick(&self, at: Pos2) -> Option<ObjectRef> {
        // Spawns are few and small, and from afar their pins stand over everything.
        let mut spawns = self.editable.pieces().take(self.editable.map.spawns.len());
        let pinned = spawns.find(|(piece, placement)| {
            let is_under = |foot: Pos2| foot.distance(at) <= PIN_RADIUS;
            self.marks.is_free(*piece) && self.lens.to_screen(placement.foot).is_some_and(is_under)
        });
        let seen = || self.editable.cast(self.lens.ray(at), |piece| self.marks.is_free(piece))?.1;
        pinned.map(|(piece, _)| piece).or_else(seen)
    }

    /// Whether something can be put on top of `piece`.
    pub(super) fn bears(&self, piece: ObjectRef) -> bool {
        self.marks.is_shown(piece)
    }
}

/// Where the left button went down on the viewport in this frame. In a slow frame the pointer may
/// already be elsewhere, or the button up again.
pub(super) fn pressed_at(ui: &Ui, response: &Response) -> Option<Pos2> {
    let is_ours =
        response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
    let press = |event: &Event| match event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
            Some(*pos)
        }
        _ => None,
    };
    ui.input(|input| input.events.iter().find_map(press))
        .filter(|at| is_ours && response.rect.contains(*at))
}

/// Tells a drag from a click.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub from: Pos2,
    is_drag: bool,
}

impl Press {
    pub(super) fn new(from: Pos2) -> Self {
        Self { from, is_drag: false }
    }

    /// Where the pointer is, once it has left the place of the press.
    pub(super) fn dragged_to(&mut self, input: &ToolInput<'_>) -> Option<Pos2> {
        self.is_drag |= input.pointer.is_some_and(|at| at.distance(self.from) > CLICK_SLOP);
        input.pointer.filter(|_| self.is_drag)
    }

    pub(super) fn is_drag(&self) -> bool {
        self.is_drag
    }
}
