//! Who may do what, on a server that runs in a player's own program.

use crate::protocol::{Offer, Opening, Token};

/// The player whose program a server runs in.
#[derive(Clone, Copy, Debug)]
pub struct Hosting {
    /// What their own client says in its hello.
    pub key: Token,
    /// Whether the server's maps may be unsaved work, so that guests get only those that the host
    /// opens a room on.
    pub has_drafts: bool,
}

#[derive(Debug, Default)]
pub(super) struct Access {
    pub(super) hosting: Option<Hosting>,
    /// The password of the room that the host last opened, which guards every room. `None` until
    /// they have opened one.
    pub(super) password: Option<String>,
}

impl Access {
    pub(super) fn is_host(&self, key: Option<Token>) -> bool {
        self.hosting.is_some_and(|hosting| Some(hosting.key) == key)
    }

    /// The host's password, if they have set one.
    pub(super) fn guard(&self) -> Option<&str> {
        self.password.as_deref().filter(|password| !password.is_empty())
    }

    /// Whether someone who is not the host may open a room on what `offer` holds.
    pub(super) fn opening(&self, offer: &Offer) -> Opening {
        let Some(hosting) = self.hosting else { return Opening::Free };
        // Until the host has opened a room, they have had no chance to set a password.
        if self.password.is_none() || (hosting.has_drafts && !offer.maps.is_empty()) {
            Opening::HostOnly
        } else if self.guard().is_some() {
            Opening::WithPassword
        } else {
            Opening::Free
        }
    }
}
