//! The Balance panel: each pilot's docking rate and mean score on each stage.

use egui::{Align2, Color32, Rect, Response, ScrollArea, Ui, vec2};
use nightjar_app::theme;
use nightjar_core::Progress;
use nightjar_editor::{
    balance::{Balance, ResultCell, fade_if_stale},
    cli::FIRST_SEED,
    sheet, widgets,
};

use super::{
    Cx,
    table::{self, mean_score, percent},
};
use crate::{
    Data,
    rules::{
        balance::{self, Results, Row},
        pilots::Pilot,
    },
};

const NARROWEST: f32 = 62.0;
const WIDEST: f32 = 110.0;

/// The parts of a bar, from the bottom.
const ENDINGS: [(Color32, &str); 4] = [
    (theme::GOOD, "docked"),
    (theme::ERROR, "hit a rival"),
    (theme::WARNING, "other crash"),
    (theme::MUTED, "timed out"),
];

#[derive(Default)]
pub(super) struct BalancePanel {
    results: Balance<Vec<Row>>,
    /// The pilot whose figures are written out, once one has been picked.
    pilot: Option<String>,
    /// The stage whose column was last brought into view.
    scrolled_to: String,
}

fn play(data: &Data, _map: &str, progress: &Progress) -> Option<Vec<Row>> {
    balance::table(data, &data.stage_order(), FIRST_SEED, progress)
}

impl BalancePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let seeds = cx.data.map_or(0, |data| data.tuning.autopilot.balance_seeds);
        let names = cx.data.map(|data| Pilot::names(&data.tuning)).unwrap_or_default();
        let picked = self.pilot.clone().filter(|name| names.contains(name));
        let pilot = picked.or(names.first().cloned()).unwrap_or_default();
        let heading = |ui: &mut Ui| {
            for name in &names {
                let button = ui.selectable_label(*name == pilot, name);
                let button = button.accessible_name(format!("Figures of {name}"));
                if button.on_hover_text("Write out this pilot's figures").clicked() {
                    self.pilot = Some(name.clone());
                }
            }
            ui.weak(format!("First tries, {seeds} seeds:")).on_hover_text(
                "A bar for each pilot. Under them is the mean score, and ± is percentage points since saving.",
            );
            for (color, words) in ENDINGS {
                ui.colored_label(color, words);
            }
            if let Some(rows) = self.results.latest() {
                sheet::copy_menu(ui, || table::sheet(&rows));
            }
            // The table covers every stage, so opening another starts nothing again.
            self.results.update(ui, cx.documents, "", play)
        };
        let is_fresh = ui.horizontal(heading).inner;
        let (Some(rows), saved) = (self.results.latest(), self.results.saved()) else { return };
        fade_if_stale(ui, is_fresh);
        let width = (ui.available_width() / rows.len() as f32 - 4.0).clamp(NARROWEST, WIDEST);
        let size = vec2(width, (ui.available_height() - 4.0).clamp(80.0, 260.0));
        ScrollArea::horizontal().show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| {
                for row in rows.iter() {
                    let mut before = saved.iter().flat_map(|rows| rows.iter());
                    let before = before.find(|saved| saved.stage == row.stage);
                    let is_open = row.stage == cx.map;
                    let column = column(ui, size, row, before, &pilot, is_open);
                    if is_open && self.scrolled_to != row.stage {
                        self.scrolled_to.clone_from(&row.stage);
                        column.scroll_to_me(None);
                    }
                    if column.clicked() {
                        cx.open_map(&row.stage);
                    }
                }
            });
        });
    }
}

/// A stage's tries as a stacked bar for each pilot, with the figures of `pilot` and their change
/// since the last save.
fn column(
    ui: &mut Ui,
    size: egui::Vec2,
    row: &Row,
    saved: Option<&Row>,
    pilot: &str,
    is_open: bool,
) -> Response {
    let own = row.all().find(|results| results.pilot == pilot).unwrap_or(&row.autopilot);
    let (rate, score) = (percent(own), mean_score(own));
    let name = format!("Stage {}: {rate}% docked, mean score {score}", row.stage);
    let mut cell = ResultCell::new(ui, size, is_open, name);
    let rect = cell.rect.shrink(5.0);
    let strong = ui.visuals().strong_text_color();
    cell.write(rect.center_top(), Align2::CENTER_TOP, &format!("{rate}%"), 16.0, strong);
    let title = widgets::shortened(&row.title, (size.x / 6.0) as usize);
    cell.write(rect.center_bottom(), Align2::CENTER_BOTTOM, &title, 11.0, theme::MUTED);
    let (figure_at, figure_anchor) = (rect.left_bottom() - vec2(0.0, 14.0), Align2::LEFT_BOTTOM);
    cell.write(figure_at, figure_anchor, &score, 13.0, theme::TEXT);
    let before = saved.into_iter().flat_map(Row::all).find(|results| results.pilot == own.pilot);
    let change = before.map_or(0, |before| rate - percent(before));
    cell.change(rect.right_bottom() - vec2(0.0, 15.0), Align2::RIGHT_BOTTOM, change);

    let bars = rect.with_min_y(rect.top() + 22.0).with_max_y(rect.bottom() - 33.0);
    let (pitch, mut tip) = (bars.width() / row.all().count() as f32, row.title.clone());
    for (place, results) in row.all().enumerate() {
        let left = bars.left() + pitch * place as f32;
        let area = bars.with_min_x(left + 1.0).with_max_x(left + pitch - 1.0);
        let opacity = if results.pilot == own.pilot { 0.95 } else { 0.4 };
        tip += &format!("\n{}: {}", results.pilot, bar(&cell.painter, area, results, opacity));
    }
    cell.finish(&format!("{tip}\nClick to open it."))
}

/// Paints one pilot's endings, and returns them in words.
fn bar(painter: &egui::Painter, area: Rect, results: &Results, opacity: f32) -> String {
    let counts = [results.docked, results.hit_rival, results.hit_other, results.out_of_time];
    let (mut bottom, mut endings) = (area.bottom(), Vec::new());
    for (count, (color, words)) in counts.into_iter().zip(ENDINGS).filter(|(count, _)| *count > 0) {
        let top = bottom - area.height() * count as f32 / results.flights as f32;
        painter.rect_filled(
            area.with_min_y(top).with_max_y(bottom),
            1,
            color.gamma_multiply(opacity),
        );
        bottom = top;
        endings.push(format!("{count} {words}"));
    }
    endings.extend((results.ran_dry > 0).then(|| format!("{} with no fuel left", results.ran_dry)));
    endings.join(", ")
}
