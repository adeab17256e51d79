//! The Network tab's plots of corrections and bytes.

use egui::{Color32, Ui};
use egui_plot::{Bar, BarChart, Line, Plot};
use nightjar_app::theme;
use nightjar_editor::widgets::small_plot;
use nightjar_net::predict::Corrections;

use super::practice::{Practice, SAMPLE_EVERY, SAMPLES};

type Cause = (&'static str, Color32, fn(&Corrections) -> u64);
const CAUSES: [Cause; 4] = [
    ("respawn", theme::MUTED, |counts| counts.respawn),
    ("reload", theme::ACCENT, |counts| counts.reload),
    ("stall", theme::WARNING, |counts| counts.stall),
    ("unexplained", theme::ERROR, |counts| counts.unexplained),
];

pub(super) fn show(ui: &mut Ui, practice: &Practice) {
    let totals = practice.samples.back().map(|sample| sample.corrections).unwrap_or_default();
    let rates = |bytes: fn((u64, u64)) -> u64| {
        practice.series(|from, to| {
            let sent = bytes(to.bytes_up_and_down) - bytes(from.bytes_up_and_down);
            sent as f64 / 1000.0 / (to.at - from.at).as_secs_f64()
        })
    };
    let ways = [
        ("down", theme::GOOD, rates(|bytes| bytes.1)),
        ("up", theme::ACCENT, rates(|bytes| bytes.0)),
    ];
    ui.columns_const(|[left, right]| {
        legend(
            left,
            "Corrections",
            CAUSES.map(|(name, color, count)| (format!("{} {name}", count(&totals)), color)),
        );
        plot("corrections", 4.0).show(left, |plot| {
            let mut charts: Vec<BarChart> = Vec::new();
            for (name, color, count) in CAUSES {
                let counts = practice.series(|from, to| {
                    count(&to.corrections).saturating_sub(count(&from.corrections)) as f64
                });
                let bars = counts
                    .into_iter()
                    .map(|[ago_s, count]| Bar::new(ago_s, count).stroke((0.0, color)).fill(color));
                let chart =
                    BarChart::new(name, bars.collect()).width(SAMPLE_EVERY.as_secs_f64() * 0.8);
                charts.push(chart.stack_on(&charts.iter().collect::<Vec<_>>()));
            }
            charts.into_iter().for_each(|chart| plot.bar_chart(chart));
        });
        let newest = |series: &[[f64; 2]]| series.last().map_or(0.0, |[_, rate]| *rate);
        legend(
            right,
            "kB a second",
            ways.iter()
                .map(|(name, color, series)| (format!("{:.1} {name}", newest(series)), *color)),
        );
        plot("bytes", 3.0).show(right, |plot| {
            ways.into_iter()
                .for_each(|(name, color, series)| plot.line(Line::new(name, series).color(color)));
        });
    });
}

fn legend(ui: &mut Ui, title: &str, entries: impl IntoIterator<Item = (String, Color32)>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(title);
        for (text, color) in entries {
            ui.add(egui::Label::new(egui::RichText::new(text).size(12.0).color(color)).extend());
        }
    });
}

/// A plot of the last samples against seconds before now.
fn plot(id: &str, least_top: f64) -> Plot<'static> {
    let span_s = SAMPLE_EVERY.as_secs_f64() * SAMPLES as f64;
    let plot = small_plot(id, |value| value.to_string()).show_x(false).show_y(false);
    plot.include_x(-span_s).include_x(0.0).include_y(least_top)
}
