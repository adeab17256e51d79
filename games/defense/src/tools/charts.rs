//! What the panels draw alike.

use egui::{Align2, Color32, RichText, Ui};
use egui_plot::{HoverPosition, Line, LineStyle, PlotPoint, Text, VLine};
use nightjar_app::theme;
use nightjar_editor::widgets::small_plot;

use crate::brief;

pub(super) const HP: Color32 = theme::ERROR;
pub(super) const NODE: Color32 = theme::GOOD;
pub(super) const CREDITS: Color32 = theme::WARNING;
const GOAL: Color32 = theme::ACCENT;

/// A chart's title, in a row as tall as the headings beside it so that they share a line.
pub(super) fn heading(ui: &mut Ui, title: &str, color: Color32) {
    ui.horizontal(|ui| ui.label(RichText::new(title).color(color).size(12.0)));
}

/// Plots a value for each wave from the first, with its values at the last save dashed behind it and
/// a flag on the wave that wins.
pub(super) fn by_wave(
    ui: &mut Ui,
    title: &str,
    color: Color32,
    values: &[f64],
    saved: Option<&[f64]>,
    goal: u32,
) {
    let points = |values: &[f64]| {
        (1..).zip(values).map(|(wave, &y)| [f64::from(wave), y]).collect::<Vec<_>>()
    };
    heading(ui, &format!("{title} by wave"), color);
    let y_label = |value: f64| match value {
        thousands @ 1e4..1e5 => format!("{}k", thousands / 1e3),
        value => brief(value),
    };
    let plot =
        small_plot(title, y_label).include_x(1.0).include_x(goal).label_formatter(|hover| {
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
        plot.vline(VLine::new("Goal", goal).color(GOAL).width(1.0));
        let top = values.iter().chain(saved.unwrap_or_default()).copied().fold(1.0, f64::max);
        let flag = RichText::new(format!("🏁 {goal} ")).size(11.0);
        let flag = Text::new("Goal", PlotPoint::new(goal, top * 1.14), flag);
        plot.text(flag.color(GOAL).anchor(Align2::RIGHT_CENTER));
    });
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
