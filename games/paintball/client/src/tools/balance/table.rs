//! The table of spawns.

use egui::{
    Align2, Button, Color32, FontId, Painter, Rangef, Rect, ScrollArea, Sense, Ui, pos2, vec2,
};
use nightjar_app::theme;
use nightjar_core::field;
use nightjar_editor::ValuePath;
use nightjar_editor::sheet::Sheet;
use nightjar_paintball_rules::{
    data::Map,
    survey::{Estimate, MIN_LIVES, OPENING_S, SpawnReport},
};

use super::{
    findings::Results,
    summary::{CHANGE_HELP, change},
};
use crate::tools::Cx;

const ROW_HEIGHT: f32 = 20.0;
/// The widths of the spawn's name, of its count of lives, and of its verdict.
const NAME_WIDTH: f32 = 50.0;
const LIVES_WIDTH: f32 = 44.0;
const VERDICT_WIDTH: f32 = 212.0;
/// Where, in a measure's column, its change begins and then its interval's plot.
const CHANGE_AT: f32 = 70.0;
const PLOT_AT: f32 = 112.0;
/// The narrowest and the widest of those columns.
const MEASURE_WIDTH: Rangef = Rangef { min: PLOT_AT, max: 230.0 };

struct Measure {
    heading: &'static str,
    of: fn(&SpawnReport) -> Option<Estimate>,
}

const MEASURES: [Measure; 3] = [
    Measure { heading: "Uses (%)", of: |spawn| spawn.uses_percent },
    Measure { heading: "Life (s)", of: |spawn| spawn.life_s },
    Measure { heading: "Exposure (%)", of: |spawn| spawn.exposure_percent },
];

/// Shows the table, and selects the spawn whose row is clicked.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, results: &Results) {
    let Some(findings) = &results.latest else { return };
    let fixed = NAME_WIDTH + LIVES_WIDTH + VERDICT_WIDTH;
    let measure_width = MEASURE_WIDTH.clamp((ui.available_width() - fixed) / MEASURES.len() as f32);
    let size = vec2(fixed + measure_width * MEASURES.len() as f32, ROW_HEIGHT);
    // The plots of one column share a scale, from zero.
    let scales = MEASURES.map(|measure| {
        let values = findings.spawns.iter().filter_map(measure.of).map(|it| it.value);
        1.25 * values.fold(f64::EPSILON, f64::max)
    });
    let in_map = cx.documents.get::<Map>(cx.map).map_or(0, |map| map.spawns.len());
    ScrollArea::both().id_salt("spawns").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().button_padding.y = 0.0;
        headings(ui, size, measure_width);
        for (index, spawn) in findings.spawns.iter().enumerate() {
            let path = ValuePath::of::<Map>(cx.map, field!["spawns", index]);
            let saved = results
                .saved
                .as_ref()
                .map(|saved| saved.spawns.get(cx.documents.find_saved(&path)?.index_in("spawns")?));
            let row = Row { index, spawn, saved };
            let button =
                ui.add(Button::selectable(cx.selection.contains(&path), "").min_size(size));
            row.paint(ui.painter(), button.rect, measure_width, scales);
            if button.accessible_name(row.in_words()).clicked() && index < in_map {
                cx.selection.click(Some(path), ui.input(|input| input.modifiers.shift));
            }
        }
    });
}

fn headings(ui: &mut Ui, size: egui::Vec2, measure_width: f32) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let columns = [("Spawn", NAME_WIDTH), ("Lives", LIVES_WIDTH)].into_iter();
    let columns = columns.chain(MEASURES.map(|measure| (measure.heading, measure_width)));
    let mut x = 0.0;
    for (heading, width) in columns.chain([("Verdict", VERDICT_WIDTH)]) {
        write(ui.painter(), rect, x, heading, theme::MUTED);
        x += width;
    }
    response.on_hover_text(format!(
        "Uses: the share of all lives that began there.\n\
         Life: the time lived for each knockout.\n\
         Exposure: the share of a life's first {OPENING_S} s that an opponent has the player in sight.\n\
         Each has its 95% confidence interval. {CHANGE_HELP}."
    ));
}

fn write(painter: &Painter, row: Rect, x: f32, text: &str, color: Color32) {
    let at = row.left_center() + vec2(6.0 + x, 0.0);
    painter.text(at, Align2::LEFT_CENTER, text, FontId::proportional(12.0), color);
}

struct Row<'a> {
    index: usize,
    spawn: &'a SpawnReport,
    /// `None` with nothing to compare, and `Some(None)` for a spawn that the saved map lacks.
    saved: Option<Option<&'a SpawnReport>>,
}

