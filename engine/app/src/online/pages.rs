//! The page for each step of the way into a match.

use std::ops::ControlFlow;

use egui::{Frame, Key, ProgressBar, Response, RichText, TextEdit, TextStyle, Ui};
use nightjar_core::MapInfo;
use nightjar_net::{
    Phase, Status,
    protocol::{MAX_NAME_CHARS, PORT},
};

use super::{Door, Link, PAGE_WIDTH, Together, link};
use crate::{Stage, View, menus, theme};

pub(super) const FIELD_WIDTH: f32 = 300.0;
const MAX_ADDRESS_CHARS: usize = 300;

impl Together {
    /// The heading of the page that [`page`](Self::page) shows.
    pub fn title<V: View>(&self, stage: &Stage<V>) -> String {
        match (stage.remote_as::<Link<V::Rules>>().map(|link| link.client.phase()), self.door) {
            (None, Door::Host) => "Host a game".into(),
            (None, Door::Join) => "Join a game".into(),
            (Some(Phase::Connecting), _) => "Connecting".into(),
            (Some(Phase::Lobby | Phase::Joining), _) => "Lobby".into(),
            (Some(Phase::Room { number, .. }), _) => format!("Room {number}"),
            (Some(Phase::Closed(_)), _) => "Not connected".into(),
        }
    }

    /// Shows the current page. It breaks when the player backs out of the first one. `maps` are their
    /// own, and `chosen` is the one to suggest.
    pub fn page<V: View>(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<V>,
        (maps, chosen): (&[MapInfo], &str),
    ) -> ControlFlow<()> {
        let is_in_lobby =
            |link: &mut Link<_>| matches!(link.client.phase(), Phase::Lobby | Phase::Joining);
        if !link(stage).is_some_and(is_in_lobby) {
            ui.set_max_width(PAGE_WIDTH.min(ui.available_width()));
            self.addresses(ui);
        }
        let way_out = if self.hosting.is_some() { "Stop hosting" } else { "Back" };
        let leaves = match link(stage) {
            None => {
                if self.entrance(ui) {
                    self.typed.keep();
                    self.connect(stage);
                }
                menus::wide_button(ui, way_out).clicked()
            }
            Some(link) => match link.client.phase() {
                Phase::Connecting => {
                    waiting(ui, &link.url);
                    menus::wide_button(ui, "Cancel").clicked()
                }
                Phase::Lobby | Phase::Joining => {
                    self.lobby(ui, &mut link.client, (maps, chosen), way_out)
                }
                Phase::Room { .. } => {
                    room(ui, link);
                    false
                }
                Phase::Closed(reason) => {
                    ui.colored_label(theme::ERROR, reason);
                    if menus::main_button(ui, "Try again").clicked() {
                        self.connect(stage);
                    } else if self.door == Door::Join
                        && menus::wide_button(ui, "Another address").clicked()
                    {
                        stage.remote = None;
                    }
                    menus::wide_button(ui, way_out).clicked()
                }
            },
        };
        if leaves {
            self.close(stage);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Asks for what it takes to connect, and returns whether to.
    fn entrance(&mut self, ui: &mut Ui) -> bool {
        let typed = &mut self.typed.value;
        let name = TextEdit::singleline(&mut typed.nickname).hint_text("Player");
        let mut submits = is_submitted(&field(ui, "Your name", name.char_limit(MAX_NAME_CHARS)));
        let action = match self.door {
            Door::Join => {
                let address =
                    TextEdit::singleline(&mut typed.address).char_limit(MAX_ADDRESS_CHARS);
                let address = address.hint_text(format!("192.168.1.20:{PORT} or wss://…"));
                submits |= is_submitted(&field(ui, "Server's address", address));
                "Connect"
            }
            Door::Host if self.hosting.is_some() => "Open the lobby",
            Door::Host => {
                ui.weak(self.exposure("Hosting opens"));
                "Start hosting"
            }
        };
        self.error.iter().for_each(|error| drop(ui.colored_label(theme::ERROR, error)));
        menus::main_button(ui, action).clicked() || submits
    }

    fn exposure(&self, opens: &str) -> String {
        match self.listen.ip().is_loopback() {
            true => format!("{opens} a port to this machine alone."),
            false => format!("{opens} a port to your local network: anyone on it can connect."),
        }
    }

    /// While hosting, shows the addresses to give to friends.
    pub fn addresses(&self, ui: &mut Ui) {
        let Some(hosting) = &self.hosting else { return };
        card(ui, |ui| {
            ui.label(aside(ui, self.exposure("You have opened")));
            // Loopback comes last, and is of use to a friend only if there is nothing else.
            for url in hosting.urls.iter().take(hosting.urls.len().saturating_sub(1).max(1)) {
                menus::row(ui, url, |ui, _| {
                    if ui.button("Copy").clicked() {
                        ui.ctx().copy_text(url.clone());
                    }
                });
            }
        });
    }
}

fn room<R: nightjar_core::Rules>(ui: &mut Ui, link: &mut Link<R>) {
    let Some(game) = link.client.game_mut() else { return };
    match game.status() {
        Status::Loading(share) => {
            ui.label("Fetching the map and the rules");
            ui.add(ProgressBar::new(share).show_percentage());
        }
        Status::Gathering { ready, partner } => {
            let mark = |ui: &mut Ui, name: &str, is_ready| {
                let (text, color) =
                    if is_ready { ("Ready", theme::GOOD) } else { ("Not ready", theme::MUTED) };
                card(ui, |ui| menus::row(ui, name, |ui, _| ui.colored_label(color, text)));
            };
            mark(ui, "You", ready);
            match partner {
                Some((name, is_ready)) => mark(ui, &name, is_ready),
                None => card(ui, |ui| waiting(ui, "Waiting for a second player")),
            }
            ui.weak("The game starts when both are ready.");
            let button = if ready {
                menus::wide_button(ui, "Wait a moment")
            } else {
                menus::main_button(ui, "I'm ready")
            };
            if button.clicked() {
                game.set_ready(!ready);
            }
        }
        Status::Playing(_) | Status::Waiting(_) => drop(ui.label("You are in the game.")),
    }
    if menus::wide_button(ui, "Leave the room").clicked() {
        link.client.leave();
    }
}

fn waiting(ui: &mut Ui, text: &str) {
    // A spinner would have the window draw at full speed for as long as nobody comes.
    let dots = ui.input(|input| (input.time * 2.0) as usize % 4);
    ui.weak(format!("{text} {}", ".".repeat(dots)));
}

/// A line of lesser weight than the page's own.
pub(super) fn aside(ui: &Ui, text: String) -> RichText {
    RichText::new(text).size(TextStyle::Body.resolve(ui.style()).size * 0.85).weak()
}

pub(super) fn card<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(theme::RAISED).corner_radius(8).inner_margin([12, 8]);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui)
    });
    shown.inner
}

pub(super) fn field(ui: &mut Ui, label: &str, edit: TextEdit<'_>) -> Response {
    menus::row(ui, label, |ui, label| {
        let width = FIELD_WIDTH.min(ui.available_width() - 16.0);
        ui.add(edit.desired_width(width).margin([8, 4])).labelled_by(label.id)
    })
}

pub(super) fn is_submitted(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}
