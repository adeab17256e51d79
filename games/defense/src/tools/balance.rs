//! The Balance panel: how far each of the bot's plans gets on the open map.

use egui::{Align2, Color32, Grid, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use nightjar_app::theme;
use nightjar_core::{Progress, Rules};
use nightjar_editor::{
    balance::{self, Balance, ResultCell},
    cli::FIRST_SEED,
    widgets,
};

use super::{Cx, charts, sim, watching};
use crate::{
    Cell, CellKind, Data, Defense, Plan, World,
    balance::{PlanResults, Run, SEEDS, TOWER_COUNTS, Table, WaveRecord},
    brief,
};

const LEAST_CELL: egui::Vec2 = vec2(44.0, 40.0);
const LARGEST_CELL: egui::Vec2 = vec2(80.0, 64.0);
const GAP: egui::Vec2 = vec2(4.0, 4.0);
/// The room that the table's row and column headings take.
const HEADINGS: egui::Vec2 = vec2(90.0, 24.0);

struct Report {
    /// The world that it was played on, which may be a few edits old.
    world: World,
    table: Table,
    /// A line for each of the map's towers that the bot could not place.
    skipped: Vec<String>,
}

fn play(data: &Data, map: &str, progress: &Progress) -> Option<Report> {
    let world = Defense::build(data, map)?;
    let table = Table::play(&world, FIRST_SEED, SEEDS, progress)?;
    Some(Report { skipped: sim::skipped(&Plan::whole(&world), &world), world, table })
}

pub(super) struct BalancePanel {
    balance: Balance<Report>,
    /// The entry whose typical game the plots show.
    chosen: usize,
}

impl Default for BalancePanel {
    fn default() -> Self {
        Self { balance: Balance::default(), chosen: TOWER_COUNTS.len() - 1 }
    }
}

impl BalancePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let [mut table, mut node, mut credits, mut damage] =
            charts::columns(ui, [0.37, 0.21, 0.21, 0.21]);
        let heading = |ui: &mut Ui| {
            ui.weak(format!("Falls on wave ({SEEDS} seeds)")).on_hover_text("The commonest wave on which the cluster falls, and below it the spread over the seeds");
            let is_fresh = self.balance.update(ui, cx.documents, cx.map, play);
            if let Some(report) =
                self.balance.latest().filter(|it| is_fresh && !it.skipped.is_empty())
            {
                let text = format!("⚠ {} skipped", widgets::count(report.skipped.len(), "tower"));
                ui.colored_label(theme::WARNING, text).on_hover_text(report.skipped.join("\n"));
            }
            is_fresh
        };
        let is_fresh = table.horizontal(heading).inner;
        let (Some(report), saved) = (self.balance.latest(), self.balance.saved()) else { return };
        let saved = saved.as_ref().map(|saved| &saved.table);
        for ui in [&mut table, &mut node, &mut credits, &mut damage] {
            balance::fade_if_stale(ui, is_fresh);
        }
        let shown = self.table(&mut table, cx, &report.table, saved);

        let entry = &report.table.entries[shown];
        let over_plots = node.max_rect().union(damage.max_rect());
        let caption = caption(&mut ui.new_child(UiBuilder::new().max_rect(over_plots)), entry);
        for ui in [&mut node, &mut credits, &mut damage] {
            ui.add_space(caption.height());
        }
        let plot = |ui: &mut Ui, title, color, value: fn(&WaveRecord) -> f64| {
            let values =
                |entry: &PlanResults| entry.typical().waves.iter().map(value).collect::<Vec<_>>();
            let saved = saved.map(|saved| values(&saved.entries[shown]));
            charts::by_wave(ui, title, color, &values(entry), saved.as_deref());
        };
        plot(&mut node, "Node HP", charts::NODE, |wave| wave.node_hp.into());
        plot(&mut credits, "Credits", charts::CREDITS, |wave| wave.credits as f64);
        damage_map(&mut damage, &report.world, &entry.plan, entry.typical());
    }

    /// Returns the entry to plot: the one under the pointer, or else the one last clicked.
    fn table(&mut self, ui: &mut Ui, cx: &mut Cx, table: &Table, saved: Option<&Table>) -> usize {
        let mut hovered = None;
        let cells = vec2(TOWER_COUNTS.len() as f32, 2.0);
        let size = ((ui.available_size() - HEADINGS) / cells - GAP).clamp(LEAST_CELL, LARGEST_CELL);
        Grid::new("results").spacing(GAP).show(ui, |ui| {
            ui.label("");
            for towers in TOWER_COUNTS {
                ui.add_sized(
                    [size.x, 14.0],
                    egui::Label::new(RichText::new(widgets::count(towers, "tower")).size(12.0)),
                );
            }
            for (index, entry) in table.entries.iter().enumerate() {
                if index.is_multiple_of(TOWER_COUNTS.len()) {
                    ui.end_row();
                    ui.horizontal(|ui| {
                        ui.label(if entry.plan.upgrades { "Upgrades" } else { "No upgrades" });
                        ui.add_space(6.0);
                    });
                }
                let before = saved.map(|saved| &saved.entries[index]);
                let response = result(ui, size, entry, before, index == self.chosen);
                hovered = hovered.or(response.hovered().then_some(index));
                if response.clicked() {
                    self.chosen = index;
                    watching::begin(cx, entry.plan.clone(), entry.typical().seed);
                }
            }
        });
        hovered.unwrap_or(self.chosen)
    }
}

