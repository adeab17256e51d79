//! The server as a process, and players who connect to it.

use std::{
    fs::File,
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
};

use nightjar_core::Seat;
use nightjar_net::{Client, LinkKind, Match, Phase, protocol::RoomOptions};
use nightjar_paintball_rules::{
    Input, State, World,
    online::{Online, Pilot, client, patrol},
};
use nightjar_testkit::{Scratch, wait_for, wait_until};
use nightjar_transport::Socket;

/// A child process, which ends with its owner.
pub(crate) struct Process {
    child: Child,
    log: PathBuf,
}

impl Process {
    pub(crate) fn start(command: &mut Command, log: PathBuf) -> Self {
        let command = command.stdin(Stdio::null()).stderr(File::create(&log).unwrap());
        let missing =
            |error| panic!("cannot start a program ({error}): scripts/test installs them");
        Self { child: command.spawn().unwrap_or_else(missing), log }
    }

    /// Starts a program whose log nobody reads after the line with its address, and returns that line.
    pub(crate) fn start_unread(command: &mut Command) -> (Self, String) {
        let mut child = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let line = lines.find(|line| line.contains("ws://")).unwrap();
        (Self { child, log: PathBuf::new() }, line)
    }

    pub(crate) fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// The `#` and the fingerprint of a server's invite.
    pub(crate) fn key(&self) -> String {
        let line = wait_for("the invite", || {
            Some(self.log().split_once("invite: ")?.1.split_once('\n')?.0.to_owned())
        });
        line[line.find('#').unwrap()..].to_owned()
    }

    pub(crate) fn ended(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    pub(crate) fn signal(&self, name: &str) {
        nightjar_testkit::signal(&self.child, name);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub(crate) fn server_command(folder: &Path) -> Command {
    let mut command =
        Command::new(std::env::var_os("CARGO_BIN_EXE_nightjar-server").expect("run by cargo"));
    command.current_dir(folder);
    command
}

/// Starts the server in `folder` on a free port, and returns it with its `address:port`.
pub(crate) fn serve(folder: &Path, logs: &Path, arguments: &[&str]) -> (Process, String) {
    serve_at("127.0.0.1:0", folder, logs.join("server.log"), arguments)
}

/// As [`serve`], at a given address.
pub(crate) fn serve_at(
    listen: &str,
    folder: &Path,
    log: PathBuf,
    arguments: &[&str],
) -> (Process, String) {
    let mut command = server_command(folder);
    command.args(["--listen", listen]).args(arguments);
    let mut server = Process::start(&mut command, log);
    let address = wait_for("the server's address", || {
        assert!(server.ended().is_none(), "{}", server.log());
        Some(server.log().split_once("ws://")?.1.split_once("/fps")?.0.to_owned())
    });
    (server, address)
}

pub(crate) struct Guest {
    pub(crate) client: Client<Online>,
    pub(crate) socket: Socket,
    pub(crate) pilot: Pilot,
}

impl Guest {
    pub(crate) fn new(url: &str, name: &str) -> Self {
        Self { client: client(name), socket: Socket::connect(url), pilot: patrol() }
    }

    pub(crate) fn play(&mut self) {
        let seat = self.client.seat().unwrap_or_default();
        let mut player =
            |state: &State, world: &World| Input::Play((self.pilot)(seat, state, world));
        self.client.exchange(&mut self.socket, &mut player, &mut Vec::new());
    }

    pub(crate) fn sees(&self) -> Option<(&State, &World)> {
        let picture = self.client.game()?.picture()?;
        Some((picture.current, picture.world))
    }

    /// Waits to be refused or cut off, and returns why.
    pub(crate) fn bad_news(&mut self) -> String {
        wait_for("a reason", || {
            self.play();
            self.client.notice().map(str::to_owned)
        })
    }

    /// The balls that the server says it has fired.
    pub(crate) fn shots(&self) -> u32 {
        let me =
            self.sees().zip(self.client.seat()).and_then(|((state, _), seat)| state.player(seat));
        me.map_or(0, |me| me.score.shots)
    }
}

pub(crate) fn play_until(guests: &mut [Guest], what: &str, holds: impl Fn(&Guest) -> bool) {
    wait_until(what, || {
        guests.iter_mut().for_each(Guest::play);
        guests.iter().for_each(|guest| assert_eq!(guest.client.notice(), None));
        guests.iter().all(&holds)
    });
}

/// This many players, all in the match of room 1.
pub(crate) fn seated(url: &str, count: usize) -> Vec<Guest> {
    seated_by(None, url, count)
}

/// As [`seated`], perhaps by one kind of link alone.
pub(crate) fn seated_by(only: Option<LinkKind>, url: &str, count: usize) -> Vec<Guest> {
    let guest = |index| {
        let socket =
            only.map_or_else(|| Socket::connect(url), |kind| Socket::connect_by(kind, url));
        Guest { client: client(&format!("선수 {index}")), socket, pilot: patrol() }
    };
    let mut guests: Vec<_> = (0..count).map(guest).collect();
    play_until(&mut guests, "the lobby", |guest| matches!(guest.client.phase(), Phase::Lobby));
    let map = guests[0].client.lobby().offer.maps[0].name.clone();
    guests[0].client.create(RoomOptions {
        map,
        password: "open sesame".into(),
        ..RoomOptions::default()
    });
    play_until(&mut guests[..1], "a seat", |guest| guest.client.seat().is_some());
    guests[1..].iter_mut().for_each(|guest| guest.client.join(1, "open sesame"));
    let sees_all =
        |guest: &Guest| guest.sees().is_some_and(|(state, _)| state.players.len() == count);
    play_until(&mut guests, "the match", sees_all);
    guests
}

/// Three play a match, while a designer saves the map of the server's project.
pub(crate) fn three_play_and_see_the_map_change(
    url: &str,
    project: &Scratch,
    server: &Process,
) -> Vec<Guest> {
    let mut guests = seated(url, 3);
    play_until(&mut guests, "everyone to be seen firing", |guest| {
        guest.sees().unwrap().0.players.iter().all(|player| player.score.shots >= 3)
    });
    let moved = |guest: &Guest| guest.sees().unwrap().1.map.size_m == 99.0;
    assert!(!guests.iter().any(moved));
    project.replace("assets/paintball/maps/clearing.toml", "size_m = 87.0", "size_m = 99.0");
    play_until(&mut guests, "the new map", moved);

    assert!(server.log().contains("\"선수 0\" joined room 1"));
    wait_until("the reload's line", || {
        server.log().contains("reloaded assets/paintball/maps/clearing.toml")
    });
    for guest in &guests {
        let (state, world) = guest.sees().unwrap();
        assert_eq!(state.player(Seat(0)).unwrap().name(world), "선수 0");
        let (compared, corrections) = guest.client.game().unwrap().corrections();
        assert!(compared > 0 && corrections.unexplained == 0, "{corrections:?}");
    }
    guests
}

/// Asks for the game's socket, as a browser's page at `origin` does, and returns the answer's status.
pub(crate) fn status_for_page(address: &str, origin: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
        Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    write!(stream, "GET /fps HTTP/1.1\r\nHost: {address}\r\nOrigin: {origin}\r\n{upgrade}\r\n\r\n")
        .unwrap();
    let line = BufReader::new(stream).lines().next().unwrap().unwrap();
    line.split(' ').nth(1).unwrap().to_owned()
}
