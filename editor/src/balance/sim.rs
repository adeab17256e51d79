//! The `sim` of a game that has none of its own.

use std::marker::PhantomData;

use anyhow::Context;
use clap::{Args, value_parser};
use nightjar_core::{MapInfo, Rules, Seat, run::Recording};
use serde_json::{Value, json};

use super::table::{self, LONGEST_RUN_S, Row, Runs, SEEDS, Table};
use crate::{
    cli::{Report, Sim, Start, UsageError},
    widgets,
};

/// Print the Balance table: how the bot does on each map, or on the one named
#[derive(Args)]
pub(crate) struct BalanceSim<R: Rules> {
    /// How many seeds to play each map on, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = SEEDS, value_parser = value_parser!(u32).range(1..=1000))]
    seeds: u32,
    /// A run that is not over by then is measured there, in the game's time
    #[arg(long, value_name = "N", default_value_t = LONGEST_RUN_S, value_parser = value_parser!(u32).range(1..=86_400))]
    seconds: u32,
    #[arg(skip)]
    rules: PhantomData<R>,
}

impl<R: Rules> Sim for BalanceSim<R> {
    type Rules = R;

    fn run(self, start: Start<R>) -> anyhow::Result<Report> {
        let mut maps = R::maps(&start.data);
        if start.asked.map.is_some() {
            let listed = maps.into_iter().find(|map| map.name == start.map);
            maps = vec![listed.unwrap_or_else(|| MapInfo::new(&start.map, &start.map, ""))];
        }
        maps.iter().try_for_each(|map| start.require(&map.name))?;
        let runs = Runs { first_seed: start.seed, seeds: self.seeds, longest_s: self.seconds };
        let table =
            Table::play::<R>(&start.data, maps, runs, &start.progress).context("cancelled")?;
        Ok(Report::new(text(&table, runs), json(&table, runs)).with_sheet(table.sheet()))
    }

    fn record(&self, start: &Start<R>) -> anyhow::Result<Recording<R>> {
        let is_one_map = start.asked.map.is_some() || R::maps(&start.data).len() == 1;
        if self.seeds > 1 || !is_one_map {
            let add = if is_one_map { "--seeds 1" } else { "--seeds 1 and --map NAME" };
            return Err(UsageError(format!("--record takes one game: add {add}")).into());
        }
        let mut session = start.recorded_session();
        let ticks = u64::from(self.seconds) * u64::from(R::tick_rate(session.world()).max(1));
        while session.tick() < ticks && !R::is_over(session.state()) {
            session.step(&[(Seat(0), R::bot(session.state(), session.world()))], &mut Vec::new());
        }
        Ok(session.recording())
    }
}

fn text(table: &Table, runs: Runs) -> String {
    let cell = |row: &Row, key: &str| match row
        .spread(key)
        .map(|it| (table::brief(it.mean), it.range()))
    {
        Some((mean, Some(range))) => format!("{mean} ({range})"),
        Some((mean, None)) => mean,
        None => "-".to_owned(),
    };
    let headings =
        ["Map".to_owned()].into_iter().chain(table.keys.iter().map(|key| table::heading(key)));
    let of_map = |row: &Row| {
        [row.map.name.clone()]
            .into_iter()
            .chain(table.keys.iter().map(|key| cell(row, key)))
            .collect()
    };
    let lines: Vec<Vec<String>> =
        [headings.collect()].into_iter().chain(table.rows.iter().map(of_map)).collect();
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for line in &lines {
        let padded =
            line.iter().enumerate().map(|(column, cell)| format!("{cell:0$}   ", width(column)));
        text += padded.collect::<String>().trim_end();
        text += "\n";
    }
    let seeds = widgets::count(runs.seeds as usize, "seed");
    text + &format!(
        "The bot's mean over {seeds} (and their range), in runs of at most {} s.",
        runs.longest_s
    )
}

fn json(table: &Table, runs: Runs) -> Value {
    let of_map = |row: &Row| json!({ "map": row.map.name, "measures": table.measures(row) });
    json!({ "seeds": runs.seeds, "seconds": runs.longest_s, "maps": table.rows.iter().map(of_map).collect::<Vec<_>>() })
}
