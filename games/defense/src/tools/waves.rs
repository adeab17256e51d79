//! The Waves panel: the groups, what each wave comes to, and plots of HP and income.

use std::collections::BTreeSet;

use egui::{Align, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use nightjar_app::theme;
use nightjar_core::field;
use nightjar_editor::{ValuePath, widgets};

use super::{
    Cx, charts, controls,
    files::FileMenu,
    groups::{self, Open},
    waves_file,
};
use crate::{ExplicitWave, MAX_NAMED_WAVE, RulesFile, Spawns, WaveSummary, WavesFile, brief};

/// The table goes this far into the endless waves.
const ENDLESS_ROWS: u32 = 5;
const ROW_HEIGHT: f32 = 20.0;
const NUMBER_WIDTH: f32 = 54.0;
const BUTTONS_WIDTH: f32 = 68.0;

pub(super) fn panel(ui: &mut Ui, cx: &mut Cx, menu: &mut FileMenu) {
    let [mut groups, mut table, mut hp, mut income] = charts::columns(ui, [0.28, 0.44, 0.14, 0.14]);
    let name = waves_file::name_for(cx.documents, cx.map).unwrap_or_default();
    groups.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        waves_file::picker(ui, cx, menu, &name);
        groups::add_button(ui, cx, &name);
    });
    let (Some(waves), Some(rules)) = (cx.documents.get::<WavesFile>(&name), cx.documents.get(""))
    else {
        let text = "The waves show once the map, its waves file and the rules can be read.";
        return widgets::note(&mut table, text);
    };
    let open = Open { name: &name, waves: &waves, rules: &rules };
    let written = waves.explicit.iter().map(|explicit| explicit.wave);
    let last =
        written.fold(waves.waves_to_win.saturating_add(ENDLESS_ROWS), u32::max).min(MAX_NAMED_WAVE);

    groups::list(&mut groups, cx, &open, last);
    open.table(&mut table, cx, last);

    let saved = cx.documents.saved();
    let saved = saved.named::<WavesFile>(&name).zip(saved.one::<RulesFile>());
    let plot = |ui: &mut Ui, title, color, value: fn(WaveSummary) -> f64| {
        let values = |waves: &WavesFile, rules: &RulesFile| {
            (1..=last).map(|wave| value(waves.summary(rules, wave))).collect::<Vec<_>>()
        };
        let saved = saved.as_ref().map(|(waves, rules)| values(waves, rules));
        charts::by_wave(
            ui,
            title,
            color,
            &values(&waves, &rules),
            saved.as_deref(),
            waves.waves_to_win,
        );
    };
    plot(&mut hp, "Total HP", charts::HP, |summary| summary.total_hp);
    plot(&mut income, "Income", charts::CREDITS, |summary| summary.income as f64);
}

