//! What the Waves and Balance panels draw alike.

use egui::{Color32, FontId, RichText, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, Plot};
use nightjar_app::theme;
use nightjar_defense::brief;

pub(super) const HP: Color32 = theme::ERROR;
pub(super) const NODE: Color32 = theme::GOOD;
pub(super) const CREDITS: Color32 = theme::WARNING;

/// Plots a value for each wave from the first, with its values at the last save dashed behind it.
pub(super) fn by_wave(
    ui: &mut Ui,
    title: &str,
    color: Color32,
    values: &[f64],
    saved: Option<&[f64]>,
) {
    let points = |values: &[f64]| {
        (1..).zip(values).map(|(wave, &y)| [f64::from(wave), y]).collect::<Vec<_>>()
    };
    ui.label(RichText::new(format!("{title} by wave")).color(color).size(12.0));
    let small = FontId::proportional(10.5);
    let plot = Plot::new(title)
        .min_size(egui::Vec2::splat(24.0))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .include_y(0.0)
        .grid_color(theme::LINE)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .custom_x_axes(vec![
            AxisHints::new_x().label_spacing(0.0..=1.0).tick_label_font(small.clone()),
        ])
        .custom_y_axes(vec![
            AxisHints::new_y()
                .label_spacing(0.0..=1.0)
                .tick_label_font(small)
                .min_thickness(24.0)
                .formatter(|mark, _| match mark.value {
                    thousands @ 1e4..1e5 => format!("{}k", thousands / 1e3),
                    value => brief(value),
                }),
        ])
        .label_formatter(|hover| {
            let (HoverPosition::NearDataPoint { position, .. }
            | HoverPosition::Elsewhere { position }) = hover;
            let wave = position.x.round() as usize;
            Some(format!("Wave {wave}: {}", brief(*values.get(wave.checked_sub(1)?)?)))
        });
    plot.show(ui, |plot| {
        if let Some(saved) = saved.filter(|&saved| saved != values) {
            let line = Line::new("As saved", points(saved)).style(LineStyle::dashed_dense());
            plot.line(line.color(Color32::GRAY));
        }
        plot.line(
            Line::new(title, points(values)).color(color).width(2.0).fill(0.0).fill_alpha(0.1),
        );
    });
}

/// Two to five marks at round values, which is all that a plot this small has room for.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let rough = ((high - low) / 5.0).max(1.0);
    let decade = 10_f64.powf(rough.log10().floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|it| it * decade)
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * decade);
    let values =
        (0..=5).map(|nth| f64::from(nth) * step_size).filter(|value| (low..=high).contains(value));
    values.map(|value| GridMark { value, step_size }).collect()
}

/// Splits what is left of `ui` into columns that take these shares of its width.
pub(super) fn columns<const N: usize>(ui: &mut Ui, shares: [f32; N]) -> [Ui; N] {
    const GAP: f32 = 16.0;
    let whole = ui.available_rect_before_wrap();
    ui.advance_cursor_after_rect(whole);
    let mut left = whole.left();
    std::array::from_fn(|nth| {
        let width = ((whole.width() - GAP * (N - 1) as f32) * shares[nth]).max(0.0);
        let rect = egui::Rect::from_x_y_ranges(left..=left + width, whole.y_range());
        left += width + GAP;
        let mut column = ui.new_child(egui::UiBuilder::new().id_salt(nth).max_rect(rect));
        column.shrink_clip_rect(rect.expand(4.0));
        column
    })
}
