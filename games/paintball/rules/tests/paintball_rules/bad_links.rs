//! Outages, clients that lie about their lag, and edits that outrun a link.

use std::time::Duration;

use nightjar_core::{DataFile, Seat};
use nightjar_net::{
    Conditions, LinkKind, Match, Status,
    channel::{Channel, Delivery},
    protocol::{SealedPassword, ToClient, ToServer, decode, encode},
};
use nightjar_paintball_rules::{
    Controls, Keys, Moment, Phase,
    data::{Map, Object},
    online::{SimulatedMatch, patrol, wire::Up},
};
use nightjar_testkit::{edited, shipped};

use crate::{
    OTHER,
    modelled::{MAP, project},
    simulated::{TICK, game, link, peaceful, room, seconds, seen, simulated},
};

#[test]
fn a_player_who_drops_out_comes_back_to_their_own_seat_and_score() {
    for (kind, away_s) in [(LinkKind::Quic, 10), (LinkKind::WebSocket, 10), (LinkKind::Quic, 55)] {
        let conditions = Conditions { kind, loss_percent: 1.0, ..link(100.0) };
        let mut simulated = simulated(conditions, (0..3).map(SimulatedMatch::bot));
        simulated.run(seconds(60));
        simulated.simulation.outage(simulated.links()[1], seconds(away_s));
        simulated.run(seconds(5));
        assert!(simulated.client(1).rejoining_for().is_some());
        assert!(simulated.client(0).people()[1].is_away);
        let on_server = |simulated: &SimulatedMatch| {
            simulated.server_state().expect("ticking").player(OTHER).expect("kept").score
        };
        let before = on_server(&simulated);
        assert!(before.hits > 0);

        simulated.run(seconds(away_s - 3));
        assert_eq!(simulated.client(1).seat(), Some(OTHER));
        assert_eq!(game(&mut simulated, 1).status(), Status::Playing(None));
        let shown = seen(&simulated, 1).0.player(OTHER).expect("me").score;
        assert!(shown.hits >= before.hits && shown.knockouts >= before.knockouts);
        let splats = simulated.server_state().expect("ticking").paint.splats().len();
        assert!(seen(&simulated, 1).0.paint.splats().len() + 20 > splats);

        simulated.run(seconds(40));
        assert!(on_server(&simulated).hits > before.hits);
        assert_eq!(simulated.report().expect("all there").corrections.unexplained, 0);
    }
}

#[test]
fn nobody_takes_a_kept_seat_by_its_players_name_and_after_a_minute_it_is_free() {
    let mut simulated = simulated(link(40.0), [(); 3].map(|()| patrol()));
    simulated.simulation.outage(simulated.links()[1], seconds(600));
    let namesake = simulated.simulation.connect(Conditions::PERFECT);
    simulated.simulation.send(namesake, encode(&ToServer::hello("paintball", "Client 2")));
    let guess = ToServer::Rejoin { room: 1, ticket: nightjar_net::protocol::Token::fresh() };
    let join = ToServer::Join { room: 1, password: SealedPassword::default() };
    let seated_after_s = (0..100).find(|_| {
        for message in [&ToServer::Heartbeat, &guess, &join] {
            simulated.simulation.send(namesake, encode(message));
        }
        simulated.run(seconds(1));
        std::iter::from_fn(|| simulated.simulation.receive(namesake)).any(|(_, bytes)| {
            matches!(decode(&bytes), Ok(ToClient::Joined { .. } | ToClient::Rejoined))
        })
    });
    assert!((60..=67).contains(&seated_after_s.expect("a seat")));
}

