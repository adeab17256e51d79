//! The `nightjar-server` program: rooms of Night Paintball, and of Cluster Defense for two.

use std::{
    hash::{BuildHasher, RandomState},
    io::Write,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc,
};

use anyhow::ensure;
use clap::{Parser, value_parser};
use nightjar_core::Project;
use nightjar_net::{
    lockstep::Relay,
    protocol::{MAX_SEATS, MIN_SEATS, PORT},
    server::{Limits, Server},
};
use nightjar_paintball_rules::online::Arenas;
use nightjar_transport::{ServerThread, page_origin, reachable_urls};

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
    /// Where to listen; 0.0.0.0:4000 opens the server to the network
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = (Ipv4Addr::LOCALHOST, PORT).into())]
    listen: SocketAddr,
    /// The project to serve and reload [default: this folder if it is a project, or else the built-in data]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().rooms, value_parser = value_parser!(u16).range(1..=1000))]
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
}

fn main() -> ExitCode {
    let call = Call::parse();
    // Its own report of a failed write would go to the same place, and panic.
    let log = tracing_subscriber::fmt().log_internal_errors(false);
    log.with_writer(std::io::stderr).with_target(false).init();
    serve(call).map_or_else(
        |error| {
            writeln!(std::io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn serve(call: Call) -> anyhow::Result<()> {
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
    let server = Server::new(limits, vec![arenas, relay]);
    let host = ServerThread::start(server, call.listen)?;
    host.handle().stop_on_signal("The server is shutting down.")?;
    let data = project.root().map_or("the built-in data".into(), Path::to_string_lossy);
    tracing::info!("serving {data} at {}", reachable_urls(host.address()).join(", "));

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
