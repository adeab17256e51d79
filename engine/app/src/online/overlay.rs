//! What is shown over a match: the round trip and the link, and who is being waited for.

use egui::{Align2, Color32, Event, FontId, Key, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use nightjar_net::{LinkInfo, Match, Status};

use super::{OnlineFlow, link, people::link_name, widgets::message};
use crate::{
    GameRunner, View, menus, theme,
    words::{menus::MILLISECONDS, online as text},
};

impl OnlineFlow {
    /// Paints over the match in `rect`. If the game `listens`, P switches prediction, unless the
    /// player has put an action on it.
    pub fn overlay<V: View>(ui: &Ui, rect: Rect, runner: &mut GameRunner<V>, listens: bool) {
        let listens = listens && !runner.uses_key(Key::P);
        let Some(link) = link(runner) else { return };
        let words = menus::words(ui);
        if let Some(note) = link.rejoining_note(&words) {
            return tag(ui, rect, &note, theme::WARNING);
        }
        let room_note = link.room_note(&words);
        let Some(game) = link.client.game_mut() else { return };
        paint(ui, rect, game, listens, link.socket.info(), room_note);
    }
}

/// As [`OnlineFlow::overlay`], for a match that is reached some other way.
pub fn overlay<M: Match + ?Sized>(ui: &Ui, rect: Rect, game: &mut M, listens: bool) {
    paint(ui, rect, game, listens, None, None);
}

/// `room_note` is shown if the match has nothing to say itself.
fn paint<M: Match + ?Sized>(
    ui: &Ui,
    rect: Rect,
    game: &mut M,
    listens: bool,
    link: Option<LinkInfo>,
    room_note: Option<String>,
) {
    let is_p = |event: &Event| match event {
        Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
            physical_key.unwrap_or(*key) == Key::P && !modifiers.command
        }
        _ => false,
    };
    if listens && !ui.ctx().text_edit_focused() && ui.input(|input| input.events.iter().any(is_p)) {
        game.toggle_prediction();
    }
    let words = menus::words(ui);
    match game.status() {
        Status::Waiting(name) => {
            let line = words.fill(text::WAITING_FOR, &[("name", &message(ui, &name))]);
            tag(ui, rect, &line, theme::WARNING);
        }
        Status::Playing(note) => {
            if let Some(note) = note.map(|note| message(ui, &note)).or(room_note) {
                tag(ui, rect, &note, theme::TEXT);
            }
        }
        Status::Loading(_) | Status::Gathering { .. } => return,
    }
    if let Some(trip_ms) = game.round_trip().map(|trip| trip.as_millis()) {
        let (corner, font) = (rect.right_bottom() - vec2(6.0, 1.0), FontId::proportional(11.0));
        let unverified = link.filter(|it| !it.is_verified).map(|_| words.get(text::UNVERIFIED));
        let time = words.fill(MILLISECONDS, &[("time", &trip_ms)]);
        let parts = [unverified, link.map(|it| link_name(it, &words)), Some(&time)];
        let label = Vec::from_iter(parts.into_iter().flatten()).join(" · ");
        let galley = ui.painter().layout_no_wrap(label, font, theme::MUTED);
        let place = Align2::RIGHT_BOTTOM.anchor_size(corner, galley.size());
        ui.painter().rect_filled(place.expand2(vec2(4.0, 0.0)), 3, theme::PANEL);
        ui.painter().galley(place.min, galley, theme::MUTED);
        announce(ui, place, &words.fill(text::ROUND_TRIP, &[("time", &trip_ms)]));
    }
}

/// Paints a note high in the match's rectangle.
fn tag(ui: &Ui, over: Rect, text: &str, color: Color32) {
    let center = over.center_top() + vec2(0.0, over.height() * 0.2);
    let galley = ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(16.0), color);
    let rect = Rect::from_center_size(center, galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(14.0, 7.0)), 8, theme::PANEL.gamma_multiply(0.9));
    ui.painter().galley(rect.min, galley, color);
    announce(ui, rect, text);
}

/// Gives painted text a label, for screen readers.
fn announce(ui: &Ui, rect: Rect, text: &str) {
    let response = ui.interact(rect, ui.scope_id().with(text), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}
