//! The balance bots, which shop between waves: from a list, or for what works best.

mod best_buys;
mod forecast;

use serde::{Deserialize, Serialize};

use crate::{Command, Event, Input, Placement, Refusal, State, World};

/// What a bot buys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The towers that it builds, in order.
    pub towers: Vec<Placement>,
    /// Whether it buys upgrades once they all stand.
    pub upgrades: bool,
    /// Whether it spends what is left on what works best against the coming waves.
    #[serde(default)]
    pub best_buys: bool,
    /// The kinds of tower that it may not pick as best.
    #[serde(default)]
    pub denied: Vec<String>,
}

impl Plan {
    /// The plan of the first `count` of `towers`.
    pub fn first(towers: &[Placement], count: usize, upgrades: bool) -> Self {
        Self { towers: towers.iter().take(count).cloned().collect(), upgrades, ..Self::default() }
    }

    /// All of the map's towers, with upgrades.
    pub fn whole(world: &World) -> Self {
        Self { towers: world.bot_towers().to_vec(), upgrades: true, ..Self::default() }
    }

    /// The good bot, which has no list and spends all that it has on what works best.
    pub fn good() -> Self {
        Self { best_buys: true, ..Self::default() }
    }

    /// This plan, denied the kind of tower called `name`.
    pub fn without(mut self, name: &str) -> Self {
        self.denied.push(name.to_owned());
        self
    }

    /// The plan of screenshots and test controls. A map that chooses its kinds of tower sets a
    /// problem that no mix by weight would solve, so unless it has a list the good bot plays it.
    pub fn usual(world: &World) -> Self {
        let needs_thought = world.map.bot_towers.is_empty() && !world.map.towers.is_empty();
        if needs_thought { Self::good() } else { Self::whole(world) }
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
            if matches!(why, Refusal::UnknownKind | Refusal::NotAllowed) {
                let kinds: Vec<_> = world.towers().map(|kind| &*kind.name).collect();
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
        let mut bought: Vec<Command> = std::iter::from_fn(buy).collect();
        if self.best_buys {
            bought.extend(best_buys::shop(state, world, &self.denied, events));
        }
        bought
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