/// Says whose game the plots show, and how to read them.
fn caption(ui: &mut Ui, entry: &PlanResults) -> Rect {
    let row = ui.horizontal(|ui| {
        ui.strong(watching::in_words(entry.towers, entry.plan.upgrades));
        let key = RichText::new("Dashed: as last saved. Brighter road: more damage.").weak();
        ui.add(egui::Label::new(key).truncate());
    });
    row.response.rect
}

/// One result: the commonest ending, its spread over the seeds, and its change since the last save.
fn result(
    ui: &mut Ui,
    size: egui::Vec2,
    entry: &PlanResults,
    saved: Option<&PlanResults>,
    is_chosen: bool,
) -> egui::Response {
    let (run, plan) = (entry.typical(), watching::in_words(entry.towers, entry.plan.upgrades));
    let name = format!("{plan}: {}", sim::ending_in_words(run));
    let mut cell = ResultCell::new(ui, size, is_chosen, name);
    let [upper, lower] = [-7.0, 12.0].map(|down| cell.rect.center() + vec2(0.0, down));
    let strong = ui.visuals().strong_text_color();
    let weak = if is_chosen { theme::TEXT } else { ui.visuals().weak_text_color() };
    cell.write(upper, Align2::CENTER_CENTER, &sim::ending(run), 19.0, strong);
    let spread = sim::spread(entry).unwrap_or("always".into());
    cell.write(lower, Align2::CENTER_CENTER, &spread, 11.0, weak);
    let change =
        saved.map_or(0, |saved| run.waves.len() as i64 - saved.typical().waves.len() as i64);
    cell.change(cell.rect.right_top() + vec2(-3.0, 1.0), Align2::RIGHT_TOP, change);
    cell.finish("Click to watch this game in place of yours.")
}

/// The board in small, with each road cell as hot as the damage done on it.
fn damage_map(ui: &mut Ui, world: &World, plan: &Plan, run: &Run) {
    charts::heading(ui, "Where the damage is done", charts::HP);
    let board = vec2(world.map.columns as f32, world.map.rows as f32);
    let pitch = (ui.available_size() / board).min_elem().max(0.0);
    let (rect, response) = ui.allocate_exact_size(board * pitch, Sense::hover());
    let place = |Cell([column, row]): Cell| {
        Rect::from_min_size(
            rect.min + vec2(column as f32, row as f32) * pitch,
            egui::Vec2::splat(pitch),
        )
    };
    let (painter, most) =
        (ui.painter(), run.damage.iter().copied().fold(f64::MIN_POSITIVE, f64::max));
    painter.rect_filled(rect, 3, ui.visuals().extreme_bg_color);
    let mut about = None;
    for (cell, &hp) in world.cells().zip(&run.damage) {
        let color = match world.cell_kind(cell) {
            CellKind::Road => heat((hp / most) as f32),
            CellKind::Blocked => ui.visuals().faint_bg_color,
            CellKind::Free | CellKind::Outside => continue,
        };
        painter.rect_filled(place(cell).shrink(pitch * 0.05), 1, color);
        if response.hover_pos().is_some_and(|pointer| place(cell).contains(pointer)) {
            about = Some(format!("{} HP lost at {cell}", brief(hp.round())));
        }
    }
    for placement in plan.towers.iter().filter(|it| world.cell_kind(it.cell) == CellKind::Free) {
        if let Some(kind) = world.rules.tower(&placement.tower) {
            kind.shape.paint(
                painter,
                place(placement.cell).center(),
                pitch * 0.3,
                theme::color(kind.color),
            );
        }
    }
    response.on_hover_text_at_pointer(
        about.unwrap_or("The brighter the road, the more HP enemies lost there".into()),
    );
}

/// From cold slate, through red, to pale yellow.
fn heat(share: f32) -> Color32 {
    let [cold, warm, hot] = [
        Color32::from_rgb(38, 50, 70),
        Color32::from_rgb(226, 66, 92),
        Color32::from_rgb(255, 236, 160),
    ];
    if share < 0.5 {
        cold.lerp_to_gamma(warm, share * 2.0)
    } else {
        warm.lerp_to_gamma(hot, share * 2.0 - 1.0)
    }
}
