//! What the designer's pointer and keys are doing in one frame, as every tool needs it.

use std::sync::Arc;

use egui::{Event, PointerButton, Pos2, Response, Ui};
use nightjar_scene::{ObjectRef, Ray};

use super::{EditableMap, HiddenAndLocked, loose::LoosePoses};
use crate::ViewportCamera;

/// A marker's pin is drawn, and picked, this large.
pub(crate) const PIN_RADIUS: f32 = 7.0;

/// A press that has moved less than this many points is still a click.
const CLICK_SLOP: f32 = 4.0;

/// The left button and the pointer over the viewport, and what they point into.
#[non_exhaustive]
pub struct ToolInput<'a> {
    /// The viewport's interface.
    pub ui: &'a Ui,
    /// The editor's camera.
    pub view: ViewportCamera,
    /// The open map.
    pub map: &'a Arc<EditableMap>,
    /// Where the pointer is, while it is over the viewport or dragging from it.
    pub pointer: Option<Pos2>,
    /// Where the button went down, in the frame in which it did.
    pub pressed_at: Option<Pos2>,
    /// Whether the button is down.
    pub is_down: bool,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether keys are the viewport's, rather than a field's or a dialog's.
    pub has_keys: bool,
    /// The steps that places snap to, if they do.
    pub grid_m: Option<f64>,
    pub(super) flags: &'a HiddenAndLocked,
    pub(super) loose: &'a LoosePoses,
}

impl ToolInput<'_> {
    /// The object under `at` that may be picked. Locked ones let a click through.
    pub fn pick(&self, at: Pos2) -> Option<ObjectRef> {
        // Markers are few and small, and from afar their pins stand over everything.
        let pinned = self.map.markers().find(|(object, placement)| {
            let is_under = |foot: Pos2| foot.distance(at) <= PIN_RADIUS;
            let is_seen = self.map.cutaway_m.is_none_or(|y_m| placement.foot.y < y_m);
            is_seen
                && self.flags.is_free(*object)
                && self.view.to_screen(placement.foot).is_some_and(is_under)
        });
        let seen = || {
            let (ray, is_free) = (self.view.ray(at), |object| self.flags.is_free(object));
            let at_place = self.map.cast(ray, is_free);
            let length_m = at_place.map_or(ray.length_m, |(hit, _)| hit.distance_m);
            self.loose
                .cast(Ray { length_m, ..ray }, is_free)
                .map(|(_, object)| object)
                .or(at_place.and_then(|it| it.1))
        };
        pinned.map(|(object, _)| object).or_else(seen)
    }

    /// Whether something can be put on top of `object`.
    pub(crate) fn bears(&self, object: ObjectRef) -> bool {
        self.flags.is_shown(object)
    }
}

/// Where the left button went down on the viewport in this frame. In a slow frame the pointer may
/// already be elsewhere, or the button up again.
pub(crate) fn pressed_at(ui: &Ui, response: &Response) -> Option<Pos2> {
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
pub(crate) struct Press {
    pub from: Pos2,
    is_drag: bool,
}

impl Press {
    pub(crate) fn new(from: Pos2) -> Self {
        Self { from, is_drag: false }
    }

    /// Where the pointer is, once it has left the place of the press.
    pub(crate) fn dragged_to(&mut self, input: &ToolInput<'_>) -> Option<Pos2> {
        self.is_drag |= input.pointer.is_some_and(|at| at.distance(self.from) > CLICK_SLOP);
        input.pointer.filter(|_| self.is_drag)
    }

    pub(crate) fn is_drag(&self) -> bool {
        self.is_drag
    }
}
