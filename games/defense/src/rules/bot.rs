//! The balance bot: a shopping list, worked through between waves.

use serde::{Deserialize, Serialize};

use crate::{Command, Event, Input, Placement, Refusal, State, World};

/// What a bot buys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The towers that it builds, in order.
    pub towers: Vec<Placement>,
    /// Whether it buys upgrades once they all stand.
    pub upgrades: bool,
}

impl Plan {
    /// The plan of the first `count` of `towers`.
    pub fn first(towers: &[Placement], count: usize, upgrades: bool) -> Self {
        Self { towers: towers.iter().take(count).cloned().collect(), upgrades }
    }

    /// All of the map's towers, with upgrades.
    pub fn whole(world: &World) -> Self {
        Self { towers: world.bot_towers().to_vec(), upgrades: true }
    }

    /// The places in the list of the towers that the bot will skip, and why.
    pub fn skipped(&self, world: &World) -> Vec<(usize, Refusal)> {
        let mut state = State { credits: u64::MAX, ..State::new(world, 0) };
        let refusal = |(index, placement): (usize, &Placement)| {
            let built = state.obey(&Command::Build(placement.clone()), world, &mut Vec::new());
            Some((index, built.err()?))
        };
        self.towers.iter().enumerate().filter_map(refusal).collect()
    }

    /// What to tell a designer of each tower that the bot will skip, with its place in the list.
    pub fn warnings(&self, world: &World) -> impl Iterator<Item = (usize, String)> {
        let warning = |(index, why): (usize, Refusal)| {
            let mut line = format!("The bot skips {}. {why}", self.towers[index]);
            if matches!(why, Refusal::UnknownKind) {
                let kinds: Vec<_> = world.rules.towers.iter().map(|kind| &*kind.name).collect();
                line += &format!(". The kinds are {}", kinds.join(", "));
            }
            (index, line)
        };
        self.skipped(world).into_iter().map(warning)
    }

    /// Buys what the plan wants for as long as it can pay, and returns what it bought.
    pub(crate) fn shop(
        &self,
        state: &mut State,
        world: &World,
        events: &mut Vec<Event>,
    ) -> Vec<Command> {
        let buy = || self.wish(state, world).filter(|wish| state.obey(wish, world, events).is_ok());
        std::iter::from_fn(buy).collect()
    }

    /// The input with which a player would do what the plan does now.
    pub(crate) fn input(&self, state: &State, world: &World) -> Input {
        if !state.is_between_waves() {
            return Input::default();
        }
        let mut commands = self.shop(&mut state.clone(), world, &mut Vec::new());
        commands.push(Command::StartWave);
        Input { pointer: None, commands }
    }

    /// If no wave is running, shops and starts the next.
    pub(crate) fn act(&self, state: &mut State, world: &World, events: &mut Vec<Event>) {
        if state.is_between_waves() {
            self.shop(state, world, events);
            events.push(state.start_wave(state.wave_number.saturating_add(1), world));
        }
    }

    /// The next tower that can be placed, or else the cheapest upgrade, the older tower first.
    fn wish(&self, state: &State, world: &World) -> Option<Command> {
        if let Some(placement) = self.towers.iter().find(|next| state.site(next, world).is_ok()) {
            return Some(Command::Build(placement.clone()));
        }
        let towers = state.towers.iter().filter(|_| self.upgrades);
        let costs = towers.filter_map(|tower| Some((tower.upgrade_cost(world).ok()?, tower.cell)));
        costs.min_by_key(|&(cost, _)| cost).map(|(_, cell)| Command::Upgrade(cell))
    }
}
