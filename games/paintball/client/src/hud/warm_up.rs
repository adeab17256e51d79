//! An online room before a match: what is next, who is ready, and what can be asked.

use egui::{Align2, Color32, Sense, Stroke, StrokeKind, Ui, vec2};
use nightjar_app::{
    HudLayout, InputDevice,
    theme::{self, MUTED, TEXT},
};
use nightjar_paintball_rules::{Phase, online::Request};

use super::{Ink, Named, panels, seconds, text::line};
use crate::{Frame, prompts, words};

const PROMPT_SIZE: f32 = 16.0;

/// In place of the clock.
pub(super) fn heading(text: &Ink, frame: &Frame<'_>) {
    let Frame { state, world, .. } = *frame;
    let (plate, title) = (panels::clock_plate(text), frame.words.get(words::WARMING_UP));
    text.label(plate.center(), Align2::CENTER_CENTER, 21.0, &[(title, Color32::WHITE)]);

    let mode = frame.words.get(words::of_mode(state.mode(world)));
    let next = frame.words.fill(words::UP_NEXT, &[("mode", &mode), ("map", &world.map.title)]);
    let below = if frame.layout == HudLayout::Upright { 35.0 } else { 2.0 };
    let next = text.label(
        plate.center_bottom() + vec2(0.0, below),
        Align2::CENTER_TOP,
        15.0,
        &[(next, TEXT)],
    );

    let at = next.center_bottom() + vec2(0.0, 4.0);
    if !state.is_held {
        let left = seconds(state.ticks_left(world), world);
        let starts = frame.words.fill(words::STARTS_IN, &[("seconds", &left)]);
        text.label(at, Align2::CENTER_TOP, 24.0, &[(starts, theme::GOOD)]);
    } else if let Some(evening) = &state.evening {
        let (ready, everyone) =
            (evening.present().filter(|it| it.is_ready).count(), evening.present().count());
        let word = if evening.waits_s.is_some() { words::READY_WAIT } else { words::READY_COUNT };
        let left = evening.waits_s.unwrap_or(0);
        let count = frame
            .words
            .fill(word, &[("ready", &ready), ("everyone", &everyone), ("seconds", &left)]);
        text.label(at, Align2::CENTER_TOP, 15.0, &[(count, MUTED)]);
    }
}

/// The people by team, each with a light that is green once they are ready.
pub(super) fn roster(text: &Ink, frame: &Frame<'_>) {
    let Some(evening) = frame.state.evening.as_ref().filter(|_| !text.is_compact) else { return };
    let mut people: Vec<_> = frame.state.players.iter().filter(|it| !it.is_bot()).collect();
    people.sort_by_key(|it| frame.state.team_of(it.seat, frame.world).map(|team| team as u8));
    for (nth, player) in people.into_iter().enumerate() {
        let at = text.room.left_top() + vec2(panels::MARGIN + 8.0, 126.0 + 28.0 * nth as f32);
        let is_ready = evening.person(player.seat).is_some_and(|person| person.is_ready);
        text.painter.circle(
            at,
            7.5,
            if is_ready { theme::GOOD } else { theme::NIGHT },
            (1.5, MUTED),
        );
        if is_ready {
            let tick = [(-3.5, 0.0), (-1.0, 3.0), (4.0, -3.0)].map(|(x, y)| at + vec2(x, y));
            text.painter.line(tick.into(), Stroke::new(2.0, theme::NIGHT));
        }
        let Named { name, color, .. } = Named::of(player, frame);
        text.label(at + vec2(14.0, 0.0), Align2::LEFT_CENTER, 15.0, &[(name, color)]);
    }
}

/// What can be asked of the room, in rows. Returns what has been tapped.
pub(super) fn prompts(ui: &Ui, text: &Ink, frame: &Frame<'_>) -> Option<Request> {
    let is_touched = frame.controls.device() == InputDevice::Touch;
    let prompts = prompts::offered(frame);
    let has_ended = frame.state.phase == Phase::Scoreboard;
    // Clear of the thumbs' controls, the readouts and the offer to save a replay.
    let (each_row, up) = match frame.layout {
        HudLayout::Upright => (2, 250.0),
        HudLayout::Sideways if !has_ended => (2, 70.0),
        HudLayout::Sideways | HudLayout::Wide => (4, 115.0),
    };
    let mut at = text.room.center_bottom() - vec2(0.0, up);
    if has_ended {
        at = text.room.center_top() + vec2(0.0, 6.0);
    }
    let mut tapped = None;
    for row in prompts.chunks(each_row) {
        let runs = row.iter().map(|prompt| {
            let key = if is_touched {
                String::new()
            } else {
                panels::key_of(prompt.action, frame) + "   "
            };
            [(key, theme::WARNING), (prompt.label.clone(), TEXT)]
        });
        let width = |runs: &[_]| {
            text.painter.layout_job(line(PROMPT_SIZE, runs)).size().x + 1.3 * PROMPT_SIZE + 8.0
        };
        let mut x = at.x + 4.0 - runs.clone().map(|runs| width(&runs)).sum::<f32>() / 2.0;
        for (prompt, runs) in row.iter().zip(runs) {
            let plate = text.label([x, at.y].into(), Align2::LEFT_TOP, PROMPT_SIZE, &runs);
            let rim =
                if prompt.request == Request::Ready(false) { theme::GOOD } else { theme::LINE };
            text.painter.rect_stroke(plate, 8, Stroke::new(1.0, rim), StrokeKind::Inside);
            let id = ui.scope_id().with(&prompt.label);
            if is_touched && ui.interact(plate.expand(4.0), id, Sense::CLICK).clicked() {
                tapped = Some(prompt.request);
            }
            x += width(&runs);
        }
        at.y += 36.0;
    }
    tapped
}
