//! A server in a player's own program.

use nightjar_core::Seat;
use nightjar_net::{
    LinkId,
    channel::Packet,
    protocol::{ToServer, Token, VERSION},
    server::{Hosting, Limits},
};

use crate::wire::{Bench, joined, reason, server};

/// A hosted server, and its host's own client.
fn hosted() -> (Bench, LinkId) {
    let key = Token::fresh();
    let server = server(Limits::default()).hosted(Hosting { key, has_drafts: false });
    let mut bench = Bench::of(server);
    let host = bench.connect();
    let (game, name) = ("tally".into(), "host".into());
    bench.ask(host, &ToServer::Hello { version: VERSION, game, name, host_key: Some(key) });
    (bench, host)
}

#[test]
fn the_hosts_password_guards_every_room() {
    let (mut bench, host) = hosted();
    let [stranger, friend] = ["stranger", "friend"].map(|name| bench.greet(name));
    assert!(reason(&bench.create(stranger, "")).contains("Only the host"));
    assert_eq!(joined(&bench.create(host, "snow")), Some(1));
    assert_eq!(reason(&bench.create(stranger, "")), "Wrong password.");
    assert_eq!(joined(&bench.create(friend, "snow")), Some(2));
    assert_eq!(reason(&bench.join(stranger, 2, "")), "Wrong password.");
}

#[test]
fn a_client_with_another_key_is_no_host() {
    let (mut bench, _) = hosted();
    let impostor = bench.connect();
    let (game, name, host_key) = ("tally".into(), "host".into(), Some(Token::fresh()));
    bench.ask(impostor, &ToServer::Hello { version: VERSION, game, name, host_key });
    assert!(reason(&bench.create(impostor, "")).contains("Only the host"));
}

#[test]
fn the_host_removes_a_player_who_cannot_then_walk_back_in_and_a_guest_removes_nobody() {
    let (mut bench, host) = hosted();
    let guest = bench.greet("guest");
    bench.create(host, "");
    bench.join(guest, 1, "");
    bench.ask(guest, &ToServer::Remove(Seat(0)));
    assert_eq!(bench.0.server.seated(), 2);

    bench.ask(host, &ToServer::Remove(Seat(1)));
    let removed = "The host has removed you from room 1.";
    assert_eq!((reason(&bench.read(guest)), bench.0.server.seated()), (removed, 1));
    let [again, friend] = ["guest", "friend"].map(|name| bench.greet(name));
    for id in [guest, again] {
        assert_eq!(reason(&bench.join(id, 1, "")), removed);
    }
    // An empty message has a lockstep room open again.
    bench.ask(
        host,
        &ToServer::Room(Packet {
            visit: 1,
            ordered: vec![Default::default()],
            ..Packet::default()
        }),
    );
    assert_eq!(joined(&bench.join(friend, 1, "")), Some(1));
}
