//! All that Balance finds on one map, for the panel and for `sim`.

use std::fmt::{self, Write};

use nightjar_core::Progress;
use nightjar_editor::{sheet::Sheet, widgets::count};
use serde_json::{Value, json};

use super::bots::{self, Record};
use crate::{
    Leak, Plan, World,
    balance::{PlanResults, Run, TOWER_COUNTS, Table},
};

pub(super) struct Report {
    /// The good bot's games, up to the wave that wins.
    pub good: Vec<Run>,
    pub table: Table,
    /// A line for each of the map's towers that the listed bots could not place.
    pub skipped: Vec<String>,
}

impl Report {
    /// `None` if it was cancelled.
    pub(super) fn play(
        world: &World,
        first_seed: u64,
        seeds: u32,
        progress: &Progress,
    ) -> Option<Self> {
        let (good, table) = rayon::join(
            || bots::play_to_win(world, &Plan::good(), first_seed, seeds, progress),
            || Table::play(world, first_seed, seeds, progress),
        );
        Some(Self { good: good?, table: table?, skipped: skipped(&Plan::whole(world), world) })
    }

    /// A row for each bot.
    pub(super) fn sheet(&self) -> Sheet {
        let row = |bot: String, runs: &[Run], typical: &Run| {
            let (record, falls) =
                (Record::of(runs), || runs.iter().filter_map(|run| run.fell_on_wave));
            json!({
                "bot": bot,
                "games": record.games,
                "wins": record.wins(),
                "hp_left": record.hp_left(),
                "fell_on_wave": typical.fell_on_wave,
                "soonest_fall": falls().min(),
                "latest_fall": falls().max(),
                "credits_left": typical.waves.last().map(|wave| wave.credits),
            })
        };
        let listed = |it: &PlanResults| {
            row(bots::listed_name(it.towers, it.plan.upgrades), &it.runs, it.typical())
        };
        let good = row(bots::name_of(&Plan::good()), &self.good, bots::median(&self.good));
        Sheet::of([good].into_iter().chain(self.table.entries.iter().map(listed)))
    }

    pub(super) fn json(&self, map: &str) -> Value {
        let plan = |entry: &PlanResults| {
            let record = Record::of(&entry.runs);
            json!({
                "towers": entry.plan.towers.len(),
                "upgrades": entry.plan.upgrades,
                "fell_on_wave": entry.typical().fell_on_wave,
                "by_seed": entry.runs.iter().map(|run| run.fell_on_wave).collect::<Vec<_>>(),
                "wins": record.wins(),
                "hp_left": record.hp_left(),
            })
        };
        json!({
            "map": map,
            "seeds": self.good.len(),
            "plans": self.table.entries.iter().map(plan).collect::<Vec<_>>(),
            "skipped": self.skipped,
            "good_bot": good_json(&Plan::good(), &self.good),
        })
    }

    pub(super) fn text(&self, map: &str) -> Result<String, fmt::Error> {
        let (verdict, seeds) = (verdict(&Plan::good(), &self.good), count(self.good.len(), "seed"));
        let mut text = format!(
            "{verdict}\n\nThe wave on which {map} falls: the commonest of {seeds} (and their spread)\n\n"
        );
        let mut line = |heading: &str, cells: Vec<String>| {
            let cells: String = cells.iter().map(|cell| format!("{cell:<14}")).collect();
            writeln!(text, "{heading:<16}{}", cells.trim_end())
        };
        let cell = |entry: &PlanResults| match spread(entry) {
            Some(spread) => format!("{} ({spread})", ending(entry.typical())),
            None => ending(entry.typical()),
        };
        line("Towers", TOWER_COUNTS.map(|towers| towers.to_string()).into())?;
        for row in self.table.entries.chunks(TOWER_COUNTS.len()) {
            let heading = if row[0].plan.upgrades { "With upgrades" } else { "Without" };
            line(heading, row.iter().map(cell).collect())?;
        }
        if self.table.runs().any(|run| run.fell_on_wave.is_none()) {
            text += "\n+ marks a cluster that still stood when the run's budget ended.";
        }
        Ok(text)
    }
}

/// Such as "The good bot wins 8 of 8 with 3 HP left (1 to 6 HP)."
pub(super) fn verdict(plan: &Plan, runs: &[Run]) -> String {
    let details = bots::details(runs).map(|details| format!(" ({details})")).unwrap_or_default();
    format!("{} {}{details}.", bots::name_of(plan), Record::of(runs).in_words())
}

pub(super) fn good_json(plan: &Plan, runs: &[Run]) -> Value {
    let record = Record::of(runs);
    json!({
        "denied": plan.denied,
        "wins": record.wins(),
        "hp_left": record.hp_left(),
        "by_seed": runs.iter().map(game_json).collect::<Vec<_>>(),
    })
}

pub(super) fn game_json(run: &Run) -> Value {
    json!({
        "seed": run.seed,
        "won_with_hp": run.won_with_hp,
        "fell_on_wave": run.fell_on_wave,
        "towers": run.towers.len(),
        "credits_left": run.waves.last().map(|wave| wave.credits),
    })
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

/// Such as "Leaked: Bug ×3, Ransomware ×1.", the most harmful first.
pub(super) fn leaks_in_words(run: &Run, world: &World) -> String {
    let mut leaks: Vec<_> = run.leaks.iter().collect();
    leaks.sort_by_key(|leak| std::cmp::Reverse(leak.damage));
    let words = |Leak { enemy, count, .. }: &Leak| {
        format!("{} ×{count}", world.rules.enemy(enemy).map_or(&**enemy, |kind| &kind.title))
    };
    match leaks.into_iter().map(words).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "Nothing leaked.".to_owned(),
        some => format!("Leaked: {some}."),
    }
}
