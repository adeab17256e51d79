//! The reach of a brush.

use std::ops::RangeInclusive;

use egui::{Key, Modifiers, Ui};

use crate::widgets;

const RADIUS_M: RangeInclusive<f32> = 0.5..=60.0;
const RADIUS_HELP: &str = "How far the brush reaches. [ and ] change it too";
/// A bracket key multiplies or divides a radius by this.
const RADIUS_STEP: f32 = 1.2;

/// Lets the bracket keys change a brush's radius.
pub(crate) fn resize_by_keys(ui: &Ui, radius_m: &mut f32) {
    let presses =
        |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i32;
    let steps = presses(Key::CloseBracket) - presses(Key::OpenBracket);
    if steps != 0 {
        *radius_m = (*radius_m * RADIUS_STEP.powi(steps)).clamp(*RADIUS_M.start(), *RADIUS_M.end());
        ui.request_repaint();
    }
}

pub(crate) fn slider(ui: &mut Ui, radius_m: &mut f32) {
    widgets::slider(ui, "Radius", radius_m, RADIUS_M, " m", RADIUS_HELP);
}
