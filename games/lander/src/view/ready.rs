//! The card before a try: the stage's name, its hint, and how to start.

use egui::{Align2, Button, Color32, Pos2, Rect, Ui, vec2};
use glam::{DVec2, dvec2};
use nightjar_app::{Action, HudLayout, InputDevice, Request};

use super::{
    AGAIN, Frame, LEFT, NEXT, RIGHT, THRUST,
    lettering::{CREAM, GOLD, INK, MUTED, TEAL, TRACK, pen},
    notices, scene, words,
};
use crate::rules::Phase;

const WIDEST: f32 = 440.0;
const PADDING: f32 = 8.0;
/// How far the card reaches above its title, and below it to the lines of advice.
const ABOVE: f32 = 52.0;
const BELOW: f32 = 42.0;
const BUTTON: egui::Vec2 = vec2(170.0, 34.0);

pub(super) fn show(ui: &mut Ui, frame: &Frame<'_>, waits: bool) -> Option<Request> {
    let (state, world, text) = (frame.state, frame.world, frame.words);
    // While the game is held still, the card would only hide the flight that is being studied.
    if state.phase != Phase::Ready || frame.dt_s == 0.0 {
        return None;
    }
    let painter = &ui.painter().clone();
    let size = if frame.layout == HudLayout::Wide { 17.0 } else { 15.0 };
    let paragraph =
        |(line, color): (String, _)| pen(painter, size, color).within(WIDEST).paragraph(&line);
    let paragraphs: Vec<_> = advice(frame, waits).map(paragraph).collect();
    let width = paragraphs.iter().map(|it| it.size().x).fold(0.0, f32::max);
    let height: f32 = paragraphs.iter().map(|it| it.size().y + 4.0).sum();
    let has_next = world.is_practice && frame.next_map.is_some();
    let bottom = BELOW + height + PADDING + if has_next { BUTTON.y + PADDING } else { 0.0 };
    let (headline, title) = (pen(painter, 44.0, GOLD), &state.stage(world).title);
    let widest = width.max(headline.lay_out(title).size().x);
    let top = clear_place(ui.max_rect(), widest, bottom, frame);

    let number = if world.is_practice { words::PRACTICE_NUMBER } else { words::STAGE_NUMBER };
    let number = text.fill(number, &[("stage", &(state.place(world) + 1))]);
    pen(painter, 15.0, CREAM).tag(top - vec2(0.0, 40.0), Align2::CENTER_CENTER, &number);
    headline.shout(top, -0.025, title);
    let mut at = top + vec2(0.0, BELOW);
    if !paragraphs.is_empty() {
        let card = Rect::from_min_size(at - vec2(width / 2.0, 2.0), vec2(width, height));
        painter.rect_filled(card.expand(PADDING), 10, INK.gamma_multiply(0.78));
    }
    for paragraph in paragraphs {
        let height = paragraph.size().y;
        painter.galley(at, paragraph, CREAM);
        at.y += height + 4.0;
    }

    let label = match frame.controls.device() {
        _ if !has_next => return None,
        InputDevice::Touch => text.get(words::NEXT_STAGE).to_owned(),
        _ => text.fill(words::NEXT_STAGE_WITH, &[("button", &button_name(NEXT, frame))]),
    };
    let button = Button::new(label).fill(INK.gamma_multiply(0.86)).stroke((1.5, TRACK));
    let place = Rect::from_center_size(top + vec2(0.0, bottom - BUTTON.y / 2.0), BUTTON);
    ui.put(place, button.corner_radius(12)).clicked().then_some(Request::NextMap)
}

fn button_name<'a>(action: Action, frame: &Frame<'a>) -> &'a str {
    frame.button_name(frame.controls.button(action))
}

/// The lines under the title.
fn advice(frame: &Frame<'_>, waits: bool) -> impl Iterator<Item = (String, Color32)> {
    let (state, world, text) = (frame.state, frame.world, frame.words);
    let has_keys = frame.controls.device() != InputDevice::Touch;
    let is_new = state.score == 0 && !world.is_practice;
    let [thrust, left, right, again] =
        [THRUST, LEFT, RIGHT, AGAIN].map(|it| button_name(it, frame));
    let keys = match has_keys {
        true => text.fill(words::KEYS, &[("thrust", &thrust), ("left", &left), ("right", &right)]),
        false => text.get(words::THUMBS).to_owned(),
    };
    let hint = state.stage(world).hint.clone().filter(|hint| !hint.is_empty());
    let retry = text.fill(words::RETRY, &[("button", &again)]);
    let lines = [
        (is_new.then_some(keys), CREAM),
        (hint.or(is_new.then(|| text.get(words::GOAL).to_owned())), CREAM),
        ((world.is_practice && has_keys).then_some(retry), MUTED),
        ((waits && !frame.is_replay).then(|| text.get(words::START).to_owned()), TEAL),
    ];
    lines.into_iter().filter_map(|(line, color)| Some((line?, color)))
}

/// Where the title goes so that a card of this `width`, which ends `bottom` below it, hides the least.
fn clear_place(room: Rect, width: f32, bottom: f32, frame: &Frame<'_>) -> Pos2 {
    /// The head, a body, a rival or a can counts for this many corners of rock.
    const SUBJECT: usize = 20;
    let (state, usual) = (frame.state, notices::headline_place(room, frame));
    if frame.layout == HudLayout::Upright {
        return usual;
    }
    let stage = state.stage(frame.world);
    let bodies = state.bodies(frame.world).into_iter().map(|body| body.position);
    let cans = stage.cans.iter().map(|can| DVec2::from(can.at_px));
    let heads = state.rivals.iter().map(|rival| rival.course.position).chain([state.head.position]);
    let subjects = bodies.chain(cans).chain(heads).map(|at| (at, SUBJECT));
    let rocks = stage.rocks.iter().flat_map(|it| it.edges().map(|[at, _]| at + it.position(0.0)));
    let outlines = stage.ceiling_px.iter().chain(&stage.ground_px).map(|&at| at.into());
    let corners = rocks.chain(outlines).map(|at| (at, 1));
    let sights: Vec<_> =
        subjects.chain(corners).map(|(at, worth)| (scene::on_hud(frame, at), worth)).collect();
    let card = |top: &Pos2| {
        Rect::from_min_max(*top - vec2(width / 2.0, ABOVE), *top + vec2(width / 2.0, bottom))
    };
    let hidden = |top: &Pos2| -> usize {
        // What is only near the card counts too, but less.
        let rings = [0.0, 0.01, 0.04, 0.07].map(|share| card(top).expand(share * room.height()));
        let depth = |at: Pos2| rings.iter().filter(|ring| ring.contains(at)).count();
        sights.iter().map(|&(at, worth)| worth * depth(at).pow(2)).sum()
    };
    // The panels stand beside the world.
    let [left, right] =
        [0.0, frame.world.tuning.arena.width_px].map(|x| scene::on_hud(frame, dvec2(x, 0.0)).x);
    let room = room.with_min_x(left.max(room.left())).with_max_x(right.min(room.right()));
    let steps = (-8..=8_i8).flat_map(|x| (-20..=20_i8).map(move |y| vec2(x.into(), y.into())));
    let others = steps.map(|step| usual + step * room.height() / 30.0);
    let others = others.filter(|top| room.contains_rect(card(top)));
    let cost = |top: &Pos2| (hidden(top), top.distance_sq(usual) as u64);
    others.chain([usual]).min_by_key(cost).unwrap_or(usual)
}
