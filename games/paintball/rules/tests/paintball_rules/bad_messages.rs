//! Any controls from a client, and damaged messages from a server.

use std::time::Duration;

use nightjar_net::{
    Conditions, Match,
    channel::{Channel, Delivery},
    protocol::{SealedPassword, ToClient, ToServer, decode, encode},
};
use nightjar_paintball_rules::{
    Aim, Controls, Keys, Moment,
    online::{SimulatedMatch, patrol, wire::Up},
};
use nightjar_testkit::seeded;
use proptest::{collection::vec, prelude::*};

use crate::simulated::{TICK, feet, game, peaceful, seconds, seen, simulated};

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_controls_at_any_pace_harm_only_their_senders_prediction(all in vec(any::<(u8, u16, i16, u16, u32)>(), 300)) {
        let mut simulated = simulated(Conditions::default(), [peaceful()]);
        let vandal = simulated.simulation.connect(Conditions::default());
        for message in [ToServer::hello("paintball", "V"), ToServer::Join { room: 1, password: SealedPassword::default() }] {
            simulated.simulation.send(vandal, encode(&message));
        }
        let mut channel = Channel::new(1);
        let mut say = |simulated: &mut SimulatedMatch, message| {
            channel.send(Delivery::Ordered, message);
            for (_, packet) in channel.flush(Duration::ZERO, false) {
                simulated.simulation.send(vandal, encode(&ToServer::Room(packet)));
            }
        };
        say(&mut simulated, encode(&Up::Loaded(0)));
        for (sequence, (keys, yaw, pitch, viewed, received)) in (0..).zip(all) {
            let controls = Controls { keys: Keys(keys), aim: Aim { yaw, pitch }, viewed: Some(Moment(viewed)) };
            for up in [Up::Input(sequence, controls), Up::Received(received)] {
                say(&mut simulated, encode(&up));
            }
            simulated.run(TICK * (received % 2));
        }
        let server = simulated.server_state().expect("ticking");
        prop_assert!(server.players[1].score.shots > 0 && feet(&server, 1).is_finite());

        say(&mut simulated, vec![9]);
        simulated.run(seconds(1));
        prop_assert!(!simulated.simulation.is_open(vandal));
        prop_assert_eq!(seen(&simulated, 0).0.players.len(), 1);
        prop_assert_eq!(game(&mut simulated, 0).corrections().1.unexplained, 0);
    }

    #[test]
    fn a_damaged_snapshot_or_news_is_refused_or_shown_but_never_a_panic(flips in vec((any::<usize>(), any::<u8>()), 200)) {
        let mut simulated = simulated(Conditions::default(), [patrol(), patrol()]);
        let (id, mut refused) = (simulated.links()[0], 0);
        for (place, value) in flips {
            simulated.simulation.advance(2 * TICK);
            while let Some((at, bytes)) = simulated.simulation.receive(id) {
                if let Ok(ToClient::Room(packet)) = decode(&bytes) {
                    for mut inner in packet.ordered.into_iter().map(|(_, it)| it).chain(packet.unreliable) {
                        let length = inner.len();
                        inner[place % length] = value;
                        refused += u32::from(game(&mut simulated, 0).receive(&inner, at).is_err());
                    }
                } else {
                    simulated.client_mut(0).receive(&bytes, at);
                }
            }
            simulated.run_clients();
        }
        prop_assert!((1..300).contains(&refused));
    }
}
