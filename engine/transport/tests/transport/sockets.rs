use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    time::Duration,
};

use nightjar_net::{
    Connection, LinkKind, RunningServer,
    channel::{Carrier, Packet, Sequence},
    lockstep::Relay,
    protocol::{MAX_UP_BYTES, RoomOptions, SealedPassword, ToClient, ToServer, decode, encode},
    server::{Limits, Rate, Server},
};
use nightjar_testkit::{wait_for, wait_until};
use nightjar_transport::{ServerThread, Socket, reachable_urls};
use tokio_tungstenite::tungstenite::{self, Message};

pub(crate) fn host(limits: Limits) -> ServerThread {
    ServerThread::start(server(limits), SocketAddr::from(([127, 0, 0, 1], 0))).unwrap()
}

fn greeted(host: &ServerThread) -> Socket {
    greeted_by(LinkKind::WebSocket, host)
}

fn greeted_by(kind: LinkKind, host: &ServerThread) -> Socket {
    let socket = Socket::connect_by(kind, &host.address().to_string());
    socket.send(Carrier::Stream, encode(&hello("name")));
    socket
}

/// Waits for a seat, or for the reason why there is none.
fn outcome(socket: &mut Socket) -> Result<(), String> {
    wait_for("an answer", || match socket.receive()?.map(|(_, bytes)| decode(&bytes).unwrap()) {
        Ok(ToClient::Joined { .. }) => Some(Ok(())),
        Ok(ToClient::Refused(reason) | ToClient::Goodbye(reason)) => Some(Err(reason)),
        Ok(_) => None,
        Err(fault) => Some(Err(fault.0)),
    })
}

fn in_a_room(kind: LinkKind, host: &ServerThread) -> Socket {
    let mut socket = greeted_by(kind, host);
    socket.send(Carrier::Stream, encode(&create()));
    outcome(&mut socket).unwrap();
    socket
}

