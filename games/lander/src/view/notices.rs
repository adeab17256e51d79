//! What is said between flights: the stage's name, what went wrong, the score and the ending.

use egui::{Align2, Painter, Pos2, Rect, Ui, UiBuilder, vec2};
use nightjar_app::{HudLayout, InputDevice, Request, menus};

use super::{
    AGAIN, Frame, LEFT, RIGHT, THRUST,
    lettering::{CREAM, GOLD, GREEN, INK, MUTED, RED, TEAL, TRACK, pen, plate},
    scene,
};
use crate::rules::{Crash, Lamp, Outcome, Phase, Tally};

const ROW: f32 = 28.0;
/// The share of a docking's pause that goes by before each of the three counts, and that each takes.
const COUNT_SHARE: f64 = 0.15;

pub(super) fn show(ui: &Ui, frame: &Frame<'_>) {
    let (room, painter, state) = (ui.max_rect(), ui.painter(), frame.state);
    let at = |share: f32| room.center_top() + vec2(0.0, room.height() * share);
    // A notice takes the half of the sky that the head is not in.
    let is_high = state.head.position.y < frame.world.tuning.arena.height_px * 0.45;
    let head =
        scene::steady_camera(frame).pixel_from_world(state.head.position.as_vec2(), frame.size_px);
    let head_y = head.y / frame.pixels_per_point;
    let top = match frame.layout {
        // Upright, there is mostly room above the whole world.
        HudLayout::Upright if head_y > 220.0 => at(0.0) + vec2(0.0, 124.0),
        HudLayout::Upright => at(0.0) + vec2(0.0, head_y.max(60.0) + 70.0),
        HudLayout::Wide | HudLayout::Sideways => at(if is_high { 0.5 } else { 0.16 }),
    };
    match &state.phase {
        // While the game is held still, the card would only hide the flight that is being studied.
        Phase::Ready if frame.dt_s > 0.0 => ready(painter, top, frame),
        Phase::Flying if state.head.fuel == 0 => {
            pen(painter, 24.0, RED).shout(at(0.16), -0.03, "Out of fuel")
        }
        Phase::Landed(Outcome::Crashed(crash)) => crashed(painter, top, crash, frame),
        Phase::Landed(Outcome::Docked(tally)) => docked(painter, top, *tally, frame),
        Phase::Ready | Phase::Flying | Phase::Won | Phase::Lost => {}
    }
}

fn ready(painter: &Painter, top: Pos2, frame: &Frame<'_>) {
    let place = frame.state.place(frame.world);
    pen(painter, 15.0, CREAM).centre(top - vec2(0.0, 40.0), format!("STAGE {}", place + 1));
    pen(painter, 44.0, GOLD).shout(top, -0.025, &frame.state.stage(frame.world).title);
    if frame.state.score == 0 {
        let [up, left, right] = [THRUST, LEFT, RIGHT].map(|action| frame.controls.button(action));
        let keys = match frame.controls.device() {
            InputDevice::Touch => "One thumb thrusts, and the other spins.".to_owned(),
            _ => format!("{up} thrusts. {left} and {right} spin."),
        };
        for (row, line) in (0_u8..).zip([&keys, "Touch the body with four green lamps."]) {
            pen(painter, 17.0, CREAM).centre(top + vec2(0.0, 50.0 + 24.0 * f32::from(row)), line);
        }
    }
}

fn crashed(painter: &Painter, top: Pos2, crash: &Crash, frame: &Frame<'_>) {
    let (jibes, lines): (&[&str], _) = match crash {
        Crash::Body(red) => (
            &["Whiplash!", "Neck and wreck!", "That's a headache."],
            red.iter().map(reading).collect(),
        ),
        Crash::Decoy => (
            &["That was a cactus.", "Wrong body!", "A prickly mistake."],
            vec!["You hit a decoy".into()],
        ),
        Crash::Rival(title) => {
            (&["Head-on!", "A meeting of minds.", "Tête-à-tête!"], vec![format!("You hit {title}")])
        }
        Crash::Ground => {
            (&["Faceplant!", "Nobody there.", "Down to earth."], vec!["You hit the ground".into()])
        }
    };
    let jibe = jibes[(frame.state.lives as usize + frame.state.head.fuel as usize) % jibes.len()];
    let width = (painter.clip_rect().width() - 16.0).min(380.0);
    let card = Rect::from_min_size(
        top + vec2(-width / 2.0, 36.0),
        vec2(width, 16.0 + ROW * lines.len() as f32),
    );
    plate(painter, card);
    pen(painter, 44.0, RED).shout(top, 0.04, jibe);
    for (row, line) in (0_u8..).zip(lines) {
        pen(painter, 17.0, CREAM)
            .centre(card.center_top() + vec2(0.0, 22.0 + ROW * f32::from(row)), line);
    }
}

