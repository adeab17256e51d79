//! Clients that speak the protocol by hand.

use std::time::Duration;

use nightjar_net::{
    Conditions, LinkId, Simulation,
    lockstep::Relay,
    protocol::{RoomOptions, ToClient, ToServer, VERSION, decode, encode},
    server::{Limits, Server},
};

pub(crate) fn server(limits: Limits) -> Server {
    Server::new(limits, vec![Box::new(Relay::new("tally")), Box::new(Relay::new("other"))])
}

pub(crate) fn hello(name: &str) -> ToServer {
    ToServer::Hello { version: VERSION, game: "tally".into(), name: name.into(), host_key: None }
}

pub(crate) fn create(password: &str) -> ToServer {
    ToServer::Create(RoomOptions { password: password.into(), ..RoomOptions::default() })
}

pub(crate) fn join(room: u16, password: &str) -> ToServer {
    ToServer::Join { room, password: password.into() }
}

pub(crate) struct Bench(pub(crate) Simulation);

impl Bench {
    pub(crate) fn new(limits: Limits) -> Self {
        Self(Simulation::new(server(limits), 1, Duration::ZERO))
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
                message => messages.push(message),
            }
        }
        messages
    }
}

/// The words of the refusal or goodbye among `messages`.
pub(crate) fn reason(messages: &[ToClient]) -> &str {
    let words = messages.iter().find_map(|message| match message {
        ToClient::Refused(reason) | ToClient::Goodbye(reason) => Some(reason),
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
