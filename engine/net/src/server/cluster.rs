//! Several servers with one lobby.
//!
//! Each is given the others' [`Listing`]s, lists their rooms with its own, and sends a player to the
//! server that has the room. No server leads, and none keeps anything for another.

use serde::{Deserialize, Serialize};

use super::Server;
use crate::protocol::{RoomInfo, ServerAddresses};

/// What one server tells those that share its lobby.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Where players reach it.
    pub server: ServerAddresses,
    /// How many more rooms it takes.
    pub free_rooms: u16,
    /// Its rooms, each with its game's name.
    pub rooms: Vec<(String, RoomInfo)>,
}

pub(super) struct Cluster {
    pub(super) own: ServerAddresses,
    pub(super) others: Vec<Listing>,
}

impl Server {
    /// This server, as one of several that share a lobby. Players reach it at `addresses`.
    pub fn in_cluster(self, addresses: ServerAddresses) -> Self {
        Self { cluster: Some(Cluster { own: addresses, others: Vec::new() }), ..self }
    }

    /// What to tell the others, if it is one of several.
    pub fn listing(&self) -> Option<Listing> {
        let server = self.cluster.as_ref()?.own.clone();
        let rooms = self.rooms.iter().map(|(&number, hosted)| {
            (self.kinds[hosted.kind].game().to_owned(), self.room_info(number, hosted, false))
        });
        Some(Listing { server, free_rooms: self.free_rooms(), rooms: rooms.collect() })
    }

    /// Takes the listings of all the servers that answer now. Its own may be among them.
    pub fn set_listings(&mut self, mut listings: Vec<Listing>) {
        let Some(cluster) = &mut self.cluster else { return };
        listings.retain(|listing| listing.server != cluster.own);
        listings.sort_by(|a, b| a.server.cmp(&b.server));
        listings.dedup_by(|a, b| a.server == b.server);
        self.lobby_changed |= listings != cluster.others;
        cluster.others = listings;
    }

    /// How many other servers share its lobby now.
    pub fn neighbours(&self) -> usize {
        self.others().len()
    }

    pub(super) fn others(&self) -> &[Listing] {
        self.cluster.as_ref().map_or(&[], |cluster| &cluster.others)
    }

    pub(super) fn free_rooms(&self) -> u16 {
        if self.is_draining { 0 } else { self.limits.rooms.saturating_sub(self.rooms.len() as u16) }
    }

    /// The server that a new room is to be asked of: the one with the most rooms free. It may be this
    /// one, since a player who has come by a shared address could not return by that.
    pub(super) fn pick_server(&mut self) -> Option<ServerAddresses> {
        let free_here = self.free_rooms();
        let Cluster { own, others } = self.cluster.as_mut()?;
        match others.iter_mut().max_by_key(|listing| listing.free_rooms) {
            Some(emptiest) if emptiest.free_rooms > free_here => {
                // Its next listing would say so, but a rush of players comes sooner.
                emptiest.free_rooms -= 1;
                Some(emptiest.server.clone())
            }
            Some(_) | None => (free_here > 0).then(|| own.clone()),
        }
    }

    /// The number for a new room. Servers take numbers in turn, so two that open a room in the same
    /// moment do not give it the same one.
    pub(super) fn free_number(&self) -> Option<u16> {
        let own = self.cluster.as_ref().map(|cluster| &cluster.own);
        let rank = self.others().iter().filter(|other| Some(&other.server) < own).count();
        let elsewhere = self.others().iter().flat_map(|other| &other.rooms);
        let taken: std::collections::BTreeSet<_> = elsewhere.map(|(_, it)| it.number).collect();
        let mut numbers = (1..=u16::MAX).skip(rank).step_by(self.neighbours() + 1);
        numbers.find(|number| !self.rooms.contains_key(number) && !taken.contains(number))
    }
}