/// The lag, in ticks, that the server grants the balls of a client who claims a whole second of it.
fn granted_ticks(rtt_ms: f64) -> u16 {
    let mut simulated = simulated(Conditions::PERFECT, [peaceful()]);
    let (id, mut channel) = (
        simulated.simulation.connect(Conditions { jitter_ms: 0.0, ..link(rtt_ms) }),
        Channel::new(1),
    );
    let join = ToServer::Join { room: 1, password: SealedPassword::default() };
    for message in [ToServer::hello("paintball", "Liar"), join] {
        simulated.simulation.send(id, encode(&message));
    }
    channel.send(Delivery::Ordered, encode(&Up::Loaded(0)));
    for sequence in 0..300 {
        let (now, tick) =
            (simulated.simulation.now(), simulated.server_state().expect("ticking").tick);
        let viewed = Some(Moment::new(tick.wrapping_sub(30), 0.0));
        let aim = nightjar_paintball_rules::Aim::new(0.0, 1.0);
        channel.send(
            Delivery::Ordered,
            encode(&Up::Input(sequence, Controls { keys: Keys::FIRE, aim, viewed })),
        );
        while let Some((at, bytes)) = simulated.simulation.receive(id) {
            if let Ok(ToClient::Room(packet)) = decode(&bytes) {
                channel.receive(packet, at).expect("in order");
            }
        }
        for (_, packet) in channel.flush(now, false) {
            simulated.simulation.send(id, encode(&ToServer::Room(packet)));
        }
        simulated.run(TICK);
    }
    let state = simulated.server_state().expect("ticking");
    state.balls.iter().rfind(|ball| ball.id.owner == OTHER).expect("a ball").lag / Moment::PARTS
}

#[test]
fn a_client_is_held_to_its_round_trip_its_interpolation_and_its_queue() {
    // 9 ticks of interpolation and 3 of queue, and the trip with up to a tick's wait to acknowledge.
    let [near, far] = [0.0, 200.0].map(granted_ticks);
    assert!((12..=14).contains(&near) && (18..=20).contains(&far), "{near} and {far}");
}

#[test]
fn steady_edits_of_a_large_map_keep_reaching_a_guest() {
    let files = project(|map| {
        map.size_m = 600.0;
        map.walls.height_m = 5.0;
        let place =
            |nth: u32| [nth % 150, nth / 150].map(|step| f64::from(step) * 3.0 + 30.5 - 280.0);
        map.objects.extend((0..20_000).map(|nth| Object::new("crate", place(nth))));
    });
    let mut simulated = SimulatedMatch::new(&files, 1, 2, Duration::ZERO);
    simulated.seat(&room(None), link(100.0), peaceful()).expect("a seat");
    let (id, path) = (simulated.links()[0], Map::path(MAP));
    let before = simulated.simulation.bytes_up_and_down(id).1;
    for height_m in 6..11 {
        let saved = edited(&files, &path, "height_m = 5.0", &format!("height_m = {height_m}.0"));
        simulated.simulation.server.reload(&saved);
        simulated.run(seconds(1));
        assert_eq!(seen(&simulated, 0).1.map.walls.height_m, f64::from(height_m));
    }
    let sent = simulated.simulation.bytes_up_and_down(id).1 - before;
    assert!(files.get(&path).expect("a map").len() > 500_000 && sent < 10_000, "{sent}");
}

#[test]
fn a_server_that_drains_sees_the_match_and_its_scoreboard_out_and_sends_the_run() {
    let files =
        edited(&shipped(), "assets/paintball/rules.toml", "length_s = 180", "length_s = 20");
    let mut simulated = SimulatedMatch::new(&files, 1, 3, Duration::ZERO);
    simulated.seat(&room(Some("hard")), link(80.0), patrol()).expect("a seat");
    simulated.simulation.server.drain();
    simulated.run(seconds(1));
    assert!(simulated.client(0).last_match_known_for().is_some());
    let mut run = None;
    while let Some(game) = simulated.client_mut(0).game_mut() {
        run = run.or(game.take_run());
        simulated.run(TICK);
        assert!(simulated.simulation.now() < seconds(60));
    }
    let last = simulated.server_state().expect("a match");
    assert!(run.is_some() && last.phase == Phase::Scoreboard && last.player(Seat(0)).is_some());
    assert!(simulated.client(0).notice().expect("a reason").contains("being replaced"));
    assert_eq!(simulated.simulation.server.rooms(), 0);
}
