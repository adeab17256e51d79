//! Sounds as other programs write them.

use nightjar_audio::{Audio, internal::check};
use nightjar_core::Files;

use crate::{PATH, SECOND, level, project};

const TONES: [(&str, &[u8]); 3] = [
    ("OGG", include_bytes!("tone.ogg")),
    ("flac", include_bytes!("tone.flac")),
    ("Mp3", include_bytes!("tone.mp3")),
];

fn loudness(files: &Files) -> f32 {
    let (mut audio, capture) = Audio::capturing(files);
    audio.play(PATH);
    assert_eq!(audio.problems(), []);
    capture.peak(SECOND / 5)
}

#[test]
fn a_sound_is_found_by_its_name_in_any_format_and_wav_comes_last() {
    for (ending, bytes) in TONES {
        let mut files = Files::from_iter([(PATH.replace("wav", ending), bytes)]);
        assert!(loudness(&files) > 0.3, "{ending}");
        files.insert(PATH, level(0.01, 2205, 22_050));
        assert!(loudness(&files) > 0.3, "{ending} beside a quiet WAV");
    }
}

#[test]
fn a_wav_whose_header_overstates_its_length_plays_what_it_holds() {
    let whole = level(0.25, 2205, 22_050);
    let data_at = whole.windows(4).position(|word| word == b"data").expect("a data chunk") + 4;
    let (riff, data) = (whole.len() as u32 - 8, 4 * 2205);
    for (riff, data) in
        [(u32::MAX, u32::MAX), (0x7fff_f000 + riff - data, 0x7fff_f000), (riff + 8, data + 8)]
    {
        let mut bytes = whole.clone();
        bytes[4..8].copy_from_slice(&riff.to_le_bytes());
        bytes[data_at..data_at + 4].copy_from_slice(&data.to_le_bytes());
        assert_eq!(check(&project(bytes.clone())), [], "{data}");
        assert!(loudness(&project(bytes)) > 0.2, "{data}");
    }
}
