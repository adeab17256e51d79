//! What a room's creator chooses besides its map, places and bots.

use nightjar_net::protocol::{Fault, RoomSettings};

use crate::data::Mode;

/// A paintball room's own settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// What is played. `None` follows the map's rules.
    pub mode: Option<Mode>,
    /// Whether each match is on the next map.
    pub rotates: bool,
}

impl Settings {
    /// The lobby's name for [`mode`](Self::mode). Its choices are the modes' names.
    pub const MODE: &str = "mode";
    /// The lobby's name for [`rotates`](Self::rotates).
    pub const MAPS: &str = "maps";
    /// Its choice for false.
    pub const SAME_MAP: &str = "same";
    /// Its choice for true.
    pub const IN_TURN: &str = "in_turn";

    /// These settings as the lobby holds them.
    pub fn listed(self) -> RoomSettings {
        let maps = (Self::MAPS, if self.rotates { Self::IN_TURN } else { Self::SAME_MAP });
        let all = self.mode.map(|mode| (Self::MODE, mode.name())).into_iter().chain([maps]);
        all.map(|(name, choice)| (name.to_owned(), choice.to_owned())).collect()
    }

    pub(super) fn read(listed: &RoomSettings) -> Result<Self, Fault> {
        let mode = listed.get(Self::MODE).map(|name| {
            Mode::named(name).ok_or_else(|| Fault::new("This server has no such mode."))
        });
        let rotates = match listed.get(Self::MAPS).map(String::as_str) {
            None | Some(Self::SAME_MAP) => false,
            Some(Self::IN_TURN) => true,
            Some(_) => return Err(Fault::new("This server has no such order of maps.")),
        };
        Ok(Self { mode: mode.transpose()?, rotates })
    }
}
