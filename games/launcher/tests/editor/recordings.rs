//! What `bench audio` finds in a recording.

use std::{
    f32::consts::TAU,
    ops::Range,
    time::{Duration, Instant},
};

use nightjar::Recording;

const FRAMES_PER_MS: usize = Recording::RATE_HZ as usize / 1000;
const PIECE_MS: usize = 10;

/// A second of a tone that is silent in `gaps_ms`, with `sounds_ms` over it. Each piece is delivered
/// as it starts to play, or as many milliseconds later as `delay_ms` gives for its place.
fn record(
    sounds_ms: &[Range<usize>],
    gaps_ms: &[Range<usize>],
    delay_ms: fn(usize) -> usize,
) -> (Recording, Instant) {
    let frame = |index: usize| {
        let is_in =
            |spans: &[Range<usize>]| spans.iter().any(|it| it.contains(&(index / FRAMES_PER_MS)));
        let tone = if is_in(gaps_ms) { 0.0 } else { 0.05 * (TAU * index as f32 / 100.0).sin() };
        let sound = if is_in(sounds_ms) { 0.3 * (TAU * index as f32 / 48.0).cos() } else { 0.0 };
        [sound + tone, sound - tone]
    };
    let (mut recording, began) = (Recording::default(), Instant::now());
    for piece in 0..1000 / PIECE_MS {
        let [start_ms, end_ms] = [piece, piece + 1].map(|piece| piece * PIECE_MS);
        let frames = (start_ms * FRAMES_PER_MS..end_ms * FRAMES_PER_MS).map(frame);
        recording.add(frames, began + ms(start_ms + delay_ms(piece)));
    }
    (recording, began)
}

fn ms(count: usize) -> Duration {
    Duration::from_millis(count as u64)
}

fn in_whole_ms(times: impl IntoIterator<Item = Duration>) -> Vec<u32> {
    times.into_iter().map(|time| (time.as_secs_f64() * 1e3).round() as u32).collect()
}

fn onsets_ms((recording, began): (Recording, Instant)) -> Vec<u32> {
    in_whole_ms(recording.onsets().into_iter().map(|onset| onset - began))
}

#[test]
fn a_steady_tone_has_no_onset_and_no_gap() {
    let (recording, began) = record(&[], &[], |_| 0);
    assert!(recording.onsets().is_empty());
    assert!(recording.gaps(&(began..began + ms(1000))).is_empty());
}

#[test]
fn a_sound_starts_once_though_it_has_a_short_pause() {
    assert_eq!(onsets_ms(record(&[103..150, 155..200, 617..640], &[], |_| 0)), [103, 617]);
}

#[test]
fn a_late_delivery_does_not_make_its_sound_late() {
    let held_up =
        |piece: usize| if (10..14).contains(&piece) { (14 - piece) * PIECE_MS } else { 0 };
    assert_eq!(onsets_ms(record(&[103..150, 617..640], &[], held_up)), [103, 617]);
}

#[test]
fn a_delay_that_every_delivery_has_counts_against_the_sound() {
    assert_eq!(onsets_ms(record(&[103..150, 617..640], &[], |_| 2)), [105, 619]);
}

#[test]
fn a_gap_of_a_millisecond_is_found_under_a_sound_and_is_no_onset() {
    let (recording, began) = record(&[100..200, 700..720], &[151..152, 402..433], |_| 0);
    assert_eq!(in_whole_ms(recording.gaps(&(began..began + ms(1000)))), [1, 31]);
    assert_eq!(onsets_ms((recording, began)), [100, 700]);
}

#[test]
fn silence_before_the_play_is_no_gap_but_a_tone_that_never_returns_is_one() {
    let (recording, began) = record(&[], &[0..200, 801..1000], |_| 0);
    assert_eq!(in_whole_ms(recording.gaps(&(began + ms(300)..began + ms(900)))), [199]);
    assert!(recording.gaps(&(began + ms(300)..began + ms(700))).is_empty());
}
