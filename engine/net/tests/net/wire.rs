//! Clients that speak the protocol by hand.

use std::time::Duration;

use nightjar_net::{
    Conditions, LinkId, Simulation,
    channel::{Packet, Sequence},
    lockstep::Relay,
    protocol::{RoomOptions, SealedPassword, SealingKey, ToClient, ToServer, decode, encode},
    server::{Limits, Server},
};

pub(crate) fn server(limits: Limits) -> Server {
    Server::new(limits, vec![Box::new(Relay::new("tally")), Box::new(Relay::new("other"))])
}

pub(crate) fn hello(name: &str) -> ToServer {
    ToServer::hello("tally", name)
}

pub(crate) fn create(options: RoomOptions, password: SealedPassword) -> ToServer {
    ToServer::Create { options, password, was_sent_here: false }
}

pub(crate) fn join(room: u16, password: SealedPassword) -> ToServer {
    ToServer::Join { room, password }
}

/// The ordered message with this number, on a connection's first visit to a room.
pub(crate) fn to_room(number: u16, message: Vec<u8>) -> ToServer {
    ToServer::Room(Packet {
        visit: 1,
        ordered: vec![(Sequence(number), message)],
        ..Packet::default()
    })
}

/// A simulation, and the key that each link was welcomed with.
pub(crate) struct Bench(pub(crate) Simulation, Vec<(LinkId, SealingKey)>);

impl Bench {
    pub(crate) fn new(limits: Limits) -> Self {
        Self::of(server(limits))
    }

    pub(crate) fn of(server: Server) -> Self {
        Self(Simulation::new(server, 1, Duration::ZERO), Vec::new())
    }

    pub(crate) fn seal(&self, id: LinkId, password: &str) -> SealedPassword {
        self.1.iter().find(|(link, _)| *link == id).unwrap().1.seal(password)
    }

    pub(crate) fn create(&mut self, id: LinkId, password: &str) -> Vec<ToClient> {
        self.ask(id, &create(RoomOptions::default(), self.seal(id, password)))
    }

    pub(crate) fn join(&mut self, id: LinkId, room: u16, password: &str) -> Vec<ToClient> {
        self.ask(id, &join(room, self.seal(id, password)))
    }

    pub(crate) fn connect(&mut self) -> LinkId {
        self.0.connect(Conditions::default())
    }

    pub(crate) fn greet(&mut self, name: &str) -> LinkId {
        let id = self.connect();
        self.ask(id, &hello(name));
        id
    }

    /// Sends a message, and returns what comes in the next tenth of a second.
    pub(crate) fn ask(&mut self, id: LinkId, message: &ToServer) -> Vec<ToClient> {
        self.0.send(id, encode(message));
        self.0.advance(Duration::from_millis(100));
        self.read(id)
    }

    /// Reads all that has come, answering the heartbeats and leaving them out.
    pub(crate) fn read(&mut self, id: LinkId) -> Vec<ToClient> {
        let mut messages = Vec::new();
        while let Some((_, bytes)) = self.0.receive(id) {
            match decode(&bytes).unwrap() {
                ToClient::Heartbeat => self.0.send(id, encode(&ToServer::Heartbeat)),
                ToClient::Welcome { key, .. } => self.1.push((id, key)),
                message => messages.push(message),
            }
        }
        messages
    }
}

/// The words of the refusal or goodbye among `messages`.
pub(crate) fn reason(messages: &[ToClient]) -> &str {
    let words = messages.iter().find_map(|message| match message {
        ToClient::Refused(reason) | ToClient::Goodbye(reason) | ToClient::Unseated(reason) => {
            Some(reason)
        }
        _ => None,
    });
    words.unwrap_or_else(|| panic!("no reason in {messages:?}"))
}

pub(crate) fn joined(messages: &[ToClient]) -> Option<u16> {
    messages.iter().find_map(|message| match message {
        ToClient::Joined { room, .. } => Some(*room),
        _ => None,
    })
}
