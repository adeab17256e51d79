//! The instruments. On a wide screen they stand in the margins, clear of the flight.

use egui::{Align2, Button, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use glam::DVec2;
use nightjar_app::{HudLayout, Request};
use nightjar_core::Word;

use super::{
    Frame,
    actors::Pose,
    effects::Refuelled,
    lamps,
    lettering::{CREAM, GOLD, GREEN, INK, MUTED, RED, TEAL, TRACK, pen, plate},
    notices, scene, words,
};
use crate::rules::{Ghost, Outcome};

const WIDTH: f32 = 112.0;
const GAP: f32 = 10.0;
const LAMP_HEIGHT: f32 = 42.0;
/// Where the figures end on an upright phone.
const UPRIGHT_TOP: f32 = 62.0;
/// More lives than this are shown as a number.
const MOST_ICONS: u32 = 3;

/// Where each instrument stands.
struct Places {
    /// The stage, the score, the lives and the fuel.
    plates: [Rect; 4],
    lamps: Rect,
    /// How many lamps stand side by side.
    lamp_columns: u8,
    menu: Rect,
}

impl Places {
    fn of(room: Rect, frame: &Frame<'_>) -> Self {
        if frame.layout == HudLayout::Upright {
            return Self::upright(room, frame);
        }
        let (arena, is_wide) = (&frame.world.tuning.arena, frame.layout == HudLayout::Wide);
        let margin =
            (room.width() - room.height() * (arena.width_px / arena.height_px) as f32) / 2.0;
        let inset = ((margin - WIDTH) / 2.0).clamp(4.0, 24.0);
        // A phone's lower corners are for the thumbs.
        let (gap, plate, dial, lamp, menu) = if is_wide {
            (GAP, 62.0, 116.0, LAMP_HEIGHT, 28.0)
        } else {
            (5.0, 50.0, 50.0, 36.0, 36.0)
        };
        let column = |x: f32| {
            let mut top = inset.max(gap);
            move |height: f32| {
                let rect = Rect::from_min_size(pos2(x, top), vec2(WIDTH, height));
                top += height + gap;
                rect
            }
        };
        let (mut left, mut right) = (column(inset), column(room.right() - inset - WIDTH));
        let plates = [left(plate), left(plate), left(plate), right(dial)];
        Self { plates, lamps: right(4.0 * lamp + 12.0), lamp_columns: 1, menu: left(menu) }
    }

    /// Figures above the flight, and the lamps right under it.
    fn upright(room: Rect, frame: &Frame<'_>) -> Self {
        let row = room.shrink(8.0).with_max_y(room.top() + UPRIGHT_TOP);
        let mut left = row.left();
        let mut next = |share: f32| {
            let rect = row.with_min_x(left).with_max_x(left + (row.width() + 5.0) * share - 5.0);
            left = rect.right() + 5.0;
            rect
        };
        let (plates, menu) = ([0.18, 0.22, 0.27, 0.17].map(&mut next), next(0.16));
        let ground = glam::Vec2::Y * frame.world.tuning.arena.height_px as f32;
        let ground_y = scene::steady_camera(frame).pixel_from_world(ground, frame.size_px).y;
        let top = ground_y / frame.pixels_per_point + 8.0;
        let lamps = row.with_min_y(top).with_max_y(top + 2.0 * LAMP_HEIGHT + 12.0);
        Self { plates, lamps, lamp_columns: 2, menu }
    }
}

pub(super) fn show(ui: &mut Ui, frame: &Frame<'_>) -> Option<Request> {
    let (painter, state) = (&ui.painter().clone(), frame.state);
    let Places { plates, lamps, lamp_columns, menu } = Places::of(ui.max_rect(), frame);
    plates.into_iter().chain([lamps]).for_each(|rect| plate(painter, rect));
    let uncounted = match state.outcome() {
        Some(Outcome::Docked(tally)) => tally.total() - notices::counted(frame).total(),
        Some(Outcome::Crashed(_)) | None => 0,
    };
    let (place, places) = (state.place(frame.world) + 1, frame.world.order.len());
    let stage = frame.words.fill(words::STAGE_OF, &[("stage", &place), ("stages", &places)]);
    figure(painter, plates[0], frame, words::STAGE, &stage, CREAM);
    let (label, score) = match frame.world.is_practice {
        true => (words::BEST, state.score.max(frame.best.first().copied().unwrap_or(0))),
        false => (words::SCORE, state.score - i64::from(uncounted)),
    };
    figure(painter, plates[1], frame, label, &score.to_string(), GOLD);
    lives(painter, plates[2], frame);
    fuel_dial(painter, plates[3], frame);
    let lamps = lamps.shrink2(vec2(0.0, 6.0));
    let size = lamps.size() / vec2(lamp_columns.into(), (4 / lamp_columns).into());
    for (nth, lamp) in (0_u8..).zip(&state.lamps) {
        let place = vec2((nth % lamp_columns).into(), (nth / lamp_columns).into());
        lamps::row(
            painter,
            Rect::from_min_size(lamps.min + place * size, size).shrink2(vec2(12.0, 0.0)),
            lamp,
            frame,
        );
    }
    height_mark(painter, frame);
    let button = Button::new(frame.words.get(words::MENU))
        .truncate()
        .fill(INK.gamma_multiply(0.86))
        .stroke((1.5, TRACK))
        .corner_radius(12);
    ui.put(menu, button)
        .on_hover_text(frame.button_name(nightjar_app::Button::Key(egui::Key::Escape)))
        .clicked()
        .then_some(Request::Menu)
}

fn figure(
    painter: &Painter,
    rect: Rect,
    frame: &Frame<'_>,
    label: Word,
    value: &str,
    color: Color32,
) {
    let width = rect.width() - 12.0;
    let top = rect.center_top() + vec2(0.0, 15.0);
    pen(painter, 11.0, MUTED).within(width).centre(top, frame.words.get(label));
    pen(painter, 24.0, color).within(width).centre(rect.center() + vec2(0.0, 8.0), value);
}

fn lives(painter: &Painter, rect: Rect, frame: &Frame<'_>) {
    let (left, places) = (frame.state.lives, frame.world.tuning.lives.max(frame.state.lives));
    if frame.state.has_unlimited_lives(frame.world) {
        return figure(painter, rect, frame, words::LIVES, "∞", CREAM);
    }
    if places > MOST_ICONS {
        return figure(painter, rect, frame, words::LIVES, &left.to_string(), CREAM);
    }
    figure(painter, rect, frame, words::LIVES, "", CREAM);
    for life in 0..places {
        let at = rect.center() + vec2(30.0 * (life as f32 - (places - 1) as f32 / 2.0), 9.0);
        let (shell, eyes) = if life < left { (CREAM, TEAL) } else { (TRACK, TRACK) };
        painter.rect_filled(Rect::from_center_size(at, vec2(24.0, 22.0)), 9, shell);
        painter.rect_filled(Rect::from_center_size(at, vec2(18.0, 13.0)), 5, INK);
        for side in [-4.0, 4.0] {
            painter.rect_filled(
                Rect::from_center_size(at + vec2(side, 0.0), vec2(3.0, 6.0)),
                2,
                eyes,
            );
        }
    }
}

fn fuel_dial(painter: &Painter, rect: Rect, frame: &Frame<'_>) {
    const SWEEP_RAD: f32 = 4.2;
    const RADIUS: f32 = 38.0;
    let (fuel, stage) = (frame.state.head.fuel, frame.state.stage(frame.world));
    // The dial leaves room for a can, so that its needle still moves after one.
    let full = frame.world.fuel(stage) + stage.cans.iter().map(|can| can.fuel).max().unwrap_or(0);
    let share = fuel as f32 / full.max(fuel).max(1) as f32;
    let color = if f64::from(share) < frame.world.look.low_fuel { RED } else { TEAL };
    if rect.height() < 2.0 * RADIUS {
        return figure(painter, rect, frame, words::FUEL, &fuel.to_string(), color);
    }
    let hub = rect.center() + vec2(0.0, 10.0);
    let at = |share: f32, radius| hub + Vec2::angled((share - 0.5) * SWEEP_RAD).rot90() * radius;
    for (end, color) in [(1.0, TRACK), (share, color)] {
        let arc = (0..=32_u8).map(|step| at(end * f32::from(step) / 32.0, RADIUS)).collect();
        painter.add(Shape::line(arc, Stroke::new(8.0, color)));
    }
    painter.line_segment([hub, at(share, RADIUS - 8.0)], (3.0, CREAM));
    painter.circle_filled(hub, 5.0, CREAM);
    figure(painter, rect, frame, words::FUEL, "", color);
    pen(painter, 20.0, color).centre(hub + vec2(0.0, 28.0), fuel);
}

/// The ghost's score over it, and what a can has just given.
pub(super) fn labels(
    painter: &Painter,
    frame: &Frame<'_>,
    ghost: Option<&Ghost>,
    refuelled: &[Refuelled],
) {
    if let Some(ghost) = ghost {
        let above = Pose::of_ghost(ghost, frame).position
            - DVec2::Y * frame.world.tuning.head_radius_px * 1.5;
        let label = frame.words.fill(words::GHOST, &[("score", &ghost.score)]);
        pen(painter, 12.0, TEAL).tag(scene::on_hud(frame, above), Align2::CENTER_BOTTOM, &label);
    }
    for &Refuelled { at, fuel, age_s } in refuelled {
        let rise = if frame.reduced_motion { 0.0 } else { 30.0 * age_s };
        let label = frame.words.fill(words::REFUELLED, &[("fuel", &fuel)]);
        pen(painter, 22.0, GREEN).shout(
            scene::on_hud(frame, at) - vec2(0.0, 30.0 + rise),
            0.0,
            &label,
        );
    }
}

/// While the head is above the picture: an arrow under it, its lean, and its height above the ground.
fn height_mark(painter: &Painter, frame: &Frame<'_>) {
    let (tuning, camera) = (&frame.world.tuning, scene::camera(frame));
    let head = Pose::of_head(frame.previous, frame.state, frame.world, frame.blend.into());
    let pixel = camera.pixel_from_world(head.position.as_vec2(), frame.size_px);
    let top = if frame.layout == HudLayout::Upright { UPRIGHT_TOP } else { 0.0 };
    if pixel.y / frame.pixels_per_point >= top {
        return;
    }
    let tip: Pos2 = pos2(pixel.x / frame.pixels_per_point, top + 4.0);
    let arrow = [[0.0, 0.0], [11.0, 14.0], [-11.0, 14.0]].map(|by| tip + Vec2::from(by));
    painter.add(Shape::convex_polygon(arrow.into(), GOLD, (1.5, INK)));
    let dial = tip + vec2(0.0, 30.0);
    painter.circle(dial, 11.0, INK, (2.0, CREAM));
    painter
        .line_segment([dial, dial + Vec2::angled(head.angle as f32).rot90() * 16.0], (3.0, GOLD));
    let ground = frame.state.terrain(frame.world).ground().y_at(head.position.x);
    let height = ground - head.position.y - tuning.head_radius_px;
    pen(painter, 16.0, GOLD).shout(dial + vec2(0.0, 26.0), 0.0, &format!("{height:.0}"));
}
