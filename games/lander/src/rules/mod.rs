//! The rules, as pure functions.

mod autopilot;
pub mod balance;
mod field;
mod head;
mod outcome;
mod space;
mod state;

pub use field::{Body, Course, Rival, Role};
use glam::DVec3;
use nightjar_core::{MapInfo, Mark, Rules, Seat, TestControl, renames};

use crate::data::{Data, RivalKind, Set, Stage};

pub(crate) use head::within_half_turn;
pub use head::{Gauge, Head, Keys, Lamp};

pub use outcome::{Crash, Outcome, Tally};
pub use space::{Ground, direction};
pub use state::{Event, Phase, Practice, State};

/// Head Lander's rules. A map is a set of stages, or one stage and those after it in its set.
pub struct Lander;

/// The data, and the stages of one run in it.
pub struct World {
    data: Data,
    /// The whole set, in the order of play.
    pub order: Vec<String>,
    first: String,
}

impl std::ops::Deref for World {
    type Target = Data;

    fn deref(&self) -> &Data {
        &self.data
    }
}

impl World {
    /// The gravity on `stage`.
    pub fn gravity(&self, stage: &Stage) -> f64 {
        stage.gravity.unwrap_or(self.tuning.gravity)
    }

    /// A full tank on `stage`.
    pub fn fuel(&self, stage: &Stage) -> u32 {
        stage.fuel.unwrap_or(self.tuning.fuel)
    }

    fn place_of(&self, stage: &str) -> Option<usize> {
        self.order.iter().position(|name| name == stage)
    }
}

impl Rules for Lander {
    type Data = Data;
    type World = World;
    type State = State;
    type Input = Keys;
    type Event = Event;

    fn maps(data: &Data) -> Vec<MapInfo> {
        let sets = data.tuning.sets.iter().filter(|set| !data.stages_of(set).is_empty());
        let sets = sets.map(|Set { name, title, about, .. }| MapInfo::new(name, title, about));
        let mut loose = MapInfo::of_files(&data.stages, &data.broken_stages, |stage| {
            (&stage.title, "One stage by itself.")
        });
        loose.retain(|stage| data.tuning.sets.iter().all(|set| !set.stages.contains(&stage.name)));
        sets.chain(loose).collect()
    }

    fn unlisted_map(data: &Data, map: &str) -> Option<MapInfo> {
        let set = data.tuning.sets.iter().find(|set| set.stages.iter().any(|name| name == map))?;
        Some(if set.stages[0] == map {
            MapInfo::new(&set.name, &set.title, &set.about)
        } else {
            let about = format!("{}, from this stage on.", set.title);
            MapInfo::new(map, &data.stages.get(map)?.title, &about)
        })
    }

    fn build(data: &Data, map: &str) -> Option<World> {
        let holds_map = |set: &&Set| set.name == map || set.stages.iter().any(|name| name == map);
        let set = data.tuning.sets.iter().find(holds_map);
        let order = set.map_or_else(|| vec![map.to_owned()], |set| data.stages_of(set));
        let first = match set {
            Some(set) if set.name == map => {
                order.first().filter(|_| order.iter().all(|name| data.stages.contains_key(name)))?
            }
            _ => data.stages.get_key_value(map)?.0,
        };
        Some(World { data: data.clone(), first: first.clone(), order })
    }

    fn tick_rate(world: &World) -> u32 {
        world.tuning.tick_rate_hz
    }

    fn start(world: &World, seed: u64) -> State {
        State::new(world, seed)
    }

    fn step(state: &mut State, world: &World, inputs: &[(Seat, Keys)], events: &mut Vec<Event>) {
        let keys = inputs.iter().fold(Keys::default(), |held, (_, keys)| Keys {
            up: held.up | keys.up,
            left: held.left | keys.left,
            right: held.right | keys.right,
        });
        state.step(world, keys, events);
    }

    /// The state keeps nothing that is derived from the data, but for the names of rivals' kinds.
    fn adapt(state: &mut State, old: &World, new: &World) {
        let (old, new) = (&old.tuning.rivals, &new.tuning.rivals);
        let renamed = |kind: &RivalKind, name| RivalKind { name, ..kind.clone() };
        for (from, to) in renames(old, new, |kind| &kind.name, renamed) {
            for rival in state.rivals.iter_mut().filter(|rival| rival.kind == from) {
                to.clone_into(&mut rival.kind);
            }
        }
    }

    fn bot(state: &State, world: &World) -> Keys {
        autopilot::keys(state, world)
    }

    fn mark_in(event: &Event, state: &State, world: &World) -> Option<Mark> {
        let what = match event {
            Event::Landed(outcome) => outcome.to_string(),
            Event::OutOfFuel => "out of fuel".into(),
            Event::Ready(_) => "a try begins".into(),
            Event::Revealed(_) | Event::Won | Event::Lost => return None,
        };
        Some(Mark::new(format!("{}: {what}", state.stage(world).title)).at(Self::position(state)?))
    }

    fn outcome(state: &State, world: &World) -> String {
        let (stage, score) = (&state.stage(world).title, state.score);
        let lives = if state.lives == 1 { "life" } else { "lives" };
        let standing = match &state.phase {
            Phase::Won => return format!("Docked everywhere, score {score}"),
            Phase::Lost => return format!("Lost, score {score}, on {stage}"),
            Phase::Ready | Phase::Flying => "Flying",
            Phase::Landed(Outcome::Docked(_)) => "Docked",
            Phase::Landed(Outcome::Crashed(_)) => "Crashed",
        };
        // The title comes last, since a narrow panel cuts the end off.
        format!("{standing}, score {score}, {} {lives}, on {stage}", state.lives)
    }

    fn plays_on(state: &State) -> bool {
        matches!(state.phase, Phase::Landed(_))
    }

    fn position(state: &State) -> Option<DVec3> {
        Some(state.head.position.extend(0.0))
    }

    /// Its one control is the [`Practice`] to go on with.
    fn control(state: &mut State, _: &World, control: &TestControl) {
        state.practice = control.read().unwrap_or(state.practice);
    }

    fn is_over(state: &State) -> bool {
        matches!(state.phase, Phase::Won | Phase::Lost)
    }

    fn score(state: &State) -> Option<i64> {
        (state.score > 0).then_some(state.score)
    }
}
