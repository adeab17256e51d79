//! The clients of a server under load.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{bail, ensure};
use nightjar_core::GameData;
use nightjar_net::{
    Client, LinkKind, Match, Phase, Status, Ticker, predict::Corrections, protocol::RoomOptions,
};
use nightjar_paintball_rules::{
    Data, Input, Paintball, State, World,
    online::{Online, Pilot, patrol},
};
use nightjar_transport::Socket;

use super::{
    PLAYERS,
    script::{Script, Totals},
};

/// The longest that a batch of rooms may take to fill.
const MAX_GATHERING: Duration = Duration::from_secs(60);
/// Rooms are filled this many at a time, which is within the server's limit on one address's new sockets.
const BATCH: usize = 10;
/// Each client has one frame in each tick, and they have it in this many groups.
const GROUPS: u32 = 3;

struct Member {
    socket: Socket,
    client: Client<dyn Match<Rules = Paintball>>,
    pilot: Pilot,
}

/// The first player of a batch of rooms is the game's own client, which predicts. The rest are [`Script`]s.
pub(super) struct Crowd {
    address: String,
    kind: LinkKind,
    tick_rate_hz: u32,
    members: Vec<Member>,
    scripts: usize,
    epoch: Instant,
    frames: u64,
    is_dark: bool,
    totals: Rc<Totals>,
}

impl Crowd {
    pub(super) fn new(address: String, kind: LinkKind, tick_rate_hz: u32, is_dark: bool) -> Self {
        Self {
            address,
            kind,
            tick_rate_hz,
            members: Vec::new(),
            scripts: 0,
            epoch: Instant::now(),
            frames: 0,
            is_dark,
            totals: Rc::default(),
        }
    }

    pub(super) fn frame(&mut self) -> anyhow::Result<()> {
        self.frames += 1;
        let due = self.epoch + Ticker::start_of(self.frames, self.tick_rate_hz * GROUPS);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        let group = (self.frames % u64::from(GROUPS)) as usize;
        let members = self.members.iter_mut().skip(group).step_by(GROUPS as usize);
        for Member { socket, client, pilot } in members {
            let seat = client.seat().unwrap_or_default();
            let mut player = |state: &State, world: &World| Input::Play(pilot(seat, state, world));
            client.exchange(socket, &mut player, &mut Vec::new());
            if let Some(reason) = client.notice() {
                bail!("a client was dropped: {reason}");
            }
        }
        Ok(())
    }

    fn add_member(&mut self) {
        let (index, totals) = (self.members.len(), self.totals.clone());
        let (rate, is_dark) = (self.tick_rate_hz, self.is_dark);
        let predicts = index.is_multiple_of(BATCH * usize::from(PLAYERS));
        self.scripts += usize::from(!predicts);
        let client = Client::new(Data::NAME, "Script", move |seat, _| match predicts {
            true => Box::new(Online::new(seat)) as Box<dyn Match<Rules = Paintball>>,
            false => Box::new(Script::new(rate, index as f32, is_dark, totals.clone())),
        });
        let socket = Socket::connect_by(self.kind, &self.address);
        self.members.push(Member { socket, client, pilot: patrol() });
    }

    pub(super) fn fill(&mut self, rooms: usize, options: &RoomOptions) -> anyhow::Result<()> {
        let players = usize::from(PLAYERS);
        while self.members.len() < rooms * players {
            let (first, began) = (self.members.len(), Instant::now());
            (0..(BATCH * players).min(rooms * players - first)).for_each(|_| self.add_member());
            let is_playing = |member: &Member| {
                member.client.game().is_some_and(|game| matches!(game.status(), Status::Playing(_)))
            };
            while !self.members[first..].iter().all(is_playing) {
                ensure!(began.elapsed() < MAX_GATHERING, "only {} rooms filled", first / players);
                self.frame()?;
                self.members[first..].chunks_mut(players).for_each(|room| gather(room, options));
            }
        }
        Ok(())
    }

    /// The inputs that the server has run for one script, on average.
    pub(super) fn inputs_run(&self) -> f64 {
        self.totals.inputs_run.get() as f64 / self.scripts as f64
    }

    pub(super) fn corrections(&self) -> Corrections {
        let mut all = Corrections { stall: self.totals.stalls.get(), ..Corrections::default() };
        for (_, made) in self.members.iter().filter_map(|it| it.client.game()?.prediction_record())
        {
            all += made;
        }
        all
    }
}

/// Has the first of `room` create it, and the rest join once it is listed.
fn gather(room: &mut [Member], options: &RoomOptions) {
    let [creator, guests @ ..] = room else { return };
    creator.client.create(options.clone());
    let &Phase::Room { number, .. } = creator.client.phase() else { return };
    for Member { client, .. } in guests {
        if client.lobby().rooms.iter().any(|listed| listed.number == number) {
            client.join(number, "");
        }
    }
}
