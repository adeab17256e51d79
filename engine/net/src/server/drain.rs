//! Stopping: at once, or when the matches have ended.

use super::Server;
use crate::protocol::ToClient;

/// Why a server that drains takes nobody new.
pub(super) const DRAINING: &str = "The server is about to stop, and starts no more matches.";

impl Server {
    /// From now on it opens no room and seats nobody new, and closes each room when its match ends.
    pub fn drain(&mut self) {
        self.is_draining = true;
        self.lobby_changed = true;
        for (&id, _) in self.peers.iter().filter(|(_, peer)| peer.place.is_some()) {
            self.outbox.send(id, &ToClient::LastMatch);
        }
    }

    /// Whether it has been told to [`drain`](Self::drain).
    pub fn is_draining(&self) -> bool {
        self.is_draining
    }

    pub(super) fn close_finished_rooms(&mut self) {
        let finished = self.rooms.iter().filter(|(_, hosted)| hosted.room.is_between_matches());
        let seats =
            finished.flat_map(|(&number, it)| it.occupants.keys().map(move |&s| (number, s)));
        for (number, seat) in seats.collect::<Vec<_>>() {
            self.unseat(
                number,
                seat,
                "That room's server is being replaced. Open a new room to play on.",
            );
        }
    }

    /// Drops every client. One in the lobby is sent to a server that shares it, and the rest are told why.
    pub fn shut_down(&mut self, reason: &str) {
        self.rooms.clear();
        let next = self
            .others()
            .iter()
            .max_by_key(|other| other.free_rooms)
            .map(|other| other.server.clone());
        for (id, peer) in std::mem::take(&mut self.peers) {
            match next.clone().filter(|_| peer.place.is_none()) {
                Some(server) => {
                    self.outbox.send(id, &ToClient::Redirect(server));
                    self.outbox.close(id);
                }
                None => self.dismiss(id, reason),
            }
        }
    }
}
