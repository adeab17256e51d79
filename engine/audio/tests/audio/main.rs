//! What reaches kira's output.

mod devices;
mod formats;
mod levels;

use std::io::Cursor;

use glam::Vec3;
use nightjar_audio::{Audio, Capture, Listener, Sound, Volumes, internal::check};
use nightjar_core::Files;

const PATH: &str = "assets/game/sounds/hum.wav";
const SECOND: usize = Capture::SAMPLE_RATE as usize;

/// A file that holds one level, so that any gap or fade shows.
fn level(level: f32, frames: usize, sample_rate: u32) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 32, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut file = hound::WavWriter::new(&mut bytes, spec).expect("memory is writable");
    (0..frames).try_for_each(|_| file.write_sample(level)).expect("memory is writable");
    file.finalize().expect("memory is writable");
    bytes.into_inner()
}

fn project(bytes: Vec<u8>) -> Files {
    Files::from_iter([(PATH, bytes)])
}

fn hum() -> (Audio, Capture) {
    Audio::capturing(&project(level(0.25, 2205, 22_050)))
}

/// The level once every fade has ended.
fn settled(capture: &Capture) -> f32 {
    capture.render(SECOND);
    capture.peak(256)
}

#[test]
fn a_sound_starts_in_the_next_buffer_and_ends() {
    let (mut audio, capture) = hum();
    assert_eq!(capture.peak(256), 0.0);
    audio.play(PATH);
    assert!(capture.peak(256) > 0.2);
    assert_eq!(settled(&capture), 0.0);
}

#[test]
fn loud_sounds_that_start_together_do_not_clip() {
    let (mut audio, capture) = Audio::capturing(&project(level(0.9, 2205, 22_050)));
    (0..6).for_each(|_| audio.play(PATH));
    // 5.4 is 17.6 dB over the threshold of -3 dB, and a twelfth of that is left.
    assert!((capture.peak(4096) - 0.84).abs() < 0.02);
}

#[test]
fn a_held_loop_has_no_gap_and_stops_with_its_key_or_a_hush() {
    let (mut audio, capture) = hum();
    for stop in [|audio: &mut Audio| audio.hold(PATH, false), Audio::hush] {
        audio.hold(PATH, true);
        audio.hold(PATH, true);
        settled(&capture);
        assert!(capture.render(SECOND).iter().all(|sample| (sample - 0.25).abs() < 0.001));
        stop(&mut audio);
        assert_eq!(settled(&capture), 0.0);
    }
}

#[test]
fn music_fades_in_and_out_and_follows_its_own_volume() {
    let (mut audio, capture) = hum();
    audio.music(Some(PATH));
    assert!(capture.peak(256) < 0.01);
    audio.update(Volumes { effects: 0.0, ..Volumes::default() });
    assert!(settled(&capture) > 0.24);
    audio.update(Volumes { music: 0.5, ..Volumes::default() });
    assert!((settled(&capture) - 0.0625).abs() < 0.001);
    audio.music(None);
    assert!(capture.peak(256) > 0.05);
    assert_eq!(settled(&capture), 0.0);
}

#[test]
fn a_placed_sound_is_louder_in_the_nearer_ear_and_fades_with_distance() {
    let ears = |position| {
        let (mut audio, capture) = hum();
        audio.set_listener(Listener::new(Vec3::X, Vec3::Z));
        audio.play_with(PATH, Sound::default().at(position, 20.0));
        let samples = capture.render(256);
        (samples[510], samples[511])
    };
    let (near, far) = (ears(Vec3::new(1.0, 0.0, 2.0)), ears(Vec3::new(1.0, 0.0, -15.0)));
    assert!(near.1 > 2.0 * near.0 && far.0 > 2.0 * far.1 && near.1 > 5.0 * far.0);
    assert_eq!(ears(Vec3::splat(30.0)), (0.0, 0.0));
    assert_eq!(ears(Vec3::NAN), (0.0, 0.0));
}

