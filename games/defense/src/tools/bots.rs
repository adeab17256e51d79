//! The bots' games up to the wave that wins: what they come to, in figures and in words.

use egui::Color32;
use nightjar_app::theme;
use nightjar_core::Progress;
use nightjar_editor::{
    fit::{FitOptions, Measures, Runs, Target, Trial},
    widgets,
};
use rayon::prelude::*;

use crate::{
    Data, Defense, Plan, World,
    balance::{Run, SEEDS, TOWER_COUNTS},
};

const WON: &str = "won_percent";
const HP_LEFT: &str = "hp_left";

pub(super) const FIT: FitOptions<Defense> = FitOptions {
    bots: |data| Bot::all(data).map(Bot::name).collect(),
    play,
    seeds: SEEDS,
    target: Some(Target { measure: HP_LEFT, value: 5.0, within: 2.0 }),
    summary: Some(|runs| Record::of_measures(runs).in_words()),
};

/// A bot that Fit can aim for.
#[derive(Clone, Copy)]
enum Bot<'a> {
    Good { denied: Option<&'a str> },
    Listed { towers: usize, upgrades: bool },
}

impl<'a> Bot<'a> {
    fn all(data: &'a Data) -> impl Iterator<Item = Self> {
        let listed = |upgrades| TOWER_COUNTS.map(|towers| Self::Listed { towers, upgrades });
        let denied = data.rules.towers.iter().map(|kind| Self::Good { denied: Some(&kind.name) });
        [Self::Good { denied: None }]
            .into_iter()
            .chain(denied)
            .chain([true, false].into_iter().flat_map(listed))
    }

    fn name(self) -> String {
        match self {
            Self::Good { denied } => good_name(denied.as_slice()),
            Self::Listed { towers, upgrades } => listed_name(towers, upgrades),
        }
    }

    fn plan(self, world: &World) -> Plan {
        match self {
            Self::Good { denied } => denied.into_iter().fold(Plan::good(), Plan::without),
            Self::Listed { towers, upgrades } => Plan::first(world.bot_towers(), towers, upgrades),
        }
    }
}

fn play(trial: &Trial<'_, Defense>) -> Option<Measures> {
    let bot = Bot::all(trial.data).find(|bot| bot.name() == trial.bot);
    let plan = bot.map_or_else(Plan::good, |bot| bot.plan(trial.world));
    let run = Run::play_to_win(trial.world, &plan, trial.seed, trial.progress)?;
    let cleared = run.fell_on_wave.map_or(run.waves.len() as u32, |wave| wave - 1);
    Some(vec![
        (HP_LEFT, run.won_with_hp.unwrap_or(0).into()),
        (WON, if run.won_with_hp.is_some() { 100.0 } else { 0.0 }),
        ("waves_cleared", cleared.into()),
        ("credits_left", run.waves.last().map_or(0.0, |wave| wave.credits as f64)),
    ])
}

/// Such as "The good bot without falco", or "3 towers with upgrades".
pub(super) fn name_of(plan: &Plan) -> String {
    match plan.best_buys {
        true => good_name(&plan.denied.iter().map(String::as_str).collect::<Vec<_>>()),
        false => listed_name(plan.towers.len(), plan.upgrades),
    }
}

fn good_name(denied: &[&str]) -> String {
    match denied {
        [] => "The good bot".to_owned(),
        kinds => format!("The good bot without {}", kinds.join(" and ")),
    }
}

/// Such as "3 towers with upgrades".
pub(super) fn listed_name(towers: usize, upgrades: bool) -> String {
    let with = if upgrades { "with" } else { "without" };
    format!("{} {with} upgrades", widgets::count(towers, "tower"))
}

/// Plays `plan` up to the wave that wins, on every core. `None` if that was cancelled.
pub(super) fn play_to_win(
    world: &World,
    plan: &Plan,
    first_seed: u64,
    seeds: u32,
    progress: &Progress,
) -> Option<Vec<Run>> {
    let game =
        |nth: u32| Run::play_to_win(world, plan, first_seed.wrapping_add(nth.into()), progress);
    (0..seeds).into_par_iter().with_max_len(1).map(game).collect()
}

/// The middle one of `runs`, by how far each got and then by the HP that it had left.
pub(super) fn median(runs: &[Run]) -> &Run {
    let mut sorted: Vec<_> = runs.iter().collect();
    sorted.sort_by_key(|run| (run.won_with_hp, run.waves.len()));
    sorted[(sorted.len() - 1) / 2]
}

/// How often a bot wins, and by how much.
#[derive(Clone)]
pub(super) struct Record {
    pub games: usize,
    /// The node's HP at each win.
    wins: Vec<u32>,
}

impl Record {
    pub(super) fn of(runs: &[Run]) -> Self {
        Self { games: runs.len(), wins: runs.iter().filter_map(|run| run.won_with_hp).collect() }
    }

    fn of_measures(runs: &Runs) -> Self {
        let games = runs.values(WON).into_iter().zip(runs.values(HP_LEFT));
        let wins = games.filter(|(won, _)| *won > 0.0).map(|(_, hp)| hp as u32);
        Self { games: runs.len(), wins: wins.collect() }
    }

    pub(super) fn wins(&self) -> usize {
        self.wins.len()
    }

    pub(super) fn mostly_wins(&self) -> bool {
        2 * self.wins() > self.games
    }

    /// The mean HP of the wins.
    pub(super) fn hp_left(&self) -> Option<f64> {
        let sum: f64 = self.wins.iter().copied().map(f64::from).sum();
        (!self.wins.is_empty()).then(|| sum / self.wins.len() as f64)
    }

    /// The least and most HP of a win, if they differ.
    pub(super) fn hp_spread(&self) -> Option<[u32; 2]> {
        let [least, most] = [*self.wins.iter().min()?, *self.wins.iter().max()?];
        (least != most).then_some([least, most])
    }

    /// Green if it wins every game, and yellow if some.
    pub(super) fn color(&self, if_none: Color32) -> Color32 {
        match self.wins() {
            0 => if_none,
            wins if wins == self.games => theme::GOOD,
            _ => theme::WARNING,
        }
    }

    /// Such as "wins 8 of 8 with 3 HP left".
    pub(super) fn in_words(&self) -> String {
        let wins = format!("wins {} of {}", self.wins(), self.games);
        match self.hp_left() {
            Some(hp) => format!("{wins} with {} HP left", hp.round()),
            None => wins,
        }
    }
}

/// The rest of the story of `runs`: the spread of the wins' HP, and where the others fell.
pub(super) fn details(runs: &[Run]) -> Option<String> {
    let spread = Record::of(runs).hp_spread().map(|[least, most]| format!("{least} to {most} HP"));
    let falls =
        || runs.iter().filter(|run| run.won_with_hp.is_none()).filter_map(|run| run.fell_on_wave);
    let fell = falls().min().zip(falls().max()).map(|(first, last)| match first == last {
        true => format!("falls on wave {first}"),
        false => format!("falls on waves {first} to {last}"),
    });
    match (spread, fell) {
        (Some(spread), Some(fell)) => Some(format!("{spread}, or {fell}")),
        (spread, fell) => spread.or(fell),
    }
}
