//! The real server and real clients, through a relay.

use std::time::{Duration, Instant};

use nightjar_net::{Conditions, Connection, LinkInfo, LinkKind, protocol::RoomOptions};
use nightjar_paintball_rules::online::{Hits, SimulatedMatch};
use nightjar_testkit::Scratch;

use crate::{
    programs::{Guest, play_until, seated, seated_by, serve, three_play_and_see_the_map_change},
    relay::{Faults, Relay},
};

const FRAME: Duration = Duration::from_millis(8);
const BAD_WIFI: Faults =
    Faults { rtt_ms: 100.0, jitter_ms: 30.0, loss_percent: 5.0, most_bytes: 1200 };
const NO_UDP: Faults = Faults { loss_percent: 100.0, ..Faults::NONE };

fn percent(hits: Hits) -> u64 {
    hits.confirmed * 100 / hits.seen
}

#[test]
fn with_five_percent_loss_real_players_hits_count_as_they_do_in_the_simulation() {
    hits_count_as_in_the_simulation(BAD_WIFI);
}

#[test]
fn from_far_away_real_players_hits_count_as_they_do_in_the_simulation() {
    hits_count_as_in_the_simulation(Faults { rtt_ms: 300.0, loss_percent: 1.0, ..BAD_WIFI });
}

fn hits_count_as_in_the_simulation(faults: Faults) {
    // Nobody is knocked out, so the hits come quickly.
    let project = Scratch::shipped();
    project.replace("assets/paintball/rules.toml", "damage = 34", "damage = 1");
    let Faults { rtt_ms, jitter_ms, loss_percent, .. } = faults;
    let link =
        Conditions { kind: LinkKind::Quic, rtt_ms, jitter_ms, loss_percent, ..Conditions::PERFECT };
    let mut simulated = SimulatedMatch::new(project.open().files(), 1, 3, Duration::ZERO);
    let options = RoomOptions { map: "clearing".into(), ..RoomOptions::default() };
    (0..3).for_each(|seed| simulated.seat(&options, link, SimulatedMatch::bot(seed)).unwrap());
    simulated.run(Duration::from_secs(120));
    let expected = simulated.report().unwrap().shooters_hits;

    let (server, address) = serve(&project.root(), project.home(), &["--seed", "1"]);
    let relay = Relay::to(&address, faults);
    let mut guests =
        seated_by(Some(LinkKind::Quic), &format!("{}{}", relay.address, server.key()), 3);
    (0..).zip(&mut guests).for_each(|(seed, guest)| guest.pilot = SimulatedMatch::bot(seed));
    let mut real = Hits::default();
    let began = Instant::now();
    while real.seen < 150 {
        assert!(began.elapsed() < Duration::from_secs(300), "only {real:?}");
        std::thread::sleep(FRAME);
        guests.iter_mut().for_each(Guest::play);
        let each = guests.iter().map(|guest| guest.client.game().unwrap().hits());
        real = each.fold(Hits::default(), |sum, it| Hits {
            seen: sum.seen + it.seen,
            confirmed: sum.confirmed + it.confirmed,
        });
    }
    println!("{rtt_ms} ms: {real:?} by the relay, and {expected:?} in the simulation");
    // So few hits vary by some three in a hundred from run to run.
    assert!(percent(expected) >= 95 && percent(real) >= 92);
    assert!(relay.network.lock().unwrap().dropped > 20);
    assert!(guests.iter().all(|it| it.client.game().unwrap().corrections().1.unexplained == 0));
}

#[test]
fn a_match_and_its_files_get_through_by_quic_where_no_packet_over_1200_bytes_does() {
    let project = Scratch::shipped();
    let (server, address) = serve(&project.root(), project.home(), &[]);
    let relay = Relay::to(&address, Faults { most_bytes: 1200, ..Faults::NONE });
    let guests = three_play_and_see_the_map_change(&relay.address.to_string(), &project, &server);
    assert_eq!(
        guests[0].socket.info(),
        Some(LinkInfo { kind: LinkKind::Quic, is_verified: false })
    );
    assert_eq!(relay.network.lock().unwrap().dropped, 0);
}

#[test]
fn where_udp_is_blocked_players_get_websocket_and_an_invite_is_still_checked() {
    for is_verified in [true, false] {
        let project = Scratch::shipped();
        let (server, address) = serve(&project.root(), project.home(), &[]);
        let (relay, key) =
            (Relay::to(&address, NO_UDP), if is_verified { server.key() } else { String::new() });
        let guests = three_play_and_see_the_map_change(
            &format!("{}{key}", relay.address),
            &project,
            &server,
        );
        assert_eq!(
            guests[0].socket.info(),
            Some(LinkInfo { kind: LinkKind::WebSocket, is_verified })
        );
        let traffic = relay.network.lock().unwrap().traffic.clone();
        let shows = |text: &str| traffic.windows(text.len()).any(|part| part == text.as_bytes());
        assert_eq!([shows("선수 0"), shows("open sesame")], [!is_verified, false]);

        let forged = format!("{}#{}", relay.address, "7".repeat(32));
        assert!(Guest::new(&forged, "wary").bad_news().contains("does not have the invite's key"));
    }
}

#[test]
fn a_player_whose_network_is_down_for_ten_seconds_returns_to_their_seat_and_score() {
    let empty = tempfile::tempdir().unwrap();
    let (server, address) = serve(empty.path(), empty.path(), &[]);
    let relays = [Faults::NONE, NO_UDP].map(|faults| Relay::to(&address, faults));
    let mut guests = seated(&relays[0].address.to_string(), 1);
    guests.push(Guest::new(&relays[1].address.to_string(), "Bo"));
    play_until(&mut guests, "the lobby", |guest| {
        guest.shots() > 0 || !guest.client.lobby().rooms.is_empty()
    });
    guests[1].client.join(1, "open sesame");
    play_until(&mut guests, "some shots", |guest| guest.shots() >= 10);
    let before = Vec::from_iter(guests.iter().map(|guest| (guest.client.seat(), guest.shots())));

    let set_down =
        |is_down| relays.iter().for_each(|it| it.network.lock().unwrap().is_down = is_down);
    set_down(true);
    let since = Instant::now();
    play_until(&mut guests, "the outage", |_| since.elapsed() > Duration::from_secs(10));
    assert!(guests.iter().all(|guest| guest.client.rejoining_for().is_some()));
    set_down(false);
    play_until(&mut guests, "their return", |guest| {
        let (_, shots) = before.iter().find(|(seat, _)| *seat == guest.client.seat()).unwrap();
        assert!(guest.shots() >= *shots);
        guest.shots() > shots + 20
    });
    assert!(
        server.log().contains("\"Bo\" is back in room 1") && !server.log().contains("left room")
    );
}
