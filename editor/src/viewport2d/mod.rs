//! The habits of every 2D viewport: pan, zoom and frame; click, Shift-click and box select; drag
//! with snapping, and nudge.
//!
//! [`Level2d`] gives a game all of that for its lists of objects. Tools that need more keep one
//! [`Viewport2d`], list their [`Handle`]s, and apply the [`Move`] that comes back.

mod handle;
mod level;
mod pointer;

use egui::{PointerButton, Pos2, Rect, Response, Ui, vec2};
use glam::DVec2;
use nightjar_render::{Camera, Camera2d};

use crate::{Context, ToolState, Tools, wheel::Wheel};

pub use handle::{Handle, Outline};
pub use level::{Level2d, Tools2d};
pub use pointer::Move;

/// The room left round what is framed, in points.
const MARGIN: f64 = 28.0;
/// The zoom's limits, as multiples of the zoom that shows the whole map.
const ZOOM_RANGE: (f64, f64) = (0.2, 40.0);
/// A single small object is framed no closer than this many times the whole map's zoom.
const CLOSEST_FRAME: f64 = 3.0;
/// A place is shown at this many times the whole map's zoom.
const PLACE_FRAME: f64 = 1.5;
/// How many points of wheel travel zoom by a factor of e.
const WHEEL_POINTS: f64 = 300.0;

/// A 2D viewport's camera and the gesture under way in it. y points down, as on screen.
#[derive(Debug)]
pub struct Viewport2d {
    rect: Rect,
    center: DVec2,
    /// Points on screen for each of the game's units.
    zoom: f64,
    /// The map that the designer has panned or zoomed. Any other is fitted to the viewport.
    placed_on: Option<String>,
    gesture: Option<pointer::Gesture>,
    hovered: Option<crate::ValuePath>,
}

impl Default for Viewport2d {
    fn default() -> Self {
        let (rect, center) = (Rect::ZERO, DVec2::ZERO);
        Self { rect, center, zoom: 1.0, placed_on: None, gesture: None, hovered: None }
    }
}

impl Viewport2d {
    /// Where a place in the game is on screen.
    pub fn to_screen(&self, at: DVec2) -> Pos2 {
        let offset = (at - self.center) * self.zoom;
        self.rect.center() + vec2(offset.x as f32, offset.y as f32)
    }

    /// The place in the game that is at `at` on screen.
    pub fn to_world(&self, at: Pos2) -> DVec2 {
        let offset = at - self.rect.center();
        self.center + DVec2::new(offset.x.into(), offset.y.into()) / self.zoom
    }

    /// Points on screen for each of the game's units.
    pub fn zoom(&self) -> f32 {
        self.zoom as f32
    }

    /// The camera that draws the game under the handles.
    pub fn camera(&self, ui: &Ui) -> Camera {
        let pixels_per_unit = self.zoom() * ui.pixels_per_point();
        Camera::Flat(Camera2d { center: self.center.as_vec2(), pixels_per_unit })
    }

    /// Pans with the middle or right button, zooms with the wheel, and frames on F. `whole` is the
    /// least and greatest corner of the map.
    pub fn navigate<T: Tools>(
        &mut self,
        ui: &Ui,
        response: &Response,
        cx: &Context<'_, T>,
        whole: [DVec2; 2],
        handles: &[Handle],
    ) {
        self.rect = response.rect;
        let whole_zoom = self.zoom_to_fit(whole);
        if cx.commands.frame {
            let selected = handles.iter().filter(|handle| cx.selection.contains(&handle.item));
            let bounds =
                selected.map(Handle::bounds).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            self.placed_on = bounds.map(|bounds| {
                self.center = bounds[0].midpoint(bounds[1]);
                self.zoom = self.zoom_to_fit(bounds).min(whole_zoom * CLOSEST_FRAME);
                cx.map.to_owned()
            });
        }
        if let Some(place) = cx.commands.look_at {
            self.center = place.truncate();
            self.zoom = whole_zoom * PLACE_FRAME;
            self.placed_on = Some(cx.map.to_owned());
        }
        // A map that grows under a drag must not pull the view from under the pointer.
        if self.placed_on.as_deref() != Some(cx.map)
            && !response.dragged()
            && !response.drag_stopped()
        {
            self.center = whole[0].midpoint(whole[1]);
            self.zoom = whole_zoom;
            self.placed_on = None;
        }
        if cx.is_playing_tool() {
            return;
        }
        let before = (self.center, self.zoom);
        if response.dragged_by(PointerButton::Middle)
            || response.dragged_by(PointerButton::Secondary)
        {
            self.center = self.to_world(self.rect.center() - response.drag_delta());
            ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        let Wheel { pan, zoom: wheel, pinch } = Wheel::read(ui);
        if response.hovered() && pan != egui::Vec2::ZERO {
            self.center = self.to_world(self.rect.center() - pan);
        }
        if let Some(pointer) = response.hover_pos().filter(|_| wheel != 0.0 || pinch != 1.0) {
            let under = self.to_world(pointer);
            let zoom = self.zoom * (f64::from(wheel) / WHEEL_POINTS).exp() * f64::from(pinch);
            self.zoom = zoom.clamp(whole_zoom * ZOOM_RANGE.0, whole_zoom * ZOOM_RANGE.1);
            self.center += under - self.to_world(pointer);
        }
        if before != (self.center, self.zoom) {
            self.placed_on = Some(cx.map.to_owned());
        }
    }

    /// Keeps its camera, for [`Tools::save_state`].
    pub fn save_state(&self, state: &mut ToolState) {
        state.put("viewport2d", &(self.center, self.zoom, &self.placed_on));
    }

    /// Takes its camera back.
    pub fn restore_state(&mut self, state: &ToolState) {
        if let Some((center, zoom, placed_on)) = state.get("viewport2d") {
            *self = Self { center, zoom, placed_on, ..Self::default() };
        }
    }

    fn zoom_to_fit(&self, [min, max]: [DVec2; 2]) -> f64 {
        let size = DVec2::new(self.rect.width().into(), self.rect.height().into());
        let room = (size - 2.0 * MARGIN).max(DVec2::ONE);
        (room / (max - min).max(DVec2::splat(1e-6))).min_element()
    }
}
