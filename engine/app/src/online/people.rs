//! Who else is in the room, and how the player is connected to it.

use std::time::Duration;

use egui::Ui;
use nightjar_core::{Rules, Words};
use nightjar_net::{LinkInfo, LinkKind, protocol::Person};

use super::{
    Link, OnlineFlow, link,
    widgets::{aside, card},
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
    /// Everyone in the room but the player.
    pub(super) fn others(&self) -> impl Iterator<Item = &Person> {
        self.client.people().iter().filter(|person| Some(person.seat) != self.client.seat())
    }

    pub(super) fn show_others(&mut self, ui: &mut Ui) {
        let words = menus::words(ui);
        let others: Vec<_> = self.others().cloned().collect();
        if others.is_empty() {
            return;
        }
        card(ui, |ui| {
            for person in others {
                menus::row(ui, &person.name, |ui, _| {
                    if self.client.is_room_host() {
                        self.remove_button(ui, &person);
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

    /// The host's way to remove `person`. It asks first, since they cannot come back to the room.
    pub(super) fn remove_button(&mut self, ui: &mut Ui, person: &Person) {
        let words = menus::words(ui);
        let is_them = |other: &Person| other.seat == person.seat && other.name == person.name;
        if !self.removing.as_ref().is_some_and(is_them) {
            let label = words.fill(text::REMOVE_NAMED, &[("name", &person.name)]);
            if ui.button(words.get(text::REMOVE)).accessible_name(label).clicked() {
                self.removing = Some(person.clone());
            }
            return;
        }
        // Cancel takes the first button's place, so a double click removes nobody.
        if ui.button(words.get(text::CANCEL)).clicked() {
            self.removing = None;
        }
        if ui.button(words.get(text::CONFIRM_REMOVE)).clicked() {
            self.removing = None;
            self.client.remove(person.seat);
        }
    }

    /// What to say of the room, over a match that has nothing to say itself.
    pub(super) fn room_note(&self, words: &Words) -> Option<String> {
        if self.client.last_match_known_for().is_some_and(|time| time < WARNING_SHOWN) {
            return Some(words.get(text::LAST_MATCH).into());
        }
        let away = self.others().find(|person| person.is_away)?;
        Some(words.fill(text::IS_RECONNECTING, &[("name", &away.name)]))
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