fn get(host: &ServerThread, path: &str) -> String {
    let mut stream = TcpStream::connect(host.address()).unwrap();
    stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn healthz_answers_and_other_paths_say_what_they_are() {
    let host = host(Limits::default());
    wait_until("health", || get(&host, "/healthz").ends_with("\r\n\r\nok\n"));
    assert!(get(&host, "/fps").starts_with("HTTP/1.1 426"));
    assert!(get(&host, "/").starts_with("HTTP/1.1 404"));
    let mut astray = Socket::connect(&format!("ws://{}/chess", host.address()));
    assert!(outcome(&mut astray).unwrap_err().contains("404"));
}

#[test]
fn of_fifty_real_joins_at_once_exactly_one_gets_the_last_seat() {
    let host = host(Limits::default());
    let _maker = in_a_room(LinkKind::WebSocket, &host);
    let mut crowd = [(); 50].map(|()| greeted(&host));
    crowd.iter().for_each(|socket| socket.send(Carrier::Stream, encode(&join(1))));
    assert_eq!(crowd.iter_mut().map(outcome).filter(Result::is_ok).count(), 1);
    drop(crowd);
    wait_until("the seats to settle", || host.stats().connections == 1 && host.stats().seated == 1);
}

#[test]
fn an_oversized_message_drops_its_sender_alone() {
    for kind in LinkKind::ALL {
        let host = host(Limits::default());
        let (_bystander, mut vandal) = (in_a_room(kind, &host), in_a_room(kind, &host));
        vandal.send(Carrier::Stream, vec![0; MAX_UP_BYTES + 1]);
        assert!(outcome(&mut vandal).unwrap_err().contains("larger than the limit"));
        wait_until("the seats to settle", || host.stats().rooms == 1);
    }
}

#[test]
fn closing_gives_up_a_seat_at_once_and_dialling_again_does_not() {
    for kind in LinkKind::ALL {
        let host = host(Limits::default());
        let (mut stayer, leaver) = (in_a_room(kind, &host), in_a_room(kind, &host));
        stayer.redial(&nightjar_net::Dial::First);
        drop(leaver);
        stayer.send(Carrier::Stream, encode(&hello("again")));
        stayer.send(Carrier::Stream, encode(&join(9)));
        assert_eq!(outcome(&mut stayer).unwrap_err(), "Room 9 has closed.");
        wait_until("the old connections to end", || host.stats().connections == 1);
        assert_eq!(host.stats().seated, 1, "{kind}");
    }
}

#[test]
fn metrics_count_rooms_and_links_and_a_server_that_drains_is_healthy_but_not_ready() {
    let host = host(Limits::default());
    let mut players = [in_a_room(LinkKind::Quic, &host), greeted_by(LinkKind::Quic, &host)];
    players[1].send(Carrier::Stream, encode(&join(1)));
    outcome(&mut players[1]).unwrap();
    let _alone = in_a_room(LinkKind::WebSocket, &host);
    wait_until("the rooms", || get(&host, "/metrics").contains("\nnightjar_rooms 2\n"));
    let metrics = get(&host, "/metrics");
    for line in ["connections{transport=\"quic\"} 2", "connections{transport=\"websocket\"} 1"] {
        assert!(metrics.contains(&format!("\nnightjar_{line}\n")), "{metrics}");
    }
    assert!(get(&host, "/readyz").starts_with("HTTP/1.1 200"));
    host.handle().stop_after_matches(Duration::from_secs(3600), "Goodbye.");
    wait_until("the drain", || get(&host, "/readyz").starts_with("HTTP/1.1 503"));
    assert!(get(&host, "/healthz").starts_with("HTTP/1.1 200"));
    drop(players);
    assert!(host.wait());
}

#[test]
fn a_socket_that_says_nothing_is_closed() {
    let host = host(Limits { hello: Duration::from_millis(50), ..Limits::default() });
    let mut stream = TcpStream::connect(host.address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    assert_eq!(stream.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_real_client_that_stops_reading_is_dropped_though_it_keeps_writing() {
    let plenty = Rate { per_s: 1e12, burst: 1e12 };
    let limits =
        Limits { messages: plenty, bytes: plenty, unsent_bytes: 100_000, ..Limits::default() };
    let host = host(limits);
    let talker = in_a_room(LinkKind::WebSocket, &host);
    let (mut deaf, _) = tungstenite::connect(&reachable_urls(host.address())[0]).unwrap();
    for message in [hello("deaf"), join(1)] {
        deaf.send(Message::binary(encode(&message))).unwrap();
    }
    wait_until("the seats to settle", || host.stats().seated == 2);
    let packet = |number| Packet {
        visit: 1,
        ordered: vec![(Sequence(number), vec![0; 16_000])],
        ..Packet::default()
    };
    let mut chatter = (0..).map(|number| encode(&ToServer::Room(packet(number))));
    wait_for("the drop", || {
        deaf.send(Message::binary(encode(&ToServer::Heartbeat))).ok();
        chatter.by_ref().take(16).for_each(|message| talker.send(Carrier::Stream, message));
        (host.stats().connections == 1).then_some(())
    });
    assert_eq!(host.stats().seated, 1);
}

#[test]
fn a_host_that_stops_tells_its_players() {
    let host = host(Limits::default());
    let players = LinkKind::ALL.map(|kind| in_a_room(kind, &host));
    drop(host);
    for mut player in players {
        assert_eq!(outcome(&mut player).unwrap_err(), "The host has stopped the server.");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let error = ServerThread::start(server(Limits::default()), address).err().unwrap();
    assert!(error.to_string().starts_with(&format!("cannot listen on {address}")));
}

#[test]
fn a_server_on_every_interface_is_known_by_their_addresses_with_loopback_last() {
    let urls = reachable_urls(SocketAddr::from(([0, 0, 0, 0], 4000)));
    assert!(urls.last().unwrap().starts_with("ws://127.") && !urls.concat().contains("//0.0.0.0"));
}

#[test]
fn a_client_that_floods_with_pings_is_dropped() {
    let host = host(Limits::default());
    let (mut pinger, _) = tungstenite::connect(&reachable_urls(host.address())[0]).unwrap();
    pinger.send(Message::binary(encode(&hello("pinger")))).unwrap();
    (0..200).for_each(|_| drop(pinger.send(Message::Ping(vec![0; 125].into()))));
    let mut messages = std::iter::from_fn(|| pinger.read().ok());
    let is_goodbye =
        |bytes: &[u8]| matches!(decode(bytes), Ok(ToClient::Goodbye(why)) if why.contains("pings"));
    assert!(messages.any(|message| is_goodbye(&message.into_data())));
}

#[test]
fn one_address_cannot_take_every_socket_by_saying_nothing() {
    let host = host(Limits { hello: Duration::from_secs(3600), ..Limits::default() });
    let mut silent = [(); 60].map(|()| TcpStream::connect(host.address()).unwrap());
    silent[59].set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    assert_eq!(silent[59].read(&mut [0]).unwrap(), 0);
}

pub(crate) fn server(limits: Limits) -> Server {
    Server::new(limits, vec![Box::new(Relay::new("tally"))])
}

pub(crate) fn hello(name: &str) -> ToServer {
    ToServer::hello("tally", name)
}

fn create() -> ToServer {
    let (options, password) = (RoomOptions::default(), SealedPassword::default());
    ToServer::Create { options, password, was_sent_here: false }
}

fn join(room: u16) -> ToServer {
    ToServer::Join { room, password: SealedPassword::default() }
}

/// The answer to a browser that asks for `path`, at an address that it knows as `host`.
fn browse(server: &ServerThread, host: &str, path: &str, origin: Option<&str>) -> String {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    let upgrade = origin.map(|origin| {
        format!(
            "Origin: {origin}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
             Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        )
    });
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n{}\r\n", upgrade.unwrap_or_default())
        .unwrap();
    let mut answer = Vec::new();
    let wanted = if origin.is_some() { "HTTP/1.1 101".len() } else { 1000 };
    stream.take(wanted as u64).read_to_end(&mut answer).unwrap();
    String::from_utf8(answer).unwrap()
}

#[test]
fn a_host_serves_its_page_only_when_asked_and_lets_in_that_page_alone() {
    let server = host(Limits::default());
    let (host, own) = (server.address().to_string(), format!("http://{}", server.address()));
    assert!(browse(&server, &host, "/", None).contains("404"));
    assert!(browse(&server, &host, "/fps", Some(&own)).ends_with("403"));

    let urls = server.serve_site([("index.html", "<p>Hello")].into_iter().collect());
    assert_eq!(urls, [format!("{own}/")]);
    let page = browse(&server, &host, "/?name=Owl", None);
    assert!(page.contains("text/html") && page.ends_with("<p>Hello"), "{page}");
    assert!(browse(&server, &host, "/../index.html", None).contains("404"));
    assert!(browse(&server, &host, "/fps", Some(&own)).ends_with("101"));
    assert!(browse(&server, &host, "/fps", Some("http://example.org")).ends_with("403"));
    // A stranger's name that has been pointed at this machine.
    assert!(browse(&server, "example.org", "/", None).contains("404"));
    assert!(browse(&server, "example.org", "/fps", Some("http://example.org")).ends_with("403"));
}
