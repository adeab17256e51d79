use std::time::Duration;

use nightjar_net::{
    channel::{Carrier, Channel, Delivery, Packet, Sequence},
    protocol::{ToServer, encode},
};
use nightjar_testkit::seeded;
use proptest::{collection::vec, prelude::*};

const TICK: Duration = Duration::from_millis(33);

proptest! {
    #![proptest_config(seeded(100))]

    /// Each step sends a message of some size, and its packets meet some fate.
    #[test]
    fn every_message_comes_once_and_in_order_whatever_befalls_datagrams_and_connections(
        steps in vec((prop_oneof![8 => 2..30usize, 1 => 200..9000usize], any::<bool>(), 0..10u8), 1..200),
    ) {
        let (mut sender, mut receiver) = (Channel::new(1), Channel::new(1));
        let (mut sent, mut delivered, mut late) = (Vec::new(), Vec::new(), Vec::new());
        let calm = std::iter::repeat_n((0, false, u8::MAX), 8);
        for (step, (size, is_urgent, fate)) in (1..).zip(steps.into_iter().chain(calm)) {
            let now = TICK * step;
            if size > 0 {
                sent.push(vec![step as u8; size]);
                sender.send(if is_urgent { Delivery::Urgent } else { Delivery::Ordered }, vec![step as u8; size]);
            }
            let mut arriving = if fate == 9 { std::mem::take(&mut late) } else { Vec::new() };
            for (carrier, packet) in sender.flush(now, true) {
                let most = if carrier == Carrier::Datagram { 1150 } else { 16 * 1024 };
                prop_assert!(encode(&ToServer::Room(packet.clone())).len() <= most);
                match (carrier, fate) {
                    (_, 0) | (Carrier::Datagram, 1..=4) => {}
                    (Carrier::Datagram, 5) => late.push(packet),
                    (Carrier::Datagram, 6) => arriving.extend([packet.clone(), packet]),
                    _ => arriving.push(packet),
                }
            }
            if fate == 0 {
                sender.resume();
            }
            for packet in arriving {
                delivered.extend(receiver.receive(packet, now).unwrap());
            }
            for (_, answer) in receiver.flush(now, true).into_iter().filter(|_| fate > 6) {
                sender.receive(answer, now).unwrap();
            }
        }
        prop_assert_eq!(delivered, sent);
    }
}

#[test]
fn a_lost_urgent_message_comes_with_the_next_one_even_as_the_numbers_wrap() {
    let (mut sender, mut receiver, mut delivered) = (Channel::new(1), Channel::new(1), 0);
    for step in 1..=70_000 {
        sender.send(Delivery::Urgent, encode(&step));
        for (_, packet) in sender.flush(TICK * step, true).into_iter().filter(|_| step % 2 == 0) {
            for message in receiver.receive(packet, TICK * step).unwrap() {
                delivered += 1;
                assert_eq!(message, encode(&delivered));
            }
            assert_eq!(delivered, step);
        }
        for (_, answer) in receiver.flush(TICK * step, true) {
            sender.receive(answer, TICK * step).unwrap();
        }
    }
    assert!(!sender.is_overfull(100));
}

#[test]
fn without_datagrams_a_ticks_messages_go_once_in_one_packet_with_only_the_newest_snapshot() {
    let mut channel = Channel::new(1);
    for (delivery, byte) in
        [(Delivery::Unreliable, 1), (Delivery::Urgent, 2), (Delivery::Unreliable, 3)]
    {
        channel.send(delivery, vec![byte]);
    }
    let (ordered, unreliable) = (vec![(Sequence(0), vec![2])], Some(vec![3]));
    let packet = Packet { visit: 1, ordered, unreliable, ..Packet::default() };
    assert_eq!(channel.flush(TICK, false), [(Carrier::Stream, packet)]);
    assert_eq!(channel.flush(TICK * 100, false), []);
}

#[test]
fn a_datagram_from_an_earlier_room_is_passed_over() {
    let stale = Packet { visit: 1, ordered: vec![(Sequence(0), vec![7])], ..Packet::default() };
    assert_eq!(Channel::new(2).receive(stale, TICK), Ok(Vec::new()));
}

#[test]
fn only_so_much_may_wait_for_a_message_that_never_comes() {
    let mut channel = Channel::new(1);
    let early = |number| Packet {
        visit: 1,
        ordered: vec![(Sequence(number), vec![0; 16_000])],
        ..Packet::default()
    };
    assert_eq!((1..100).find(|&number| channel.receive(early(number), TICK).is_err()), Some(17));
}

#[test]
fn acknowledging_late_now_and_then_does_not_lengthen_the_measured_round_trip() {
    let mut channel = Channel::new(1);
    for number in 1..=16 {
        let sent = Duration::from_secs(number.into());
        channel.send(Delivery::Ordered, vec![0]);
        channel.flush(sent, false);
        let trip = if number % 4 == 0 { 20 * TICK } else { TICK };
        channel
            .receive(
                Packet { visit: 1, expected: Sequence(number), ..Packet::default() },
                sent + trip,
            )
            .unwrap();
    }
    assert_eq!(channel.round_trip(), Some(TICK));
}
