//! The page for each step of the way into a match.

use std::ops::ControlFlow;

use egui::{ProgressBar, TextEdit, Ui};
use nightjar_core::{MapInfo, Rules};
use nightjar_net::{
    Match, Phase, Status,
    protocol::{MAX_NAME_CHARS, PORT},
};

use super::{
    Link, OnlineFlow, OnlineRole, PAGE_WIDTH, link,
    nearby::Nearby,
    widgets::{address_rows, aside, card, field, is_submitted, message, waiting},
};
use crate::{
    Game, GameRunner, View,
    menus::{self, say},
    theme,
    words::{menus::BACK, online as text},
};

const MAX_ADDRESS_CHARS: usize = 300;

impl OnlineFlow {
    /// The heading of the page that [`page`](Self::page) shows.
    pub fn title<V: View>(&self, runner: &GameRunner<V>) -> String {
        let phase = runner.remote_as::<Link<V::Rules>>().map(|link| link.client.phase());
        let heading = match (phase, self.role) {
            (None, OnlineRole::Host) => text::HOST_HEADING,
            (None, OnlineRole::Join) => text::JOIN_HEADING,
            (Some(Phase::Connecting), _) => text::CONNECTING,
            (Some(Phase::Lobby | Phase::Joining), _) => text::LOBBY_HEADING,
            (Some(Phase::Room { number, .. }), _) => {
                return runner.words().fill(text::ROOM_HEADING, &[("number", number)]);
            }
            (Some(Phase::Closed(_)), _) => text::NOT_CONNECTED,
        };
        runner.words().get(heading).to_owned()
    }

    /// The label of the button that leads back from that page.
    pub fn way_out<V: View>(&self, runner: &GameRunner<V>) -> String {
        let label = match runner.remote_as::<Link<V::Rules>>().map(|link| link.client.phase()) {
            Some(Phase::Connecting) => text::CANCEL,
            Some(Phase::Room { .. }) => text::LEAVE_ROOM,
            _ if self.hosting.is_some() => text::STOP_HOSTING,
            _ => BACK,
        };
        runner.words().get(label).to_owned()
    }

    /// Does what that button says. It breaks when that leaves nothing to show.
    pub fn back_out<V: View>(&mut self, runner: &mut GameRunner<V>) -> ControlFlow<()> {
        if let Some(link) =
            link(runner).filter(|it| matches!(it.client.phase(), Phase::Room { .. }))
        {
            link.client.leave();
            return ControlFlow::Continue(());
        }
        self.close(runner);
        ControlFlow::Break(())
    }

    /// Shows the current page. `maps` are the player's own, and `chosen` is the one to suggest.
    pub fn page<V: View>(
        &mut self,
        ui: &mut Ui,
        runner: &mut GameRunner<V>,
        (maps, chosen): (&[MapInfo], &str),
    ) {
        // The editor's panel is wide and low, so there a page has two columns.
        let count = 1 + usize::from(ui.available_width() > 1.5 * PAGE_WIDTH);
        ui.columns(count, |columns| {
            self.addresses::<V>(&mut columns[0]);
            let ui = &mut columns[0];
            let Some(link) = link(runner) else {
                if self.entrance(ui) | self.pick_nearby::<V>(&mut columns[count - 1]) {
                    self.typed.keep();
                    self.connect(runner);
                }
                return;
            };
            match link.client.phase() {
                Phase::Connecting => waiting(ui, link.url.split('#').next().unwrap_or_default()),
                Phase::Lobby | Phase::Joining => {
                    self.lobby(columns, &mut link.client, (maps, chosen), &V::ROOM_FORM);
                    self.show_link(&mut columns[0], link);
                }
                Phase::Room { .. } => {
                    room(columns, link);
                    self.show_link(&mut columns[0], link);
                }
                Phase::Closed(reason) => {
                    ui.colored_label(theme::ERROR, message(ui, reason));
                    if menus::main_button(ui, &say(ui, text::TRY_AGAIN)).clicked() {
                        self.connect(runner);
                    } else if self.role == OnlineRole::Join
                        && menus::wide_button(ui, &say(ui, text::ANOTHER_ADDRESS)).clicked()
                    {
                        runner.remote = None;
                    }
                }
            }
        });
    }