impl Open<'_> {
    fn table(&self, ui: &mut Ui, cx: &mut Cx, last: u32) {
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let width = ui.available_width() - ui.spacing().scroll.bar_width - 4.0;
        let [number, enemies, hp, income, _] = cells(ui, width).1;
        for (rect, heading, align) in [
            (number, "Wave", Align::Min),
            (enemies, "Enemies", Align::Min),
            (hp, "Total HP", Align::Max),
            (income, "Income", Align::Max),
        ] {
            cell(ui, rect, align).weak(heading);
        }
        let playing = cx.play.session().map_or(0, |session| session.state().wave_number);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            last as usize,
            |ui, rows| {
                for wave in rows.map(|row| row as u32 + 1) {
                    ui.push_id(wave, |ui| self.row(ui, cx, wave, width, wave == playing));
                }
            },
        );
    }

    fn row(&self, ui: &mut Ui, cx: &mut Cx, wave: u32, width: f32, is_playing: bool) {
        let (row, [number, enemies, hp, income, buttons]) = cells(ui, width);
        if is_playing || !wave.is_multiple_of(2) {
            let fill = if is_playing {
                widgets::accent(ui).gamma_multiply(0.15)
            } else {
                ui.visuals().faint_bg_color
            };
            ui.painter().rect_filled(row, 3, fill);
        }
        let summary = self.waves.summary(self.rules, wave);
        let flag = if wave == self.waves.waves_to_win { " 🏁" } else { "" };
        cell(ui, number, Align::Min).label(format!(" {wave}{flag}"));
        cell(ui, hp, Align::Max).monospace(brief(summary.total_hp));
        cell(ui, income, Align::Max).monospace(brief(summary.income as f64));

        let mut list = cell(ui, enemies, Align::Min);
        list.shrink_clip_rect(enemies);
        if summary.counts.is_empty() {
            list.colored_label(ui.visuals().error_fg_color, "empty");
        }
        let spawns = self.waves.spawns(wave);
        for (kind, count) in summary.counts {
            let (icon, _) = list.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
            kind.shape.paint(list.painter(), icon.center(), 5.0, theme::color(kind.color));
            list.add_space(1.0);
            list.monospace(format!("{count:<2}"));
            let of_kind = spawns.iter().filter(|run| run.enemy == kind.name);
            let roads: BTreeSet<_> = of_kind.map(|run| run.road.as_deref()).collect();
            if roads.iter().any(Option::is_some) {
                let roads: Vec<_> = roads.iter().map(|road| road.unwrap_or("any")).collect();
                list.label(RichText::new(roads.join("+")).size(10.5).weak());
            }
            list.add_space(4.0);
        }
        let run = |run: &Spawns| {
            let road = run.road.as_ref().map(|road| format!(" by {road}")).unwrap_or_default();
            format!(
                "{} ×{}{road}",
                self.rules.enemy(&run.enemy).map_or(&run.enemy, |it| &it.title),
                run.count
            )
        };
        ui.interact(enemies, ui.make_persistent_id("enemies"), Sense::hover()).on_hover_ui(|ui| {
            ui.label(spawns.iter().map(run).collect::<Vec<_>>().join("\n"));
        });
        self.buttons(&mut cell(ui, buttons, Align::Max), cx, wave);
    }

    fn buttons(&self, ui: &mut Ui, cx: &mut Cx, wave: u32) {
        if widgets::icon_button(ui, "▶", &format!("Start at wave {wave}")).clicked() {
            controls::start_at_wave(cx, wave);
        }
        let Some(index) = self.waves.explicit.iter().position(|explicit| explicit.wave == wave)
        else {
            let step = format!("Replace wave {wave} by a list");
            let has_room = self.waves.explicit.len() < MAX_NAMED_WAVE as usize;
            if ui
                .add_enabled_ui(has_room, |ui| widgets::icon_button(ui, "✏", &step))
                .inner
                .clicked()
            {
                let explicit = ExplicitWave { wave, spawns: self.waves.spawns(wave) };
                cx.documents
                    .edit(self.name, &step, |file: &mut WavesFile| file.explicit.push(explicit));
                cx.selection.reveal(self.list(self.waves.explicit.len()));
            }
            return;
        };
        if widgets::icon_button(ui, "☰", &format!("Edit the list of wave {wave}")).clicked() {
            cx.selection.reveal(self.list(index));
        }
        let step = format!("Return wave {wave} to the groups");
        if widgets::icon_button(ui, "⟲", &step).clicked() {
            cx.documents
                .edit(self.name, &step, |file: &mut WavesFile| _ = file.explicit.remove(index));
            cx.selection.clear();
        }
    }

    /// The first count of a written-out wave. Revealing it unfolds the list in the inspector.
    fn list(&self, index: usize) -> ValuePath {
        ValuePath::of::<WavesFile>(self.name, field!["explicit", index, "spawns", 0, "count"])
    }
}

/// Takes a row of the table, and returns it and its five cells.
fn cells(ui: &mut Ui, width: f32) -> (Rect, [Rect; 5]) {
    let (row, _) = ui.allocate_exact_size(vec2(width.max(0.0), ROW_HEIGHT), Sense::hover());
    let from_right = |width: f32| (row.right() - width).max(row.left() + 44.0);
    let edges = [
        row.left(),
        row.left() + 44.0,
        from_right(BUTTONS_WIDTH + 2.0 * NUMBER_WIDTH),
        from_right(BUTTONS_WIDTH + NUMBER_WIDTH),
        from_right(BUTTONS_WIDTH),
        from_right(0.0),
    ];
    (
        row,
        std::array::from_fn(|nth| {
            Rect::from_x_y_ranges(edges[nth]..=edges[nth + 1], row.y_range())
        }),
    )
}

fn cell(ui: &mut Ui, rect: Rect, align: Align) -> Ui {
    let layout = if align == Align::Max { Layout::right_to_left } else { Layout::left_to_right };
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout(Align::Center)))
}
