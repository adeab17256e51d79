//! Playing with others: hosting, joining, the lobby, and what is shown over a match.

mod link;
mod lobby;
mod nearby;
mod overlay;
mod pages;
mod people;
mod phones;
mod room_form;
mod widgets;

use std::net::{Ipv4Addr, SocketAddr};

use nightjar_core::{Files, GameData, Rules, Seat, UserFolders};
use nightjar_net::{
    Match, RunningServer, Transport,
    lockstep::{Lockstep, Relay},
    protocol::{MAX_SEATS, PORT, RoomOptions, Token, clean_name},
    server::{self, Limits, RoomKind, Server},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::link::Link;
use crate::{GameRunner, Launch, LiveSettings, View, export::SiteMaker, fresh_seed};

pub use self::{
    link::state_view,
    overlay::overlay,
    room_form::{RoomChoice, RoomForm, RoomSetting},
};

/// The width that the pages are made for.
pub(crate) const PAGE_WIDTH: f32 = 480.0;

const REMEMBERED_FILE: &str = "online.toml";

type Enter<R> = fn(Seat, &Files, &str) -> Box<dyn Match<Rules = R>>;

/// How a game is played online.
pub struct Multiplayer<R: Rules> {
    /// Its sockets, such as `nightjar_transport::SOCKETS`.
    pub transport: Transport,
    /// Its rooms, for a server on these files and this seed.
    pub rooms: fn(&Files, u64) -> Box<dyn RoomKind>,
    /// The match of the player in a seat, given their own files and the name of the room's map.
    pub enter: Enter<R>,
}

impl<R: Rules> Multiplayer<R> {
    /// Two players in lockstep, which any game can be.
    pub const fn lockstep(transport: Transport) -> Self {
        Self {
            transport,
            rooms: |_, _| Box::new(Relay::new(R::Data::NAME)),
            enter: |seat, files, map| Box::new(Lockstep::new(seat, files, map, fresh_seed())),
        }
    }
}

/// The two ways to play with others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnlineRole {
    /// Run a server in this program.
    Host,
    /// Connect to someone else's.
    Join,
}

/// What `online.toml` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Remembered {
    /// The name that other players see.
    nickname: String,
    /// The server last joined.
    address: String,
}

/// The nickname that the player has given, on the command line or when last online.
pub(crate) fn nickname(launch: &Launch, folders: &UserFolders) -> Option<String> {
    let remembered = || LiveSettings::<Remembered>::open(folders, REMEMBERED_FILE).value.nickname;
    let name = launch.name.clone().unwrap_or_else(remembered);
    (!name.trim().is_empty()).then(|| clean_name(&name))
}

/// A server in this program, and the invites to it.
struct Hosting {
    server: Box<dyn RunningServer>,
    invites: Vec<String>,
    key: Token,
    page: phones::Page,
}

/// One player's way from a menu into a match and out again. While it is connected, the runner's
/// [`remote`](GameRunner::remote) is its connection.
pub struct OnlineFlow {
    role: OnlineRole,
    typed: LiveSettings<Remembered>,
    listen: SocketAddr,
    hosting: Option<Hosting>,
    site_maker: Option<SiteMaker>,
    files: Files,
    /// Whether those hold unsaved work.
    has_drafts: bool,
    /// Why hosting or connecting could not begin.
    error: Option<String>,
    new_room: Option<RoomOptions>,
    /// The locked room that has been picked, and the password typed for it.
    knocking: Option<(u16, String)>,
    /// The search of the local network, while the page that lists its games is open.
    nearby: Option<nearby::Nearby>,
}

impl OnlineFlow {
    /// The first page behind `role`. Nothing listens or connects until the player says so.
    pub fn new(role: OnlineRole, launch: &Launch, files: &Files, folders: &UserFolders) -> Self {
        let mut typed = LiveSettings::<Remembered>::open(folders, REMEMBERED_FILE);
        if let Some(name) = &launch.name {
            typed.value.nickname.clone_from(name);
        }
        if let Some(address) = &launch.join {
            typed.value.address.clone_from(address);
        }
        let listen = launch.listen.unwrap_or((Ipv4Addr::UNSPECIFIED, PORT).into());
        Self {
            role,
            typed,
            listen,
            hosting: None,
            site_maker: launch.site_maker.clone(),
            files: files.clone(),
            has_drafts: false,
            error: None,
            new_room: None,
            knocking: None,
            nearby: None,
        }
    }

