//! `nightjar bench balance`: how long Cluster Defense's balance table takes, on all cores.

use std::time::Instant;

use anyhow::Context;
use clap::Args;
use nightjar_core::Progress;
use nightjar_defense::{
    Defense,
    balance::{Run, Table},
};
use nightjar_editor::cli::{Choice, CommandLine, ProjectOption, Report, Start};
use serde_json::json;

use super::quantile_ms;

const SEEDS: u32 = 3;
const ROUNDS: usize = 9;

#[derive(Args)]
pub(super) struct Balance {
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
}

impl Balance {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let start =
            Start::<Defense>::new(self.project_option.open(program)?.files(), &self.choice)?;
        let (mut times, mut games, mut ticks) = (Vec::new(), 0, 0);
        for _ in 0..ROUNDS {
            let began = Instant::now();
            let table = Table::play(&start.world(), start.seed, SEEDS, &Progress::default());
            times.push(began.elapsed());
            let table = table.context("the games were cancelled")?;
            games = table.runs().count();
            ticks = table.runs().map(Run::ticks).sum::<u64>();
        }
        let (total_ms, threads) = (quantile_ms(&times, 0.5), rayon::current_num_threads());
        Ok(Report::new(
            format!(
                "{games} games, {ticks} ticks: {total_ms:.1} ms (median of {ROUNDS} rounds, threads: {threads})"
            ),
            json!({ "games": games, "total_ms": total_ms, "ticks": ticks, "threads": threads }),
        ))
    }
}
