//! What a mouse's wheel, or two fingers on a trackpad, ask of a viewport's camera.

use egui::{Event, MouseWheelUnit, Ui, Vec2};

pub(crate) struct Wheel {
    /// How far to move the picture, in points. With Shift held, scrolling pans.
    pub pan: Vec2,
    /// How far it has scrolled otherwise, in points.
    pub zoom: f32,
    /// The factor by which a pinch has spread.
    pub pinch: f32,
}

impl Wheel {
    pub(crate) fn read(ui: &Ui) -> Self {
        let line_points = ui.options(|options| options.input_options.line_scroll_speed);
        // egui's own total turns all that is scrolled with Shift sideways.
        let panned = |event: &Event| match event {
            Event::MouseWheel { unit, delta, modifiers, .. } if modifiers.shift => {
                *delta * if *unit == MouseWheelUnit::Point { 1.0 } else { line_points }
            }
            _ => Vec2::ZERO,
        };
        ui.input(|input| Self {
            pan: input.events.iter().map(panned).fold(Vec2::ZERO, |all, more| all + more),
            zoom: input.smooth_scroll_delta().y,
            pinch: input.zoom_delta(),
        })
    }
}
