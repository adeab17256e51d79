//! Two loops for a night shift, in the sounds' A minor: one that waits, and one that works.

use anyhow::Result;

use crate::{
    Folder,
    synth::{Note, Track, Wave, hz},
};

/// A bass note, three notes of its chord, and the tune's four beats as MIDI notes (0 rests).
type Bar = (i32, [i32; 3], [i32; 4]);

const STANDBY: [Bar; 4] = [
    (45, [57, 60, 64], [76, 0, 72, 71]),
    (41, [57, 60, 65], [69, 0, 0, 72]),
    (48, [55, 60, 64], [79, 0, 76, 74]),
    (43, [55, 59, 62], [71, 0, 74, 0]),
];

const INCIDENT: [Bar; 16] = [
    (45, [57, 60, 64], [0, 0, 0, 0]),
    (45, [57, 60, 64], [0, 0, 0, 0]),
    (41, [57, 60, 65], [0, 0, 0, 0]),
    (43, [55, 59, 62], [0, 0, 0, 71]),
    (45, [57, 60, 64], [72, 0, 76, 0]),
    (45, [57, 60, 64], [74, 72, 69, 0]),
    (41, [57, 60, 65], [72, 0, 77, 76]),
    (40, [56, 59, 64], [71, 0, 0, 0]),
    (38, [57, 62, 65], [77, 0, 74, 0]),
    (45, [57, 60, 64], [76, 0, 72, 0]),
    (41, [57, 60, 65], [69, 72, 77, 81]),
    (43, [55, 59, 62], [79, 0, 74, 0]),
    (38, [57, 62, 65], [77, 0, 81, 0]),
    (45, [57, 60, 64], [76, 0, 72, 69]),
    (41, [57, 60, 65], [72, 0, 69, 0]),
    (40, [56, 59, 64], [68, 0, 71, 0]),
];

/// These are quiet, so that the game's sounds stay clear, and their hiss with them.
const BITS: u32 = 12;

pub(super) fn make(folder: &Folder) -> Result<()> {
    folder.sound("music_menu", 0.42, standby().bits(BITS))?;
    folder.sound("music_play", 0.3, incident().bits(BITS))
}

fn standby() -> Track {
    const BEAT_S: f32 = 0.9;
    let mut track = Track::looped(STANDBY.len() as f32 * 4.0 * BEAT_S);
    for (bar, (bass, chord, tune)) in STANDBY.into_iter().enumerate() {
        let at_s = |beat: f32| (bar as f32 * 4.0 + beat) * BEAT_S;
        let held = |wave, hz| Note::new(wave, hz, 5.0 * BEAT_S).attack(0.9).decay(0.5);
        track.add(at_s(0.0), held(Wave::Sine, hz(bass)).gain(0.5));
        for (midi, detune) in chord.into_iter().flat_map(|midi| [(midi, 0.998), (midi, 1.002)]) {
            track.add(
                at_s(0.0),
                held(Wave::Saw, hz(midi) * detune).lowpass(900.0, 350.0).gain(0.14),
            );
        }
        for (beat, midi) in tune.into_iter().enumerate().filter(|&(_, midi)| midi != 0) {
            track.add(at_s(beat as f32), Note::new(Wave::Bell(2.0), hz(midi), 1.3).gain(0.3));
        }
    }
    track.echo(0.75 * BEAT_S, 0.3)
}

fn incident() -> Track {
    const BEAT_S: f32 = 0.5;
    let mut track = Track::looped(INCIDENT.len() as f32 * 4.0 * BEAT_S);
    for (bar, (bass, chord, tune)) in INCIDENT.into_iter().enumerate() {
        let at_s = |beat: f32| (bar as f32 * 4.0 + beat) * BEAT_S;
        // The arpeggio's filter opens through the loop's first half, and closes through its second.
        let cutoff_hz = 1900.0 - 150.0 * (bar as f32 - 8.0).abs();
        for (step, nth) in [0, 1, 2, 1, 0, 2, 1, 2].into_iter().enumerate() {
            let beat = step as f32 / 2.0;
            let pluck = Note::new(Wave::Square, hz(chord[nth]), 0.22).lowpass(cutoff_hz, 300.0);
            track.add(at_s(beat + 0.25), pluck.gain(0.22));
            let pulse = Note::new(Wave::Saw, hz(bass), 0.22).lowpass(520.0, 160.0).decay(2.0);
            track.add(at_s(beat), pulse.gain(if step % 2 == 0 { 0.35 } else { 0.55 }));
        }
        for (beat, midi) in tune.into_iter().enumerate() {
            let at_s = at_s(beat as f32);
            track.add(at_s, Note::new(Wave::Sine, 120.0, 0.14).slide(45.0).gain(0.6));
            if beat % 2 == 1 && bar >= 4 {
                track.add(at_s, Note::new(Wave::Noise, 1800.0, 0.06).gain(0.14));
            }
            if midi != 0 {
                let lead = Note::new(Wave::Triangle, hz(midi), 0.85).attack(0.02).decay(2.5);
                track.add(at_s, lead.vibrato(5.0, 0.12).gain(0.3));
            }
        }
    }
    track
}
