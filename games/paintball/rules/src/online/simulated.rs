//! A server and its clients in one thread, over simulated links.

use std::{
    f32::consts::TAU,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use nightjar_core::{Files, Seat, Session, state_hash};
use nightjar_net::{
    Client, Conditions, LinkId, Match, Phase, Player, Simulation,
    predict::Corrections,
    protocol::{Fault, RoomOptions},
    server::{Limits, Server},
};
use serde::Serialize;

use super::{Arenas, Hits, Online, Request, client};
use crate::{Aim, Bot, Controls, Event, Input, Keys, Paintball, State, Tally, World};

/// How finely [`SimulatedMatch::run`] cuts time. A message waits at most this long to be noticed.
const SLICE: Duration = Duration::from_millis(4);
/// The longest that everyone may take to be seated.
const MAX_GATHERING: Duration = Duration::from_secs(600);

/// Chooses a client's controls, for its seat, from what it shows.
pub type Pilot = Box<dyn FnMut(Seat, &State, &World) -> Controls>;

/// A script that needs no thought: it runs, turns every 40 ticks, jumps every 90 and fires all the time.
pub fn patrol() -> Pilot {
    const LEG_TICKS: u32 = 40;
    const JUMP_TICKS: u32 = 90;
    /// It turns back at this share of the arena's side from the middle.
    const RANGE: f32 = 0.4;
    const PITCH_RAD: f32 = 0.115;
    let (mut tick, mut yaw_rad) = (0, 0.0);
    Box::new(move |seat, state, world| {
        let feet = state.player(seat).map(|player| player.avatar.body.feet).unwrap_or_default();
        if tick % LEG_TICKS == 0 {
            yaw_rad = (f64::from(tick + u32::from(seat.0)) * 3f64.sqrt()).fract() as f32 * TAU;
        }
        if feet.x.abs().max(feet.z.abs()) > RANGE * world.map.size_m as f32 {
            yaw_rad = Aim::along(-feet).yaw_rad();
        }
        let keys = Keys::FORWARD | Keys::FIRE | Keys::JUMP.when(tick % JUMP_TICKS == 0);
        tick += 1;
        Controls { keys, aim: Aim::new(yaw_rad, PITCH_RAD), viewed: None }
    })
}

/// One of a simulated match's clients.
struct Actor {
    link: LinkId,
    client: Client<Online>,
    pilot: Pilot,
    /// Whether it has said that it is ready, in the warm-up under way.
    is_ready: bool,
}

impl Actor {
    fn get_ready(&mut self) {
        let Some(game) = self.client.game_mut() else { return };
        let warms_up = game.picture().is_some_and(|it| it.current.phase == crate::Phase::WarmUp);
        if !std::mem::replace(&mut self.is_ready, warms_up) && warms_up {
            game.request(Request::Ready(true));
        }
    }
}

/// What a simulated match has shown, all clients together.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// What happened on the server.
    #[serde(flatten)]
    pub tally: Tally,
    /// The server's newest state's hash, in hexadecimal.
    pub state_hash: String,
    /// Snapshots compared bit for bit with a prediction.
    pub snapshots_compared: u64,
    /// Those that differed.
    pub corrections: Corrections,
    /// How the hits that shooters saw were judged.
    pub shooters_hits: Hits,
    /// Message bytes to one client, once all had the map.
    pub down_bytes_per_s: u64,
    /// Message bytes from one client.
    pub up_bytes_per_s: u64,
}

/// One room whose players are clients in this process.
pub struct SimulatedMatch {
    /// The server and the links.
    pub simulation: Simulation,
    /// Whether each client says that it is ready as soon as a warm-up begins. At first it does.
    pub gets_ready: bool,
    actors: Vec<Actor>,
    /// The tally, and the server's newest state.
    watched: Arc<Mutex<(Tally, Option<State>)>>,
    /// When all were seated, and the bytes that had gone up and down by then.
    began: (Duration, (u64, u64)),
}

impl SimulatedMatch {
    /// A server with one room of `seats` and nobody in it, that has been up for `uptime`.
    pub fn new(files: &Files, seed: u64, seats: u8, uptime: Duration) -> Self {
        Self::watched(files, seed, seats, uptime, |_| {})
    }

    /// As [`new`](Self::new), and shows `watcher` the server's game after each tick.
    pub fn watched(
        files: &Files,
        seed: u64,
        seats: u8,
        uptime: Duration,
        watcher: impl Fn(&Session<Paintball>) + Send + Sync + 'static,
    ) -> Self {
        let watched = Arc::<Mutex<(Tally, Option<State>)>>::default();
        let (mut arenas, shared) = (Arenas::new(files, seed), watched.clone());
        arenas.watcher = Some(Arc::new(move |session, events| {
            let (tally, newest) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            tally.note(session.state(), session.world(), events);
            *newest = Some(session.state().clone());
            watcher(session);
        }));
        Self { watched, ..Self::unwatched(arenas, seed, seats, uptime) }
    }

    /// As [`new`](Self::new), but the server does only its own work, and so keeps no tally.
    pub fn unwatched(arenas: Arenas, seed: u64, seats: u8, uptime: Duration) -> Self {
        let server = Server::new(Limits::for_rooms(1, seats), vec![Box::new(arenas)]);
        let simulation = Simulation::new(server, seed, uptime);
        Self {
            simulation,
            gets_ready: true,
            actors: Vec::new(),
            watched: Arc::default(),
            began: (uptime, (0, 0)),
        }
    }

