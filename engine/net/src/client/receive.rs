//! What a client does with each of the server's messages.

use std::time::Duration;

use super::{Client, Match, Phase, Request, Visit, Welcome};
use crate::{
    channel::Channel,
    protocol::{
        Lobby, MAX_LISTED, MAX_SEATS, RoomOptions, SERVER_IS_FULL, ToClient, clean_name, decode,
    },
};

impl<M: Match + ?Sized> Client<M> {
    /// Takes a message that arrived at `at`.
    pub fn receive(&mut self, message: &[u8], at: Duration) {
        // What is left of the last connection is not the next one's.
        if self.must_dial || self.has_given_up() {
            return;
        }
        self.heard = Some(at);
        match decode(message) {
            Ok(message) => self.handle(message, at),
            Err(_) => self.close("The server sent a message that could not be read."),
        }
    }

    fn handle(&mut self, message: ToClient, at: Duration) {
        match message {
            ToClient::Goodbye(reason) if reason == SERVER_IS_FULL && self.visit.is_some() => {
                self.connection_ended(&reason);
            }
            ToClient::Goodbye(reason) => self.close(&reason),
            ToClient::Heartbeat => self.owes_heartbeat = true,
            ToClient::Welcome { key, has_datagrams } => {
                self.welcome = Some(Welcome { key, has_datagrams });
                self.send_request();
            }
            ToClient::Lobby(lobby) => self.list(lobby),
            ToClient::Joined { room, seat, ticket, visit } => {
                let map = match self.request.take() {
                    Some(Request::Create(RoomOptions { map, .. }) | Request::Join { map, .. }) => {
                        map
                    }
                    None => return,
                };
                let mut game = (self.enter)(seat, &map);
                game.set_nickname(&self.nickname);
                self.phase = Phase::Room { number: room, seat, game };
                let channel = Channel::new(visit);
                self.visit = Some(Visit {
                    ticket,
                    channel,
                    people: Vec::new(),
                    absence: None,
                    warned_at: None,
                });
                self.redirects = 0;
            }
            ToClient::Refused(reason) if self.rejoining_for().is_some() => self.lose_seat(&reason),
            ToClient::Refused(reason) => {
                if self.request.is_some() {
                    self.back_to_lobby(&reason);
                }
            }
            ToClient::Unseated(reason) => {
                if self.visit.is_some() {
                    self.back_to_lobby(&reason);
                }
            }
            ToClient::Rejoined => self.rejoined(),
            ToClient::People(mut people) => {
                people.truncate(MAX_SEATS.into());
                people.iter_mut().for_each(|person| person.name = clean_name(&person.name));
                if let Some(visit) = &mut self.visit {
                    visit.people = people;
                }
            }
            ToClient::LastMatch => {
                if let Some(visit) = &mut self.visit {
                    visit.warned_at.get_or_insert(at);
                }
            }
            ToClient::Redirect(server) => self.follow_redirect(server),
            ToClient::Room(packet) => {
                let Some(visit) = &mut self.visit else { return };
                let messages = visit.channel.receive(packet, at);
                self.play(|game| messages?.iter().try_for_each(|it| game.receive(it, at)));
            }
        }
    }

    fn list(&mut self, mut lobby: Lobby) {
        lobby.rooms.truncate(MAX_LISTED);
        lobby.offer.maps.truncate(MAX_LISTED);
        lobby.offer.bots.truncate(MAX_SEATS.into());
        lobby.rooms.iter_mut().for_each(|room| room.players.truncate(MAX_SEATS.into()));
        self.lobby = lobby;
        if matches!(self.phase, Phase::Connecting) {
            self.phase = Phase::Lobby;
        }
    }
}
