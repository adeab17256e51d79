//! A project whose sound can be taken apart again.
//!
//! The key's sound is the same in both ears, and a steady tone is opposite in them. So the sum of a
//! recording's channels is the one, and their difference is the other.

use std::{f32::consts::TAU, fmt::Write, io::Cursor};

use hound::{SampleFormat, WavSpec, WavWriter};
use nightjar_core::{Files, names};

use super::Recording;

pub(super) const TONE: &str = "assets/benchmark/tone.wav";
const TONE_HZ: u32 = 480;
const TONE_AMPLITUDE: f32 = 0.1;

/// A sound at 0 is not played at all. At this it is mixed like any other, but adds nothing.
const MUTED_PERCENT: f64 = 0.001;

/// `files` with the tone, and with every sound of `game` muted but the one called `heard`.
pub(super) fn for_measuring(files: &Files, game: &str, heard: &str) -> anyhow::Result<Files> {
    let (folder, mut levels) = (format!("assets/{game}/"), String::new());
    for path in files.paths().filter(|path| path.starts_with(&folder) && names::is_sound(path)) {
        let (name, _) = names::file_name(path).rsplit_once('.').unwrap_or_default();
        let volume = if name == heard { 100.0 } else { MUTED_PERCENT };
        // The shortest reach leaves out the same sound when another player makes it.
        let name = toml_edit::Value::from(name);
        writeln!(
            levels,
            "[[sounds]]\nname = {name}\nvolume_percent = {volume}\nreach_percent = 1"
        )?;
    }
    let mut files = files.clone();
    files.insert(folder + "sounds.toml", levels.into_bytes());
    files.insert(TONE, tone()?);
    Ok(files)
}

/// A second of the tone, which loops with no break.
fn tone() -> hound::Result<Vec<u8>> {
    let sample_rate = Recording::RATE_HZ;
    let spec = WavSpec {
        channels: 2,
        sample_rate,
        bits_per_sample: 32,
        sample_format: SampleFormat::Float,
    };
    let mut bytes = Vec::new();
    let mut writer = WavWriter::new(Cursor::new(&mut bytes), spec)?;
    for frame in 0..sample_rate {
        let turns = (frame * TONE_HZ % sample_rate) as f32 / sample_rate as f32;
        let sample = TONE_AMPLITUDE * (TAU * turns).sin();
        writer.write_sample(sample)?;
        writer.write_sample(-sample)?;
    }
    writer.finalize()?;
    Ok(bytes)
}
