//! `nightjar sim defense`.

use std::fmt::Write;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use nightjar_core::{Progress, Seat, run::Recording};
use nightjar_editor::{
    cli::{Report, Sim, Start, UsageError},
    sheet::Sheet,
};
use serde_json::json;

use super::{bots, report};
use crate::{
    Defense, MAX_BOT_TOWERS, Placement, Plan, World,
    balance::{Run, SEEDS},
};

/// The balance table; the good bot's games; or with --towers one bot's game, wave by wave
#[derive(Args)]
pub struct DefenseSim {
    /// What the bot builds, in order, such as "falco@4,4 velero@11,6"
    #[arg(long, value_name = "LIST", value_parser = tower_list)]
    towers: Option<TowerList>,
    /// The bot buys no upgrades. Without --towers, it builds the map's list
    #[arg(long)]
    no_upgrades: bool,
    /// Only the good bot, which spends all that it has on what works best
    #[arg(long, conflicts_with_all = ["towers", "no_upgrades"])]
    good_bot: bool,
    /// Only the good bot, which may not build this kind of tower. Repeat it to deny more
    #[arg(long, value_name = "KIND", conflicts_with_all = ["towers", "no_upgrades"])]
    deny: Vec<String>,
    /// How many seeds each bot plays, counting up from --seed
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

/// What the options ask for.
enum Games {
    Table,
    GoodBot(Plan),
    Listed(Plan),
}

impl DefenseSim {
    fn games(&self, world: &World) -> Result<Games, UsageError> {
        if let Some(unknown) = self.deny.iter().find(|kind| world.tower(kind).is_none()) {
            let kinds: Vec<_> = world.towers().map(|kind| kind.name.as_str()).collect();
            let kinds = kinds.join(", ");
            return Err(UsageError(format!("--deny {unknown}: this map's towers are {kinds}")));
        }
        Ok(if self.good_bot || !self.deny.is_empty() {
            Games::GoodBot(Plan { denied: self.deny.clone(), ..Plan::good() })
        } else if self.towers.is_some() || self.no_upgrades {
            let towers = self.towers.as_ref().map_or(world.bot_towers(), |list| &list.0).to_vec();
            Games::Listed(Plan { towers, upgrades: !self.no_upgrades, ..Plan::default() })
        } else {
            Games::Table
        })
    }
}

impl Sim for DefenseSim {
    type Rules = Defense;

    fn run(self, start: Start<Defense>) -> Result<Report> {
        let (world, progress) = (start.world(), Progress::default());
        match self.games(&world)? {
            Games::Table => {
                let all = report::Report::play(&world, start.seed, self.seeds, &progress);
                let all = all.context("cancelled")?;
                all.skipped.iter().for_each(|line| tracing::warn!("{line}"));
                Ok(Report::new(all.text(&start.map)?, all.json(&start.map)).with_sheet(all.sheet()))
            }
            Games::GoodBot(plan) => {
                let runs = bots::play_to_win(&world, &plan, start.seed, self.seeds, &progress);
                let runs = runs.context("cancelled")?;
                let good_bot = report::good_json(&plan, &runs);
                let json = json!({ "map": start.map, "seeds": self.seeds, "good_bot": good_bot });
                let sheet = Sheet::of(runs.iter().map(report::game_json));
                Ok(Report::new(good_text(&world, &plan, &runs)?, json).with_sheet(sheet))
            }
            Games::Listed(plan) => {
                let skipped = report::skipped(&plan, &world);
                skipped.iter().for_each(|line| tracing::warn!("{line}"));
                let run = Run::play(&world, &plan, start.seed, &progress).context("cancelled")?;
                let json = json!({ "fell_on_wave": run.fell_on_wave, "waves": run.waves, "skipped": skipped });
                let text =
                    format!("{}The cluster {}.", waves_text(&run)?, report::ending_in_words(&run));
                Ok(Report::new(text, json).with_sheet(Sheet::of(&run.waves)))
            }
        }
    }

    fn record(&self, start: &Start<Defense>) -> Result<Recording<Defense>> {
        let (mut session, progress) = (start.recorded_session(), Progress::default());
        let (plan, play): (_, fn(&World, &Plan, u64, &Progress) -> _) = match self
            .games(session.world())?
        {
            Games::Listed(plan) => (plan, Run::play),
            Games::GoodBot(plan) if self.seeds == 1 => (plan, Run::play_to_win),
            Games::GoodBot(_) => {
                return Err(UsageError("--record takes one game: add --seeds 1".into()).into());
            }
            Games::Table => {
                let advice = "--record takes one game: add --towers LIST, --no-upgrades, or --good-bot --seeds 1";
                return Err(UsageError(advice.into()).into());
            }
        };
        let run = play(session.world(), &plan, start.seed, &progress).context("cancelled")?;
        // As a player's inputs, so that a what-if and a take-over treat it as any other run.
        for _ in 0..run.ticks() {
            let input = plan.input(session.state(), session.world());
            session.step(&[(Seat(0), input)], &mut Vec::new());
        }
        Ok(session.recording())
    }
}

/// The middle game wave by wave, with what it built, and then the verdict on them all.
fn good_text(world: &World, plan: &Plan, runs: &[Run]) -> Result<String> {
    let run = bots::median(runs);
    let built = world.towers().filter_map(|kind| {
        let count = run.towers.iter().filter(|it| it.tower == kind.name).count();
        (count > 0).then(|| format!("{} ×{count}", kind.name))
    });
    let built = Some(built.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty());
    Ok(format!(
        "{}On seed {} it built {}. {}\n\n{}",
        waves_text(run)?,
        run.seed,
        built.as_deref().unwrap_or("nothing"),
        report::leaks_in_words(run, world),
        report::verdict(plan, runs),
    ))
}

fn waves_text(run: &Run) -> Result<String> {
    let mut text = String::from("Wave    Ticks  Node HP  Credits\n");
    for wave in &run.waves {
        writeln!(
            text,
            "{:>4} {:>8} {:>8} {:>8}",
            wave.wave, wave.ticks, wave.node_hp, wave.credits
        )?;
    }
    Ok(text)
}
