//! Any game's balance table: its bot plays each map on several seeds, and each run is measured.

use nightjar_core::{MapInfo, Progress, Rules, Seat, schema::label_and_unit};
use serde_json::{Map, Value, json};

use crate::{
    fit::{self, Measures},
    sheet::Sheet,
};

/// How many seeds each map is played on, unless `sim` is told otherwise.
pub(crate) const SEEDS: u32 = 8;
/// A run that is not over after this much of the game's time is measured there.
pub(crate) const LONGEST_RUN_S: u32 = 300;

/// Which runs to play on each map.
#[derive(Clone, Copy)]
pub(super) struct Runs {
    pub first_seed: u64,
    pub seeds: u32,
    pub longest_s: u32,
}

pub(super) struct Table {
    /// The key of each measure, in the order in which they were first met.
    pub keys: Vec<&'static str>,
    pub rows: Vec<Row>,
}

/// One map's runs.
pub(super) struct Row {
    pub map: MapInfo,
    /// What was measured in each.
    runs: fit::Runs,
}

/// One measure over a map's runs.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub mean: f64,
    pub min: f64,
    pub max: f64,
}

impl Table {
    /// Plays those of `maps` that `data` has. `None` if that was cancelled.
    pub(super) fn play<R: Rules>(
        data: &R::Data,
        maps: Vec<MapInfo>,
        runs: Runs,
        progress: &Progress,
    ) -> Option<Self> {
        progress.set_total(maps.len() as u64 * u64::from(runs.seeds));
        let mut table = Self { keys: Vec::new(), rows: Vec::new() };
        for map in maps {
            let Some(world) = R::build(data, &map.name) else { continue };
            let seeds = (0..runs.seeds).map(|nth| runs.first_seed.wrapping_add(nth.into()));
            let measured = seeds.map(|seed| {
                measure::<R>(&world, seed, runs.longest_s, progress).inspect(|_| progress.advance())
            });
            table.add(Row { map, runs: measured.collect::<Option<_>>()? });
        }
        Some(table)
    }

    /// A row for each map.
    pub(super) fn sheet(&self) -> Sheet {
        Sheet::of(self.rows.iter().map(|row| {
            let mut cells = Map::from_iter([("map".to_owned(), row.map.name.as_str().into())]);
            cells.extend(self.measures(row));
            cells
        }))
    }

    /// The mean, min and max of each measure that `row` has.
    pub(super) fn measures(&self, row: &Row) -> Map<String, Value> {
        let measure = |key: &&str| {
            let Spread { mean, min, max } = row.spread(key)?;
            Some(((*key).to_owned(), json!({ "mean": mean, "min": min, "max": max })))
        };
        self.keys.iter().filter_map(measure).collect()
    }

    fn add(&mut self, row: Row) {
        for key in row.runs.keys() {
            if !self.keys.contains(&key) {
                self.keys.push(key);
            }
        }
        self.rows.push(row);
    }
}

/// Has the bot play one game. `None` if that was cancelled.
pub(crate) fn measure<R: Rules>(
    world: &R::World,
    seed: u64,
    longest_s: u32,
    progress: &Progress,
) -> Option<Measures> {
    let (mut state, rate) = (R::start(world, seed), R::tick_rate(world).max(1));
    let (mut ticks, mut events) = (0, Vec::new());
    while ticks < u64::from(longest_s) * u64::from(rate) && !R::is_over(&state) {
        if progress.is_cancelled() {
            return None;
        }
        let input = R::bot(&state, world);
        R::step(&mut state, world, &[(Seat(0), input)], &mut events);
        events.clear();
        ticks += 1;
    }
    let mut measures = vec![("time_s", ticks as f64 / f64::from(rate))];
    measures.extend(R::score(&state).map(|score| ("score", score as f64)));
    measures.extend(R::measures(&state, world));
    Some(measures)
}

impl Row {
    /// The measure called `key`, over the runs that have it.
    pub(super) fn spread(&self, key: &str) -> Option<Spread> {
        let [min, max] = self.runs.extremes(key)?;
        Some(Spread { mean: self.runs.mean(key)?, min, max })
    }
}

impl Spread {
    /// Its least and greatest values, unless they read the same.
    pub(super) fn range(self) -> Option<String> {
        let [min, max] = [self.min, self.max].map(brief);
        (min != max).then(|| format!("{min} to {max}"))
    }
}

/// A column's heading: "Time (s)" for `time_s`.
pub(crate) fn heading(key: &str) -> String {
    match label_and_unit(key) {
        (label, "") => label,
        (label, unit) => format!("{label} ({unit})"),
    }
}

/// A number to about three digits, or all of its whole part.
pub(crate) fn brief(number: f64) -> String {
    let scale = match number.abs() {
        100.0.. => 1.0,
        1.0.. => 10.0,
        _ => 1000.0,
    };
    ((number * scale).round() / scale + 0.0).to_string()
}

/// One measure by itself: "walked 12.5 m" for `walked_m`.
pub(crate) fn measure_in_words(key: &str, value: f64) -> String {
    let (label, unit) = label_and_unit(key);
    format!("{} {} {unit}", label.to_lowercase(), brief(value)).trim_end().to_owned()
}
