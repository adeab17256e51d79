//! The Balance panel of a game that has none of its own.

use egui::{Grid, Response, RichText, Role, ScrollArea, Ui, WidgetInfo};
use nightjar_app::theme;
use nightjar_core::{Progress, Rules};

use super::{
    Balance, fade_if_stale,
    table::{self, LONGEST_RUN_S, Row, Runs, SEEDS, Table},
};
use crate::{Documents, cli::FIRST_SEED, sheet, widgets};

#[derive(Default)]
pub(crate) struct BalancePanel(Balance<Table>);

fn play<R: Rules>(data: &R::Data, _map: &str, progress: &Progress) -> Option<Table> {
    let runs = Runs { first_seed: FIRST_SEED, seeds: SEEDS, longest_s: LONGEST_RUN_S };
    Table::play::<R>(data, R::maps(data), runs, progress)
}

impl BalancePanel {
    /// Returns the map that was clicked.
    pub(crate) fn show<R: Rules>(
        &mut self,
        ui: &mut Ui,
        documents: &Documents,
        open: &str,
    ) -> Option<String> {
        let heading = |ui: &mut Ui| {
            ui.weak(format!(
                "The bot's mean over {SEEDS} seeds, their range, and the change since saving"
            ))
            .on_hover_text(format!(
                "A run is measured when it is over, or else after {LONGEST_RUN_S} s"
            ));
            if let Some(table) = self.0.latest() {
                sheet::copy_menu(ui, || table.sheet());
            }
            // The table covers every map, so opening another starts nothing again.
            self.0.update(ui, documents, "", play::<R>)
        };
        let is_fresh = ui.horizontal(heading).inner;
        fade_if_stale(ui, is_fresh);
        rows(ui, &*self.0.latest()?, self.0.saved().as_deref(), open)
    }
}

fn rows(ui: &mut Ui, table: &Table, saved: Option<&Table>, open: &str) -> Option<String> {
    let mut clicked = None;
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        Grid::new("results").striped(true).spacing([28.0, 6.0]).show(ui, |ui| {
            ui.weak("Map");
            for key in &table.keys {
                ui.weak(table::heading(key));
            }
            ui.end_row();
            for row in &table.rows {
                let title = ui
                    .selectable_label(row.map.name == open, widgets::shortened(&row.map.title, 28));
                if title.on_hover_text("Open this map").clicked() {
                    clicked = Some(row.map.name.clone());
                }
                let before = saved
                    .and_then(|saved| saved.rows.iter().find(|it| it.map.name == row.map.name));
                for key in &table.keys {
                    ui.horizontal(|ui| cell(ui, row, before, key));
                }
                ui.end_row();
            }
        });
    });
    clicked
}

fn cell(ui: &mut Ui, row: &Row, saved: Option<&Row>, key: &str) {
    let Some(spread) = row.spread(key) else {
        ui.weak("-");
        return;
    };
    let (mean, name) =
        (table::brief(spread.mean), format!("{}, {}", row.map.title, table::heading(key)));
    read_as(&ui.label(RichText::new(&mean).size(17.0).strong()), &format!("{name}: {mean}"));
    if let Some(range) = spread.range() {
        ui.label(RichText::new(range).size(11.5).weak());
    }
    let change = saved.and_then(|saved| Some(table::brief(spread.mean - saved.spread(key)?.mean)));
    if let Some(change) = change.filter(|change| change != "0") {
        let signed = if change.starts_with('-') { change } else { format!("+{change}") };
        read_as(
            &ui.colored_label(theme::ACCENT, &signed),
            &format!("{name}: {signed} since the last save"),
        );
    }
}

/// Tells a screen reader which row and column a number is in.
fn read_as(number: &Response, words: &str) {
    number.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
}
