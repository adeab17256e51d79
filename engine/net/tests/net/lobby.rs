use std::time::Duration;

use nightjar_net::{
    Conditions,
    protocol::{
        MAX_UP_BYTES, RoomInfo, RoomOptions, SealedPassword, ToClient, ToServer, VERSION, encode,
    },
    server::Limits,
};

use crate::wire::{Bench, create, hello, join, joined, reason, to_room};

const SECOND: Duration = Duration::from_secs(1);

fn listed(messages: &[ToClient]) -> &[RoomInfo] {
    match messages.last() {
        Some(ToClient::Lobby(lobby)) => &lobby.rooms,
        other => panic!("{other:?} is not a list of rooms"),
    }
}

#[test]
fn another_version_is_refused_in_words_whatever_follows_it() {
    let mut bench = Bench::new(Limits::default());
    let id = bench.connect();
    bench.0.send(id, encode(&(0u8, VERSION + 1, [0xffu8; 9])));
    bench.0.advance(SECOND);
    let words = reason(&bench.read(id)).to_owned();
    assert!(words.contains(&format!("speaks {}", VERSION + 1)), "{words}");
    assert!(words.contains("update the server") && !bench.0.is_open(id));
}

#[test]
fn a_game_that_is_not_hosted_is_named() {
    let mut bench = Bench::new(Limits::default());
    let id = bench.connect();
    let hello = ToServer::hello("chess", "");
    assert!(reason(&bench.ask(id, &hello)).contains("\"chess\""));
}

#[test]
fn hello_takes_no_seat_and_the_list_is_pushed_as_it_changes() {
    let mut bench = Bench::new(Limits::default());
    let (watcher, maker) = (bench.greet("watcher"), bench.greet("maker"));
    assert_eq!((bench.0.server.rooms(), bench.0.server.seated()), (0, 0));
    bench.create(maker, "secret");
    let rooms = listed(&bench.read(watcher)).to_vec();
    assert_eq!(
        (rooms[0].number, rooms[0].locked, &rooms[0].players[..]),
        (1, true, &["maker".into()][..])
    );
    bench.ask(maker, &ToServer::Leave);
    assert_eq!(listed(&bench.read(watcher)), []);
}

#[test]
fn a_game_sees_and_joins_only_its_own_rooms() {
    let mut bench = Bench::new(Limits::default());
    let (maker, stranger) = (bench.greet("maker"), bench.connect());
    bench.create(maker, "");
    let hello = ToServer::hello("other", "");
    assert_eq!(listed(&bench.ask(stranger, &hello)), []);
    assert_eq!(joined(&bench.join(stranger, 1, "")), None);
}

#[test]
fn a_full_server_says_so_and_an_empty_rooms_number_is_reused() {
    let mut bench = Bench::new(Limits::default());
    let makers = [(); 4].map(|()| bench.greet("maker"));
    for (maker, number) in makers.into_iter().zip(1..=3) {
        assert_eq!(joined(&bench.create(maker, "")), Some(number));
    }
    assert!(reason(&bench.create(makers[3], "")).contains("all 3 rooms"));
    bench.0.hang_up(makers[1]);
    assert_eq!(joined(&bench.create(makers[3], "")), Some(2));
}

#[test]
fn a_connection_past_the_limit_is_told_that_the_server_is_full() {
    let mut bench = Bench::new(Limits { connections: 2, ..Limits::default() });
    let [_, second, third] = [(); 3].map(|()| bench.connect());
    let goodbye = ToClient::Goodbye("The server is full. Try again later.".into());
    assert_eq!(bench.ask(third, &hello("late")), [goodbye]);
    assert!(bench.0.is_open(second) && !bench.0.is_open(third));
}

#[test]
fn nicknames_are_bounded_and_cleaned_and_otherwise_kept() {
    let mut bench = Bench::new(Limits::default());
    let watcher = bench.greet("watcher");
    let long = "가".repeat(500);
    for name in [" \u{1b}[2J<b>a\n\u{202e}b ", &long, "\t\0"] {
        let id = bench.greet(name);
        bench.create(id, "");
    }
    let names: Vec<_> =
        listed(&bench.read(watcher)).iter().map(|room| room.players.concat()).collect();
    assert_eq!(names, ["[2J<b>ab", &"가".repeat(20), "Player"]);
}