impl Row<'_> {
    fn is_new(&self) -> bool {
        matches!(self.saved, Some(None))
    }

    fn change(&self, measure: &Measure) -> Option<(String, Color32)> {
        change((measure.of)(self.spawn), (measure.of)(self.saved??), 1)
    }

    fn paint(&self, painter: &Painter, rect: Rect, measure_width: f32, scales: [f64; 3]) {
        let color = if self.spawn.unfair.is_some() { theme::ERROR } else { theme::TEXT };
        write(painter, rect, 0.0, &(self.index + 1).to_string(), color);
        if self.is_new() {
            write(painter, rect, 18.0, "new", theme::ACCENT);
        }
        write(painter, rect, NAME_WIDTH, &self.spawn.uses.to_string(), color);
        let mut x = NAME_WIDTH + LIVES_WIDTH;
        for (measure, scale) in MEASURES.iter().zip(scales) {
            let estimate = (measure.of)(self.spawn);
            write(painter, rect, x, &figure(estimate), color);
            if let Some((text, color)) = self.change(measure) {
                write(painter, rect, x + CHANGE_AT, &text, color);
            }
            let room =
                Rangef::new(rect.left() + x + PLOT_AT, rect.left() + x + measure_width - 12.0);
            if let Some(estimate) = estimate.filter(|_| room.span() > 24.0) {
                plot(painter, room, rect.center().y, estimate, scale, color);
            }
            x += measure_width;
        }
        let color = if self.spawn.unfair.is_some() { theme::ERROR } else { theme::MUTED };
        write(painter, rect, x, &verdict(self.spawn), color);
    }

    /// For a screen reader.
    fn in_words(&self) -> String {
        let new = if self.is_new() { ", new" } else { "" };
        let mut words = format!("Spawn {}{new}: {} lives", self.index + 1, self.spawn.uses);
        for measure in &MEASURES {
            words += &format!(". {} {}", measure.heading, figure((measure.of)(self.spawn)));
            if let Some((change, _)) = self.change(measure) {
                words += &format!(", {change} since the last save");
            }
        }
        format!("{words}. {}", verdict(self.spawn))
    }
}

/// A dot at the estimate, on a bar that spans its interval.
fn plot(painter: &Painter, room: Rangef, y: f32, estimate: Estimate, scale: f64, color: Color32) {
    let x = |value: f64| room.min + room.span() * (value / scale).clamp(0.0, 1.0) as f32;
    painter.hline(room, y, (1.0, theme::LINE));
    let interval = x(estimate.value - estimate.margin)..=x(estimate.value + estimate.margin);
    painter.hline(interval, y, (4.0, color.gamma_multiply(0.35)));
    painter.circle_filled(pos2(x(estimate.value), y), 2.5, color);
}

fn figure(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".to_owned(), |estimate| estimate.to_string())
}

fn verdict(spawn: &SpawnReport) -> String {
    match spawn.unfair {
        Some(unfair) => format!("Unfair: {unfair}"),
        None if spawn.uses == 0 => "Not used".to_owned(),
        None if spawn.uses < MIN_LIVES => "Too few lives to tell".to_owned(),
        None => "No sign of unfairness".to_owned(),
    }
}

/// The table for a terminal.
pub(in crate::tools) fn in_text(spawns: &[SpawnReport]) -> String {
    let line = |name: &str, lives: &str, [uses, life, exposure]: [String; 3], verdict: &str| {
        format!("{name:<7}{lives:<7}{uses:<14}{life:<16}{exposure:<14}{verdict}\n")
    };
    let mut text = line("Spawn", "Lives", MEASURES.map(|it| it.heading.to_owned()), "Verdict");
    for (number, spawn) in (1..).zip(spawns) {
        let figures = MEASURES.map(|measure| figure((measure.of)(spawn)));
        text += &line(&format!("{number}"), &spawn.uses.to_string(), figures, &verdict(spawn));
    }
    text
}

/// The table for a spreadsheet.
pub(in crate::tools) fn sheet(spawns: &[SpawnReport]) -> Sheet {
    Sheet::of((1..).zip(spawns).map(|(number, spawn)| {
        let value = |estimate: Option<Estimate>| estimate.map(|it| it.value);
        let margin = |estimate: Option<Estimate>| estimate.map(|it| it.margin);
        serde_json::json!({
            "spawn": number,
            "lives": spawn.uses,
            "uses_percent": value(spawn.uses_percent),
            "uses_margin": margin(spawn.uses_percent),
            "life_s": value(spawn.life_s),
            "life_margin": margin(spawn.life_s),
            "exposure_percent": value(spawn.exposure_percent),
            "exposure_margin": margin(spawn.exposure_percent),
            "verdict": verdict(spawn),
        })
    }))
}