    /// A pilot that plays as the game's own bots do.
    pub fn bot(seed: u64) -> Pilot {
        let mut bot = Bot::new(seed);
        Box::new(move |seat, state, world| match state.player(seat) {
            Some(me) if me.avatar.in_play => bot.think(
                world,
                &state.loose,
                world.tuning.r#match.skill,
                &state.figure(me, world),
                &state.figures(world),
                state.lantern_at(world),
            ),
            other => {
                bot.forget();
                other.map(|me| me.avatar.idle()).unwrap_or_default()
            }
        })
    }

    /// Adds a client, and runs until it is in the match. The first creates the room with `options`.
    pub fn seat(
        &mut self,
        options: &RoomOptions,
        conditions: Conditions,
        pilot: Pilot,
    ) -> Result<(), Fault> {
        let name = format!("Client {}", self.actors.len() + 1);
        let link = self.simulation.connect(conditions);
        self.actors.push(Actor { link, client: client(&name), pilot, is_ready: false });
        let deadline = self.simulation.now() + MAX_GATHERING;
        while self.simulation.now() < deadline {
            self.run(SLICE);
            let Some(Actor { client, .. }) = self.actors.last_mut() else { break };
            if let Some(reason) = client.notice() {
                return Err(Fault::new(reason));
            }
            match client.phase() {
                Phase::Lobby if client.lobby().rooms.is_empty() => client.create(options.clone()),
                Phase::Lobby => client.join(1, &options.password),
                Phase::Room { game, .. } if game.picture().is_some() => {
                    self.began = (self.simulation.now(), self.bytes());
                    return Ok(());
                }
                Phase::Connecting | Phase::Joining | Phase::Room { .. } | Phase::Closed(_) => {}
            }
        }
        Err(Fault::new("The link is too poor to bring the map."))
    }

    /// Lets time pass for the server and the clients.
    pub fn run(&mut self, length: Duration) {
        self.play(length, None, &mut Vec::new());
    }

    /// As [`run`](Self::run), but a `person` takes the first client's pilot's place, and gets its events.
    pub fn play(
        &mut self,
        mut length: Duration,
        mut person: Option<&mut Player<'_, Paintball>>,
        events: &mut Vec<Event>,
    ) {
        while !length.is_zero() {
            let slice = length.min(SLICE);
            self.simulation.advance(slice);
            let played =
                person.as_deref_mut().zip(self.actors.first_mut()).map(|(person, actor)| {
                    self.simulation.exchange(actor.link, &mut actor.client, person, events);
                });
            self.run_pilots(played.is_some().into());
            if self.gets_ready {
                self.actors.iter_mut().for_each(Actor::get_ready);
            }
            length -= slice;
        }
    }

    /// Brings the clients up to the simulation's time.
    pub fn run_clients(&mut self) {
        self.run_pilots(0);
    }

    fn run_pilots(&mut self, first: usize) {
        for Actor { link, client, pilot, .. } in &mut self.actors[first..] {
            let seat = client.seat().unwrap_or_default();
            let mut player = |state: &State, world: &World| Input::Play(pilot(seat, state, world));
            self.simulation.exchange(*link, client, &mut player, &mut Vec::new());
        }
    }

    /// The clients' links, in the order in which they were seated.
    pub fn links(&self) -> Vec<LinkId> {
        self.actors.iter().map(|actor| actor.link).collect()
    }

    /// The client that was seated as number `index`, from 0.
    pub fn client(&self, index: usize) -> &Client<Online> {
        &self.actors[index].client
    }

    /// That client, to change.
    pub fn client_mut(&mut self, index: usize) -> &mut Client<Online> {
        &mut self.actors[index].client
    }

    /// The server's newest state.
    pub fn server_state(&self) -> Option<State> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner).1.clone()
    }

    /// The figures so far, or why a client is no longer in the match.
    pub fn report(&self) -> Result<Report, Fault> {
        let (tally, state) = &*self.watched.lock().unwrap_or_else(PoisonError::into_inner);
        let (since, (up_before, down_before)) = self.began;
        let client_seconds =
            (self.simulation.now() - since).as_secs_f64() * self.actors.len() as f64;
        let rate = |bytes: u64| (bytes as f64 / client_seconds).round() as u64;
        let (up, down) = self.bytes();
        let mut report = Report {
            tally: tally.clone(),
            state_hash: format!("{:016x}", state.as_ref().map_or(0, state_hash)),
            down_bytes_per_s: rate(down - down_before),
            up_bytes_per_s: rate(up - up_before),
            ..Report::default()
        };
        for Actor { client, .. } in &self.actors {
            let game =
                client.game().ok_or_else(|| Fault::new(client.notice().unwrap_or_default()))?;
            let (compared, corrections) = game.corrections();
            report.snapshots_compared += compared;
            report.corrections += corrections;
            report.shooters_hits.seen += game.hits().seen;
            report.shooters_hits.confirmed += game.hits().confirmed;
        }
        Ok(report)
    }

    fn bytes(&self) -> (u64, u64) {
        let each = self.actors.iter().map(|actor| self.simulation.bytes_up_and_down(actor.link));
        each.fold((0, 0), |sum, (up, down)| (sum.0 + up, sum.1 + down))
    }
}
