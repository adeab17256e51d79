//! Any game's balance table: its bot plays each map on several seeds, and each run is measured.

use nightjar_core::{MapInfo, Progress, Rules, Seat, schema::label_and_unit};

/// How many seeds each map is played on, unless `sim` is told otherwise.
pub(super) const SEEDS: u32 = 8;
/// A run that is not over after this much of the game's time is measured there.
pub(super) const LONGEST_RUN_S: u32 = 300;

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
    runs: Vec<Vec<(&'static str, f64)>>,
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
            let measured = seeds.map(|seed| measure::<R>(&world, seed, runs.longest_s, progress));
            table.add(Row { map, runs: measured.collect::<Option<_>>()? });
        }
        Some(table)
    }

    fn add(&mut self, row: Row) {
        for &(key, _) in row.runs.iter().flatten() {
            if !self.keys.contains(&key) {
                self.keys.push(key);
            }
        }
        self.rows.push(row);
    }
}

fn measure<R: Rules>(
    world: &R::World,
    seed: u64,
    longest_s: u32,
    progress: &Progress,
) -> Option<Vec<(&'static str, f64)>> {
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
    progress.advance();
    let mut measures = vec![("time_s", ticks as f64 / f64::from(rate))];
    measures.extend(R::score(&state).map(|score| ("score", score as f64)));
    measures.extend(R::measures(&state, world));
    Some(measures)
}

impl Row {
    /// The measure called `key`, over the runs that have it.
    pub(super) fn spread(&self, key: &str) -> Option<Spread> {
        let of_run =
            |run: &Vec<(&str, f64)>| run.iter().rfind(|(name, _)| *name == key).map(|it| it.1);
        let values: Vec<f64> = self.runs.iter().filter_map(of_run).collect();
        let (min, max) =
            (values.iter().copied().reduce(f64::min)?, values.iter().copied().reduce(f64::max)?);
        Some(Spread { mean: values.iter().sum::<f64>() / values.len() as f64, min, max })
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
pub(super) fn heading(key: &str) -> String {
    match label_and_unit(key) {
        (label, "") => label,
        (label, unit) => format!("{label} ({unit})"),
    }
}

/// A number to about three digits, or all of its whole part.
pub(super) fn brief(number: f64) -> String {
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
