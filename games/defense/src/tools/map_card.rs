//! One map of a campaign as a card: its board, its towers, and how the good bot does on it.

use std::collections::BTreeMap;

use egui::{Align2, Rect, Ui, vec2};
use nightjar_app::theme;
use nightjar_core::{Progress, Rules, names};
use nightjar_editor::{balance::ResultCell, widgets};

use super::{Cx, bots::Standing, miniature};
use crate::{Data, Defense, MapFile, RulesFile};

/// By the map's name.
pub(super) type Standings = BTreeMap<String, Standing>;

/// Has the good bot play each map of each campaign.
pub(super) fn play(data: &Data, _map: &str, progress: &Progress) -> Option<Standings> {
    let maps = data.campaigns.values().flat_map(|campaign| &campaign.maps);
    let worlds: Vec<_> = maps
        .filter_map(|map| data.map_called(map))
        .filter_map(|map| Some((map, Defense::build(data, map)?)))
        .collect();
    progress.set_total(worlds.len() as u64);
    let standing = |(map, world): &(&str, _)| {
        Some(((*map).to_owned(), Standing::play(world, progress).inspect(|_| progress.advance())?))
    };
    worlds.iter().map(standing).collect()
}

/// The card of the map called `name`, which is at `index` in its campaign.
pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    size: egui::Vec2,
    (index, name): (usize, &str),
    standings: &Standings,
    is_fresh: bool,
) {
    let name = names::spelt_as(name, cx.documents.parsed().names::<MapFile>()).to_owned();
    let (map, standing) = (cx.documents.get::<MapFile>(&name), standings.get(&name));
    let title = format!("{}. {}", index + 1, map.as_ref().map_or(&name, |map| &map.title));
    let verdict = standing.map(|it| format!(": the good bot {}", it.record.in_words()));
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
        if standing.is_some_and(|it| it.needs(&kind.name)) {
            cell.painter.circle_stroke(at, pitch * 0.5, (1.0, theme::TEXT));
        }
    }
    let mut tip = String::new();
    if let Some(Standing { record, without }) = standing {
        let hp = record.hp_left().map(|hp| format!(", {} HP", hp.round())).unwrap_or_default();
        let text = format!("Wins {} of {}{hp}", record.wins(), record.games);
        let color = record.color(theme::ERROR).gamma_multiply(if is_fresh { 1.0 } else { 0.5 });
        cell.write(inner.left_bottom(), Align2::LEFT_BOTTOM, &text, 11.5, color);
        tip.extend(
            without.iter().map(|(kind, it)| format!("Without {kind} it {}.\n", it.in_words())),
        );
    }
    if cell.finish(&format!("{tip}Click to open it.")).clicked() {
        cx.open_map(name);
    }
}
