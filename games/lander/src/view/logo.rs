//! The logo: one word tries to land on the other, and very nearly gets it straight.

use egui::{Shape, Stroke, Ui, emath::Rot2, vec2};
use nightjar_audio::Audio;

use super::{
    lettering::{CREAM, GOLD, INK, MUTED, RED, TEAL, pen},
    sound, words,
};

/// When the word touches down, which is the jingle's last note.
const LANDS_S: f32 = 0.65;
const ENDS_S: f32 = 2.4;
const FADE_S: f32 = 0.3;
const CROOKED_RAD: f32 = -0.09;

pub(super) fn show(ui: &mut Ui, shown_s: f32, audio: &mut Audio) -> bool {
    if shown_s == 0.0 {
        audio.play(&sound("jingle"));
    }
    let words = nightjar_app::menus::words(ui);
    let (room, mut painter) = (ui.max_rect(), ui.painter().clone());
    painter.rect_filled(room, 0, INK.lerp_to_gamma(MUTED, 0.12));
    painter.set_opacity(((ENDS_S - shown_s) / FADE_S).clamp(0.0, 1.0));
    let (to_fall, since_s) = ((1.0 - shown_s / LANDS_S).max(0.0), (shown_s - LANDS_S).max(0.0));
    let rocking = (-4.0 * since_s).exp() * (16.0 * since_s).cos();
    let angle = CROOKED_RAD * (1.0 - rocking) + 0.5 * to_fall * (9.0 * shown_s).sin();
    let head = room.center() - vec2(0.0, 62.0 + to_fall * to_fall * room.height() * 0.6);
    for (scale, color) in [(1.0, RED), (0.6, GOLD)] {
        let length = 220.0 * scale * to_fall.sqrt();
        let flame = [vec2(-30.0 * scale, 46.0), vec2(30.0 * scale, 46.0), vec2(0.0, 46.0 + length)];
        if to_fall > 0.0 {
            let flame = flame.map(|corner| head + Rot2::from_angle(angle) * corner);
            painter.add(Shape::convex_polygon(flame.into(), color, Stroke::NONE));
        }
    }
    pen(&painter, 96.0, TEAL).shout(
        room.center() + vec2(0.0, 34.0),
        0.0,
        words.get(words::STANDING_WORD),
    );
    pen(&painter, 120.0, CREAM).shout(head, angle, words.get(words::FLYING_WORD));
    let credit = MUTED.gamma_multiply((since_s / FADE_S).min(1.0));
    pen(&painter, 17.0, credit).centre(room.center() + vec2(0.0, 116.0), words.get(words::MOTTO));
    shown_s < ENDS_S
}
