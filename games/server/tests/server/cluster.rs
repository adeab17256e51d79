//! Three server processes with one lobby.

use std::net::TcpListener;

use nightjar_net::{Connection, Phase, protocol::RoomOptions};
use nightjar_paintball_rules::Phase as MatchPhase;
use nightjar_testkit::{Scratch, wait_for, wait_until};

use crate::programs::{Guest, Process, play_until, serve_at};

fn pod(project: &Scratch, addresses: &[String; 3], index: usize, key: &str) -> Process {
    let own = &addresses[index];
    let mut arguments =
        vec!["--key", key, "--public-address", own, "--drain-s", "600", "--rooms", "1"];
    arguments.extend(addresses.iter().flat_map(|peer| ["--peers", peer]));
    serve_at(own, &project.root(), project.home().join(format!("{index}.log")), &arguments).0
}

/// Ports that are free now. Each has a loopback address of its own, so no other test can take it.
fn addresses(network: u8) -> [String; 3] {
    [1, 2, 3].map(|host| {
        TcpListener::bind(format!("127.18.{network}.{host}:0"))
            .unwrap()
            .local_addr()
            .unwrap()
            .to_string()
    })
}

fn in_lobby(guest: &Guest) -> bool {
    matches!(guest.client.phase(), Phase::Lobby)
}

fn room_of(guest: &Guest) -> Option<u16> {
    if let Phase::Room { number, .. } = guest.client.phase() { Some(*number) } else { None }
}

/// Has the last of `guests` open a room, once some server is known to have a place for it.
fn open_room(guests: &mut [Guest]) -> u16 {
    wait_for("a room", || {
        guests.iter_mut().for_each(Guest::play);
        let creator = guests.last_mut().unwrap();
        creator.client.create(RoomOptions {
            map: "clearing".into(),
            password: "snow".into(),
            ..RoomOptions::default()
        });
        room_of(creator)
    })
}

#[test]
fn three_servers_share_a_lobby_and_one_is_replaced_during_play_with_no_match_cut_short() {
    let (project, addresses) = (Scratch::shipped(), addresses(1));
    project.replace("assets/paintball/rules.toml", "length_s = 180", "length_s = 20");
    let key = project.home().join("key.pem").display().to_string();
    let mut pods = [0, 1, 2].map(|index| pod(&project, &addresses, index, &key));
    let invite = |index: usize| format!("{}{}", addresses[index], pods[index].key());

    // All come by the first, which has a place for one room.
    let mut guests = Vec::new();
    for name in ["Ada", "Bo", "Cy"] {
        guests.push(Guest::new(&invite(0), name));
        open_room(&mut guests);
    }
    let on_first = |name: &str| pods[0].log().contains(&format!("\"{name}\" joined"));
    let first = ["Ada", "Bo", "Cy"].into_iter().position(on_first).unwrap();
    guests.swap(0, first);
    let number = room_of(&guests[0]).unwrap();
    guests.insert(1, Guest::new(&invite(2), "Di"));
    play_until(&mut guests, "every room", |it| {
        room_of(it).is_some() || it.client.lobby().rooms.len() == 3
    });
    let listed = guests[1]
        .client
        .lobby()
        .rooms
        .iter()
        .find(|it| it.server.as_ref().unwrap().0[0].contains(&addresses[0]));
    let listed = listed.unwrap().clone();
    assert_eq!(listed.number, number);
    guests[1].client.join_listed(&listed, "snow");
    play_until(&mut guests, "the matches", |guest| guest.shots() > 0);
    assert!(on_first("Di") && guests[1].socket.info().unwrap().is_verified);

    pods[0].signal("TERM");
    let mut saw_the_end = [false; 2];
    wait_until("the first server's match to end", || {
        guests.iter_mut().for_each(Guest::play);
        for (guest, saw) in guests.iter().zip(&mut saw_the_end) {
            *saw |= guest.sees().is_some_and(|(state, _)| state.phase == MatchPhase::Scoreboard);
        }
        pods[0].ended().is_some() && guests[..2].iter().all(in_lobby)
    });
    assert!(pods[0].ended().unwrap().success() && saw_the_end == [true; 2]);
    assert!(guests[0].client.notice().unwrap().contains("being replaced"));

    pods[0] = pod(&project, &addresses, 0, &key);
    guests.swap(0, 3);
    open_room(&mut guests);
    assert!(pods[0].log().contains("joined room"));
    for (guest, pod) in [&guests[0], &guests[2]].into_iter().zip(&pods[1..]) {
        assert!(
            guest.sees().is_some()
                && guest.client.notice().is_none()
                && !pod.log().contains("left room")
        );
    }
}

#[test]
fn a_server_with_another_key_is_left_out_of_the_lobby_and_the_log_says_why() {
    let (project, addresses) = (Scratch::shipped(), addresses(2));
    let key = |index| project.home().join(format!("{index}.pem")).display().to_string();
    let pods = [0, 1].map(|index| pod(&project, &addresses, index, &key(index)));
    let complaint = format!("the lobby leaves out {}: it has another key", addresses[1]);
    wait_until("the complaint", || pods[0].log().contains(&complaint));
}
