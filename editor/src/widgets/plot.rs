//! The look that the bottom panel's plots share.

use egui::FontId;
use egui_plot::{AxisHints, GridInput, GridMark, Plot};
use nightjar_app::theme;

/// A plot that rises from zero, holds still, and fits in very little room.
pub fn small_plot<'a>(id: &str, y_label: impl Fn(f64) -> String + 'a) -> Plot<'a> {
    let y_axis =
        axis(AxisHints::new_y()).min_thickness(24.0).formatter(move |mark, _| y_label(mark.value));
    Plot::new(id)
        .min_size(egui::Vec2::splat(24.0))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .include_y(0.0)
        .grid_color(theme::LINE)
        .x_grid_spacer(|input| round_marks(input, 1.0))
        .y_grid_spacer(|input| round_marks(input, 1.0))
        .custom_x_axes(vec![axis(AxisHints::new_x())])
        .custom_y_axes(vec![y_axis])
}

/// As [`small_plot`], for axes whose whole range may be a fraction. Both are labelled by `label`.
pub(crate) fn fine_plot<'a>(id: &str, label: fn(f64) -> String) -> Plot<'a> {
    small_plot(id, label)
        .x_grid_spacer(|input| round_marks(input, 1e-6))
        .y_grid_spacer(|input| round_marks(input, 1e-6))
        .custom_x_axes(vec![axis(AxisHints::new_x()).formatter(move |mark, _| label(mark.value))])
}

fn axis(hints: AxisHints<'_>) -> AxisHints<'_> {
    hints.label_spacing(0.0..=1.0).tick_label_font(FontId::proportional(10.5))
}

/// Two to five marks at round values, which is all that a plot this small has room for.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput, least_step: f64) -> Vec<GridMark> {
    let rough = ((high - low) / 5.0).max(least_step);
    let decade = 10_f64.powf(rough.log10().floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|it| it * decade)
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * decade);
    let values = (0..=5)
        .map(|nth| ((low / step_size).ceil() + f64::from(nth)) * step_size)
        .filter(|value| (low..=high).contains(value));
    values.map(|value| GridMark { value, step_size }).collect()
}
