//! The end screen, with this run among the best five.

use egui::{Rect, Ui, UiBuilder, vec2};
use nightjar_app::{HudLayout, InputDevice, Request, menus};

use super::{
    AGAIN, Frame,
    lettering::{GOLD, INK, MUTED, RED, TEAL, pen, plate},
    notices::{ROW, score_row},
    words,
};
use crate::rules::Phase;

pub(super) fn show(ui: &mut Ui, frame: &Frame<'_>) -> Option<Request> {
    let (room, painter, state) = (ui.max_rect(), &ui.painter().clone(), frame.state);
    // A phone on its side has no room for the list, which its title menu shows.
    let best = if frame.layout == HudLayout::Sideways { &[] } else { frame.best };
    let best_height = if best.is_empty() { 0.0 } else { ROW * best.len() as f32 + 34.0 };
    let buttons_height = if frame.is_replay { 0.0 } else { 110.0 };
    let size = vec2(360.0, 140.0 + best_height + buttons_height);
    let card = Rect::from_center_size(room.center() + vec2(0.0, 10.0), size);
    painter.rect_filled(room, 0, INK.gamma_multiply(0.45));
    painter.rect_filled(card, 12, INK);
    plate(painter, card);
    let (headline, color, line) = match state.phase {
        Phase::Won => (words::WON, TEAL, frame.words.get(words::ALL_HOME).to_owned()),
        _ => {
            let stage = state.place(frame.world) + 1;
            (words::LOST, RED, frame.words.fill(words::REACHED, &[("stage", &stage)]))
        }
    };
    let top = card.center_top();
    pen(painter, 50.0, color).shout(top - vec2(0.0, 8.0), -0.03, frame.words.get(headline));
    pen(painter, 17.0, MUTED).within(size.x - 24.0).centre(top + vec2(0.0, 48.0), line);
    pen(painter, 44.0, GOLD).shout(top + vec2(0.0, 92.0), 0.0, &state.score.to_string());
    let rows = card.shrink2(vec2(28.0, 0.0)).with_min_y(top.y + 152.0);
    let ours = frame.best.iter().position(|&score| score == state.score);
    for (place, &score) in best.iter().enumerate() {
        if place == 0 {
            let title = if ours == Some(0) { words::NEW_BEST } else { words::BEST_FIVE };
            pen(painter, 11.0, MUTED)
                .centre(rows.center_top() - vec2(0.0, 12.0), frame.words.get(title));
        }
        score_row(
            painter,
            rows,
            ROW * place as f32,
            &frame.words.fill(words::RANK, &[("place", &(place + 1))]),
            score,
            ours == Some(place),
        );
    }
    if frame.is_replay {
        return None;
    }
    let mut buttons =
        ui.new_child(UiBuilder::new().max_rect(rows.with_min_y(card.bottom() - buttons_height)));
    menus::style(&mut buttons, GOLD);
    let label = match frame.controls.device() {
        InputDevice::Gamepad => {
            let button = frame.button_name(frame.controls.button(AGAIN));
            &frame.words.fill(words::PLAY_AGAIN_WITH, &[("button", &button)])
        }
        _ => frame.words.get(words::PLAY_AGAIN),
    };
    let again = menus::main_button(&mut buttons, label).clicked().then_some(Request::Restart);
    again.or(menus::wide_button(&mut buttons, frame.words.get(words::MAIN_MENU))
        .clicked()
        .then_some(Request::Leave))
}
