//! One room on the server: its people, and the match that they play.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use nightjar_core::{Seat, Session};
use nightjar_net::{
    protocol::{Fault, RoomSettings, decode},
    server::{Post, Room},
};

use super::{
    Evening, Settings,
    map_cache::{BuiltMap, MapCache},
    member::{Member, Scene},
    perception::Moving,
    run_delivery::{Packing, RECORD_BYTES},
    wire::{Down, Up, snapshot_period},
};
use crate::{Control, Event, Input, MAX_SEATS, Paintball, Phase, Setup, World, data::Level};

/// Is shown each tick of each room.
pub(super) type Watcher = Arc<dyn Fn(&Session<Paintball>, &[Event]) + Send + Sync>;

/// What a room was opened with.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) seats: u8,
    /// `None` leaves empty places empty.
    pub(super) bots: Option<Level>,
    pub(super) settings: Settings,
}

impl Plan {
    /// With bots, teams are made even by one more place than there are seats.
    pub(super) fn setup(&self, world: &World) -> Setup {
        let has_teams = self.settings.mode.unwrap_or(world.tuning.r#match.mode).has_teams();
        let places = if has_teams { self.seats.next_multiple_of(2) } else { self.seats };
        let places = if self.bots.is_some() { places } else { 0 };
        Setup { places: Some(places), skill: self.bots, mode: self.settings.mode }
    }

    /// A new match on the map called `name`, whose count of ticks starts from `tick`.
    pub(super) fn begin(
        &self,
        name: &str,
        map: &BuiltMap,
        seed: u64,
        tick: u32,
    ) -> Session<Paintball> {
        let mut session = Session::in_world(map.version.clone(), map.world.clone(), name, seed);
        session.control(&Control::Begin { seed, setup: self.setup(&map.world), tick });
        session.limit_record(RECORD_BYTES);
        session
    }
}

pub(super) struct Arena {
    pub(super) plan: Plan,
    pub(super) map_cache: MapCache,
    pub(super) built_map: Arc<BuiltMap>,
    pub(super) session: Session<Paintball>,
    pub(super) members: BTreeMap<Seat, Member>,
    pub(super) evening: Evening,
    /// Ticks for which half of the people have been ready.
    pub(super) waited_ticks: u32,
    /// Whether the lobby has yet to hear of a new map or mode.
    pub(super) is_relisted: bool,
    /// The events since the last snapshot, each with its age in ticks.
    pub(super) news: Vec<(u8, Event)>,
    /// The session's tick at which the match began, after any warm-up.
    pub(super) began: u64,
    /// The run of the match that has just ended.
    packing: Option<Packing>,
    watcher: Option<Watcher>,
    ticks_since_snapshot: u32,
    moving: Moving,
    inputs: Vec<(Seat, Input)>,
    events: Vec<Event>,
}

impl Arena {
    pub(super) fn new(
        plan: Plan,
        map_cache: MapCache,
        built_map: Arc<BuiltMap>,
        mut session: Session<Paintball>,
        watcher: Option<Watcher>,
    ) -> Self {
        let warms_up = plan.settings.rotates || session.state().mode(session.world()).has_teams();
        if warms_up {
            session.control(&Control::WarmUp);
        }
        Self {
            plan,
            map_cache,
            built_map,
            session,
            members: BTreeMap::new(),
            evening: Evening { warms_up, ..Evening::default() },
            waited_ticks: 0,
            is_relisted: false,
            news: Vec::new(),
            began: 0,
            packing: None,
            watcher,
            ticks_since_snapshot: 0,
            moving: Moving::default(),
            inputs: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Takes the newest version. If the map has been deleted, the match goes on in the old one.
    fn take_newest_map(&mut self) {
        let newer = self
            .map_cache
            .built_map(self.session.map())
            .filter(|new| !Arc::ptr_eq(new, &self.built_map));
        if let Some(built_map) = newer {
            for member in self.members.values_mut() {
                member.files.offer(built_map.files.clone(), built_map.revision);
            }
            self.session.change_to(built_map.version.clone(), built_map.world.clone());
            self.built_map = built_map;
        }
    }

    /// Notes the start and the end of a match, and offers its run to all who are in it.
    fn note_start_or_end(&mut self) {
        if self.watcher.is_none() {
            self.session.forget_earlier_rounds();
        }
        if self.events.contains(&Event::MatchBegan) {
            self.began = self.session.tick();
            self.evening.people.iter_mut().for_each(|person| person.is_ready = false);
        }
        if self.events.contains(&Event::MatchOver) {
            self.packing = Some(Packing::start(self.session.recording_since(self.began)));
            self.evening.add_match(self.session.state(), self.session.world());
            self.announce_next_map();
        }
        if let Some(run) = self.packing.take_if(Packing::is_due).and_then(Packing::finish) {
            for member in self.members.values_mut().filter(|member| member.has_entered) {
                member.runs.offer_whole(run.clone());
            }
        }
    }

    fn enter(&mut self, seat: Seat, nickname: String) {
        let last_team = self.evening.arrive(seat, &nickname);
        self.session.control(&Control::Join(seat, nickname));
        if let Some(team) = last_team {
            self.session.control(&Control::SetTeam(seat, team));
        }
    }

    fn send(&mut self, post: &mut Post) {
        self.news.iter_mut().for_each(|(age, _)| *age += 1);
        self.news.extend(self.events.drain(..).map(|event| (0, event)));
        self.ticks_since_snapshot += 1;
        if self.ticks_since_snapshot >= snapshot_period(&self.built_map.world) {
            let (state, map, evening) = (self.session.state(), &*self.built_map, &self.evening);
            self.moving.update(state);
            let scene = Scene { state, map, evening, moving: self.moving, events: &self.news };
            self.members.iter_mut().for_each(|(&seat, member)| member.report(seat, &scene, post));
            self.ticks_since_snapshot = 0;
            self.news.clear();
        }
        for (&seat, member) in &mut self.members {
            for piece in member.files.pieces() {
                post.send(seat, &Down::Piece(piece));
            }
            for piece in member.runs.pieces() {
                post.send(seat, &Down::Run(piece));
            }
        }
    }
}

impl Room for Arena {
    fn seats(&self) -> u8 {
        self.plan.seats.min(MAX_SEATS)
    }

    fn tick_rate(&self) -> Option<u32> {
        Some(self.built_map.world.tuning.tick_rate_hz)
    }

    fn join(&mut self, seat: Seat, name: &str, _: &mut Post) {
        self.members.insert(seat, Member::new(name, &self.built_map));
    }

    fn leave(&mut self, seat: Seat, _: &mut Post) {
        let state = self.session.state();
        if self.members.remove(&seat).is_some_and(|member| member.has_entered)
            && let Some(player) = state.player(seat)
        {
            self.evening.depart(player, state.phase == Phase::Fight);
            self.session.control(&Control::Leave(seat));
        }
    }

    fn receive(&mut self, seat: Seat, message: &[u8], _: &mut Post) -> Result<(), Fault> {
        let Some(member) = self.members.get_mut(&seat) else { return Ok(()) };
        match decode(message)? {
            Up::Received(bytes) => member.files.acknowledge(bytes),
            Up::RunReceived(bytes) => member.runs.acknowledge(bytes),
            Up::Input(sequence, controls) if member.has_map => {
                member.inputs.push(sequence, controls)?
            }
            Up::Request(request) if member.has_entered => member.queue(request),
            // These were on their way when the room moved on to its next match.
            Up::Input(..) if member.has_entered => {}
            Up::Loaded(moves) if moves != member.moves => {}
            Up::Loaded(_) if !member.has_map => {
                member.has_map = true;
                if !std::mem::replace(&mut member.has_entered, true) {
                    let nickname = member.nickname.clone();
                    self.enter(seat, nickname);
                }
            }
            Up::Input(..) | Up::Request(_) | Up::Loaded(_) => {
                return Err(Fault::new("A message came out of turn."));
            }
        }
        Ok(())
    }

    fn set_round_trip(&mut self, seat: Seat, round_trip: Duration) {
        if let Some(member) = self.members.get_mut(&seat) {
            member.round_trip = round_trip;
        }
    }

    /// The scoreboard is seen out, and the run is sent meanwhile.
    fn is_between_matches(&self) -> bool {
        let state = self.session.state();
        match state.phase {
            Phase::Fight => false,
            Phase::Scoreboard => state.ticks_left(self.session.world()) <= 1,
            Phase::WarmUp => true,
        }
    }

    fn tick(&mut self, post: &mut Post) {
        self.take_newest_map();
        if self.evening.warms_up {
            self.run_warm_up(post);
        }

        self.inputs.clear();
        let tick = self.session.state().tick.wrapping_add(1);
        for (&seat, member) in &mut self.members {
            member.steps(tick, &self.built_map.world, |input| self.inputs.push((seat, input)));
        }
        self.session.step(&self.inputs, &mut self.events);
        self.note_start_or_end();
        if let Some(watcher) = &self.watcher {
            watcher(&self.session, &self.events);
        }
        self.send(post);
    }

    fn take_listing(&mut self) -> Option<(String, RoomSettings)> {
        let listing = || (self.session.map().to_owned(), self.plan.settings.listed());
        std::mem::take(&mut self.is_relisted).then(listing)
    }
}
