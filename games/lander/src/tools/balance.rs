//! The Balance panel: the autopilot's docking rate and mean score on each stage.

use egui::{Align2, Color32, Rect, Response, ScrollArea, Ui, vec2};
use nightjar_app::theme;
use nightjar_core::Progress;
use nightjar_editor::{
    balance::{Balance, ResultCell, fade_if_stale},
    cli::FIRST_SEED,
    widgets,
};

use super::{Cx, sim::mean_score};
use crate::{
    Data,
    rules::balance::{self, Row},
};

const NARROWEST: f32 = 62.0;
const WIDEST: f32 = 110.0;

/// The parts of a bar, from the bottom.
const ENDINGS: [(Color32, &str); 4] = [
    (theme::GOOD, "docked"),
    (theme::ERROR, "hit a rival"),
    (theme::WARNING, "hit ground or body"),
    (theme::MUTED, "timed out"),
];

#[derive(Default)]
pub(super) struct BalancePanel(Balance<Vec<Row>>);

fn play(data: &Data, _map: &str, progress: &Progress) -> Option<Vec<Row>> {
    balance::table(data, &data.stage_order(), FIRST_SEED, progress)
}

impl BalancePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let seeds = cx.data.map_or(0, |data| data.tuning.autopilot.balance_seeds);
        let heading = |ui: &mut Ui| {
            ui.weak(format!("The autopilot's first tries and mean score, over {seeds} seeds:"));
            for (color, words) in ENDINGS {
                ui.colored_label(color, words);
            }
            ui.weak("±: percentage points since saving");
            // The table covers every stage, so opening another starts nothing again.
            self.0.update(ui, cx.documents, "", play)
        };
        let is_fresh = ui.horizontal(heading).inner;
        let (Some(rows), saved) = (self.0.latest(), self.0.saved()) else { return };
        fade_if_stale(ui, is_fresh);
        let width = (ui.available_width() / rows.len() as f32 - 4.0).clamp(NARROWEST, WIDEST);
        let size = vec2(width, (ui.available_height() - 4.0).clamp(80.0, 260.0));
        ScrollArea::horizontal().show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| {
                for row in rows.iter() {
                    let before = saved
                        .iter()
                        .flat_map(|rows| rows.iter())
                        .find(|saved| saved.stage == row.stage);
                    if column(ui, size, row, before, row.stage == cx.map).clicked() {
                        cx.open_map(&row.stage);
                    }
                }
            });
        });
    }
}

/// A stage's tries as a stacked bar, with its figures and their changes since the last save.
fn column(
    ui: &mut Ui,
    size: egui::Vec2,
    row: &Row,
    saved: Option<&Row>,
    is_open: bool,
) -> Response {
    let percent = |row: &Row| (100.0 * row.docking_rate()).round() as i64;
    let name =
        format!("Stage {}: {}% docked, mean score {}", row.stage, percent(row), mean_score(row));
    let mut cell = ResultCell::new(ui, size, is_open, name);
    let rect = cell.rect.shrink(5.0);
    cell.write(
        rect.center_top(),
        Align2::CENTER_TOP,
        &format!("{}%", percent(row)),
        16.0,
        ui.visuals().strong_text_color(),
    );
    cell.write(
        rect.center_bottom() - vec2(0.0, 14.0),
        Align2::CENTER_BOTTOM,
        &mean_score(row),
        13.0,
        theme::TEXT,
    );
    cell.write(
        rect.center_bottom(),
        Align2::CENTER_BOTTOM,
        &widgets::shortened(&row.title, (size.x / 6.0) as usize),
        11.0,
        theme::MUTED,
    );

    let bar = Rect::from_x_y_ranges(
        rect.center().x - 9.0..=rect.center().x + 9.0,
        rect.top() + 22.0..=rect.bottom() - 33.0,
    );
    let counts = [row.docked, row.hit_rival, row.hit_other, row.out_of_time];
    let (mut bottom, mut tip) = (bar.bottom(), row.title.clone());
    for (count, (color, words)) in counts.into_iter().zip(ENDINGS).filter(|(count, _)| *count > 0) {
        let top = bottom - bar.height() * count as f32 / row.flights as f32;
        cell.painter.rect_filled(
            Rect::from_x_y_ranges(bar.x_range(), top..=bottom),
            1,
            color.gamma_multiply(0.85),
        );
        (bottom, tip) = (top, format!("{tip}\n{count} {words}"));
    }

    let change = saved.map_or(0, |saved| percent(row) - percent(saved));
    cell.change(bar.right_center() + vec2(2.0, 0.0), Align2::LEFT_CENTER, change);
    cell.finish(&format!("{tip}\nClick to open it."))
}
