//! Who else is in the room, and how the player is connected to it.

use std::time::Duration;

use egui::Ui;
use nightjar_core::{Rules, Words};
use nightjar_net::{LinkInfo, LinkKind};

use super::{
    Link, OnlineFlow, link,
    pages::{aside, card},
};
use crate::{GameRunner, View, menus, theme, words::online as text};

/// How long a match shows that it is its room's last. Its menu goes on saying so.
const WARNING_SHOWN: Duration = Duration::from_secs(8);

impl OnlineFlow {
    /// In a room, shows the others, with a way for its host to remove them, and a guest's link.
    pub fn room_details<V: View>(&self, ui: &mut Ui, runner: &mut GameRunner<V>) {
        if let Some(link) = link(runner) {
            let words = menus::words(ui);
            let last =
                link.client.last_match_known_for().map(|_| words.get(text::LAST_MATCH).into());
            if let Some(note) = link.rejoining_note(&words).or(last) {
                ui.colored_label(theme::WARNING, note);
            }
            link.show_others(ui);
            self.show_link(ui, link);
        }
    }

    /// Says what a guest's link is. The host's own goes nowhere.
    pub(super) fn show_link<R: Rules>(&self, ui: &mut Ui, link: &Link<R>) {
        let Some(info) = link.socket.info().filter(|_| self.is_guest()) else { return };
        let words = menus::words(ui);
        let line = if info.is_verified { text::LINK_VERIFIED } else { text::LINK_UNVERIFIED };
        let line = ui.label(aside(ui, words.fill(line, &[("link", &link_name(info, &words))])));
        if !info.is_verified {
            line.on_hover_text(words.get(text::UNVERIFIED_HELP));
        }
    }
}

impl<R: Rules> Link<R> {
    pub(super) fn show_others(&mut self, ui: &mut Ui) {
        let (words, client) = (menus::words(ui), &mut self.client);
        let mut others = client.people().to_vec();
        others.retain(|person| Some(person.seat) != client.seat());
        if others.is_empty() {
            return;
        }
        card(ui, |ui| {
            for person in others {
                menus::row(ui, &person.name, |ui, _| {
                    if client.is_room_host() {
                        let label = words.fill(text::REMOVE_NAMED, &[("name", &person.name)]);
                        if ui.button(words.get(text::REMOVE)).accessible_name(label).clicked() {
                            client.remove(person.seat);
                        }
                    } else if person.is_host {
                        ui.weak(words.get(text::IS_HOST));
                    }
                    if person.is_away {
                        ui.colored_label(theme::WARNING, words.get(text::IS_AWAY));
                    }
                });
            }
        });
    }

    /// What to say of the room, over a match that has nothing to say itself.
    pub(super) fn room_note(&self, words: &Words) -> Option<String> {
        if self.client.last_match_known_for().is_some_and(|time| time < WARNING_SHOWN) {
            return Some(words.get(text::LAST_MATCH).into());
        }
        let mut others =
            self.client.people().iter().filter(|it| Some(it.seat) != self.client.seat());
        Some(words.fill(text::IS_RECONNECTING, &[("name", &others.find(|it| it.is_away)?.name)]))
    }

    /// What to say while it is trying to return to its seat.
    pub(super) fn rejoining_note(&self, words: &Words) -> Option<String> {
        let seconds = self.client.rejoining_for()?.as_secs();
        Some(words.fill(text::REJOINING, &[("seconds", &seconds)]))
    }
}

pub(super) fn link_name(info: LinkInfo, words: &Words) -> &str {
    words.get(match info.kind {
        LinkKind::WebSocket => text::WEBSOCKET,
        LinkKind::Quic => text::QUIC,
    })
}
