use glam::vec2;
use nightjar_core::Color;
use nightjar_render::{Emitter, Origin, Particles};

use crate::picture::{RED, at, paint, renderer};

/// A thousand opaque dots at once, or a hundred a second, that all fly one way.
pub(crate) fn jet(change: impl FnOnce(&mut Emitter)) -> Emitter {
    let mut jet = Emitter::default();
    (jet.spread_deg, jet.speed, jet.end_color) = (0.0, 40.0, Color::WHITE);
    (jet.radius, jet.end_radius, jet.count, jet.interval_s) = (3.0, 3.0, 1000, 0.01);
    change(&mut jet);
    jet
}

#[test]
fn particles_fly_the_way_they_are_sent_and_then_die() {
    let mut particles = Particles::default();
    particles.burst(&jet(|jet| jet.angle_deg = 90.0), Origin::from(vec2(50.0, 30.0)).tinted(RED));
    particles.update(0.5);
    let image = paint(&mut renderer(), |canvas| particles.draw(canvas));
    assert_eq!([at(&image, 70, 30), at(&image, 50, 30)], [RED, Color::BLACK]);
    particles.update(0.6);
    assert!(particles.is_empty());
}

#[test]
fn a_stream_has_the_same_rate_at_any_frame_rate() {
    for frames_per_s in [20, 144, 1000] {
        let mut particles = Particles::default();
        (0..10 * frames_per_s).for_each(|_| {
            particles.stream(&jet(|_| ()), vec2(0.0, 0.0), 1.0 / frames_per_s as f32)
        });
        assert!(particles.len().abs_diff(1000) < 100, "{} at {frames_per_s}", particles.len());
    }
}

#[test]
fn their_number_is_bounded() {
    let mut particles = Particles::default();
    (0..10).for_each(|_| particles.burst(&jet(|_| ()), vec2(0.0, 0.0)));
    particles.stream(&jet(|_| ()), vec2(0.0, 0.0), 1e9);
    assert_eq!(particles.len(), 4096);
}
