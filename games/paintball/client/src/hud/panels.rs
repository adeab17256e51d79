//! The HUD's readouts, round the edge of the picture.

use std::collections::VecDeque;

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, pos2, vec2};
use nightjar_app::{
    Action, Button, HudLayout, InputDevice, PadButton,
    theme::{self, MUTED, TEXT},
};
use nightjar_paintball_rules::{Phase, Player, data::Team};

use super::{Hit, Ink, MEMORY_S, Named, seconds, team_value, text::sentence};
use crate::{Frame, input_mapper, words};

pub(super) const MARGIN: f32 = 22.0;
const FEED_LINES: usize = 5;
/// The clock turns red for the last seconds.
const HURRY_S: u32 = 10;
/// For how long the keys are shown at the start.
const HINT_S: f32 = 8.0;
const PRAISE_S: f32 = 2.0;
const TEAM_NOTICE_S: f32 = 4.0;

pub(super) fn health(text: &Ink, frame: &Frame<'_>, me: &Player) {
    let (hp, tuning) = (me.hp(frame.world), &frame.world.tuning);
    let (plate, figure_width) = match text.is_compact {
        true => (Rect::from_min_size(text.room.min + vec2(8.0, 16.0), vec2(126.0, 42.0)), 58.0),
        false => {
            let corner = text.room.left_bottom() + vec2(MARGIN, -MARGIN);
            (Align2::LEFT_BOTTOM.anchor_size(corner, vec2(250.0, 52.0)), 78.0)
        }
    };
    text.plate(plate);
    let is_last_hit = hp <= tuning.marker.damage;
    let color = if is_last_hit { theme::ERROR } else { Color32::WHITE };
    text.text(
        plate.left_center() + vec2(figure_width / 2.0 + 1.0, 0.0),
        Align2::CENTER_CENTER,
        &hp.to_string(),
        figure_width / if hp < 1000 { 2.6 } else { 3.9 },
        color,
    );

    // One cell for each hit that full health can take, as long as they can be told apart.
    let cells = tuning.r#match.hp.div_ceil(tuning.marker.damage).min(10);
    let filled = hp as f32 / tuning.r#match.hp as f32 * cells as f32;
    let bar = Rect::from_min_max(
        plate.left_center() + vec2(figure_width, -6.0),
        plate.right_center() + vec2(-figure_width / 6.5, 6.0),
    );
    let (width, paint) = (bar.width() / cells as f32, Named::of(me, frame).color);
    for cell in 0..cells {
        let mut rect = Rect::from_min_size(
            bar.min + vec2(width * cell as f32, 0.0),
            vec2(width - 4.0, bar.height()),
        );
        text.painter.rect_filled(rect, 3, Color32::from_white_alpha(22));
        rect.set_width(rect.width() * (filled - cell as f32).clamp(0.0, 1.0));
        text.painter.rect_filled(rect, 3, paint);
    }
}

pub(super) fn torch(text: &Ink, frame: &Frame<'_>, me: &Player) {
    let (state, color) =
        if me.avatar.torch { (words::TORCH_ON, theme::WARNING) } else { (words::TORCH_OFF, MUTED) };
    let (key, state) = (key_of(input_mapper::TORCH, frame) + "   ", frame.words.get(state));
    if text.is_compact {
        // Upright, the knockouts can take the whole line.
        let is_crowded = frame.layout == HudLayout::Upright
            && frame.state.players.len() > 3
            && !frame.state.mode(frame.world).has_teams();
        let corner = text.room.min + vec2(8.0, if is_crowded { 92.0 } else { 63.0 });
        text.label(corner, Align2::LEFT_TOP, 14.0, &[(state, color)]);
        return;
    }
    let corner = text.room.left_bottom() + vec2(MARGIN, -MARGIN - 58.0);
    text.label(corner, Align2::LEFT_BOTTOM, 14.0, &[(key.as_str(), TEXT), (state, color)]);
}

pub(super) fn clock_plate(text: &Ink) -> Rect {
    Align2::CENTER_TOP.anchor_size(text.room.center_top() + vec2(0.0, 16.0), vec2(104.0, 42.0))
}

/// The time left, with each team's points or everyone's knockouts.
pub(super) fn clock(text: &Ink, frame: &Frame<'_>) {
    let left = seconds(frame.state.ticks_left(frame.world), frame.world);
    let plate = clock_plate(text);
    text.plate(plate);
    let color = if left <= HURRY_S { theme::ERROR } else { Color32::WHITE };
    text.text(
        plate.center(),
        Align2::CENTER_CENTER,
        &format!("{}:{:02}", left / 60, left % 60),
        27.0,
        color,
    );

    if frame.state.mode(frame.world).has_teams() {
        team_points(text, frame, plate);
    } else {
        knockouts(text, frame, plate);
    }
}

fn knockouts(text: &Ink, frame: &Frame<'_>, clock: Rect) {
    let players = frame.state.ranked();
    for (place, player) in players.iter().enumerate() {
        let x = clock.center().x + 48.0 * (place as f32 - (players.len() - 1) as f32 / 2.0);
        let chip = Rect::from_center_size(pos2(x, clock.bottom() + 17.0), vec2(44.0, 24.0));
        let color = Named::of(player, frame).color;
        text.plate(chip);
        if player.seat == frame.seat {
            text.painter.rect_stroke(chip, 8, Stroke::new(1.0, color), StrokeKind::Inside);
        }
        text.painter.circle_filled(chip.left_center() + vec2(12.0, 0.0), 4.5, color);
        let knockouts = player.score.knockouts.to_string();
        text.text(chip.center() + vec2(7.0, 0.0), Align2::CENTER_CENTER, &knockouts, 15.0, TEXT);
    }
}

