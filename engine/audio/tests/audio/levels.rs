//! What a game's `sounds.toml` does to its sounds.

use glam::Vec3;
use nightjar_audio::{Audio, Sound};
use nightjar_core::Files;

use crate::{PATH, SECOND, level, project, settled};

/// A project whose sound lasts one second, at a level of 0.25.
fn with_levels(game: &str, values: &str) -> Files {
    let mut files = project(level(0.25, 22_050, 22_050));
    files.insert(
        format!("assets/{game}/sounds.toml"),
        format!("[[sounds]]\nname = 'hum'\n{values}"),
    );
    files
}

/// The level of `sound` after a tenth of a second, and after seven tenths.
fn heard(files: &Files, sound: Sound) -> [f32; 2] {
    let (mut audio, capture) = Audio::capturing(files);
    audio.play_with(PATH, sound);
    [1, 6].map(|tenths| {
        capture.render(tenths * SECOND / 10);
        (capture.peak(256) * 1e4).round() / 1e4
    })
}

#[test]
fn volume_and_pitch_scale_what_the_game_asks_for_in_that_game_alone() {
    let (values, sound) =
        ("volume_percent = 40\npitch_percent = 200", Sound::default().volume(0.5));
    assert_eq!(heard(&with_levels("game", values), sound), [0.05, 0.0]);
    assert_eq!(heard(&with_levels("other", values), sound), [0.125, 0.125]);
}

#[test]
fn twice_the_reach_carries_a_sound_from_the_edge_of_hearing() {
    let sound = Sound::default().at(Vec3::Z * 10.0, 10.0);
    assert_eq!(heard(&with_levels("game", ""), sound), [0.0; 2]);
    // Halfway out, a quarter is left.
    assert_eq!(heard(&with_levels("game", "reach_percent = 200"), sound), [0.0625; 2]);
}

#[test]
fn music_follows_each_valid_edit_as_it_plays() {
    let (mut audio, capture) = Audio::capturing(&with_levels("game", "volume_percent = 50"));
    audio.music(Some(PATH));
    let edits = [
        ("volume_percent = 50", 0.125),
        ("volume_percent = 20", 0.05),
        ("volume_percent = 9000", 0.05),
    ];
    for (values, expected) in edits {
        audio.reload(&with_levels("game", values));
        assert!((settled(&capture) - expected).abs() < 0.001, "{values}");
    }
    audio.reload(&project(level(0.25, 22_050, 22_050)));
    assert!((settled(&capture) - 0.25).abs() < 0.001);
}

#[test]
fn a_preview_takes_the_place_of_the_last_and_is_cut_short() {
    let (mut audio, capture) = Audio::capturing(&project(level(0.25, 20 * 8000, 8000)));
    audio.preview(PATH);
    audio.preview(PATH);
    assert!((settled(&capture) - 0.25).abs() < 0.001);
    capture.render(5 * SECOND);
    assert_eq!(settled(&capture), 0.0);
}
