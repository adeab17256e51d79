//! The real transport, on loopback.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    time::Duration,
};

use nightjar_net::{
    Connection, RunningServer,
    lockstep::Relay,
    protocol::{MAX_UP_BYTES, RoomOptions, ToClient, ToServer, VERSION, decode, encode},
    server::{Limits, Rate, Server},
};
use nightjar_testkit::{wait_for, wait_until};
use nightjar_transport::{ServerThread, Socket, reachable_urls, server_url};
use tokio_tungstenite::tungstenite::{self, Message};

fn host(limits: Limits) -> ServerThread {
    ServerThread::start(server(limits), SocketAddr::from(([127, 0, 0, 1], 0))).unwrap()
}

fn greeted(host: &ServerThread) -> Socket {
    let socket = Socket::connect(&host.address().to_string());
    socket.send(encode(&hello("name")));
    socket
}

/// Waits for a seat, or for the reason why there is none.
fn outcome(socket: &mut Socket) -> Result<(), String> {
    wait_for("an answer", || match socket.receive()?.map(|(_, bytes)| decode(&bytes).unwrap()) {
        Ok(ToClient::Joined { .. }) => Some(Ok(())),
        Ok(ToClient::Refused(reason) | ToClient::Goodbye(reason)) => Some(Err(reason)),
        Ok(ToClient::Heartbeat | ToClient::Lobby(_) | ToClient::Room(_)) => None,
        Err(fault) => Some(Err(fault.0)),
    })
}

fn in_a_room(host: &ServerThread) -> Socket {
    let mut socket = greeted(host);
    socket.send(encode(&create("")));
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
    let _maker = in_a_room(&host);
    let mut crowd = [(); 50].map(|()| greeted(&host));
    crowd.iter().for_each(|socket| socket.send(encode(&join(1, ""))));
    assert_eq!(crowd.iter_mut().map(outcome).filter(Result::is_ok).count(), 1);
    drop(crowd);
    wait_until("the seats to settle", || host.stats().connections == 1 && host.stats().seated == 1);
}

#[test]
fn an_oversized_message_drops_its_sender_alone() {
    let host = host(Limits::default());
    let (_bystander, mut vandal) = (in_a_room(&host), in_a_room(&host));
    vandal.send(vec![0; MAX_UP_BYTES + 1]);
    assert!(outcome(&mut vandal).unwrap_err().contains("larger than the limit"));
    wait_until("the seats to settle", || host.stats().rooms == 1);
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
    let talker = in_a_room(&host);
    let (mut deaf, _) = tungstenite::connect(&reachable_urls(host.address())[0]).unwrap();
    for message in [hello("deaf"), join(1, "")] {
        deaf.send(Message::binary(encode(&message))).unwrap();
    }
    wait_until("the seats to settle", || host.stats().seated == 2);
    let chatter = encode(&ToServer::Room(vec![0; 16_000]));
    wait_for("the drop", || {
        deaf.send(Message::binary(encode(&ToServer::Heartbeat))).ok();
        (0..16).for_each(|_| talker.send(chatter.clone()));
        (host.stats().connections == 1).then_some(())
    });
    assert_eq!(host.stats().seated, 1);
}

#[test]
fn a_host_that_stops_tells_its_players() {
    let host = host(Limits::default());
    let mut player = in_a_room(&host);
    drop(host);
    assert_eq!(outcome(&mut player).unwrap_err(), "The host has stopped the server.");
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
fn typed_addresses_get_the_usual_port_and_path() {
    for (typed, url) in [
        (" localhost ", "ws://localhost:4000/fps"),
        ("127.0.0.1:5000", "ws://127.0.0.1:5000/fps"),
        ("[::1]", "ws://[::1]:4000/fps"),
        ("wss://localhost/", "wss://localhost/fps"),
        ("ws://localhost:81/game", "ws://localhost:81/game"),
    ] {
        assert_eq!(server_url(typed).unwrap(), url);
    }
    for typed in ["", "http://localhost", "two words", "localhost:99999", "ws://"] {
        assert!(server_url(typed).unwrap_err().0.contains("not a server's address"), "{typed}");
    }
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

fn server(limits: Limits) -> Server {
    Server::new(limits, vec![Box::new(Relay::new("tally"))])
}

fn hello(name: &str) -> ToServer {
    ToServer::Hello { version: VERSION, game: "tally".into(), name: name.into(), host_key: None }
}

fn create(password: &str) -> ToServer {
    ToServer::Create(RoomOptions { password: password.into(), ..RoomOptions::default() })
}

fn join(room: u16, password: &str) -> ToServer {
    ToServer::Join { room, password: password.into() }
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
