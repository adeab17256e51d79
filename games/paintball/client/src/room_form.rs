//! What the lobby offers the creator of a room.

use nightjar_app::online::{RoomChoice, RoomForm, RoomSetting};
use nightjar_paintball_rules::{data::Mode, online::Settings};

use crate::words;

/// Three a side.
const TEAM_SEATS: u8 = 6;

const fn mode(mode: Mode) -> RoomChoice {
    RoomChoice::new(mode.name(), words::of_mode(mode))
}

pub(crate) const FORM: RoomForm = RoomForm {
    settings: &[
        RoomSetting {
            name: Settings::MODE,
            label: words::MODE,
            choices: &[
                mode(Mode::FreeForAll),
                mode(Mode::Teams).suggesting(TEAM_SEATS),
                mode(Mode::Lantern).suggesting(TEAM_SEATS),
            ],
        },
        RoomSetting {
            name: Settings::MAPS,
            label: words::MAPS,
            choices: &[
                RoomChoice::new(Settings::SAME_MAP, words::SAME_MAP),
                RoomChoice::new(Settings::IN_TURN, words::IN_TURN),
            ],
        },
    ],
    bots: &[
        RoomChoice::new("easy", words::EASY),
        RoomChoice::new("normal", words::NORMAL),
        RoomChoice::new("hard", words::HARD),
    ],
};
