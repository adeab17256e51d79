//! `nightjar sim defense`.

use std::fmt::Write;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use nightjar_core::{Progress, Seat, run::Recording};
use nightjar_editor::{
    cli::{Report, Sim, Start, UsageError},
    widgets::count,
};
use serde_json::{Value, json};

use crate::{
    Defense, MAX_BOT_TOWERS, Placement, Plan, World,
    balance::{PlanResults, Run, SEEDS, TOWER_COUNTS, Table},
};

/// The balance table, or with --towers one bot's game, wave by wave
#[derive(Args)]
pub struct DefenseSim {
    /// What the bot builds, in order, such as "falco@4,4 velero@11,6"
    #[arg(long, value_name = "LIST", value_parser = tower_list)]
    towers: Option<TowerList>,
    /// The bot buys no upgrades. Without --towers, it builds the map's list
    #[arg(long)]
    no_upgrades: bool,
    /// How many seeds the table plays each plan on, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = SEEDS, conflicts_with_all = ["towers", "no_upgrades"])]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    seeds: u32,
}

#[derive(Clone)]
struct TowerList(Vec<Placement>);

fn tower_list(text: &str) -> Result<TowerList, String> {
    let towers = text
        .split_whitespace()
        .map(|tower| tower.trim_end_matches([',', ';']).parse())
        .collect::<Result<Vec<_>, _>>()?;
    if towers.len() > MAX_BOT_TOWERS {
        return Err(format!("a list holds at most {MAX_BOT_TOWERS} towers"));
    }
    Ok(TowerList(towers))
}

impl DefenseSim {
    fn wants_table(&self) -> bool {
        self.towers.is_none() && !self.no_upgrades
    }

    fn plan(&self, world: &World) -> Plan {
        let towers = self.towers.as_ref().map_or(world.bot_towers(), |list| &list.0);
        Plan { towers: towers.to_vec(), upgrades: !self.no_upgrades, ..Plan::default() }
    }
}

impl Sim for DefenseSim {
    type Rules = Defense;

    fn run(self, start: Start<Defense>) -> Result<Report> {
        let (world, progress) = (start.world(), Progress::default());
        let plan = self.plan(&world);
        let skipped = skipped(&plan, &world);
        skipped.iter().for_each(|line| tracing::warn!("{line}"));
        if self.wants_table() {
            let table =
                Table::play(&world, start.seed, self.seeds, &progress).context("cancelled")?;
            let plans: Vec<Value> = table.entries.iter().map(entry_json).collect();
            let json = json!({ "map": start.map, "seeds": self.seeds, "plans": plans, "skipped": skipped });
            return Ok(Report::new(table_text(&table, &start.map, self.seeds)?, json));
        }
        let run = Run::play(&world, &plan, start.seed, &progress).context("cancelled")?;
        let json =
            json!({ "fell_on_wave": run.fell_on_wave, "waves": run.waves, "skipped": skipped });
        Ok(Report::new(run_text(&run)?, json))
    }

    fn record(&self, start: &Start<Defense>) -> Result<Recording<Defense>> {
        if self.wants_table() {
            return Err(UsageError(
                "--record takes one game: add --towers LIST or --no-upgrades".into(),
            )
            .into());
        }
        let mut session = start.recorded_session();
        let (plan, seed) = (self.plan(session.world()), start.seed);
        let run =
            Run::play(session.world(), &plan, seed, &Progress::default()).context("cancelled")?;
        // As a player's inputs, so that a what-if and a take-over treat it as any other run.
        for _ in 0..run.ticks() {
            let input = plan.input(session.state(), session.world());
            session.step(&[(Seat(0), input)], &mut Vec::new());
        }
        Ok(session.recording())
    }
}

fn entry_json(entry: &PlanResults) -> Value {
    let by_seed: Vec<_> = entry.runs.iter().map(|run| run.fell_on_wave).collect();
    json!({
        "towers": entry.plan.towers.len(),
        "upgrades": entry.plan.upgrades,
        "fell_on_wave": entry.typical().fell_on_wave,
        "by_seed": by_seed,
    })
}

fn run_text(run: &Run) -> Result<String> {
    let mut text = String::from("Wave    Ticks  Node HP  Credits\n");
    for wave in &run.waves {
        writeln!(
            text,
            "{:>4} {:>8} {:>8} {:>8}",
            wave.wave, wave.ticks, wave.node_hp, wave.credits
        )?;
    }
    write!(text, "The cluster {}.", ending_in_words(run))?;
    Ok(text)
}

fn table_text(table: &Table, map: &str, seeds: u32) -> Result<String> {
    let seeds = count(seeds as usize, "seed");
    let mut text =
        format!("The wave on which {map} falls: the commonest of {seeds} (and their spread)\n\n");
    let mut line = |heading: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:<14}")).collect();
        writeln!(text, "{heading:<16}{}", cells.trim_end())
    };
    let cell = |entry: &PlanResults| match spread(entry) {
        Some(spread) => format!("{} ({spread})", ending(entry.typical())),
        None => ending(entry.typical()),
    };
    line("Towers", TOWER_COUNTS.map(|towers| towers.to_string()).into())?;
    for row in table.entries.chunks(TOWER_COUNTS.len()) {
        line(
            if row[0].plan.upgrades { "With upgrades" } else { "Without" },
            row.iter().map(cell).collect(),
        )?;
    }
    if table.runs().any(|run| run.fell_on_wave.is_none()) {
        text += "\n+ marks a cluster that still stood when the run's budget ended.";
    }
    Ok(text)
}

/// A line for each of the plan's towers that cannot be placed.
pub(super) fn skipped(plan: &Plan, world: &World) -> Vec<String> {
    plan.warnings(world).map(|(_, line)| line).collect()
}

/// The wave on which a run fell, or "100+" if it outlasted its budget.
pub(super) fn ending(run: &Run) -> String {
    format!("{}{}", run.waves.len(), if run.fell_on_wave.is_some() { "" } else { "+" })
}

pub(super) fn ending_in_words(run: &Run) -> String {
    match run.fell_on_wave {
        Some(wave) => format!("fell on wave {wave}"),
        None => format!("still stood on wave {} when the run's budget ended", run.waves.len()),
    }
}

/// The soonest and latest endings, unless every seed ended alike.
pub(super) fn spread(entry: &PlanResults) -> Option<String> {
    let [soonest, latest] = entry.extremes().map(ending);
    (soonest != latest).then(|| format!("{soonest}-{latest}"))
}