    /// The same for files that hold unsaved work, of which guests get only the maps that the host
    /// opens a room on.
    pub fn with_drafts(self) -> Self {
        Self { has_drafts: true, ..self }
    }

    /// Whether it leads to someone else's server.
    pub fn is_guest(&self) -> bool {
        self.role == OnlineRole::Join
    }

    /// Connects, after starting the server if this is the host.
    pub fn connect<V: View>(&mut self, runner: &mut GameRunner<V>) {
        let Some(multiplayer) = V::MULTIPLAYER else { return };
        let url = match self.role {
            OnlineRole::Host => self.host(&multiplayer),
            OnlineRole::Join => {
                (multiplayer.transport.url)(&self.typed.value.address).map_err(|fault| fault.0)
            }
        };
        self.nearby.take_if(|_| url.is_ok());
        self.error = url.clone().err();
        let (name, key) = (&self.typed.value.nickname, self.hosting.as_ref().map(|it| it.key));
        runner.remote = url
            .ok()
            .map(|url| Box::new(Link::new(&url, name, key, &multiplayer, &self.files)) as _);
    }

    /// Starts the server unless it runs, and returns its invite for this machine.
    fn host<R: Rules>(&mut self, multiplayer: &Multiplayer<R>) -> Result<String, String> {
        if self.hosting.is_none() {
            let rooms = (multiplayer.rooms)(&self.files, fresh_seed());
            let (key, limits) =
                (Token::fresh(), Limits::for_rooms(Limits::default().rooms, MAX_SEATS));
            let server = Server::new(limits, vec![rooms])
                .hosted(server::Hosting { key, has_drafts: self.has_drafts });
            let server = (multiplayer.transport.listen)(server, self.listen);
            let mut server = server.map_err(|error| {
                format!(
                    "The server {error}. Start this program with --listen to pick another port."
                )
            })?;
            server.announce(&clean_name(&self.typed.value.nickname));
            let invites = server.invites();
            tracing::info!("hosting at {}", invites.join(", "));
            self.hosting = Some(Hosting { server, invites, key, page: phones::Page::Off });
        }
        let own = self.hosting.as_ref().and_then(|hosting| hosting.invites.last().cloned());
        own.ok_or_else(|| "This machine has no network interface.".to_owned())
    }

    /// Whether a server runs here, or the runner is connected to one.
    pub fn is_active<V: View>(&self, runner: &GameRunner<V>) -> bool {
        self.hosting.is_some() || runner.remote_as::<Link<V::Rules>>().is_some()
    }

    /// Whether the runner plays against something that is not a server, which connecting would end.
    pub fn is_otherwise_engaged<V: View>(runner: &GameRunner<V>) -> bool {
        runner.remote.is_some() && runner.remote_as::<Link<V::Rules>>().is_none()
    }

    /// Gives the player's changed project to the server and the match that are theirs to change.
    pub fn reload<V: View>(&mut self, files: &Files, runner: &mut GameRunner<V>) {
        self.files = files.clone();
        if let Some(hosting) = &self.hosting {
            hosting.server.reload(files);
        }
        if let Some(link) = link(runner) {
            link.offer_files(files);
        }
    }

    /// Goes from a match back to the lobby.
    pub fn leave_room<V: View>(runner: &mut GameRunner<V>) {
        if let Some(link) = link(runner) {
            link.client.leave();
        }
    }

    /// Disconnects, and stops the server.
    pub fn close<V: View>(&mut self, runner: &mut GameRunner<V>) {
        if link(runner).is_some() {
            runner.remote = None;
        }
        self.hosting = None;
        self.error = None;
        self.knocking = None;
    }
}

fn link<V: View>(runner: &mut GameRunner<V>) -> Option<&mut Link<V::Rules>> {
    runner.remote_as_mut()
}
