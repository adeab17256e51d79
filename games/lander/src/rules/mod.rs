//! The rules, as pure functions.

pub mod balance;
mod field;
mod flight;
mod ghost;
mod head;
mod input;
mod outcome;
pub mod pilots;
mod rock;
mod space;
mod state;
mod terrain;

use glam::DVec3;
use nightjar_core::{MapInfo, Mark, Rules, Seat, TestControl, Win, renames};

use crate::data::{Data, FuelCan, RivalKind, Set, Stage, practice_map, practised};

pub use field::{Body, Course, Rival, Role};
pub use ghost::{Attempt, Ghost};
pub(crate) use head::within_half_turn;
pub use head::{Gauge, Head, Lamp};
pub use input::{Input, Keys};
pub use outcome::{Crash, Outcome, Tally};
pub use space::{Profile, direction};
pub use state::{Event, Phase, Practice, State};
pub use terrain::{Surface, Terrain};

/// Head Lander's rules. A map is a set of stages, one stage and those after it in its set, or
/// [practice](crate::data::practice_map) on one stage.
pub struct Lander;

/// The data, and the stages of one run in it.
pub struct World {
    data: Data,
    /// The whole set, in the order of play.
    pub order: Vec<String>,
    /// Whether the first stage is played again and again, with no lives to lose.
    pub is_practice: bool,
    first: String,
    grids: pilots::Grids,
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

/// A set on the menu, with practice on each of its stages as its parts.
fn listing(data: &Data, set: &Set) -> MapInfo {
    let parts = data.stages_of(set).iter().map(|stage| practice_listing(data, stage)).collect();
    MapInfo::new(&set.name, &set.title, &set.about).with_parts(parts)
}

fn practice_listing(data: &Data, name: &str) -> MapInfo {
    let title = data.stages.get(name).map_or(name, |stage| &stage.title);
    MapInfo::new(&practice_map(name), title, &data.tuning.practice_about).with_stars()
}

impl Rules for Lander {
    type Data = Data;
    type World = World;
    type State = State;
    type Input = Input;
    type Event = Event;

    fn maps(data: &Data) -> Vec<MapInfo> {
        let sets = data.tuning.sets.iter().filter(|set| !data.stages_of(set).is_empty());
        let sets = sets.map(|set| listing(data, set));
        let mut loose = MapInfo::of_files(&data.stages, &data.broken_stages, |stage| {
            (&stage.title, stage.hint.as_deref().unwrap_or_default())
        });
        loose.retain(|stage| data.tuning.sets.iter().all(|set| !set.stages.contains(&stage.name)));
        let with_practice = |stage: MapInfo| {
            let parts = vec![practice_listing(data, &stage.name)];
            stage.with_parts(parts)
        };
        sets.chain(loose.into_iter().map(with_practice)).collect()
    }

    fn unlisted_map(data: &Data, map: &str) -> Option<MapInfo> {
        let set = data.tuning.sets.iter().find(|set| set.stages.iter().any(|name| name == map))?;
        Some(if set.stages[0] == map {
            listing(data, set)
        } else {
            MapInfo::new(map, &data.stages.get(map)?.title, &set.title)
        })
    }

    fn build(data: &Data, map: &str) -> Option<World> {
        let is_taken = |name: &str| {
            data.has_stage(name) || data.tuning.sets.iter().any(|set| set.name == name)
        };
        let practised = practised(map, is_taken).filter(|stage| data.has_stage(stage));
        let map = practised.unwrap_or(map);
        let holds_map = |set: &&Set| set.name == map || set.stages.iter().any(|name| name == map);
        let set = data.tuning.sets.iter().find(holds_map);
        let order = set.map_or_else(|| vec![map.to_owned()], |set| data.stages_of(set));
        let first = match set {
            Some(set) if set.name == map => {
                order.first().filter(|_| order.iter().all(|name| data.stages.contains_key(name)))?
            }
            _ => data.stages.get_key_value(map)?.0,
        };
        Some(World {
            data: data.clone(),
            first: first.clone(),
            order,
            is_practice: practised.is_some(),
            grids: pilots::Grids::default(),
        })
    }

    fn tick_rate(world: &World) -> u32 {
        world.tuning.tick_rate_hz
    }

    fn start(world: &World, seed: u64) -> State {
        State::new(world, seed)
    }

    fn step(state: &mut State, world: &World, inputs: &[(Seat, Input)], events: &mut Vec<Event>) {
        let input = inputs.iter().fold(Input::default(), |all, &(_, input)| all.with(input));
        state.step(world, input, events);
    }

    /// The state keeps nothing that is derived from the data, but for the names of cans and rivals' kinds.
    fn adapt(state: &mut State, old: &World, new: &World) {
        let [old_stage, new_stage] = [old, new].map(|world| state.stage(world).clone());
        let renamed = |can: &FuelCan, name| FuelCan { name, ..can.clone() };
        for (from, to) in renames(&old_stage.cans, &new_stage.cans, |can| &can.name, renamed) {
            for name in state.emptied_cans.iter_mut().filter(|name| *name == from) {
                to.clone_into(name);
            }
        }
        let (old, new) = (&old.tuning.rivals, &new.tuning.rivals);
        let renamed = |kind: &RivalKind, name| RivalKind { name, ..kind.clone() };
        for (from, to) in renames(old, new, |kind| &kind.name, renamed) {
            for rival in state.rivals.iter_mut().filter(|rival| rival.kind == from) {
                to.clone_into(&mut rival.kind);
            }
        }
    }

    fn bot(state: &State, world: &World) -> Input {
        pilots::autopilot(state, world).into()
    }

    fn mark_in(event: &Event, state: &State, world: &World) -> Option<Mark> {
        let what = match event {
            Event::Landed(outcome) => outcome.to_string(),
            Event::Refuelled(_, fuel) => format!("picked up {fuel} fuel"),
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

    /// A docking, in a run or in practice, earns its stage's stars.
    fn wins(state: &State, world: &World, _: &str) -> Vec<Win> {
        let Some(Outcome::Docked(tally)) = state.outcome() else { return Vec::new() };
        let (is_centred, is_upright) = tally.merits(&world.tuning.scoring);
        vec![Win::new(
            &practice_map(&state.stage_name),
            1 + u8::from(is_centred) + u8::from(is_upright),
        )]
    }

    fn score(state: &State) -> Option<i64> {
        (state.score > 0).then_some(state.score)
    }
}
