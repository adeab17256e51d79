//! How the game goes, as pure functions.

use std::sync::Arc;

use nightjar_core::{
    MapInfo, Rng, Rules, Seat,
    glam::{DVec2, DVec3},
    rand::{RngExt, SeedableRng},
};
use serde::{Deserialize, Serialize};

use crate::data::{Data, Tuning};

/// The garden reaches this far from its middle.
pub(crate) const GARDEN_M: DVec2 = DVec2::new(8.0, 4.5);
const TICK_RATE: u32 = 60;
const TICK_S: f64 = 1.0 / TICK_RATE as f64;

/// The rules.
#[derive(Debug)]
pub struct Moths;

/// All that changes in play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) bird: DVec2,
    pub(crate) moths: Vec<Moth>,
    pub(crate) caught: i64,
    rng: Rng,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Moth {
    pub(crate) position: DVec2,
    velocity: DVec2,
}

/// A moth was caught here.
#[derive(Debug)]
pub struct Caught(pub(crate) DVec2);

fn scatter(rng: &mut Rng) -> DVec2 {
    DVec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0))
}

impl Rules for Moths {
    type Data = Data;
    type World = Arc<Tuning>;
    type State = State;
    /// The direction to fly in.
    type Input = DVec2;
    type Event = Caught;

    fn maps(_: &Data) -> Vec<MapInfo> {
        vec![MapInfo::new("garden", "The garden", "")]
    }

    fn build(data: &Data, map: &str) -> Option<Arc<Tuning>> {
        (map == "garden").then(|| data.tuning.clone())
    }

    fn tick_rate(_: &Arc<Tuning>) -> u32 {
        TICK_RATE
    }

    fn start(_: &Arc<Tuning>, seed: u64) -> State {
        State { bird: DVec2::ZERO, moths: Vec::new(), caught: 0, rng: Rng::seed_from_u64(seed) }
    }

    fn step(
        state: &mut State,
        tuning: &Arc<Tuning>,
        inputs: &[(Seat, DVec2)],
        events: &mut Vec<Caught>,
    ) {
        let State { bird, moths, caught, rng } = state;
        for (_, direction) in inputs {
            let flown = direction.normalize_or_zero() * tuning.speed_m_per_s * TICK_S;
            *bird = (*bird + flown).clamp(-GARDEN_M, GARDEN_M);
        }
        let hatch =
            |rng: &mut Rng| Moth { position: scatter(rng) * GARDEN_M, velocity: DVec2::ZERO };
        moths.resize_with(tuning.moths, || hatch(rng));
        for moth in moths {
            // Each is drawn toward the middle, which keeps it in the garden.
            moth.velocity +=
                (scatter(rng) * tuning.flutter_m_per_s2 - moth.velocity - moth.position / GARDEN_M)
                    * TICK_S;
            moth.position += moth.velocity * TICK_S;
            if moth.position.distance(*bird) <= tuning.reach_m {
                events.push(Caught(moth.position));
                (*moth, *caught) = (hatch(rng), *caught + 1);
            }
        }
    }

    /// The state copies nothing from the data, so there is nothing to fit.
    fn adapt(_: &mut State, _: &Arc<Tuning>, _: &Arc<Tuning>) {}

    fn bot(state: &State, _: &Arc<Tuning>) -> DVec2 {
        let ways = state.moths.iter().map(|moth| moth.position - state.bird);
        ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    }

    fn mark(_: &Caught) -> Option<String> {
        Some("Caught".into())
    }

    fn score(state: &State) -> Option<i64> {
        (state.caught > 0).then_some(state.caught)
    }

    fn position(state: &State) -> Option<DVec3> {
        Some(state.bird.extend(0.0))
    }
}
