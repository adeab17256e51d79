//! The groups of a waves file, each over a timeline of the waves that it comes on.

use egui::{Color32, Rect, RichText, ScrollArea, Ui};
use nightjar_app::theme;
use nightjar_core::field;
use nightjar_editor::{ValuePath, widgets};

use super::{Cx, waves_file};
use crate::{Group, MAX_GROUPS, MapFile, RulesFile, WavesFile, brief};

/// The open map's waves file.
pub(super) struct Open<'a> {
    pub name: &'a str,
    pub waves: &'a WavesFile,
    pub rules: &'a RulesFile,
}

const TIMELINE_HEIGHT: f32 = 3.0;

fn item(file: &str, index: usize) -> ValuePath {
    ValuePath::of::<WavesFile>(file, field!["groups", index])
}

/// Adds a group to the waves file called `file`.
pub(super) fn add_button(ui: &mut Ui, cx: &mut Cx, file: &str) {
    let count = cx.documents.get::<WavesFile>(file).map_or(MAX_GROUPS, |waves| waves.groups.len());
    let rules = cx.documents.get::<RulesFile>("");
    let add = |ui: &mut Ui| widgets::icon_button(ui, "➕", "Add a group");
    if let Some(enemy) = rules.as_ref().and_then(|rules| rules.enemies.first())
        && ui.add_enabled_ui(count < MAX_GROUPS, add).inner.clicked()
    {
        let group = waves_file::group_of(&enemy.name);
        cx.documents.edit(file, "Add a group", |waves: &mut WavesFile| waves.groups.push(group));
        cx.selection.set([item(file, count)]);
    }
}

/// The timelines run from the first wave to the `last`.
pub(super) fn list(ui: &mut Ui, cx: &mut Cx, open: &Open<'_>, last: u32) {
    let map = cx.documents.get::<MapFile>(cx.map);
    let has_road = |name: &str| map.iter().flat_map(|map| map.all_roads()).any(|it| it.0 == name);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, group) in open.waves.groups.iter().enumerate() {
            let (item, kind) = (item(open.name, index), open.rules.enemy(&group.enemy));
            let (title, color) = match kind {
                Some(kind) if group.road.as_deref().is_none_or(has_road) => {
                    (kind.title.clone(), theme::color(kind.color))
                }
                _ => (format!("⛔ {}", group.enemy), ui.visuals().error_fg_color),
            };
            let (title, formula) = (RichText::new(title).color(color), formula(group));
            let row = widgets::list_row(ui, cx.selection.contains(&item), title, &formula);
            let strip = row
                .rect
                .with_min_y(row.rect.bottom() - TIMELINE_HEIGHT)
                .translate(egui::vec2(0.0, 2.0));
            timeline(ui, strip.shrink2(egui::vec2(6.0, 0.0)), group, color, open.waves, last);
            let tip =
                format!("{formula}\nEdit this group in the inspector. w is the wave's number.");
            if row.on_hover_text(tip).clicked() {
                cx.selection.set([item]);
            }
        }
    });
}

/// A mark for each wave, lit where the group comes, and dimmed past the wave that wins.
fn timeline(ui: &Ui, strip: Rect, group: &Group, color: Color32, waves: &WavesFile, last: u32) {
    let pitch = strip.width() / last as f32;
    for wave in 1..=last {
        let is_replaced = waves.explicit.iter().any(|explicit| explicit.wave == wave);
        let fill = if group.count_on(wave) > 0 && !is_replaced { color } else { theme::LINE };
        let left = strip.left() + pitch * (wave - 1) as f32;
        let mark = Rect::from_x_y_ranges(left..=left + pitch * 0.85, strip.y_range());
        let strength = if wave > waves.waves_to_win { 0.35 } else { 0.85 };
        ui.painter().rect_filled(mark, 0, fill.gamma_multiply(strength));
    }
}

/// A group's count in short: "7 + 1.6w, 3 to 9, south".
fn formula(group: &Group) -> String {
    let growth = format!(
        "{}w",
        if group.count_per_wave == 1.0 { String::new() } else { brief(group.count_per_wave) }
    );
    let mut text = match (group.count, group.count_per_wave > 0.0) {
        (count, false) => count.to_string(),
        (0, true) => growth,
        (count, true) => format!("{count} + {growth}"),
    };
    if group.every > 1 {
        text += &format!(", every {}", group.every);
    }
    match (group.from_wave, group.to_wave) {
        (from, Some(to)) => text += &format!(", {from} to {to}"),
        (from @ 2.., None) => text += &format!(", from {from}"),
        (_, None) => {}
    }
    if let Some(road) = &group.road {
        text += &format!(", {road}");
    }
    text
}
