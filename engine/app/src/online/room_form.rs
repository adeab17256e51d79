//! A game's own part of the form for a new room.

use egui::{ComboBox, Ui};
use nightjar_core::{Word, Words};
use nightjar_net::protocol::{MAX_LABEL_CHARS, MIN_SEATS, Offer, RoomOptions, RoomSettings, clean};

use super::widgets::FIELD_WIDTH;
use crate::menus;

/// The words for what a game's server offers for a new room.
#[derive(Clone, Copy, Debug)]
pub struct RoomForm {
    /// A row for each of [`Offer::settings`].
    pub settings: &'static [RoomSetting],
    /// Those for [`Offer::bots`].
    pub bots: &'static [RoomChoice],
}

/// One of a game's own settings for a room.
#[derive(Clone, Copy, Debug)]
pub struct RoomSetting {
    /// What the server calls it.
    pub name: &'static str,
    /// What players see.
    pub label: Word,
    /// What it can be.
    pub choices: &'static [RoomChoice],
}

/// One thing that a room's creator can pick.
#[derive(Clone, Copy, Debug)]
pub struct RoomChoice {
    name: &'static str,
    label: Word,
    least_seats: u8,
}

impl RoomChoice {
    /// The one that the server calls `name`.
    pub const fn new(name: &'static str, label: Word) -> Self {
        Self { name, label, least_seats: MIN_SEATS }
    }

    /// This choice as one that raises the form's places to `seats` when it is picked.
    pub const fn suggesting(self, seats: u8) -> Self {
        Self { least_seats: seats, ..self }
    }
}

impl RoomForm {
    /// That of a game with nothing of its own to choose.
    pub const PLAIN: Self = Self { settings: &[], bots: &[] };

    /// A list for each setting that the server offers.
    pub(super) fn show(&self, ui: &mut Ui, options: &mut RoomOptions, offer: &Offer) {
        let words = menus::words(ui);
        for setting in self.settings {
            let Some(chosen) = options.settings.get_mut(setting.name) else { continue };
            menus::row(ui, words.get(setting.label), |ui, label| {
                let list = ComboBox::from_id_salt(setting.name)
                    .selected_text(label_of(setting.choices, chosen, &words))
                    .width(FIELD_WIDTH.min(ui.available_width()));
                let list = list.truncate().show_ui(ui, |ui| {
                    for choice in setting.choices {
                        let (name, label) = (choice.name.to_owned(), words.get(choice.label));
                        if ui.selectable_value(chosen, name, label).changed() {
                            let suggested = offer.seats.map(|it| it.most.min(choice.least_seats));
                            options.seats = options.seats.max(suggested);
                        }
                    }
                });
                list.response.labelled_by(label.id);
            });
        }
    }

    /// What a listed room's first setting is, which says most about it.
    pub(super) fn headline(&self, settings: &RoomSettings, words: &Words) -> Option<String> {
        let first = self.settings.first()?;
        Some(label_of(first.choices, settings.get(first.name)?, words))
    }

    pub(super) fn bots_label(&self, name: &str, words: &Words) -> String {
        label_of(self.bots, name, words)
    }
}

/// A choice that only a later server knows is shown by its name.
fn label_of(choices: &[RoomChoice], name: &str, words: &Words) -> String {
    let known = choices.iter().find(|choice| choice.name == name);
    known.map_or_else(|| clean(name, MAX_LABEL_CHARS), |choice| words.get(choice.label).to_owned())
}
