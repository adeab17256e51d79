//! Servers that share a lobby.

use nightjar_net::{
    protocol::{RoomOptions, SealedPassword, ServerAddresses, ToClient, ToServer},
    server::Limits,
};

use crate::wire::{Bench, joined, reason, server};

fn address(name: &str) -> ServerAddresses {
    ServerAddresses(vec![name.into()])
}

fn cluster() -> [Bench; 2] {
    let mut both =
        ["a", "b"].map(|it| Bench::of(server(Limits::default()).in_cluster(address(it))));
    share(&mut both);
    both
}

fn share(both: &mut [Bench; 2]) {
    let listings = both.each_ref().map(|bench| bench.0.server.listing().unwrap());
    both.iter_mut().for_each(|bench| bench.0.server.set_listings(listings.to_vec()));
}

/// What a client is told who has been sent here to create a room.
fn create_here(bench: &mut Bench) -> Vec<ToClient> {
    let (id, options, password) =
        (bench.greet("maker"), RoomOptions::default(), SealedPassword::default());
    bench.ask(id, &ToServer::Create { options, password, was_sent_here: true })
}

#[test]
fn rooms_opened_in_the_same_moment_get_different_numbers_and_are_listed_together() {
    let mut both = cluster();
    assert_eq!(both.each_mut().map(|bench| joined(&create_here(bench))), [Some(1), Some(2)]);
    share(&mut both);
    let id = both[0].connect();
    let [ToClient::Lobby(lobby), ..] = &both[0].ask(id, &ToServer::hello("tally", "Ada"))[..]
    else {
        panic!("no lobby")
    };
    let places: Vec<_> =
        lobby.rooms.iter().map(|room| (room.number, room.server.clone())).collect();
    assert_eq!(places, [(1, Some(address("a"))), (2, Some(address("b")))]);
}

#[test]
fn a_new_room_goes_to_the_emptiest_server_and_never_to_one_that_drains() {
    let mut both = cluster();
    create_here(&mut both[0]);
    let guest = both[0].greet("guest");
    both[0].join(guest, 1, "");
    share(&mut both);
    let id = both[0].greet("Ada");
    assert!(both[0].create(id, "").contains(&ToClient::Redirect(address("b"))));

    both[1].0.server.drain();
    share(&mut both);
    assert!(both[0].create(id, "").contains(&ToClient::Redirect(address("a"))));
    assert!(create_here(&mut both[1]).contains(&ToClient::Redirect(address("a"))));

    both[0].0.server.drain();
    assert!(reason(&both[0].create(id, "")).contains("about to stop"));
    assert_eq!(reason(&both[0].join(id, 1, "")), "Room 1 takes no more players.");
}

#[test]
fn a_server_that_drains_closes_a_room_whose_host_waits_alone_and_not_one_with_two() {
    let mut bench = Bench::new(Limits::default());
    let [alone, host, guest] = ["alone", "host", "guest"].map(|name| bench.greet(name));
    bench.create(alone, "");
    bench.create(host, "");
    bench.join(guest, 2, "");
    bench.0.server.drain();
    assert!(reason(&bench.ask(alone, &ToServer::Heartbeat)).contains("being replaced"));
    assert_eq!((bench.0.server.rooms(), bench.0.server.seated()), (1, 2));
}
