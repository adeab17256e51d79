//! The games on the local network, on the page that asks for an address.

use std::{net::IpAddr, time::Duration};

use egui::Ui;
use nightjar_core::{GameData, Rules};
use nightjar_net::{LocalSearch, LocalServer};

use super::widgets::{aside, card, truncating_row};
use crate::{
    View,
    menus::{self, say},
    words::online as text,
};

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// A search, where one can be made.
pub(super) struct Nearby(Option<Box<dyn LocalSearch>>);

impl Nearby {
    /// Starts looking for the games of `V` on the networks that `local` is on.
    pub(super) fn search<V: View>(local: IpAddr) -> Self {
        let game = <V::Rules as Rules>::Data::NAME;
        Self(V::MULTIPLAYER.and_then(|it| (it.transport.search)(game, local)))
    }

    /// Lists them, and returns the address of one that the player picks.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<String> {
        let servers = self.0.as_mut()?.servers();
        ui.ctx().request_repaint_after(LOOK_EVERY);
        ui.label(aside(
            ui,
            say(ui, if servers.is_empty() { text::NONE_NEARBY } else { text::NEARBY }),
        ));
        let mut picked = None;
        for server in &servers {
            if ui.push_id(server.address, |ui| card(ui, |ui| row(ui, server))).inner {
                picked = Some(server.address.to_string());
            }
        }
        picked
    }
}

fn row(ui: &mut Ui, LocalServer { name, address }: &LocalServer) -> bool {
    let words = menus::words(ui);
    let title = match name.is_empty() {
        true => words.get(text::NEARBY_SERVER).to_owned(),
        false => words.fill(text::NEARBY_HOST, &[("name", name)]),
    };
    truncating_row(ui, title, |ui| {
        let clicked = ui.button(words.get(text::JOIN_ROOM)).clicked();
        ui.label(aside(ui, address.to_string()));
        clicked
    })
}
