//! When a client needs a new connection: to return to its seat, or to go to another server.

use std::time::Duration;

use super::{Client, Match, Phase};
use crate::protocol::{MAX_ABSENCE, MAX_SILENCE, ServerAddresses, ToServer};

/// In a room, this long with no heartbeat is a lost connection. Making another costs little.
const MAX_SILENCE_IN_ROOM: Duration = Duration::from_secs(3);
/// The least time from one try to the next.
const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// Each try that is not answered gets a second longer than the last, up to this.
const MAX_TRY: Duration = Duration::from_secs(8);
/// How often a client lets itself be sent on, for one request.
const MAX_REDIRECTS: u8 = 4;

/// Where a client wants a new connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dial {
    /// At the address that the player gave.
    First,
    /// At one of the servers that share that one's lobby.
    Other(ServerAddresses),
}

/// A player's time away from their seat.
pub(super) struct Absence {
    /// What ended the connection.
    pub(super) reason: String,
    since: Duration,
    /// When the last try began, how long it may be silent, and whether it has failed.
    tried_at: Duration,
    patience: Duration,
    has_failed: bool,
}

impl<M: Match + ?Sized> Client<M> {
    /// While it is trying to return to its seat, how much longer it will.
    pub fn rejoining_for(&self) -> Option<Duration> {
        let absence = self.visit.as_ref()?.absence.as_ref()?;
        Some((absence.since + MAX_ABSENCE).saturating_sub(self.now))
    }

    /// Where to make a connection in place of the present one, once.
    pub fn take_dial(&mut self) -> Option<Dial> {
        std::mem::take(&mut self.must_dial).then(|| self.server.clone())
    }

    /// The connection has ended, or could not be made.
    pub fn connection_ended(&mut self, reason: &str) {
        if self.must_dial || self.has_given_up() {
            return;
        }
        match &mut self.visit {
            Some(super::Visit { absence: Some(absence), .. }) => absence.has_failed = true,
            Some(visit) => {
                visit.absence = Some(Absence {
                    reason: reason.to_owned(),
                    since: self.now,
                    tried_at: self.now,
                    patience: MAX_SILENCE_IN_ROOM,
                    has_failed: false,
                });
                self.try_to_rejoin();
            }
            // One server of several has gone, and the first address leads to another.
            None if self.server != Dial::First => {
                if self.request.is_some() {
                    self.back_to_lobby(reason);
                }
                self.dial(Dial::First);
            }
            None => self.close(reason),
        }
    }

    pub(super) fn dial(&mut self, server: Dial) {
        self.server = server;
        self.must_dial = true;
        self.welcome = None;
        self.heard = Some(self.now);
        self.owes_heartbeat = false;
        self.outgoing = vec![self.hello.clone()];
    }

    pub(super) fn follow_redirect(&mut self, server: ServerAddresses) {
        self.redirects += 1;
        let server = Dial::Other(server);
        if self.visit.is_some() || self.redirects > MAX_REDIRECTS {
            self.close("The servers kept sending you on to one another.");
        } else if server == self.server {
            self.send_request();
        } else {
            self.dial(server);
        }
    }

    /// Notices a silent server, and tries again for a seat when it is time.
    pub(super) fn watch_connection(&mut self) {
        let silence = self.now.saturating_sub(*self.heard.get_or_insert(self.now));
        let limit = if self.visit.is_some() { MAX_SILENCE_IN_ROOM } else { MAX_SILENCE };
        let unanswered =
            |time: Duration| format!("The server has not answered for {} seconds.", time.as_secs());
        match self.visit.as_ref().and_then(|visit| visit.absence.as_ref()) {
            None if silence > limit => self.connection_ended(&unanswered(limit)),
            None => {}
            Some(absence) => {
                let may_retry = absence.has_failed && self.now >= absence.tried_at + RETRY_PAUSE;
                if !(may_retry || silence > absence.patience) {
                    return;
                }
                if self.now >= absence.since + MAX_ABSENCE {
                    self.close(&unanswered(MAX_ABSENCE));
                } else {
                    self.try_to_rejoin();
                }
            }
        }
    }

    fn try_to_rejoin(&mut self) {
        self.dial(self.server.clone());
        if let (Phase::Room { number, .. }, Some(visit)) = (&self.phase, &mut self.visit)
            && let Some(absence) = &mut visit.absence
        {
            absence.tried_at = self.now;
            absence.patience = (absence.patience + RETRY_PAUSE).min(MAX_TRY);
            absence.has_failed = false;
            self.outgoing.push(ToServer::Rejoin { room: *number, ticket: visit.ticket });
        }
    }

    pub(super) fn rejoined(&mut self) {
        if let Some(visit) = &mut self.visit
            && visit.absence.take().is_some()
        {
            visit.channel.resume();
        }
    }

    /// The server is there, and the seat is not.
    pub(super) fn lose_seat(&mut self, reason: &str) {
        if self.game_mut().is_some_and(M::outlives_connection) {
            self.close(reason);
        } else {
            self.back_to_lobby(reason);
        }
    }
}
