use std::time::Duration;

use nightjar_core::Seat;
use nightjar_net::{
    Conditions, LinkKind, Match,
    channel::{Carrier, Channel, Delivery, Packet, Sequence},
    lockstep::Lockstep,
    protocol::{ToClient, ToServer, decode, encode},
    server::Limits,
};
use nightjar_testkit::seeded;
use proptest::{collection::vec, prelude::*};

use crate::{
    lockstep::client,
    tally::{Tally, files},
    wire::Bench,
};

/// Mostly small bytes, which reach variants and lengths that uniform ones seldom would.
fn messages() -> impl Strategy<Value = Vec<Vec<u8>>> {
    vec(vec(prop_oneof![4 => 0..8u8, 1 => any::<u8>()], 0..12), 1..24)
}

/// Packets of a first visit, with numbers near those that are due and some far from them.
fn packets() -> impl Strategy<Value = Vec<Packet>> {
    let number = || prop_oneof![4 => 0..12u16, 1 => any::<u16>()].prop_map(Sequence);
    let bytes = || vec(any::<u8>(), 0..6);
    let parts = (number(), vec((number(), bytes()), 0..5), proptest::option::of(bytes()));
    let packet =
        |(expected, ordered, unreliable)| Packet { visit: 1, expected, ordered, unreliable };
    vec(parts.prop_map(packet), 1..24)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn arbitrary_bytes_are_refused_or_decode_to_a_message_that_survives_a_round_trip(all in messages()) {
        for bytes in all {
            if let Ok(message) = decode::<ToServer>(&bytes) {
                prop_assert_eq!(decode(&encode(&message)), Ok(message));
            }
            if let Ok(message) = decode::<ToClient>(&bytes) {
                prop_assert_eq!(decode(&encode(&message)), Ok(message));
            }
        }
    }

    #[test]
    fn arbitrary_bytes_leave_nothing_behind_on_the_server(all in messages()) {
        let mut bench = Bench::new(Limits::default());
        let bystander = bench.greet("bystander");
        bench.create(bystander, "secret");
        for (index, bytes) in all.into_iter().enumerate() {
            let id = if index % 4 == 0 { bench.connect() } else { bench.greet("vandal") };
            bench.0.send(id, bytes);
            bench.0.advance(Duration::from_millis(1));
            bench.0.hang_up(id);
        }
        let server = &bench.0.server;
        prop_assert_eq!((server.connections(), server.rooms(), server.seated()), (1, 1, 1));
    }

    #[test]
    fn arbitrary_datagrams_from_a_seat_harm_no_other_room(packets in packets(), all in messages()) {
        let mut bench = Bench::new(Limits::default());
        let bystander = bench.greet("bystander");
        bench.create(bystander, "");
        let vandal = bench.0.connect(Conditions { kind: LinkKind::Quic, ..Conditions::PERFECT });
        bench.ask(vandal, &ToServer::hello("tally", "vandal"));
        bench.create(vandal, "");
        for datagram in packets.into_iter().map(|it| encode(&ToServer::Room(it))).chain(all) {
            bench.0.send_by(Carrier::Datagram, vandal, datagram);
            bench.0.advance(Duration::from_millis(30));
        }
        bench.0.hang_up(vandal);
        let server = &bench.0.server;
        prop_assert_eq!((server.connections(), server.rooms(), server.seated()), (1, 1, 1));
    }

    #[test]
    fn arbitrary_datagrams_deliver_each_number_at_most_once_and_in_order(packets in packets()) {
        let (mut channel, mut delivered) = (Channel::new(1), Vec::new());
        for (second, mut packet) in (0..).map(Duration::from_secs).zip(packets) {
            packet.unreliable = None;
            packet.ordered.iter_mut().for_each(|(number, bytes)| *bytes = encode(&number.0));
            channel.send(Delivery::Urgent, vec![1]);
            delivered.extend(channel.receive(packet, second).unwrap());
            channel.flush(second, true);
        }
        prop_assert_eq!(&delivered, &Vec::from_iter((0..delivered.len() as u16).map(|it| encode(&it))));
    }

    #[test]
    fn arbitrary_bytes_start_no_game_on_a_client(all in messages(), seat in 0..2u8) {
        let mut lobby = client("name", 1, 1);
        let mut peer = Lockstep::<Tally>::new(Seat(seat), &files(1), "", 1);
        peer.receive(&encode(&(0u8, "partner")), Duration::ZERO).unwrap();
        for (second, bytes) in (0..).map(Duration::from_secs).zip(all) {
            lobby.receive(&bytes, second);
            peer.receive(&encode(&(1u8, bytes)), second).ok();
            peer.advance(second, &mut |_, _| 0, &mut Vec::new()).unwrap();
        }
        prop_assert!(lobby.game().is_none() && peer.picture().is_none());
    }

    #[test]
    fn arbitrary_bytes_from_a_partner_in_play_end_the_game_or_count_as_its_turns(all in messages()) {
        let mut host = Lockstep::<Tally>::new(Seat(0), &files(1), "", 1);
        host.receive(&encode(&(0u8, "partner")), Duration::ZERO).unwrap();
        host.receive(&encode(&(1u8, vec![3u8, 1])), Duration::ZERO).unwrap();
        host.set_ready(true);
        let mut times = (0..).map(Duration::from_secs);
        for now in times.by_ref().take(3) {
            host.advance(now, &mut |_, _| 1, &mut Vec::new()).unwrap();
        }
        for (now, bytes) in times.zip(all) {
            let turns: Vec<_> = bytes.iter().map(|&byte| (byte, byte % 2 == 0)).collect();
            for said in [encode(&(0u8, turns, Vec::<u32>::new())), bytes] {
                host.receive(&encode(&(1u8, said)), now).ok();
            }
            host.advance(now, &mut |_, _| 1, &mut Vec::new()).ok();
        }
        let state = host.picture().unwrap().current;
        prop_assert_eq!([state.clock, state.totals[0]], [host.tick(); 2]);
    }
}
