//! What is said in and after a flight: that the tank is empty, what went wrong, and the score.

use egui::{Align2, Painter, Pos2, Rect, Ui, vec2};
use nightjar_app::HudLayout;

use super::{
    Frame,
    lettering::{CREAM, GOLD, GREEN, MUTED, RED, TEAL, TRACK, pen, plate},
    race::Standing,
    scene, words,
};
use crate::rules::{Crash, Gauge, Lamp, Outcome, Phase, Tally};

pub(super) const ROW: f32 = 28.0;
/// The share of a docking's pause that goes by before each of the three counts, and that each takes.
const COUNT_SHARE: f64 = 0.15;

/// Where a notice's headline goes: in the half of the sky that the head is not in.
pub(super) fn headline_place(room: Rect, frame: &Frame<'_>) -> Pos2 {
    let position = frame.state.head.position;
    let is_high = position.y < frame.world.tuning.arena.height_px * 0.45;
    let head = scene::steady_camera(frame).pixel_from_world(position.as_vec2(), frame.size_px);
    let head_y = head.y / frame.pixels_per_point;
    let down = match frame.layout {
        // Upright, there is mostly room above the whole world.
        HudLayout::Upright if head_y > 220.0 => 124.0,
        HudLayout::Upright => head_y.max(60.0) + 70.0,
        HudLayout::Wide | HudLayout::Sideways => room.height() * if is_high { 0.5 } else { 0.16 },
    };
    room.center_top() + vec2(0.0, down)
}

pub(super) fn show(ui: &Ui, frame: &Frame<'_>, standing: Option<Standing>) {
    let (room, painter, state) = (ui.max_rect(), ui.painter(), frame.state);
    let top = headline_place(room, frame);
    match &state.phase {
        Phase::Flying if state.head.fuel == 0 => {
            let at = room.center_top() + vec2(0.0, room.height() * 0.16);
            pen(painter, 24.0, RED).shout(at, -0.03, frame.words.get(words::OUT_OF_FUEL));
        }
        Phase::Landed(Outcome::Crashed(crash)) => crashed(painter, top, crash, frame),
        Phase::Landed(Outcome::Docked(tally)) => docked(painter, top, *tally, standing, frame),
        Phase::Ready | Phase::Flying | Phase::Won | Phase::Lost => {}
    }
}

fn crashed(painter: &Painter, top: Pos2, crash: &Crash, frame: &Frame<'_>) {
    use words::*;
    let line = |word| vec![frame.words.get(word).to_owned()];
    let (jibes, lines) = match crash {
        Crash::Body(red) => {
            ([BODY_1, BODY_2, BODY_3], red.iter().map(|lamp| reading(lamp, frame)).collect())
        }
        Crash::Decoy => ([DECOY_1, DECOY_2, DECOY_3], line(HIT_DECOY)),
        Crash::Rival(title) => {
            ([RIVAL_1, RIVAL_2, RIVAL_3], vec![frame.words.fill(HIT_RIVAL, &[("rival", title)])])
        }
        Crash::Ground => ([GROUND_1, GROUND_2, GROUND_3], line(HIT_GROUND)),
        Crash::Ceiling => ([CEILING_1, CEILING_2, CEILING_3], line(HIT_CEILING)),
        Crash::Rock => ([ROCK_1, ROCK_2, ROCK_3], line(HIT_ROCK)),
    };
    let jibe = jibes[(frame.state.lives as usize + frame.state.head.fuel as usize) % jibes.len()];
    let width = (painter.clip_rect().width() - 16.0).min(380.0);
    let card = Rect::from_min_size(
        top + vec2(-width / 2.0, 36.0),
        vec2(width, 16.0 + ROW * lines.len() as f32),
    );
    plate(painter, card);
    pen(painter, 44.0, RED).shout(top, 0.04, frame.words.get(jibe));
    for (row, line) in (0_u8..).zip(lines) {
        let at = card.center_top() + vec2(0.0, 22.0 + ROW * f32::from(row));
        pen(painter, 17.0, CREAM).within(width - 16.0).centre(at, line);
    }
}