#[test]
fn a_replaced_loop_is_heard_at_once_and_a_broken_one_keeps_its_last_sound() {
    let (mut audio, capture) = hum();
    audio.hold(PATH, true);
    audio.reload(&project(b"RIFF".to_vec()));
    assert_eq!(audio.problems().len(), 1);
    assert!((settled(&capture) - 0.25).abs() < 0.001);
    audio.reload(&project(level(0.5, 100, 22_050)));
    assert_eq!(audio.problems(), []);
    assert!((settled(&capture) - 0.5).abs() < 0.001);
}

#[test]
fn music_plays_on_while_its_file_is_moved_away_and_back() {
    let (mut audio, capture) = hum();
    audio.music(Some(PATH));
    settled(&capture);
    for (files, warnings) in [(Files::default(), 1), (project(level(0.25, 2205, 22_050)), 0)] {
        audio.reload(&files);
        assert_eq!(audio.problems().len(), warnings);
        assert!(capture.render(SECOND).iter().all(|sample| (sample - 0.25).abs() < 0.001));
    }
}

#[test]
fn a_missing_sound_is_one_warning_until_it_appears() {
    let (mut audio, capture) = Audio::capturing(&Files::default());
    audio.play(PATH);
    audio.music(Some(PATH));
    assert!(matches!(&audio.problems()[..], [only] if only.file == PATH && !only.is_error()));
    audio.reload(&project(level(0.25, 100, 22_050)));
    assert_eq!(audio.problems(), []);
    assert!(settled(&capture) > 0.2);
}

#[test]
fn an_unplayable_file_is_one_warning_that_names_the_cause() {
    let mut no_rate = level(0.1, 100, 8000);
    no_rate[24..32].fill(0);
    for (bytes, cause) in [
        (Vec::new(), "not a readable"),
        (b"a shopping list".to_vec(), "not a readable"),
        (level(0.1, 0, 8000), "no samples"),
        (level(f32::NAN, 100, 8000), "not numbers"),
        (level(0.1, 100, 1_000_000), "192000 Hz"),
        (level(0.1, 301 * 4000, 4000), "300 s"),
        (no_rate, "this sound"),
    ] {
        let problems = check(&project(bytes));
        assert!(matches!(&problems[..], [only] if only.message.contains(cause)), "{problems:?}");
    }
}

#[test]
fn with_no_device_every_call_is_harmless_and_files_are_still_checked() {
    let mut audio = Audio::silent();
    audio.reload(&project(b"junk".to_vec()));
    audio.play(PATH);
    audio.hold(PATH, true);
    audio.music(Some(PATH));
    assert!(audio.is_silent() && audio.buffer_ms().is_none());
    assert_eq!(audio.problems().len(), 1);
}

#[test]
fn an_ogg_file_plays_and_no_cut_of_it_panics() {
    let (path, bytes) = ("assets/game/sounds/tone.ogg", include_bytes!("tone.ogg"));
    let (mut audio, capture) = Audio::capturing(&Files::from_iter([(path, &bytes[..])]));
    audio.play(path);
    assert!(capture.peak(4800) > 0.3);
    for length in (0..bytes.len() / 2).step_by(97) {
        assert_eq!(check(&Files::from_iter([(path, &bytes[..length])])).len(), 1, "{length}");
    }
}

#[test]
fn a_sound_past_the_projects_total_plays_once_there_is_room() {
    let long = nightjar_core::Bytes::from(level(0.1, 300 * 48_000, 48_000));
    let mut files = project(level(0.25, 2205, 22_050));
    for path in ["assets/a.wav", "assets/b.wav", "assets/c.wav"] {
        files.insert(path, long.clone());
    }
    let (mut audio, capture) = Audio::capturing(&files);
    assert!(matches!(&audio.problems()[..], [only] if only.message.contains("15 minutes")));
    files.remove("assets/a.wav");
    audio.reload(&files);
    audio.play(PATH);
    assert!(audio.problems().is_empty() && capture.peak(256) > 0.2);
}
