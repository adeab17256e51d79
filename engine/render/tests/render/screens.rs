//! Suiting the picture to the adapter and the screen.

use glam::{UVec2, Vec3, vec3};
use nightjar_render::{AdapterKind, AutoQuality, Ball, Camera3d, Preset, Scene};
use nightjar_scene::Stars;

use crate::{
    night::{Photo, field, standing},
    picture::RED,
};

const FULL_HD: UVec2 = UVec2::new(1920, 1080);

#[test]
fn auto_quality_starts_from_the_adapters_kind_and_the_pictures_size() {
    for (adapter, size_px, expected) in [
        (AdapterKind::Discrete, 2 * FULL_HD, Preset::High),
        (AdapterKind::Integrated, FULL_HD, Preset::Medium),
        (AdapterKind::Integrated, 2 * FULL_HD, Preset::Low),
        (AdapterKind::Software, FULL_HD, Preset::Low),
    ] {
        assert_eq!(AutoQuality::default().choose(adapter, size_px, 0.0), expected, "{adapter:?}");
    }
}

#[test]
fn auto_quality_steps_down_while_frames_are_slow_and_not_for_a_stall() {
    let mut auto = AutoQuality::default();
    let mut after = |frames, frame_s| {
        (0..frames).fold(None, |_, _| Some(auto.choose(AdapterKind::Discrete, FULL_HD, frame_s)))
    };
    let presets = [after(1, 9.0), after(600, 0.016), after(110, 0.04), after(900, 0.016)];
    assert_eq!(presets, [Preset::High, Preset::High, Preset::Medium, Preset::Medium].map(Some));
}

#[test]
fn stars_and_far_balls_keep_their_size_in_points() {
    let ball =
        Ball { position: vec3(0.0, 6.0, -25.0), radius_m: 0.01, color: RED, trail_m: Vec3::ZERO };
    let mut starry = field();
    starry.environment.stars = Some(Stars { count: 300, brightness: 1.0 });
    for scene in [starry, Scene { balls: vec![ball], ..field() }] {
        let camera = Camera3d { pitch: 0.5, ..standing() };
        let [plain, dense] = [1.0, 2.0].map(|pixels_per_point| {
            let photo = Photo::of(&Scene { pixels_per_point, ..scene.clone() }, camera);
            photo.differences(&Photo::of(&field(), camera), 12)
        });
        assert!(plain > 0 && dense > 2 * plain, "{plain} pixels became {dense}");
    }
}
