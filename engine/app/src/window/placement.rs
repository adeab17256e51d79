//! Where a window, and a pointer that a game has taken, may be.

use egui::{Event, Pos2, Vec2};
use serde::{Deserialize, Serialize};

/// What a window leaves of its screen for its own frame and a task bar, in points.
const SCREEN_MARGIN: Vec2 = Vec2::new(16.0, 96.0);

/// Where a window is, in the system's points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowPlace {
    /// Its outer corner. Wayland does not tell.
    corner: Option<[f32; 2]>,
    size: [f32; 2],
    is_maximized: bool,
}

impl WindowPlace {
    /// That of the window which `context` draws.
    pub fn of(context: &egui::Context) -> Self {
        let (zoom, size) = (context.zoom_factor(), context.viewport_rect().size());
        context.input(|input| Self {
            corner: input.viewport().outer_rect.map(|rect| (rect.min * zoom).into()),
            size: (size * zoom).into(),
            is_maximized: input.viewport().maximized == Some(true),
        })
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn apply(self, window: egui::ViewportBuilder) -> egui::ViewportBuilder {
        let window = window.with_inner_size(self.size).with_maximized(self.is_maximized);
        egui::ViewportBuilder { position: self.corner.map(Pos2::from), ..window }
    }
}

/// The size, in points, of a window that wants `size` on a screen of `screen_px` at `scale`.
pub fn fitted_size(size: Vec2, screen_px: Vec2, scale: f32) -> Vec2 {
    let room = screen_px / scale - SCREEN_MARGIN;
    if room.min_elem() > 0.0 { size.min(room.floor()) } else { size }
}

/// Makes all that the pointer does in `events` happen `at` one place.
///
/// X11 only confines a grabbed pointer to the window, and Wayland leaves it where it was. Either
/// way, it would go on clicking whatever is under it.
pub fn pin_pointer(events: &mut Vec<Event>, at: Pos2) {
    for event in events.iter_mut() {
        if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = event {
            *pos = at;
        }
    }
    events.insert(0, Event::PointerMoved(at));
}