/// Such as "Too fast: fall 5.62, limit 4.2".
fn reading(lamp: &Lamp, frame: &Frame<'_>) -> String {
    let word = match lamp.gauge {
        Gauge::Drift => words::DRIFTING,
        Gauge::Fall if lamp.reading < 0.0 => words::RISING,
        Gauge::Fall => words::FALLING,
        Gauge::Spin => words::SPINNING,
        Gauge::Tilt => words::TILTED,
    };
    frame.words.fill(word, &[("reading", &lamp.shown_reading()), ("limit", &lamp.limit)])
}

/// How much of a docking's score has been counted up so far.
pub(super) fn counted(frame: &Frame<'_>) -> Tally {
    let Some(&Outcome::Docked(tally)) = frame.state.outcome() else { return Tally::default() };
    if frame.state.phase_ticks == 0 && frame.dt_s == 0.0 {
        // Held on the docking itself, as at the end of a run, it would show nothing but zeros.
        return tally;
    }
    let shown =
        f64::from(frame.state.phase_ticks) / f64::from(frame.world.tuning.pauses.docked_ticks);
    let part = |points: u32, turn: f64| {
        (f64::from(points) * (shown / COUNT_SHARE - turn).clamp(0.0, 1.0)) as u32
    };
    Tally {
        fuel: part(tally.fuel, 1.0),
        centred: part(tally.centred, 2.0),
        upright: part(tally.upright, 3.0),
    }
}

fn docked(
    painter: &Painter,
    top: Pos2,
    tally: Tally,
    standing: Option<Standing>,
    frame: &Frame<'_>,
) {
    let praise = match tally.merits(&frame.world.tuning.scoring) {
        (true, true) => words::PERFECT,
        (true, false) => words::CROOKED,
        (false, true) => words::OFF_CENTRE,
        (false, false) => words::NEITHER,
    };
    let card = Rect::from_min_size(top + vec2(-140.0, 36.0), vec2(280.0, 4.0 * ROW + 36.0));
    plate(painter, card);
    pen(painter, 44.0, GREEN).shout(
        top,
        frame.state.head.angle as f32 / 4.0,
        frame.words.get(praise),
    );
    let (so_far, rows) = (counted(frame), card.shrink2(vec2(22.0, 10.0)));
    let parts = [
        (words::FUEL_LEFT, so_far.fuel),
        (words::CENTRED, so_far.centred),
        (words::UPRIGHT, so_far.upright),
    ];
    for (row, (label, points)) in (0_u8..).zip(parts) {
        score_row(
            painter,
            rows,
            ROW * f32::from(row),
            frame.words.get(label),
            points.into(),
            false,
        );
    }
    painter.hline(rows.x_range(), rows.top() + 3.0 * ROW + 6.0, (1.5, TRACK));
    score_row(
        painter,
        rows,
        3.0 * ROW + 13.0,
        frame.words.get(words::TOTAL),
        so_far.total().into(),
        true,
    );
    let (line, color) = match standing.filter(|_| so_far == tally) {
        Some(Standing::First) => (frame.words.get(words::FIRST_GHOST).to_owned(), TEAL),
        Some(Standing::Ahead(by)) => (frame.words.fill(words::AHEAD, &[("points", &by)]), GREEN),
        Some(Standing::Behind(best)) => {
            (frame.words.fill(words::BEHIND, &[("score", &best)]), CREAM)
        }
        None => return,
    };
    pen(painter, 17.0, color).tag(card.center_bottom() + vec2(0.0, 6.0), Align2::CENTER_TOP, &line);
}

pub(super) fn score_row(
    painter: &Painter,
    rows: Rect,
    down: f32,
    label: &str,
    points: i64,
    is_lit: bool,
) {
    let (down, [letters, figures]) =
        (vec2(0.0, down + ROW / 2.0), if is_lit { [GOLD; 2] } else { [MUTED, CREAM] });
    pen(painter, 17.0, letters).within(rows.width() - 70.0).write(
        rows.left_top() + down,
        Align2::LEFT_CENTER,
        label,
    );
    pen(painter, 20.0, figures).write(rows.right_top() + down, Align2::RIGHT_CENTER, points);
}
