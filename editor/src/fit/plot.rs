//! The plot of a search: the measure's mean and spread over the range, with the goal across it.

use egui::{Color32, RichText, Stroke, Ui};
use egui_plot::{
    Axis, FilledArea, HLine, HoverPosition, Line, LineStyle, MarkerShape, Points, Span, VLine,
};
use nightjar_app::theme;
use nightjar_core::schema::label_and_unit;

use super::{
    Goal, Runs, Sample,
    attempt::{Attempt, SearchStatus},
};
use crate::{
    balance::{brief, heading},
    inspector::spell,
    widgets::{self, count},
};

const MEAN: Color32 = theme::ACCENT;
const GOAL: Color32 = theme::GOOD;
const FRESH: Color32 = theme::WARNING;
const NOW: Color32 = theme::MUTED;

/// `now` is the number's value in the data.
pub(super) fn show(ui: &mut Ui, attempt: &Attempt, now: Option<f64>) {
    let Attempt { fit, samples, .. } = attempt;
    let Goal { measure, value: target, within, .. } = &fit.goal;
    key(ui, attempt);
    let plot = widgets::fine_plot("fit", |value| spell(value + 0.0))
        .include_x(fit.range[0])
        .include_x(fit.range[1])
        .include_y(target + within)
        .include_y(target - within)
        .label_formatter(|hover| {
            let (HoverPosition::NearDataPoint { position, .. }
            | HoverPosition::Elsewhere { position }) = hover;
            let distance = |sample: &Sample| (sample.value - position.x).abs();
            let sample = samples.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            let result = sample.runs.as_ref().map_or_else(String::clone, |it| figure(it, measure));
            Some(format!("At {}: {result}", spell(sample.value)))
        });
    plot.show(ui, |plot| {
        let band = Span::new("", target - within..=target + within).axis(Axis::Y);
        plot.span(band.fill(GOAL.gamma_multiply(0.12)).border(Stroke::NONE));
        plot.hline(HLine::new("Goal", *target).color(GOAL).style(LineStyle::dashed_dense()));
        if let Some(now) = now {
            plot.vline(VLine::new("Now", now).color(NOW).style(LineStyle::dotted_dense()));
        }
        let measured = |sample: &Sample| {
            let runs = sample.runs.as_ref().ok()?;
            Some(([sample.value, runs.mean(measure)?], runs.spread(measure)?))
        };
        // The curve breaks where a value was skipped.
        for stretch in samples.split(|sample| measured(sample).is_none()) {
            let (means, spreads): (Vec<_>, Vec<_>) = stretch.iter().filter_map(measured).unzip();
            if means.len() > 1 {
                let values: Vec<_> = means.iter().map(|[value, _]| *value).collect();
                let [low, high] =
                    [0, 1].map(|end| spreads.iter().map(|it| it[end]).collect::<Vec<_>>());
                plot.add(
                    FilledArea::new("", &values, &low, &high).fill_color(MEAN.gamma_multiply(0.18)),
                );
            }
            plot.line(Line::new("Mean", means.clone()).color(MEAN).width(2.0));
            plot.points(Points::new("Mean", means).color(MEAN).radius(2.5));
        }
        let skipped = samples.iter().filter(|it| it.runs.is_err()).map(|it| [it.value, 0.0]);
        let skipped = Points::new("Skipped", skipped.collect::<Vec<_>>());
        plot.points(skipped.shape(MarkerShape::Cross).color(theme::ERROR).radius(4.0));
        if let SearchStatus::Done(Some(best)) = &attempt.stage
            && let Some((mean, spread)) = best.fresh.mean(measure).zip(best.fresh.spread(measure))
        {
            let whisker = spread.map(|end| [best.value, end]).to_vec();
            plot.line(Line::new("Fresh seeds", whisker).color(FRESH).width(1.5));
            let point = Points::new("Fresh seeds", vec![[best.value, mean]]);
            plot.points(point.shape(MarkerShape::Diamond).color(FRESH).radius(6.0));
        }
    });
}

/// Says what each colour is.
fn key(ui: &mut Ui, Attempt { fit, .. }: &Attempt) {
    let entries = [
        (MEAN, format!("{}: mean and spread", heading(&fit.goal.measure))),
        (GOAL, format!("Goal: {} ± {}", spell(fit.goal.value), spell(fit.goal.within))),
        (FRESH, "On fresh seeds".to_owned()),
        (NOW, "Dotted: the current value".to_owned()),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.horizontal(|ui| {
            for (color, text) in entries {
                ui.label(RichText::new(text).color(color).size(11.5));
            }
        });
    });
}

/// A measure's mean and its spread: "4.6 s (3 to 7)".
pub(super) fn figure(runs: &Runs, key: &str) -> String {
    let Some((mean, [low, high])) = runs.mean(key).zip(runs.spread(key)) else {
        return "none".to_owned();
    };
    let mut text = format!("{} {}", brief(mean), label_and_unit(key).1).trim_end().to_owned();
    if low != high {
        let likely = if runs.is_rate(key) { "likely " } else { "" };
        text += &format!(" ({likely}{} to {})", brief(low), brief(high));
    }
    match runs.values(key).len() {
        games if games < runs.len() => format!("{text}, in {}", count(games, "game")),
        _ => text,
    }
}
