//! A game just large enough to have every kind of value: runners who race round a track.

use std::sync::Arc;

use nightjar_core::{
    Color, DataFile, FileKind, Files, GameData, MapInfo, Named, Parsed, Problems, Rng, Rules, Seat,
    TestControl, Version, field,
};
use rand::{RngExt, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const RACE: &str = "assets/toy/race.toml";
pub(crate) const OVAL: &str = "assets/toy/tracks/oval.toml";

pub(crate) const RACE_TEXT: &str = r##"# How many laps. 몇 바퀴
laps = 3
drag = 0.50 # spelt with a trailing zero
order = "random"
corners = [[-1, 2], [5, 2]]

[weather]
# Wind.
wind_m_per_s = 2.0

# The quick one.
[[runners]]
name = "hare"
speed = 1e1
color = "#ff8800"
trick = { kind = "dash", gain = 2.0 }

# The steady one.
[[runners]]
name = "tortoise"
speed = 1.0
color = "#00ff00"
trick = { kind = "none" }
"##;

pub(crate) fn files() -> Files {
    let track = "length_m = 40.0\nfavourite = \"hare\"\n";
    [(RACE, RACE_TEXT.as_bytes()), (OVAL, track.as_bytes())].into_iter().collect()
}

pub(crate) fn version(files: &Files) -> Version<Data> {
    nightjar_core::load(files).expect("valid data")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Race {
    /// How many laps.
    #[schemars(range(min = 1, max = 100))]
    pub(crate) laps: u32,
    /// What slows everyone.
    #[schemars(range(min = 0.01, max = 10))]
    pub(crate) drag: f64,
    /// Who starts first.
    pub(crate) order: Order,
    /// A prize, if there is one.
    pub(crate) prize: Option<String>,
    /// The track's corners.
    #[schemars(length(max = 8))]
    pub(crate) corners: Vec<[i32; 2]>,
    /// The weather.
    pub(crate) weather: Weather,
    /// A runner.
    pub(crate) runners: Vec<Runner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    Random,
    SlowestFirst,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Weather {
    /// Wind.
    pub(crate) wind_m_per_s: f64,
    /// Whether it rains.
    #[serde(default)]
    pub(crate) rain: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Runner {
    pub(crate) name: String,
    pub(crate) speed: f64,
    pub(crate) color: Color,
    pub(crate) trick: Trick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Trick {
    None,
    Dash { gain: f64 },
    Nap { ticks: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Track {
    pub(crate) length_m: f64,
    pub(crate) favourite: String,
}

impl DataFile for Race {
    const PATH: &'static str = RACE;
}

impl DataFile for Track {
    const PATH: &'static str = "assets/toy/tracks/*.toml";
}

#[derive(Debug)]
pub(crate) struct Data {
    pub(crate) race: Arc<Race>,
    pub(crate) tracks: Named<Track>,
}

impl GameData for Data {
    const NAME: &'static str = "toy";

    fn kinds() -> Vec<FileKind> {
        vec![FileKind::toml::<Race>(), FileKind::toml::<Track>()]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self { race: parsed.one()?, tracks: parsed.many() })
    }

    fn validate(&self, problems: &mut Problems) {
        for (name, track) in &self.tracks {
            if self.race.runners.iter().all(|runner| runner.name != track.favourite) {
                problems.error::<Track>(name, field!["favourite"], "no such runner");
            }
        }
    }
}

pub(crate) struct Toy;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) run_m: f64,
    pub(crate) laps: i64,
    pub(crate) ballast: Vec<u8>,
    pub(crate) rng: Rng,
}

thread_local! {
    /// How many steps this thread has run.
    pub(crate) static STEPS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

impl Rules for Toy {
    type Data = Data;
    type World = (Arc<Race>, Arc<Track>);
    type State = State;
    type Input = u8;
    type Event = i64;

    fn maps(data: &Data) -> Vec<MapInfo> {
        let info = |name: &String| MapInfo::new(name, name, "");
        data.tracks.keys().map(info).collect()
    }

    fn build(data: &Data, map: &str) -> Option<Self::World> {
        Some((data.race.clone(), data.tracks.get(map)?.clone()))
    }

    fn tick_rate(_: &Self::World) -> u32 {
        60
    }

    fn start(_: &Self::World, seed: u64) -> State {
        State { run_m: 0.0, laps: 0, ballast: Vec::new(), rng: Rng::seed_from_u64(seed) }
    }

    fn step(
        state: &mut State,
        (race, track): &Self::World,
        inputs: &[(Seat, u8)],
        events: &mut Vec<i64>,
    ) {
        STEPS.set(STEPS.get() + 1);
        for (_, effort) in inputs {
            state.run_m += f64::from(*effort) * state.rng.random::<f64>() / race.drag;
        }
        if state.run_m >= track.length_m {
            (state.run_m, state.laps) = (0.0, state.laps + 1);
            events.push(state.laps);
        }
    }

    /// A lap count below zero stands for a state that is costly to step.
    fn extra_work(state: &State) -> usize {
        usize::try_from(-state.laps).unwrap_or(0)
    }

    fn adapt(state: &mut State, (_, old): &Self::World, (_, new): &Self::World) {
        state.run_m *= new.length_m / old.length_m;
    }

    fn bot(_: &State, _: &Self::World) -> u8 {
        1
    }

    fn control(state: &mut State, world: &Self::World, control: &TestControl) {
        state.run_m += control.read::<f64>().unwrap_or(0.0) * world.1.length_m;
    }

    fn mark(lap: &i64) -> Option<String> {
        Some(format!("Lap {lap}"))
    }

    fn is_over(state: &State) -> bool {
        state.laps >= 100
    }

    fn score(state: &State) -> Option<i64> {
        Some(state.laps)
    }
}
