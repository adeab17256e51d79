//! The card before a try: the stage's name, its hint, and how to start.

use egui::{Button, Rect, Ui, vec2};
use nightjar_app::{Action, HudLayout, InputDevice, Request};

use super::{
    AGAIN, Frame, LEFT, NEXT, RIGHT, THRUST,
    lettering::{CREAM, GOLD, INK, MUTED, TEAL, TRACK, pen},
    notices, words,
};
use crate::rules::Phase;

const WIDEST: f32 = 440.0;
const PADDING: f32 = 8.0;

pub(super) fn show(ui: &mut Ui, frame: &Frame<'_>, waits: bool) -> Option<Request> {
    let (state, world, text) = (frame.state, frame.world, frame.words);
    // While the game is held still, the card would only hide the flight that is being studied.
    if state.phase != Phase::Ready || frame.dt_s == 0.0 {
        return None;
    }
    let (painter, room) = (&ui.painter().clone(), ui.max_rect());
    let (top, stage) = (notices::headline_place(room, frame), state.stage(world));
    let number = if world.is_practice { words::PRACTICE_NUMBER } else { words::STAGE_NUMBER };
    let number = text.fill(number, &[("stage", &(state.place(world) + 1))]);
    pen(painter, 15.0, CREAM).centre(top - vec2(0.0, 40.0), number);
    pen(painter, 44.0, GOLD).shout(top, -0.025, &stage.title);

    let name = |action: Action| frame.button_name(frame.controls.button(action));
    let has_keys = frame.controls.device() != InputDevice::Touch;
    let is_new = state.score == 0 && !world.is_practice;
    let keys = [("thrust", THRUST), ("left", LEFT), ("right", RIGHT)]
        .map(|(it, action)| (it, name(action)));
    let keys = match has_keys {
        true => text.fill(words::KEYS, &keys.each_ref().map(|(it, name)| (*it, name as _))),
        false => text.get(words::THUMBS).to_owned(),
    };
    let retry = text.fill(words::RETRY, &[("button", &name(AGAIN))]);
    let lines = [
        (is_new.then_some(&*keys), CREAM),
        (stage.hint.as_deref().or(is_new.then(|| text.get(words::GOAL))), CREAM),
        ((world.is_practice && has_keys).then_some(&*retry), MUTED),
        ((waits && !frame.is_replay).then(|| text.get(words::START)), TEAL),
    ];
    let size = if frame.layout == HudLayout::Wide { 17.0 } else { 15.0 };
    let paragraph = |(line, color): (Option<&str>, _)| {
        Some(pen(painter, size, color).within(WIDEST).paragraph(line.filter(|it| !it.is_empty())?))
    };
    let paragraphs: Vec<_> = lines.into_iter().filter_map(paragraph).collect();
    let width = paragraphs.iter().map(|it| it.size().x).reduce(f32::max)?;
    let height: f32 = paragraphs.iter().map(|it| it.size().y + 4.0).sum();
    let mut at = top + vec2(0.0, 42.0);
    let card =
        Rect::from_min_size(at - vec2(width / 2.0, 2.0), vec2(width, height)).expand(PADDING);
    painter.rect_filled(card, 10, INK.gamma_multiply(0.6));
    for paragraph in paragraphs {
        let height = paragraph.size().y;
        painter.galley(at, paragraph, CREAM);
        at.y += height + 4.0;
    }

    frame.next_map.filter(|_| world.is_practice)?;
    let label = match has_keys {
        true => text.fill(words::NEXT_STAGE_WITH, &[("button", &name(NEXT))]),
        false => text.get(words::NEXT_STAGE).to_owned(),
    };
    let button = Button::new(label).fill(INK.gamma_multiply(0.86)).stroke((1.5, TRACK));
    let place = Rect::from_center_size(card.center_bottom() + vec2(0.0, 24.0), vec2(170.0, 34.0));
    ui.put(place, button.corner_radius(12)).clicked().then_some(Request::NextMap)
}
