use glam::vec2;
use nightjar_core::Color;
use nightjar_render::{Emitter, Origin, ParticleShape, Particles};

use crate::picture::{RED, at, paint, renderer};

pub(crate) const JET: Emitter = Emitter {
    shape: ParticleShape::Dot,
    angle_deg: 0.0,
    spread_deg: 0.0,
    color: Color::WHITE,
    end_color: Color::WHITE,
    additive: false,
    speed: 40.0,
    gravity: 0.0,
    drag_per_s: 0.0,
    radius: 3.0,
    end_radius: 3.0,
    life_s: 1.0,
    variation: 0.0,
    count: 1000,
    interval_s: 0.01,
};

#[test]
fn particles_fly_the_way_they_are_sent_and_then_die() {
    let mut particles = Particles::default();
    particles
        .burst(&Emitter { angle_deg: 90.0, ..JET }, Origin::from(vec2(50.0, 30.0)).tinted(RED));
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
        (0..10 * frames_per_s)
            .for_each(|_| particles.stream(&JET, vec2(0.0, 0.0), 1.0 / frames_per_s as f32));
        assert!(particles.len().abs_diff(1000) < 100, "{} at {frames_per_s}", particles.len());
    }
}

#[test]
fn their_number_is_bounded() {
    let mut particles = Particles::default();
    (0..10).for_each(|_| particles.burst(&JET, vec2(0.0, 0.0)));
    particles.stream(&JET, vec2(0.0, 0.0), 1e9);
    assert_eq!(particles.len(), 4096);
}
