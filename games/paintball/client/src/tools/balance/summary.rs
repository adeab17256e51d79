//! The Balance tab's figures for the whole map.

use egui::{Color32, Grid, RichText, Ui};
use nightjar_app::theme;
use nightjar_paintball_rules::survey::{Estimate, Pace};

use super::findings::Results;

/// Bots that are stuck for more than this have found a fault in the map.
const MOST_STUCK_PERCENT: f64 = 0.1;

/// People stand still by choice, so being stuck is shown only if the games `are_bots`.
pub(super) fn show(ui: &mut Ui, results: &Results, are_bots: bool) {
    type Figure = fn(&Pace) -> Option<Estimate>;
    let figures: [(&str, Figure, usize); 5] = [
        ("Knockouts in ten minutes", |pace| pace.knockouts, 0),
        ("Shots in ten minutes", |pace| pace.shots, 0),
        ("Accuracy (%)", |pace| pace.accuracy_percent, 1),
        ("Red's captures in ten minutes", |pace| pace.captures.red, 1),
        ("Blue's captures in ten minutes", |pace| pace.captures.blue, 1),
    ];
    let Some(findings) = &results.latest else { return };
    let small = |text: &str| RichText::new(text).size(12.0);
    Grid::new("summary").min_row_height(15.0).min_col_width(0.0).spacing([8.0, 2.0]).show(
        ui,
        |ui| {
            let shown = if findings.pace.captures.red.is_some() { figures.len() } else { 3 };
            for (name, figure, decimals) in figures.into_iter().take(shown) {
                let now = figure(&findings.pace);
                ui.label(small(name).weak());
                ui.label(small(&now.map_or("-".to_owned(), |now| format!("{now:.decimals$}"))));
                let saved = results.saved.as_ref().and_then(|saved| figure(&saved.pace));
                if let Some((text, color)) = change(now, saved, decimals) {
                    ui.label(small(&text).color(color)).on_hover_text(CHANGE_HELP);
                }
                ui.end_row();
            }
            if !are_bots {
                return;
            }
            let color = match findings.stuck_percent > MOST_STUCK_PERCENT {
                true => theme::WARNING,
                false => ui.visuals().text_color(),
            };
            ui.label(small("Someone stuck (%)").weak())
                .on_hover_text("The share of ticks in which a player had got nowhere for 3 s");
            ui.label(small(&format!("{:.2}", findings.stuck_percent)).color(color));
        },
    );
}

pub(super) const CHANGE_HELP: &str =
    "The change since the last save. It is grey while it may be chance";

/// The change from `saved` to `now`, in a colour that says whether it is more than chance.
pub(super) fn change(
    now: Option<Estimate>,
    saved: Option<Estimate>,
    decimals: usize,
) -> Option<(String, Color32)> {
    let change = now?.minus(saved?);
    let color =
        if change.is_significant() { theme::ACCENT } else { theme::MUTED.gamma_multiply(0.7) };
    let scale = 10_f64.powi(decimals as i32);
    // Adding zero turns a negative zero into a plain one.
    let rounded = (change.value * scale).round() / scale + 0.0;
    Some((format!("{rounded:+.decimals$}"), color))
}
