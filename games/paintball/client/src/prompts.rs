//! What a player can ask of an online room between its matches.

use egui::Key;
use nightjar_app::{Action, Button, PadButton};
use nightjar_paintball_rules::{Phase, data::Mode, online::Request};

use crate::{Frame, words};

pub(crate) const READY: Action =
    Action::new("ready", "Warm-up: ready", Button::Key(Key::R)).on_pad(PadButton::X);
pub(crate) const TEAM: Action =
    Action::new("team", "Warm-up: other team", Button::Key(Key::T)).on_pad(PadButton::Y);
pub(crate) const MODE: Action =
    Action::new("mode", "Warm-up: mode", Button::Key(Key::M)).on_pad(PadButton::RightBumper);
pub(crate) const BALANCE: Action =
    Action::new("balance", "Warm-up: balance teams", Button::Key(Key::B))
        .on_pad(PadButton::LeftBumper);

/// One thing to ask, by a key or by a tap on its label.
pub(crate) struct Prompt {
    pub(crate) action: Action,
    pub(crate) label: String,
    pub(crate) request: Request,
}

/// Those that the room would heed just now.
pub(crate) fn offered(frame: &Frame<'_>) -> Vec<Prompt> {
    let Frame { state, world, seat, .. } = *frame;
    let evening = state.evening.as_ref().filter(|it| it.warms_up && state.phase != Phase::Fight);
    let Some((evening, me)) = evening.and_then(|it| Some((it, it.person(seat)?))) else {
        return Vec::new();
    };
    let prompt =
        |action, word, request| Prompt { action, label: frame.words.get(word).into(), request };
    let word = if me.is_ready { words::NOT_READY } else { words::GET_READY };
    let mut prompts = vec![prompt(READY, word, Request::Ready(!me.is_ready))];
    if state.phase != Phase::WarmUp {
        return prompts;
    }
    let own_team = state.team_of(seat, world);
    if let Some(team) = own_team.map(|team| team.other()) {
        let label = frame.words.fill(words::JOIN_TEAM, &[("team", &world.looks.teams[team].name)]);
        prompts.push(Prompt { action: TEAM, label, request: Request::Team(team) });
    }
    if evening.leader() == Some(seat) {
        let next = match state.mode(world) {
            Mode::FreeForAll => Mode::Teams,
            Mode::Teams => Mode::Lantern,
            Mode::Lantern => Mode::FreeForAll,
        };
        prompts.push(prompt(MODE, words::OTHER_MODE, Request::Mode(next)));
        if own_team.is_some() {
            prompts.push(prompt(BALANCE, words::BALANCE, Request::Balance));
        }
    }
    prompts
}
