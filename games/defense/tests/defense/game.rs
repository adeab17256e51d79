//! A game on the shipped data, for tests to play and edit.

use std::sync::{Arc, LazyLock};

use nightjar_core::{DataFile, Rules, Seat, Version, load, state_hash};
use nightjar_defense::{
    CampaignFile, Cell, Command, Data, Defense, Event, Input, MapFile, Refusal, RulesFile, State,
    Wave, WavesFile, World,
};
use nightjar_testkit::assembled;

pub(crate) static SHIPPED: LazyLock<Version<Data>> =
    LazyLock::new(|| load(&nightjar_testkit::shipped()).expect("the shipped data is valid"));

/// The three files that make the default map.
pub(crate) struct Homelab<'a> {
    pub(crate) rules: &'a mut RulesFile,
    pub(crate) waves: &'a mut WavesFile,
    pub(crate) map: &'a mut MapFile,
}

pub(crate) fn edited(edit: impl FnOnce(Homelab)) -> Data {
    let mut data = Data::clone(&SHIPPED);
    edit(Homelab {
        rules: Arc::make_mut(&mut data.rules),
        waves: Arc::make_mut(data.waves.get_mut("standard").expect("it is shipped")),
        map: Arc::make_mut(data.maps.get_mut("homelab").expect("it is shipped")),
    });
    data
}

/// Data from [`edited`], as a session takes it.
pub(crate) fn version_of(data: &Data) -> Version<Data> {
    let mut parsed = SHIPPED.parsed().clone();
    parsed.put("", (*data.rules).clone());
    parsed.put("standard", (*data.waves["standard"]).clone());
    parsed.put("flood", (*data.waves["standard"]).clone());
    // The campaign names kinds that a test may have renamed or removed.
    for map in &SHIPPED.campaigns["on-call"].maps {
        parsed.remove(&MapFile::path(map));
        parsed.remove(&WavesFile::path(map));
    }
    parsed.remove(&CampaignFile::path("on-call"));
    parsed.put("homelab", (*data.maps["homelab"]).clone());
    assembled(&parsed).0.expect("the edit is valid")
}

pub(crate) fn homelab(data: &Data) -> World {
    Defense::build(data, "homelab").expect("the data has the default map")
}

pub(crate) fn build(placement: &str) -> Command {
    Command::Build(placement.parse().expect("the test spells it right"))
}

pub(crate) fn cells<const N: usize>(cells: [[i32; 2]; N]) -> Vec<Cell> {
    cells.map(Cell).into()
}

pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) state: State,
    /// Everything that has happened so far.
    pub(crate) events: Vec<Event>,
}

impl Game {
    pub(crate) fn new() -> Self {
        Self::on(&SHIPPED)
    }

    pub(crate) fn on(data: &Data) -> Self {
        let world = homelab(data);
        Self { state: Defense::start(&world, 1), world, events: Vec::new() }
    }

    /// Runs one step with `command`, and returns why it was refused.
    pub(crate) fn send(&mut self, command: Command) -> Option<Refusal> {
        let earlier = self.events.len();
        self.step(&[(Seat(0), command.into())]);
        self.events[earlier..].iter().find_map(|event| match event {
            Event::Refused { why, .. } => Some(*why),
            _ => None,
        })
    }

    pub(crate) fn step(&mut self, inputs: &[(Seat, Input)]) {
        Defense::step(&mut self.state, &self.world, inputs, &mut self.events);
    }

    pub(crate) fn wait(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step(&[]));
    }

    pub(crate) fn finish_wave(&mut self) {
        while self.state.wave.is_some() && !self.state.is_lost() {
            self.step(&[]);
        }
    }

    pub(crate) fn reload(&mut self, data: &Data) {
        let world = homelab(data);
        Defense::adapt(&mut self.state, &self.world, &world);
        self.world = world;
    }

    pub(crate) fn wave(&self) -> &Wave {
        self.state.wave.as_ref().expect("a wave is running")
    }

    pub(crate) fn count(&self, which: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| which(event)).count()
    }

    pub(crate) fn shots(&self) -> usize {
        self.count(|event| matches!(event, Event::Fired { .. }))
    }

    pub(crate) fn hash(&self) -> u64 {
        state_hash(&self.state)
    }
}
