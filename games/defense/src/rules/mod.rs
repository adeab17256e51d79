//! The rules of play, as the engine sees them.

pub mod balance;
mod bot;
mod command;
mod enemy;
mod event;
mod field;
mod input;
mod menu;
mod renames;
mod shortcuts;
mod state;
mod tick;
mod tower;
mod wave;
pub(crate) mod world;

use nightjar_core::{MapInfo, Mark, Rules, Seat, TestControl, Win};

use crate::Data;

pub(crate) use self::tower::Aura;
pub use self::{
    bot::Plan,
    enemy::Enemy,
    event::{Attempt, Event, Refusal},
    input::{Command, Input, MAX_SPEED, Pointer},
    shortcuts::Control,
    state::{Leak, Shell, State},
    tower::Tower,
    wave::Wave,
    world::{CellKind, Chain, Figures, HitEffects, Poison, Road, Route, World},
};

/// Cluster Defense's rules.
#[derive(Clone, Copy, Debug)]
pub struct Defense;

impl Rules for Defense {
    type Data = Data;
    type World = World;
    type State = State;
    type Input = Input;
    type Event = Event;

    fn maps(data: &Data) -> Vec<MapInfo> {
        menu::maps(data)
    }

    fn build(data: &Data, map: &str) -> Option<World> {
        World::new(data, map)
    }

    fn tick_rate(world: &World) -> u32 {
        world.rules.tick_rate
    }

    fn start(world: &World, seed: u64) -> State {
        State::new(world, seed)
    }

    fn step(state: &mut State, world: &World, inputs: &[(Seat, Input)], events: &mut Vec<Event>) {
        state.cursors = Default::default();
        for &(seat, ref input) in inputs {
            if let Some(cursor) = state.cursors.get_mut(usize::from(seat.0)) {
                *cursor = input.pointer;
            }
            for command in &input.commands {
                if let Err(why) = state.obey(command, world, events) {
                    events.push(Event::Refused { seat, attempt: Attempt::of(command), why });
                }
            }
        }
        for _ in 0..if state.paused { 0 } else { state.speed.min(MAX_SPEED) } {
            if let Some(plan) = state.pilot.clone() {
                plan.act(state, world, events);
            }
            state.tick(world, events);
        }
    }

    /// Leaves all but names to the next tick, so that a version which no tick sees leaves no trace.
    fn adapt(state: &mut State, old: &World, new: &World) {
        state.apply_renames(old, new);
        state.stale = true;
    }

    fn bot(state: &State, world: &World) -> Input {
        Plan::usual(world).input(state, world)
    }

    fn mark_in(event: &Event, state: &State, world: &World) -> Option<Mark> {
        event.mark(state, world)
    }

    fn outcome(state: &State, _: &World) -> String {
        state.outcome()
    }

    fn plays_on(state: &State) -> bool {
        state.wave.is_some() && !state.is_lost() && !state.paused
    }

    fn control(state: &mut State, world: &World, control: &TestControl) {
        if let Some(control) = control.read() {
            state.apply(control, world);
        }
    }

    fn is_over(state: &State) -> bool {
        state.is_lost()
    }

    fn wins(state: &State, world: &World, map: &str) -> Vec<Win> {
        Vec::from_iter(state.won_with_hp.map(|_| Win::new(map, state.stars(world))))
    }

    fn score(state: &State) -> Option<i64> {
        (state.cleared > 0).then_some(state.cleared.into())
    }
}
