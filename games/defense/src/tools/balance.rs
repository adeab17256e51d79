//! The Balance panel: how the good bot does on the open map, and how far each listed plan gets.

use egui::{Align2, Grid, Rect, Response, RichText, Ui, UiBuilder, vec2};
use nightjar_app::theme;
use nightjar_core::{Progress, Rules};
use nightjar_editor::{
    balance::{self, Balance, ResultCell},
    cli::FIRST_SEED,
    sheet, widgets,
};

use super::{
    Cx,
    bots::{self, Record},
    charts, miniature,
    report::{self, Report},
    watching,
};
use crate::{
    Data, Defense, Plan, World,
    balance::{PlanResults, Run, SEEDS, TOWER_COUNTS, WaveRecord},
};

const LEAST_CELL: egui::Vec2 = vec2(44.0, 36.0);
const LARGEST_CELL: egui::Vec2 = vec2(80.0, 64.0);
const GAP: egui::Vec2 = vec2(4.0, 4.0);
/// The room that the table's row and column headings take.
const HEADINGS: egui::Vec2 = vec2(90.0, 22.0);

/// A report, and the world that it was played on, which may be a few edits old.
type Played = (World, Report);

fn play(data: &Data, map: &str, progress: &Progress) -> Option<Played> {
    let world = Defense::build(data, map)?;
    let report = Report::play(&world, FIRST_SEED, SEEDS, progress)?;
    Some((world, report))
}

/// One of the panel's results.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ResultId {
    #[default]
    GoodBot,
    /// By its place in the table.
    Listed(usize),
}

impl ResultId {
    /// Its plan, and the game that stands for the rest.
    fn game(self, report: &Report) -> (Plan, &Run) {
        match self {
            Self::GoodBot => (Plan::good(), bots::median(&report.good)),
            Self::Listed(index) => {
                let entry = &report.table.entries[index];
                (entry.plan.clone(), entry.typical())
            }
        }
    }
}

#[derive(Default)]
pub(super) struct BalancePanel {
    balance: Balance<Played>,
    /// The one whose game the plots show.
    chosen: ResultId,
}

impl BalancePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let [mut table, mut node, mut credits, mut damage] =
            charts::columns(ui, [0.37, 0.21, 0.21, 0.21]);
        let is_fresh = table.horizontal(|ui| self.heading(ui, cx)).inner;
        let (Some(played), saved) = (self.balance.latest(), self.balance.saved()) else { return };
        let ((world, report), saved) = (&*played, saved.as_ref().map(|saved| &saved.1));
        for ui in [&mut table, &mut node, &mut credits, &mut damage] {
            balance::fade_if_stale(ui, is_fresh);
        }
        let shown = self.results(&mut table, cx, report, saved);

        let (plan, run) = shown.game(report);
        let over_plots = node.max_rect().union(damage.max_rect());
        let mut above = ui.new_child(UiBuilder::new().max_rect(over_plots));
        let caption = caption(&mut above, world, &plan, run);
        for ui in [&mut node, &mut credits, &mut damage] {
            ui.add_space(caption.height());
        }
        let plot = |ui: &mut Ui, title, color, value: fn(&WaveRecord) -> f64| {
            let values = |run: &Run| run.waves.iter().map(value).collect::<Vec<_>>();
            let saved = saved.map(|saved| values(shown.game(saved).1));
            let goal = world.waves.waves_to_win;
            charts::by_wave(ui, title, color, &values(run), saved.as_deref(), goal);
        };
        plot(&mut node, "Node HP", charts::NODE, |wave| wave.node_hp.into());
        plot(&mut credits, "Credits", charts::CREDITS, |wave| wave.credits as f64);
        miniature::damage_map(&mut damage, world, run);
    }

    /// Returns whether the results are those of the current values.
    fn heading(&mut self, ui: &mut Ui, cx: &Cx) -> bool {
        ui.weak(format!("On {SEEDS} seeds"));
        let played = self.balance.latest();
        if let Some((_, report)) = played.as_deref() {
            sheet::copy_menu(ui, || report.sheet());
        }
        let is_fresh = self.balance.update(ui, cx.documents, cx.map, play);
        if let Some((_, Report { skipped, .. })) = played.as_deref().filter(|_| is_fresh)
            && !skipped.is_empty()
        {
            let text = format!("⚠ {} skipped", widgets::count(skipped.len(), "tower"));
            ui.colored_label(theme::WARNING, text).on_hover_text(skipped.join("\n"));
        }
        is_fresh
    }

    /// Returns the entry to plot: the one under the pointer, or else the one last clicked.
    fn results(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        report: &Report,
        saved: Option<&Report>,
    ) -> ResultId {
        let cells = vec2(TOWER_COUNTS.len() as f32, 3.0);
        let size = ((ui.available_size() - HEADINGS) / cells - GAP).clamp(LEAST_CELL, LARGEST_CELL);
        let wide = vec2(HEADINGS.x + (size.x + GAP.x) * cells.x - GAP.x, size.y);
        let before = saved.map(|saved| &saved.good[..]);
        let good = good_bot(ui, wide, &report.good, before, self.chosen == ResultId::GoodBot);
        let mut responses = vec![(ResultId::GoodBot, good)];
        Grid::new("results").spacing(GAP).min_row_height(14.0).show(ui, |ui| {
            let tip =
                "Bots that build the first towers of the map's list, and play on past the win";
            ui.label(RichText::new("Falls on wave").size(12.0).weak()).on_hover_text(tip);
            for towers in TOWER_COUNTS {
                let heading = RichText::new(widgets::count(towers, "tower")).size(12.0);
                ui.add_sized([size.x, 14.0], egui::Label::new(heading));
            }
            for (index, entry) in report.table.entries.iter().enumerate() {
                if index.is_multiple_of(TOWER_COUNTS.len()) {
                    ui.end_row();
                    ui.horizontal(|ui| {
                        ui.set_min_width(HEADINGS.x - GAP.x);
                        ui.label(if entry.plan.upgrades { "Upgrades" } else { "No upgrades" });
                    });
                }
                let before = saved.map(|saved| &saved.table.entries[index]);
                let is_chosen = self.chosen == ResultId::Listed(index);
                responses
                    .push((ResultId::Listed(index), listed(ui, size, entry, before, is_chosen)));
            }
        });
        if let Some(&(entry, _)) = responses.iter().find(|(_, response)| response.clicked()) {
            let (plan, run) = entry.game(report);
            self.chosen = entry;
            watching::begin(cx, plan, run.seed);
        }
        responses.iter().find(|(_, it)| it.hovered()).map_or(self.chosen, |(entry, _)| *entry)
    }
}

