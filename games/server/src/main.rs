//! The `nightjar-server` program: rooms of Night Paintball, and of Cluster Defense for two.

use std::{
    hash::{BuildHasher, RandomState},
    io::Write,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc,
    time::Duration,
};

use anyhow::{Context, ensure};
use clap::{Parser, value_parser};
use nightjar_core::Project;
use nightjar_net::{
    RunningServer,
    lockstep::Relay,
    protocol::{MAX_SEATS, MIN_SEATS, PORT, ServerAddresses},
    server::{Limits, Server},
};
use nightjar_paintball_rules::online::Arenas;
use nightjar_transport::{
    Address, ServerKey, ServerOptions, ServerThread, page_origin, probe, reachable_urls,
};

/// The built-in data that a server has a use for.
#[derive(rust_embed::Embed)]
#[folder = "../../assets"]
#[prefix = "assets/"]
#[include = "project.toml"]
#[include = "paintball/*.toml"]
#[include = "paintball/maps/*"]
#[include = "paintball/models/*"]
#[include = "paintball/textures/*"]
struct BuiltIn;

/// Host rooms of Night Paintball and Cluster Defense.
#[derive(Parser)]
#[command(name = "nightjar-server", version)]
struct Call {
    /// Where to listen, on TCP and UDP; 0.0.0.0:4000 opens the server to the network
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = (Ipv4Addr::LOCALHOST, PORT).into())]
    listen: SocketAddr,
    /// The project to serve and reload [default: this folder if it is a project, or else the built-in data]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().rooms, value_parser = value_parser!(u16).range(1..=Limits::MAX_ROOMS.into()))]
    rooms: u16,
    /// The most players in a room of Night Paintball, up to 8
    #[arg(long, value_name = "N", default_value_t = MAX_SEATS, value_parser = value_parser!(u8).range(i64::from(MIN_SEATS)..=i64::from(MAX_SEATS)))]
    players: u8,
    /// The seed of the first room [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let in the players of this web page, such as https://example.org; may be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = page_origin)]
    allow_origin: Vec<String>,
    /// Keep the server's key in this file, so that invites outlast a restart [default: a new key each time]
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// When told to stop, take no new rooms and give the matches up to this many seconds to end
    #[arg(long, value_name = "N", default_value_t = 0)]
    drain_s: u32,
    /// Share a lobby with each server that this stands for, and that has the same key; may be repeated
    #[arg(long, value_name = "HOST:PORT", requires_all = ["key", "public_address"], value_parser = host_and_port)]
    peers: Vec<String>,
    /// Where players reach this server and no other of those; may be repeated, for a wss:// one
    #[arg(long, value_name = "ADDRESS")]
    public_address: Vec<Address>,
    /// Add this to the port of each public address that is not wss://
    #[arg(long, value_name = "N", default_value_t = 0, requires = "public_address")]
    public_port_offset: u16,
    /// The most QUIC connections from one address, which a proxy such as nginx cannot limit [default: no limit]
    #[arg(long, value_name = "N")]
    quic_per_address: Option<usize>,
    /// Do not serve: exit with 0 if the server on the port of --listen is healthy
    #[arg(long)]
    probe: bool,
}

fn host_and_port(typed: &str) -> Result<String, &'static str> {
    let parts = typed.rsplit_once(':').filter(|(host, _)| !host.is_empty() && !host.contains('/'));
    let is_valid = parts.is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    is_valid.then(|| typed.to_owned()).ok_or("write it as games.internal:4000")
}

impl Call {
    fn public_addresses(&self) -> anyhow::Result<Vec<Address>> {
        let offset = |address: &Address| {
            let port = address.port_or_usual().checked_add(self.public_port_offset);
            let port = port.context("--public-port-offset takes a port past 65535")?;
            let port = if address.is_wss { address.port } else { Some(port) };
            Ok(Address { port, key: None, ..address.clone() })
        };
        self.public_address.iter().map(offset).collect()
    }

    fn probe(&self) -> anyhow::Result<()> {
        let mut address = self.listen;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        probe(address).with_context(|| format!("the server at {address} is not healthy"))
    }
}

fn main() -> ExitCode {
    let call = Call::parse();
    // Its own report of a failed write would go to the same place, and panic.
    let log = tracing_subscriber::fmt().log_internal_errors(false);
    log.with_writer(std::io::stderr).with_target(false).init();
    let result = if call.probe { call.probe() } else { serve(call) };
    result.map_or_else(
        |error| {
            writeln!(std::io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn serve(call: Call) -> anyhow::Result<()> {
    let public = call.public_addresses()?;
    let key = call.key.as_deref().map(ServerKey::kept_in).transpose()?.unwrap_or_default();
    // Each WebSocket is a file, and many systems start a program with room for 1,024.
    rlimit::increase_nofile_limit(u64::MAX).ok();
    let current = Project::is_in(Path::new(".")).then(|| ".".into());
    let built_in =
        BuiltIn::iter().filter_map(|path| Some((path.clone(), BuiltIn::get(&path)?.data)));
    let mut project = match call.project.or(current) {
        Some(folder) => Project::open(&folder)?,
        None => Project::built_in(built_in.collect()),
    };
    let (wake, woken) = mpsc::channel();
    project.watch(move || _ = wake.send(()));

    let seed = call.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let arenas = Box::new(Arenas::new(project.files(), seed).logged());
    // Lockstep rooms only pass bytes on, so the server needs no more of that game than its name.
    let relay = Box::new(Relay::new("defense"));
    let limits =
        Limits { origins: call.allow_origin, ..Limits::for_rooms(call.rooms, call.players) };
    let mut server = Server::new(limits, vec![arenas, relay]);
    let (is_alone, fingerprint) = (call.peers.is_empty(), key.fingerprint());
    if !is_alone {
        server = server.in_cluster(ServerAddresses(public.iter().map(Address::url).collect()));
    }
    let options = ServerOptions { key, peers: call.peers, quic_per_address: call.quic_per_address };
    let mut host = ServerThread::start_with(server, call.listen, options)?;
    let drain = Duration::from_secs(call.drain_s.into());
    host.handle().stop_on_signal(drain, "The server is shutting down.")?;
    let data = project.root().map_or("the built-in data".into(), Path::to_string_lossy);
    tracing::info!("serving {data} at {}", reachable_urls(host.address()).join(", "));
    let mut invites = Vec::from_iter(
        public.into_iter().map(|it| Address { key: Some(fingerprint), ..it }.to_string()),
    );
    if invites.is_empty() {
        invites = host.invites();
    }
    invites.iter().for_each(|invite| tracing::info!("invite: {invite}"));
    if is_alone {
        host.announce("");
    }

    let handle = host.handle().clone();
    std::thread::spawn(move || {
        for () in woken {
            let was_gone = project.is_gone();
            if !project.refresh().is_empty() {
                handle.reload(project.files());
            }
            if project.is_gone() && !was_gone {
                tracing::warn!("the project's folder is gone: serving it as it last was");
            }
        }
    });
    ensure!(host.wait(), "the server stopped because of a bug");
    tracing::info!("stopped");
    Ok(())
}