    /// Asks for what it takes to connect, and returns whether to.
    fn entrance(&mut self, ui: &mut Ui) -> bool {
        let (words, typed) = (menus::words(ui), &mut self.typed.value);
        let name = TextEdit::singleline(&mut typed.nickname).hint_text(words.get(text::NAME_HINT));
        let mut submits =
            is_submitted(&field(ui, text::YOUR_NAME, name.char_limit(MAX_NAME_CHARS)));
        let action = match self.role {
            OnlineRole::Join => {
                let address =
                    TextEdit::singleline(&mut typed.address).char_limit(MAX_ADDRESS_CHARS);
                let address = address.hint_text(words.fill(text::ADDRESS_HINT, &[("port", &PORT)]));
                submits |= is_submitted(&field(ui, text::ADDRESS, address));
                text::CONNECT
            }
            OnlineRole::Host if self.hosting.is_some() => text::OPEN_LOBBY,
            OnlineRole::Host => {
                let is_local = self.listen.ip().is_loopback();
                ui.weak(words.get(if is_local {
                    text::WILL_OPEN_TO_MACHINE
                } else {
                    text::WILL_OPEN_TO_NETWORK
                }));
                text::START_HOSTING
            }
        };
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, message(ui, error));
        }
        menus::main_button(ui, words.get(action)).clicked() || submits
    }

    /// Lists the games on the local network, and returns whether the player has picked one.
    fn pick_nearby<V: View>(&mut self, ui: &mut Ui) -> bool {
        if !self.is_guest() {
            return false;
        }
        let nearby = self.nearby.get_or_insert_with(|| Nearby::search::<V>(self.listen.ip()));
        nearby.show(ui).map(|address| self.typed.value.address = address).is_some()
    }

    /// While hosting, shows the invites to give to friends.
    pub fn addresses<V: View>(&mut self, ui: &mut Ui) {
        let is_local = self.listen.ip().is_loopback();
        let exposure =
            say(ui, if is_local { text::IS_OPEN_TO_MACHINE } else { text::IS_OPEN_TO_NETWORK });
        let Some(hosting) = &mut self.hosting else { return };
        card(ui, |ui| {
            ui.label(aside(ui, exposure));
            address_rows(ui, &hosting.invites);
            if let Some(maker) = &self.site_maker {
                hosting.page.show(ui, maker, Game::of::<V>(), &*hosting.server);
            }
        });
    }
}

fn room<R: Rules>(columns: &mut [Ui], link: &mut Link<R>) {
    let (last, ui) = (columns.len() - 1, &mut columns[0]);
    let words = menus::words(ui);
    if let Some(note) = link.rejoining_note(&words) {
        ui.colored_label(theme::WARNING, note);
    }
    let Some(status) = link.client.game().map(Match::status) else { return };
    match status {
        Status::Loading(share) => {
            ui.label(words.get(text::FETCHING));
            ui.add(ProgressBar::new(share).show_percentage());
        }
        Status::Gathering { ready, partner } => {
            ready_row(ui, words.get(text::YOU), ready, |_| {});
            let removable = link.others().next().filter(|_| link.client.is_room_host()).cloned();
            match partner {
                Some((name, is_ready)) => ready_row(ui, &name, is_ready, |ui| {
                    if let Some(person) = &removable {
                        link.remove_button(ui, person);
                    }
                }),
                None => card(ui, |ui| waiting(ui, words.get(text::WAITING_FOR_SECOND))),
            }
            let ui = &mut columns[last];
            ui.weak(words.get(text::STARTS_WHEN_READY));
            let button = if ready {
                menus::wide_button(ui, words.get(text::WAIT_A_MOMENT))
            } else {
                menus::main_button(ui, words.get(text::I_AM_READY))
            };
            if button.clicked()
                && let Some(game) = link.client.game_mut()
            {
                game.set_ready(!ready);
            }
        }
        Status::Playing(_) | Status::Waiting(_) => {
            ui.label(words.get(text::IN_THE_GAME));
            link.show_others(&mut columns[last]);
        }
    }
}

/// Shows whether someone is ready, beside any `buttons`.
fn ready_row(ui: &mut Ui, name: &str, is_ready: bool, buttons: impl FnOnce(&mut Ui)) {
    let (label, color) =
        if is_ready { (text::READY, theme::GOOD) } else { (text::NOT_READY, theme::MUTED) };
    card(ui, |ui| {
        menus::row(ui, name, |ui, _| {
            ui.colored_label(color, say(ui, label));
            buttons(ui);
        });
    });
}
