//! The rules of Night Paintball, with no GPU.
//!
//! [`Data`] is what a designer edits, a [`World`] is one map built from it, and a [`State`] is a
//! match in that world. Units are metres and seconds; y is up, and yaw 0 looks along -Z.
//!
//! This crate is internal to Nightjar, and may change in any release.

mod bot;
pub mod data;
mod floors;
pub mod online;
mod play;
pub mod survey;
mod tally;
mod world;

use glam::DVec3;
use nightjar_core::{MapInfo, Mark, Rules, Seat, TestControl};

pub use bot::{Bot, sight};
pub use data::Data;
use data::{Mode, Team};
pub use floors::{Patch, Walkable};

pub use play::{
    Aids, Aim, Avatar, Ball, BallId, Control, Controls, Deadline, Event, Figure, Input, Keys,
    Lantern, LanternEvent, MAX_SEATS, Moment, Paint, Phase, Player, Score, Setup, Splat, State,
    Struck, TeamScore, Winner,
};
pub use tally::Tally;
pub use world::{Lamp, WALL, World};

/// The map that is played when none is named.
const DEFAULT_MAP: &str = "clearing";

/// Night Paintball, as the engine runs it.
#[derive(Clone, Copy, Debug)]
pub struct Paintball;

impl Rules for Paintball {
    type Data = Data;
    type World = World;
    type State = State;
    type Input = Input;
    type Event = Event;

    fn maps(data: &Data) -> Vec<MapInfo> {
        let mut maps =
            MapInfo::of_files(&data.maps, &data.broken_maps, |map| (&map.title, &map.about));
        maps.sort_by_key(|map| map.name != DEFAULT_MAP);
        maps
    }

    fn build(data: &Data, map: &str) -> Option<World> {
        World::new(data, map, None)
    }

    fn rebuild(data: &Data, map: &str, like: &World) -> Option<World> {
        World::new(data, map, Some(like))
    }

    fn tick_rate(world: &World) -> u32 {
        world.tuning.tick_rate_hz
    }

    fn start(world: &World, seed: u64) -> State {
        let mut state = State::new(world, seed, Setup::default());
        state.join(world, Seat(0), String::new());
        state
    }

    fn step(state: &mut State, world: &World, inputs: &[(Seat, Input)], events: &mut Vec<Event>) {
        state.step(world, inputs, events);
    }

    fn extra_work(state: &State) -> usize {
        state.loose.extra_work()
    }

    /// Each step fits the match to its world: it lifts a player clear of whatever has come to cover
    /// them, and seats or benches bots. What is left for here is those who were benched, those
    /// whom a model has closed round without touching them, and the loose props that are asleep.
    fn adapt(state: &mut State, old: &World, new: &World) {
        for Avatar { body, crouched, .. } in state.players.iter_mut().map(|it| &mut it.avatar) {
            body.feet =
                new.collision.unburied_since(&old.collision, new.capsule(*crouched), body.feet);
        }
        state.loose.adapt((&old.bodies, &old.collision), (&new.bodies, &new.collision));
        state.recall_bots(new);
    }

    fn bot(_: &State, _: &World) -> Input {
        Input::Autopilot
    }

    fn mark_in(event: &Event, state: &State, world: &World) -> Option<Mark> {
        match *event {
            Event::Hit { knockout: true, by, victim, .. } => {
                let name = |seat| Some(state.player(seat)?.name_on_record(world));
                let mark = Mark::new(format!("{} knocked out {}", name(by)?, name(victim)?));
                Some(mark.at(state.player(victim)?.avatar.body.feet.as_dvec3()))
            }
            Event::Lantern(LanternEvent::Captured(seat, team)) => {
                let (carrier, team) = (state.player(seat)?, &world.looks.teams[team].name);
                let mark =
                    Mark::new(format!("{} scored for {team}", carrier.name_on_record(world)));
                Some(mark.at(carrier.avatar.body.feet.as_dvec3()))
            }
            Event::MatchOver => Some(Mark::new("Match over")),
            _ => None,
        }
    }

    fn outcome(state: &State, world: &World) -> String {
        let mut players: Vec<_> = state.players.iter().collect();
        players.sort_by_key(|player| std::cmp::Reverse(player.score.knockouts));
        let tally = |it: &Player| format!("{} {}", it.name_on_record(world), it.score.knockouts);
        let of_team =
            |team| format!("{} {}", world.looks.teams[team].name, state.points(team, world));
        let tallies: Vec<_> = match state.mode(world).has_teams() {
            true => Team::BOTH.map(of_team).into(),
            false => players.into_iter().map(tally).collect(),
        };
        let played_s = state.phase_ticks / world.tuning.tick_rate_hz;
        match state.phase {
            Phase::Fight => format!("{played_s} s into a match, {}", tallies.join(", ")),
            Phase::Scoreboard => tallies.join(", "),
            Phase::WarmUp => "Warming up".to_owned(),
        }
    }

    fn position(state: &State) -> Option<DVec3> {
        let me = state.player(Seat(0)).filter(|me| me.out_ticks.is_none())?;
        Some(me.avatar.body.feet.as_dvec3())
    }

    fn measures(state: &State, world: &World) -> Vec<(&'static str, f64)> {
        let total = |count: fn(&Score) -> u32| {
            state.players.iter().map(|it| f64::from(count(&it.score))).sum::<f64>()
        };
        let (shots, hits) = (total(|score| score.shots), total(|score| score.hits));
        let mut measures = vec![
            ("all_knockouts", total(|score| score.knockouts)),
            ("all_shots", shots),
            ("accuracy_percent", 100.0 * hits / shots.max(1.0)),
        ];
        if state.mode(world) == Mode::Lantern {
            measures.push(("all_captures", total(|score| score.captures)));
        }
        measures
    }

    fn control(state: &mut State, world: &World, control: &TestControl) {
        if let Some(control) = control.read() {
            state.apply(control, world);
        }
    }

    fn is_over(state: &State) -> bool {
        state.phase == Phase::Scoreboard
    }

    fn score(state: &State) -> Option<i64> {
        let player = state.player(Seat(0)).filter(|_| state.phase == Phase::Scoreboard)?;
        Some(player.score.knockouts.into())
    }
}
