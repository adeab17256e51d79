//! Invites, and the key that they name.

use std::net::UdpSocket;

use nightjar_net::{
    Connection, Dial, LinkInfo, LinkKind, RunningServer,
    channel::Carrier,
    protocol::{ServerAddresses, encode},
    server::Limits,
};
use nightjar_testkit::{wait_for, wait_until};
use nightjar_transport::{ServerKey, ServerOptions, ServerThread, Socket};

use crate::sockets::{hello, host, server};

fn link(mut socket: Socket) -> Result<LinkInfo, String> {
    greet(&mut socket)
}

fn greet(socket: &mut Socket) -> Result<LinkInfo, String> {
    socket.send(Carrier::Stream, encode(&hello("name")));
    wait_for("an answer", || socket.receive()).map(|_| socket.info().unwrap()).map_err(|it| it.0)
}

#[test]
fn an_invite_is_verified_on_either_link_and_a_bare_address_on_neither() {
    let host = host(Limits::default());
    for kind in LinkKind::ALL {
        for (address, is_verified) in
            [(&host.invites()[0], true), (&host.address().to_string(), false)]
        {
            assert_eq!(link(Socket::connect_by(kind, address)), Ok(LinkInfo { kind, is_verified }));
        }
    }
}

#[test]
fn an_invite_to_a_server_with_another_key_is_refused_and_nothing_is_said_to_that_server() {
    let host = host(Limits::default());
    let invite = format!("{}#{}", host.address(), ServerKey::fresh().fingerprint());
    let sockets = LinkKind::ALL.map(|kind| Socket::connect_by(kind, &invite));
    for socket in sockets.into_iter().chain([Socket::connect(&invite)]) {
        assert!(link(socket).unwrap_err().contains("does not have the invite's key"));
    }
    assert_eq!(host.stats().connections, 0);
}

#[test]
fn a_server_whose_udp_port_is_taken_serves_by_websocket() {
    let started = std::iter::repeat_with(|| {
        let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
        let address = taken.local_addr().unwrap();
        Some((taken, ServerThread::start(server(Limits::default()), address).ok()?))
    });
    let (_taken, host) = started.take(20).flatten().next().unwrap();
    let info = link(Socket::connect(&host.invites()[0]));
    assert_eq!(info, Ok(LinkInfo { kind: LinkKind::WebSocket, is_verified: true }));
}

#[test]
fn a_key_file_is_made_once_and_read_however_an_editor_has_saved_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keys/server.pem");
    let made = ServerKey::kept_in(&path).unwrap().fingerprint();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, format!("\u{feff}{}", text.trim().replace('\n', "\r\n"))).unwrap();
    assert_eq!(ServerKey::kept_in(&path).unwrap().fingerprint(), made);

    std::fs::write(&path, "my notes").unwrap();
    assert!(ServerKey::kept_in(&path).unwrap_err().to_string().contains("holds no private key"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn a_frozen_key_file_has_the_fingerprint_that_openssl_gives() {
    let key = ServerKey::kept_in("../../editor/tests/format-1-server/test-key.pem".as_ref());
    assert_eq!(key.unwrap().fingerprint().to_string(), "58dd59e335d8c5474cf6aa957e43dbcc");
}

#[test]
fn an_unverified_server_cannot_make_a_link_verified_by_sending_the_player_on() {
    let [first, other] = [(); 2].map(|()| host(Limits::default()));
    let mut socket = Socket::connect(&first.address().to_string());
    socket.redial(&Dial::Other(ServerAddresses(other.invites())));
    assert!(!link(socket).unwrap().is_verified);
}

#[test]
fn past_the_limit_on_one_address_a_player_gets_websocket_until_a_place_is_free() {
    let options = ServerOptions { quic_per_address: Some(1), ..ServerOptions::default() };
    let host =
        ServerThread::start_with(server(Limits::default()), ([127, 0, 0, 1], 0).into(), options)
            .unwrap();
    let kind = || link(Socket::connect(&host.invites()[0])).unwrap().kind;
    let mut first = Socket::connect_by(LinkKind::Quic, &host.invites()[0]);
    greet(&mut first).unwrap();
    assert_eq!(kind(), LinkKind::WebSocket);
    drop(first);
    wait_until("a free place", || kind() == LinkKind::Quic);
}
