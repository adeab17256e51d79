//! The smallest game: each seat adds numbers to its own total.

use std::sync::Arc;

use nightjar_core::{DataFile, FileKind, Files, GameData, MapInfo, Parsed, Problems, Rules, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Settings {
    /// What each tick adds to the clock.
    #[schemars(range(min = 1, max = 100))]
    pub(crate) stride: u32,
}

impl DataFile for Settings {
    const PATH: &'static str = "assets/tally/rules.toml";
}

#[derive(Debug)]
pub(crate) struct Data(pub(crate) Arc<Settings>);

impl GameData for Data {
    const NAME: &'static str = "tally";

    fn kinds() -> Vec<FileKind> {
        vec![FileKind::toml::<Settings>()]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        parsed.one().map(Self)
    }

    fn validate(&self, _: &mut Problems) {}
}

pub(crate) fn files(stride: u32) -> Files {
    Files::from_iter([(Settings::PATH, format!("stride = {stride}\n").into_bytes())])
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) seed: u64,
    pub(crate) clock: u64,
    pub(crate) totals: [u64; 2],
}

pub(crate) struct Tally;

impl Rules for Tally {
    type Data = Data;
    type World = u32;
    type State = State;
    type Input = u8;
    type Event = ();

    fn maps(_: &Data) -> Vec<MapInfo> {
        Vec::new()
    }

    fn build(data: &Data, _: &str) -> Option<u32> {
        Some(data.0.stride)
    }

    fn tick_rate(_: &u32) -> u32 {
        60
    }

    fn start(_: &u32, seed: u64) -> State {
        State { seed, ..State::default() }
    }

    fn step(state: &mut State, stride: &u32, inputs: &[(Seat, u8)], _: &mut Vec<()>) {
        state.clock += u64::from(*stride);
        for (seat, amount) in inputs {
            state.totals[usize::from(seat.0)] += u64::from(*amount);
        }
    }

    fn adapt(_: &mut State, _: &u32, _: &u32) {}

    fn bot(_: &State, _: &u32) -> u8 {
        1
    }
}
