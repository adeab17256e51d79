//! The list of rooms, and the form for a new one.

use egui::{Button, ComboBox, TextEdit, Ui};
use nightjar_core::MapInfo;
use nightjar_net::{
    Client, Match,
    protocol::{
        Lobby, MAX_LABEL_CHARS, MAX_SEATS, MIN_SEATS, MapChoice, Offer, Opening, RoomInfo,
        RoomOptions, clean, clean_name,
    },
};

use super::{
    OnlineFlow, RoomForm,
    widgets::{FIELD_WIDTH, aside, card, field, is_submitted, message, truncating_row},
};
use crate::{
    menus::{self, is_touched, say},
    theme,
    words::online as text,
};

impl OnlineFlow {
    /// Shows the rooms in the first of `columns`, and the form in the last.
    pub(super) fn lobby<M: Match + ?Sized>(
        &mut self,
        columns: &mut [Ui],
        client: &mut Client<M>,
        (own_maps, chosen): (&[MapInfo], &str),
        own: &RoomForm,
    ) {
        let Lobby { mut offer, opening, rooms } = client.lobby().clone();
        if offer.maps.is_empty() {
            let choice =
                |map: &MapInfo| MapChoice { name: map.name.clone(), title: map.title.clone() };
            offer.maps = own_maps.iter().map(choice).collect();
        }
        let (is_wide, ui) = (columns.len() > 1, &mut columns[0]);
        if let Some(notice) = client.notice() {
            ui.colored_label(theme::WARNING, message(ui, notice));
        }
        if rooms.is_empty() {
            ui.weak(say(ui, text::NO_ROOMS));
        }
        for room in &rooms {
            let shown = ui.push_id((room.number, &room.server), |ui| {
                card(ui, |ui| self.room(ui, room, &offer.maps, own))
            });
            if let Some(password) = shown.inner {
                client.join_listed(room, &password);
            }
        }
        let options = self.new_room.get_or_insert_with(|| RoomOptions {
            map: chosen.to_owned(),
            bots: offer.bots.get(offer.bots.len() / 2).cloned(),
            seats: offer.seats.map(|seats| seats.usual.min(seats.most).max(MIN_SEATS)),
            password: String::new(),
            settings: offer.settings.clone(),
        });
        let form = &mut columns[usize::from(is_wide)];
        if !is_wide {
            form.separator();
        }
        if !is_wide && opening != Opening::HostOnly {
            form.label(aside(form, say(form, text::NEW_ROOM)));
        }
        if opening == Opening::HostOnly {
            form.weak(say(form, text::HOST_OPENS_ROOMS));
            return;
        }
        new_room(form, options, &offer, opening, own);
        // The editor's low panel has no room for the button under a game's own rows.
        let form = &mut columns[usize::from(is_wide && own.settings.is_empty())];
        // Someone on a phone has most likely come to join a friend.
        let is_guest = is_touched(form) && rooms.iter().any(|room| room.open);
        let button = if is_guest { menus::wide_button } else { menus::main_button };
        if button(form, &say(form, text::CREATE_ROOM)).clicked() {
            client.create(options.clone());
        }
    }

    /// Shows a room, and returns the password to join it with once the player asks to.
    fn room(
        &mut self,
        ui: &mut Ui,
        room: &RoomInfo,
        maps: &[MapChoice],
        own: &RoomForm,
    ) -> Option<String> {
        let is_full = room.players.len() >= room.seats.into();
        let words = menus::words(ui);
        let action = words.get(if room.open {
            text::JOIN_ROOM
        } else if is_full {
            text::FULL
        } else {
            text::CLOSED
        });
        let heading = if room.locked { text::LOCKED_ROOM } else { text::ROOM };
        let heading =
            words.fill(heading, &[("number", &room.number), ("map", &title(maps, &room.map))]);
        let mut who: Vec<_> = room.players.iter().map(|name| clean_name(name)).collect();
        let bots = room.bots.as_ref().filter(|_| !is_full);
        who.extend(
            bots.map(|bots| {
                words.fill(text::ROOM_BOTS, &[("skill", &own.bots_label(bots, &words))])
            }),
        );

        let has_large_button = is_touched(ui) && room.open;
        let clicked = truncating_row(ui, heading, |ui| {
            let clicked =
                !has_large_button && ui.add_enabled(room.open, Button::new(action)).clicked();
            ui.weak(words.fill(
                text::PLACES_TAKEN,
                &[("players", &room.players.len()), ("places", &room.seats)],
            ));
            clicked
        });
        let lines = own.headline(&room.settings, &words).into_iter().chain([who.join(", ")]);
        ui.label(aside(ui, lines.collect::<Vec<_>>().join(": ")));
        let clicked = clicked || (has_large_button && menus::main_button(ui, action).clicked());
        if !room.locked {
            return clicked.then(String::new);
        }
        let is_picked = self.knocking.as_ref().is_some_and(|(number, _)| *number == room.number);
        if clicked && !is_picked {
            self.knocking = Some((room.number, String::new()));
        }
        let (_, password) = self.knocking.as_mut().filter(|_| clicked || is_picked)?;
        // An id of its own keeps the focus when "Wrong password." pushes the field down.
        let typed =
            field(ui, text::ITS_PASSWORD, password_edit(password).id(egui::Id::unique("knock")));
        let is_tried = is_picked && (clicked || is_submitted(&typed));
        if !is_picked || is_tried {
            typed.request_focus();
        }
        is_tried.then(|| std::mem::take(password))
    }
}

fn new_room(
    ui: &mut Ui,
    options: &mut RoomOptions,
    offer: &Offer,
    opening: Opening,
    own: &RoomForm,
) {
    let Offer { maps, bots, seats, .. } = offer;
    if maps.iter().all(|map| map.name != options.map) {
        options.map = maps.first().map(|map| map.name.clone()).unwrap_or_default();
    }
    let words = menus::words(ui);
    menus::row(ui, words.get(text::MAP), |ui, label| {
        let list = ComboBox::from_id_salt("map")
            .selected_text(title(maps, &options.map))
            .width(FIELD_WIDTH.min(ui.available_width()));
        let list = list.truncate().show_ui(ui, |ui| {
            for map in maps {
                ui.selectable_value(&mut options.map, map.name.clone(), title(maps, &map.name));
            }
        });
        list.response.labelled_by(label.id);
    });
    own.show(ui, options, offer);
    if let Some(seats) = seats {
        menus::row(ui, words.get(text::PLACES), |ui, _| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for places in (MIN_SEATS..=seats.most.min(MAX_SEATS)).rev() {
                ui.selectable_value(&mut options.seats, Some(places), places.to_string())
                    .accessible_name(words.count(text::PLACES_COUNT, places));
            }
        });
    }
    if !bots.is_empty() {
        menus::row(ui, words.get(text::BOTS), |ui, _| {
            for skill in bots.iter().rev() {
                ui.selectable_value(
                    &mut options.bots,
                    Some(skill.clone()),
                    own.bots_label(skill, &words),
                );
            }
            ui.selectable_value(&mut options.bots, None, words.get(text::NO_BOTS));
        });
    }
    let hint =
        if opening == Opening::WithPassword { text::HOSTS_PASSWORD } else { text::NO_PASSWORD };
    field(ui, text::PASSWORD, password_edit(&mut options.password).hint_text(words.get(hint)));
}

fn password_edit(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).password(true).char_limit(MAX_LABEL_CHARS)
}

fn title(maps: &[MapChoice], name: &str) -> String {
    let listed = maps.iter().find(|map| map.name == name);
    clean(listed.map_or(name, |map| &map.title), MAX_LABEL_CHARS)
}