/// Beside the clock where there is room, or else under it. The player's own team has a rim.
fn team_points(text: &Ink, frame: &Frame<'_>, clock: Rect) {
    for (team, side) in Team::BOTH.into_iter().zip([-1.0, 1.0]) {
        let (offset, size) = match text.is_compact {
            true => (vec2(27.0 * side, 38.0), vec2(50.0, 26.0)),
            false => (vec2(88.0 * side, 0.0), vec2(64.0, 42.0)),
        };
        let chip = Rect::from_center_size(clock.center() + offset, size);
        let color = theme::color(frame.world.looks.teams[team].color);
        text.painter.rect_filled(chip, 8, theme::NIGHT.lerp_to_gamma(color, 0.6));
        if frame.state.team_of(frame.seat, frame.world) == Some(team) {
            text.painter.rect_stroke(chip, 8, Stroke::new(2.0, Color32::WHITE), StrokeKind::Inside);
        }
        let points = frame.state.points(team, frame.world).to_string();
        text.text(chip.center(), Align2::CENTER_CENTER, &points, size.y * 0.64, Color32::WHITE);
    }
}

pub(super) fn feed(text: &Ink, frame: &Frame<'_>, hits: &VecDeque<Hit>) {
    for (line, hit) in hits.iter().rev().filter(|hit| hit.knockout).take(FEED_LINES).enumerate() {
        let at = text.room.right_top() + vec2(-MARGIN, text.feed_y(line));
        let names = [hit.by.value("name"), hit.victim.value("victim")];
        let runs = sentence(frame, words::KNOCKOUT, MUTED, &names);
        text.faded(MEMORY_S - hit.age_s).label(at, Align2::RIGHT_TOP, 15.0, &runs);
    }
}

pub(super) fn knocked_out(text: &Ink, frame: &Frame<'_>, by: Option<&Named>, seconds_left: u32) {
    let at = text.room.lerp_inside([0.5, 0.52]);
    let runs = match by {
        Some(by) => sentence(frame, words::KNOCKED_OUT_BY, Color32::WHITE, &[by.value("name")]),
        None => sentence(frame, words::KNOCKED_OUT, Color32::WHITE, &[]),
    };
    text.label(at, Align2::CENTER_BOTTOM, 30.0, &runs);
    let back = frame.words.fill(words::BACK_IN, &[("seconds", &seconds_left.max(1))]);
    text.label(at + vec2(0.0, 6.0), Align2::CENTER_TOP, 17.0, &[(back, TEXT)]);
}

/// What is worth a line below the crosshair just now.
pub(super) fn notice(text: &Ink, frame: &Frame<'_>, me: &Player, hits: &VecDeque<Hit>) {
    let at = text.room.lerp_inside([0.5, 0.68]);
    let is_praise = |hit: &&Hit| hit.knockout && hit.by.seat == frame.seat && hit.age_s < PRAISE_S;
    let begun_s = frame.state.phase_ticks as f32 * frame.world.move_params.tick_s;
    let is_beginning = frame.state.phase == Phase::Fight && begun_s < TEAM_NOTICE_S;
    if let Some(hit) = hits.iter().rfind(is_praise) {
        let runs =
            sentence(frame, words::YOU_KNOCKED_OUT, Color32::WHITE, &[hit.victim.value("name")]);
        text.faded(3.0 * (PRAISE_S - hit.age_s)).label(at, Align2::CENTER_CENTER, 20.0, &runs);
    } else if let Some(team) = frame.state.team_of(me.seat, frame.world).filter(|_| is_beginning) {
        let runs =
            sentence(frame, words::YOUR_TEAM, Color32::WHITE, &[team_value("team", team, frame)]);
        text.faded(TEAM_NOTICE_S - begun_s).label(at, Align2::CENTER_CENTER, 20.0, &runs);
    } else if me.is_safe(frame.world) {
        text.label(
            at,
            Align2::CENTER_CENTER,
            15.0,
            &[(frame.words.get(words::SAFE), theme::ACCENT)],
        );
    }
}

/// The main keys, for someone who has only just begun to play.
pub(super) fn keys(text: &Ink, frame: &Frame<'_>, played_s: f32) {
    use input_mapper::{BACK, CROUCH, FIRE, FORWARD, JUMP, LEFT, RIGHT, SCORES};
    if played_s >= HINT_S || frame.controls.device() == InputDevice::Touch {
        return;
    }
    let key = |action| key_of(action, frame);
    let walk = match frame.controls.button(FORWARD) {
        Button::Pad(PadButton::LeftStickUp) => frame.words.get(words::STICK).to_owned(),
        _ => [FORWARD, LEFT, BACK, RIGHT].map(key).join(" "),
    };
    let hints = [
        (walk, words::HINT_MOVE),
        (key(FIRE), words::HINT_FIRE),
        (key(JUMP), words::HINT_JUMP),
        (key(CROUCH), words::HINT_CROUCH),
        (key(SCORES), words::HINT_SCORES),
    ];
    let hints = hints.map(|(key, word)| sentence(frame, word, MUTED, &[("key", &key, TEXT)]));
    let (at, runs) = (text.room.lerp_inside([0.5, 0.78]), hints.join(&("     ".to_owned(), MUTED)));
    text.faded(HINT_S - played_s).label(at, Align2::CENTER_CENTER, 15.0, &runs);
}

/// The name of the button that does `action`.
pub(super) fn key_of(action: Action, frame: &Frame<'_>) -> String {
    frame.button_name(frame.controls.button(action)).to_owned()
}