#[test]
fn of_fifty_joins_at_once_exactly_one_gets_the_last_seat() {
    let mut bench = Bench::new(Limits::default());
    let maker = bench.greet("maker");
    bench.create(maker, "");
    let crowd = [(); 50].map(|()| bench.greet("guest"));
    crowd.iter().for_each(|&id| bench.0.send(id, encode(&join(1, SealedPassword::default()))));
    bench.0.advance(SECOND);
    let (seated, refused): (Vec<_>, Vec<_>) =
        crowd.iter().map(|&id| bench.read(id)).partition(|answer| joined(answer).is_some());
    assert_eq!((seated.len(), bench.0.server.seated()), (1, 2));
    assert!(refused.iter().all(|answer| reason(answer) == "Room 1 is full."));
}

#[test]
fn a_player_who_quits_at_any_step_of_create_or_join_leaves_nothing_behind() {
    for request in [
        create(RoomOptions::default(), SealedPassword::default()),
        join(1, SealedPassword::default()),
    ] {
        for cut_after_ms in (0..=130).step_by(10) {
            let mut bench = Bench::new(Limits::default());
            let maker = bench.greet("maker");
            bench.create(maker, "");
            let id = bench.0.connect(Conditions { rtt_ms: 60.0, ..Conditions::default() });
            bench.0.send(id, encode(&hello("guest")));
            for elapsed_ms in 0..cut_after_ms {
                if elapsed_ms == 60 {
                    bench.0.send(id, encode(&request));
                }
                bench.0.advance(Duration::from_millis(1));
            }
            assert_eq!(bench.0.server.seated(), if cut_after_ms < 90 { 1 } else { 2 });
            bench.0.hang_up(id);
            bench.0.advance(SECOND);
            let server = &bench.0.server;
            assert_eq!((server.connections(), server.rooms(), server.seated()), (1, 1, 1));
        }
    }
}

#[test]
fn a_client_that_falls_silent_loses_its_room_and_an_idle_one_keeps_its_connection() {
    let mut bench = Bench::new(Limits::default());
    let (idle, vanished, mute) = (bench.greet("idle"), bench.greet("gone"), bench.connect());
    bench.create(vanished, "");
    for second in 1..=67 {
        bench.0.advance(SECOND);
        bench.read(idle);
        assert_eq!(bench.0.is_open(mute), second < 5, "after {second} s");
    }
    assert!(reason(&bench.read(mute)).contains("No hello"));
    assert!(bench.0.is_open(idle) && !bench.0.is_open(vanished));
    assert_eq!(bench.0.server.rooms(), 0);
}

#[test]
fn bad_messages_and_floods_drop_their_sender_alone() {
    let mut cut = encode(&join(1, SealedPassword::default()));
    cut.pop();
    let oversized = encode(&to_room(0, vec![0; MAX_UP_BYTES]));
    let cases = [
        (vec![0xfe, 0x13, 0x77], 1, "could not be read"),
        (cut, 1, "could not be read"),
        (oversized, 1, "larger than the limit"),
        (encode(&ToServer::Heartbeat), 5000, "too quickly"),
        (encode(&to_room(0, vec![0; 16_000])), 300, "too quickly"),
    ];
    for (message, times, words) in cases {
        let mut bench = Bench::new(Limits::default());
        let [host, guest, vandal] = ["host", "guest", "vandal"].map(|name| bench.greet(name));
        bench.create(host, "");
        bench.join(guest, 1, "");
        bench.read(host);
        (0..times).for_each(|_| bench.0.send(vandal, message.clone()));
        bench.ask(guest, &to_room(0, vec![7]));
        assert!(reason(&bench.read(vandal)).contains(words) && !bench.0.is_open(vandal));
        assert!(
            matches!(&bench.read(host)[..], [ToClient::Room(packet)] if packet.ordered[0].1.ends_with(&[7]))
        );
    }
}

