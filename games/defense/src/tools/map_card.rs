//! One map of a campaign as a card: its board, its towers, and how the good bot does on it.

use egui::{Align2, Rect, Ui, vec2};
use nightjar_app::theme;
use nightjar_core::names;
use nightjar_editor::{balance::ResultCell, widgets};

use super::{Cx, bots::Record, miniature, standings::Standings};
use crate::{MapFile, RulesFile};

/// The card of the map called `name`, which is at `index` in its campaign.
pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    size: egui::Vec2,
    (index, name): (usize, &str),
    standings: &Standings,
) {
    let name = names::spelt_as(name, cx.documents.parsed().names::<MapFile>()).to_owned();
    let (map, record) = (cx.documents.get::<MapFile>(&name), standings.record(&name));
    let title = format!("{}. {}", index + 1, map.as_ref().map_or(&name, |map| &map.title));
    let verdict = record.as_ref().map(|it| format!(": the good bot {}", it.in_words()));
    let cell =
        ResultCell::new(ui, size, name == cx.map, title.clone() + &verdict.unwrap_or_default());
    let inner = cell.rect.shrink(6.0);
    let color = if map.is_some() { ui.visuals().strong_text_color() } else { theme::ERROR };
    cell.write(inner.left_top(), Align2::LEFT_TOP, &widgets::shortened(&title, 17), 13.0, color);
    let Some(map) = map else {
        cell.finish("There is no such map, or its file cannot be read.");
        return;
    };
    let board = Rect::from_x_y_ranges(inner.x_range(), inner.top() + 19.0..=inner.bottom() - 35.0);
    miniature::plan(&cell.painter, board, &map);

    let rules = cx.documents.get::<RulesFile>("");
    let allowed: Vec<_> =
        rules.iter().flat_map(|it| &it.towers).filter(|it| map.allows(it)).collect();
    let pitch = (inner.width() / allowed.len().max(1) as f32).min(18.0);
    for (nth, kind) in allowed.iter().enumerate() {
        let at = inner.left_bottom() + vec2((nth as f32 + 0.5) * pitch, -23.0);
        kind.shape.paint(&cell.painter, at, pitch.min(15.0) * 0.3, theme::color(kind.color));
        let is_needed = standings.without(&name).any(|it| it.0 == kind.name && !it.1.mostly_wins());
        if is_needed && record.as_ref().is_some_and(Record::mostly_wins) {
            cell.painter.circle_stroke(at, pitch * 0.5, (1.0, theme::TEXT));
        }
    }
    if let Some(record) = record {
        let hp = record.hp_left().map(|hp| format!(", {} HP", hp.round())).unwrap_or_default();
        let text = format!("Wins {} of {}{hp}", record.wins(), record.games);
        let color =
            record.color(theme::ERROR).gamma_multiply(if standings.is_fresh { 1.0 } else { 0.5 });
        cell.write(inner.left_bottom(), Align2::LEFT_BOTTOM, &text, 11.5, color);
    }
    let line = |(kind, it): (&str, &Record)| format!("Without {kind} it {}.\n", it.in_words());
    let tip: String = standings.without(&name).map(line).collect();
    if cell.finish(&format!("{tip}Click to open it.")).clicked() {
        cx.open_map(name);
    }
}