/// Such as "Too fast: fall 5.62, limit 4.2".
fn reading(lamp: &Lamp) -> String {
    let (first, rest) = lamp.fault().split_at(1);
    format!("{}{rest}: {}", first.to_uppercase(), lamp.figures())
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

fn docked(painter: &Painter, top: Pos2, tally: Tally, frame: &Frame<'_>) {
    let scoring = &frame.world.tuning.scoring;
    let (is_centred, is_upright) =
        (2 * tally.centred >= scoring.centred, 2 * tally.upright >= scoring.upright);
    let praise = match (is_centred, is_upright) {
        (true, true) => "Level-headed!",
        (true, false) => "A jaunty angle!",
        (false, true) => "Head and shoulders!",
        (false, false) => "Close enough!",
    };
    let card = Rect::from_min_size(top + vec2(-140.0, 36.0), vec2(280.0, 4.0 * ROW + 36.0));
    plate(painter, card);
    pen(painter, 44.0, GREEN).shout(top, frame.state.head.angle as f32 / 4.0, praise);
    let (so_far, rows) = (counted(frame), card.shrink2(vec2(22.0, 10.0)));
    let parts =
        [("Fuel left", so_far.fuel), ("Centred", so_far.centred), ("Upright", so_far.upright)];
    for (row, (label, points)) in (0_u8..).zip(parts) {
        score_row(painter, rows, ROW * f32::from(row), label, points.into(), false);
    }
    painter.hline(rows.x_range(), rows.top() + 3.0 * ROW + 6.0, (1.5, TRACK));
    score_row(painter, rows, 3.0 * ROW + 13.0, "Total", so_far.total().into(), true);
}

fn score_row(painter: &Painter, rows: Rect, down: f32, label: &str, points: i64, is_lit: bool) {
    let (down, [words, figures]) =
        (vec2(0.0, down + ROW / 2.0), if is_lit { [GOLD; 2] } else { [MUTED, CREAM] });
    pen(painter, 17.0, words).write(rows.left_top() + down, Align2::LEFT_CENTER, label);
    pen(painter, 20.0, figures).write(rows.right_top() + down, Align2::RIGHT_CENTER, points);
}

/// The end screen, with this run among the best five.
pub(super) fn ending(ui: &mut Ui, frame: &Frame<'_>) -> Option<Request> {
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
        Phase::Won => ("Head of the class!", TEAL, "Every head is home.".into()),
        _ => ("Out of heads", RED, format!("You reached stage {}.", state.place(frame.world) + 1)),
    };
    let top = card.center_top();
    pen(painter, 50.0, color).shout(top - vec2(0.0, 8.0), -0.03, headline);
    pen(painter, 17.0, MUTED).centre(top + vec2(0.0, 48.0), line);
    pen(painter, 44.0, GOLD).shout(top + vec2(0.0, 92.0), 0.0, &state.score.to_string());
    let rows = card.shrink2(vec2(28.0, 0.0)).with_min_y(top.y + 152.0);
    let ours = frame.best.iter().position(|&score| score == state.score);
    for (place, &score) in best.iter().enumerate() {
        if place == 0 {
            let title = if ours == Some(0) { "A NEW BEST" } else { "BEST FIVE" };
            pen(painter, 11.0, MUTED).centre(rows.center_top() - vec2(0.0, 12.0), title);
        }
        score_row(
            painter,
            rows,
            ROW * place as f32,
            &format!("{}.", place + 1),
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
        InputDevice::Gamepad => &format!("Play again: {}", frame.controls.button(AGAIN)),
        _ => "Play again",
    };
    let again = menus::main_button(&mut buttons, label).clicked().then_some(Request::Restart);
    again.or(menus::wide_button(&mut buttons, "Main menu").clicked().then_some(Request::Leave))
}
