//! A server in a player's own program.

use std::time::Duration;

use nightjar_net::{
    LinkId, Simulation,
    protocol::{HostKey, ToServer, VERSION},
    server::{Hosting, Limits},
};

use crate::wire::{Bench, create, join, joined, reason, server};

/// A hosted server, and its host's own client.
fn hosted() -> (Bench, LinkId) {
    let key = HostKey::fresh();
    let server = server(Limits::default()).hosted(Hosting { key, has_drafts: false });
    let mut bench = Bench(Simulation::new(server, 1, Duration::ZERO));
    let host = bench.connect();
    let (game, name) = ("tally".into(), "host".into());
    bench.ask(host, &ToServer::Hello { version: VERSION, game, name, host_key: Some(key) });
    (bench, host)
}

#[test]
fn the_hosts_password_guards_every_room() {
    let (mut bench, host) = hosted();
    let [stranger, friend] = ["stranger", "friend"].map(|name| bench.greet(name));
    assert!(reason(&bench.ask(stranger, &create(""))).contains("Only the host"));
    assert_eq!(joined(&bench.ask(host, &create("snow"))), Some(1));
    assert_eq!(reason(&bench.ask(stranger, &create(""))), "Wrong password.");
    assert_eq!(joined(&bench.ask(friend, &create("snow"))), Some(2));
    assert_eq!(reason(&bench.ask(stranger, &join(2, ""))), "Wrong password.");
}

#[test]
fn a_client_with_another_key_is_no_host() {
    let (mut bench, _) = hosted();
    let impostor = bench.connect();
    let (game, name, host_key) = ("tally".into(), "host".into(), Some(HostKey::fresh()));
    bench.ask(impostor, &ToServer::Hello { version: VERSION, game, name, host_key });
    assert!(reason(&bench.ask(impostor, &create(""))).contains("Only the host"));
}
