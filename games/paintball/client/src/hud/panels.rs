//! The HUD's readouts, round the edge of the picture.

use std::collections::VecDeque;

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, pos2, vec2};
use nightjar_app::{
    HudLayout, InputDevice,
    theme::{self, MUTED, TEXT},
};
use nightjar_paintball_rules::Player;

use super::{Hit, Ink, MEMORY_S, Named, ranked, seconds};
use crate::{Frame, input_mapper};

pub(super) const MARGIN: f32 = 22.0;
const FEED_LINES: usize = 5;
/// The clock turns red for the last seconds.
const HURRY_S: u32 = 10;
/// For how long the keys are shown at the start.
const HINT_S: f32 = 8.0;
const PRAISE_S: f32 = 2.0;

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
        if me.avatar.torch { ("Torch on", theme::WARNING) } else { ("Torch off", MUTED) };
    let key = format!("{}   ", frame.controls.button(input_mapper::TORCH));
    if text.is_compact {
        // Upright, the knockouts can take the whole line.
        let is_crowded = frame.layout == HudLayout::Upright && frame.state.players.len() > 3;
        let corner = text.room.min + vec2(8.0, if is_crowded { 92.0 } else { 63.0 });
        return text.label(corner, Align2::LEFT_TOP, 14.0, &[(state, color)]);
    }
    let corner = text.room.left_bottom() + vec2(MARGIN, -MARGIN - 58.0);
    text.label(corner, Align2::LEFT_BOTTOM, 14.0, &[(&key, TEXT), (state, color)]);
}

pub(super) fn clock_plate(text: &Ink) -> Rect {
    Align2::CENTER_TOP.anchor_size(text.room.center_top() + vec2(0.0, 16.0), vec2(104.0, 42.0))
}

/// The time left, and under it everyone's knockouts.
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

    let players = ranked(frame);
    for (place, player) in players.iter().enumerate() {
        let x = plate.center().x + 48.0 * (place as f32 - (players.len() - 1) as f32 / 2.0);
        let chip = Rect::from_center_size(pos2(x, plate.bottom() + 17.0), vec2(44.0, 24.0));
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

pub(super) fn feed(text: &Ink, hits: &VecDeque<Hit>) {
    for (line, hit) in hits.iter().rev().filter(|hit| hit.knockout).take(FEED_LINES).enumerate() {
        let at = text.room.right_top() + vec2(-MARGIN, text.feed_y(line));
        let runs = [
            (&*hit.by.name, hit.by.color),
            ("  knocked out  ", MUTED),
            (&hit.victim.name, hit.victim.color),
        ];
        text.faded(MEMORY_S - hit.age_s).label(at, Align2::RIGHT_TOP, 15.0, &runs);
    }
}

pub(super) fn knocked_out(text: &Ink, by: Option<&Named>, seconds_left: u32) {
    let at = text.room.lerp_inside([0.5, 0.52]);
    match by {
        Some(by) => text.label(
            at,
            Align2::CENTER_BOTTOM,
            30.0,
            &[("Knocked out by ", Color32::WHITE), (&by.name, by.color)],
        ),
        None => text.label(at, Align2::CENTER_BOTTOM, 30.0, &[("Knocked out", Color32::WHITE)]),
    }
    text.label(
        at + vec2(0.0, 6.0),
        Align2::CENTER_TOP,
        17.0,
        &[(&format!("Back in {}", seconds_left.max(1)), TEXT)],
    );
}

/// What is worth a line below the crosshair just now.
pub(super) fn notice(text: &Ink, frame: &Frame<'_>, me: &Player, hits: &VecDeque<Hit>) {
    let at = text.room.lerp_inside([0.5, 0.68]);
    let is_praise = |hit: &&Hit| hit.knockout && hit.by.seat == frame.seat && hit.age_s < PRAISE_S;
    if let Some(hit) = hits.iter().rfind(is_praise) {
        let runs = [("You knocked out ", Color32::WHITE), (&hit.victim.name, hit.victim.color)];
        text.faded(3.0 * (PRAISE_S - hit.age_s)).label(at, Align2::CENTER_CENTER, 20.0, &runs);
    } else if me.is_safe(frame.world) {
        text.label(
            at,
            Align2::CENTER_CENTER,
            15.0,
            &[("Safe for a moment, unless you fire", theme::ACCENT)],
        );
    }
}

/// The main keys, for someone who has only just begun to play.
pub(super) fn keys(text: &Ink, frame: &Frame<'_>, played_s: f32) {
    if played_s < HINT_S && frame.controls.device() != InputDevice::Touch {
        let key = |action| frame.controls.button(action).to_string();
        let ways =
            [input_mapper::FORWARD, input_mapper::LEFT, input_mapper::BACK, input_mapper::RIGHT];
        let walk = match key(input_mapper::FORWARD).strip_suffix(" up") {
            Some(stick) => stick.to_owned(),
            None => ways.map(key).join(" "),
        };
        let [fire, jump, scores] =
            [input_mapper::FIRE, input_mapper::JUMP, input_mapper::SCORES].map(key);
        let hints = [
            (&walk, " move     "),
            (&fire, " fire     "),
            (&jump, " jump     "),
            (&scores, " scores"),
        ];
        let runs: Vec<_> =
            hints.iter().flat_map(|&(key, what)| [(key.as_str(), TEXT), (what, MUTED)]).collect();
        text.faded(HINT_S - played_s).label(
            text.room.lerp_inside([0.5, 0.78]),
            Align2::CENTER_CENTER,
            15.0,
            &runs,
        );
    }
}