/// Says whose game the plots show, what got through in it, and how to read them.
fn caption(ui: &mut Ui, world: &World, plan: &Plan, run: &Run) -> Rect {
    let row = ui.horizontal(|ui| {
        ui.strong(bots::name_of(plan));
        let text = format!("{} Dashed: as last saved.", report::leaks_in_words(run, world));
        ui.add(egui::Label::new(RichText::new(text).weak()).truncate());
    });
    row.response.rect
}

fn good_bot(
    ui: &mut Ui,
    size: egui::Vec2,
    runs: &[Run],
    saved: Option<&[Run]>,
    is_chosen: bool,
) -> Response {
    let record = Record::of(runs);
    let mut cell =
        ResultCell::new(ui, size, is_chosen, format!("The good bot {}", record.in_words()));
    let [upper, lower] = [-7.0, 10.0].map(|down| cell.rect.left_center() + vec2(10.0, down));
    let weak = if is_chosen { theme::TEXT } else { ui.visuals().weak_text_color() };
    let verdict = widgets::in_words(&record.in_words());
    cell.write(upper, Align2::LEFT_CENTER, &verdict, 16.0, record.color(theme::ERROR));
    let details = bots::details(runs).unwrap_or("on every seed".into());
    cell.write(lower, Align2::LEFT_CENTER, &format!("The good bot: {details}"), 11.0, weak);
    // A loss counts as no HP, so that fewer wins show as harder.
    let mean_hp = |runs: &[Run]| {
        let sum: f64 = runs.iter().filter_map(|run| run.won_with_hp).map(f64::from).sum();
        (sum / runs.len() as f64).round() as i64
    };
    let change = saved.map_or(0, |saved| mean_hp(runs) - mean_hp(saved));
    cell.change(cell.rect.right_top() + vec2(-5.0, 3.0), Align2::RIGHT_TOP, change);
    cell.finish(
        "It spends all that it has on what works best. Click to watch it in place of your game.",
    )
}

/// One listed plan: the commonest ending, its spread over the seeds, and its change since the last save.
fn listed(
    ui: &mut Ui,
    size: egui::Vec2,
    entry: &PlanResults,
    saved: Option<&PlanResults>,
    is_chosen: bool,
) -> Response {
    let (run, record) = (entry.typical(), Record::of(&entry.runs));
    let plan = bots::listed_name(entry.towers, entry.plan.upgrades);
    let mut cell =
        ResultCell::new(ui, size, is_chosen, format!("{plan}: {}", report::ending_in_words(run)));
    let [upper, lower] = [-7.0, 10.0].map(|down| cell.rect.center() + vec2(0.0, down));
    let color = record.color(ui.visuals().strong_text_color());
    let weak = if is_chosen { theme::TEXT } else { ui.visuals().weak_text_color() };
    cell.write(upper, Align2::CENTER_CENTER, &report::ending(run), 17.0, color);
    let spread = report::spread(entry).unwrap_or("always".into());
    cell.write(lower, Align2::CENTER_CENTER, &spread, 11.0, weak);
    let change =
        saved.map_or(0, |saved| run.waves.len() as i64 - saved.typical().waves.len() as i64);
    cell.change(cell.rect.right_top() + vec2(-3.0, 1.0), Align2::RIGHT_TOP, change);
    let unspent = run.waves.last().map_or(0, |wave| wave.credits);
    cell.finish(&format!(
        "It {}, and ends with {unspent} credits unspent.\nClick to watch this game in place of yours.",
        record.in_words()
    ))
}