#[test]
fn a_client_that_stops_reading_is_dropped_at_the_limit_of_unsent_bytes() {
    let limits = Limits::default();
    let mut bench = Bench::new(limits.clone());
    let (talker, deaf) = (bench.greet("talker"), bench.greet("deaf"));
    bench.create(talker, "");
    bench.join(deaf, 1, "");
    for number in 0..1000 {
        bench.0.send(deaf, encode(&ToServer::Heartbeat));
        bench.ask(talker, &to_room(number, vec![0; 10_000]));
    }
    assert!(!bench.0.is_open(deaf) && bench.0.is_open(talker));
    assert!(bench.0.bytes_up_and_down(deaf).1 < limits.unsent_bytes as u64 + 11_000);
}

#[test]
fn a_wrong_password_is_refused_and_tries_are_limited_across_connections() {
    let mut bench = Bench::new(Limits::default());
    let (maker, guesser) = (bench.greet("maker"), bench.greet("guesser"));
    bench.create(maker, "secret");
    for _ in 0..3 {
        assert_eq!(reason(&bench.join(guesser, 1, "guess")), "Wrong password.");
    }
    assert!(reason(&bench.join(guesser, 1, "secret")).contains("Too many"));

    let crowd = [(); 40].map(|()| bench.greet("again"));
    crowd.iter().for_each(|&id| {
        let guess = join(1, bench.seal(id, "guess"));
        bench.0.send(id, encode(&guess));
    });
    bench.0.advance(Duration::from_millis(10));
    let judged = crowd.iter().filter(|&&id| reason(&bench.read(id)) == "Wrong password.").count();
    assert_eq!(judged, 10);

    bench.0.advance(2 * SECOND);
    assert_eq!(joined(&bench.join(guesser, 1, "secret")), Some(1));
}

#[test]
fn a_seat_is_not_kept_for_ever_by_heartbeats_alone() {
    let mut bench = Bench::new(Limits::default());
    let squatter = bench.greet("squatter");
    bench.create(squatter, "secret");
    for second in 1..=610 {
        bench.0.advance(SECOND);
        if !bench.read(squatter).is_empty() {
            assert!(second >= 599 && bench.0.server.rooms() == 0);
            return;
        }
    }
    panic!("the room is still held");
}

#[test]
fn a_room_with_a_setting_that_its_game_lacks_is_refused() {
    let mut bench = Bench::new(Limits::default());
    let id = bench.greet("Ada");
    let settings = [("mode".to_owned(), "teams".to_owned())].into();
    let options = RoomOptions { settings, ..RoomOptions::default() };
    assert!(
        reason(&bench.ask(id, &create(options, SealedPassword::default())))
            .contains("no such setting")
    );
    assert_eq!(joined(&bench.create(id, "")), Some(1));
}

#[test]
fn a_password_cannot_be_read_on_the_link_nor_used_again_from_there() {
    const PASSWORD: &str = "비밀 snowdrift";
    let mut bench = Bench::new(Limits::default());
    let [maker, friend, listener] = ["maker", "friend", "listener"].map(|name| bench.greet(name));
    let options = RoomOptions { password: PASSWORD.into(), ..RoomOptions::default() };
    let said =
        [create(options, bench.seal(maker, PASSWORD)), join(1, bench.seal(friend, PASSWORD))];
    for bytes in said.iter().map(encode) {
        assert!(!bytes.windows(4).any(|part| part == b"snow"));
    }
    let short = join(1, bench.seal(friend, "a"));
    assert_eq!(encode(&short).len(), encode(&said[1]).len());

    assert_eq!(joined(&bench.ask(maker, &said[0])), Some(1));
    assert_eq!(reason(&bench.ask(listener, &said[1])), "A password could not be read.");
    assert_eq!(joined(&bench.ask(friend, &said[1])), Some(1));
}
