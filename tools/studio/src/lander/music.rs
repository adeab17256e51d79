//! Two loops for a small oom-pah band: a stroll for the menus, and a tiptoe for the flight.

use anyhow::Result;

use super::BITS;
use crate::{
    Folder,
    synth::{Note, Track, Wave, hz},
};

/// A chord's root and third, and the tune's eight quavers as MIDI notes (0 rests).
type Bar = (i32, i32, [i32; 8]);

const MAJOR: i32 = 4;
const MINOR: i32 = 3;

const STROLL: [Bar; 8] = [
    (48, MAJOR, [67, 0, 72, 76, 0, 74, 72, 0]),
    (45, MAJOR, [73, 0, 76, 79, 0, 0, 76, 0]),
    (50, MINOR, [77, 0, 74, 69, 0, 72, 74, 77]),
    (43, MAJOR, [76, 75, 74, 0, 67, 0, 0, 0]),
    (48, MAJOR, [67, 0, 72, 76, 0, 79, 81, 79]),
    (41, MAJOR, [81, 0, 77, 72, 0, 0, 74, 75]),
    (43, MAJOR, [76, 79, 0, 74, 0, 71, 74, 0]),
    (48, MAJOR, [72, 0, 0, 67, 72, 0, 0, 0]),
];

const TIPTOE: [Bar; 16] = [
    (45, MINOR, [69, 0, 72, 0, 76, 0, 75, 76]),
    (45, MINOR, [0, 0, 72, 0, 69, 0, 0, 0]),
    (40, MAJOR, [68, 0, 71, 0, 76, 0, 75, 76]),
    (40, MAJOR, [0, 0, 71, 0, 68, 0, 0, 0]),
    (45, MINOR, [69, 0, 72, 0, 76, 0, 81, 0]),
    (50, MINOR, [77, 76, 74, 0, 77, 0, 0, 0]),
    (40, MAJOR, [76, 0, 74, 0, 72, 0, 71, 0]),
    (45, MINOR, [69, 0, 0, 64, 69, 0, 0, 0]),
    (41, MAJOR, [0, 72, 77, 0, 81, 0, 77, 0]),
    (48, MAJOR, [79, 78, 79, 0, 76, 0, 0, 0]),
    (50, MINOR, [0, 69, 74, 0, 77, 0, 74, 0]),
    (45, MINOR, [76, 75, 76, 0, 72, 0, 0, 0]),
    (41, MAJOR, [0, 72, 77, 0, 81, 0, 84, 0]),
    (47, MAJOR, [83, 0, 78, 0, 75, 0, 71, 0]),
    (40, MAJOR, [76, 0, 0, 76, 75, 0, 74, 0]),
    (40, MAJOR, [0, 72, 0, 71, 0, 68, 64, 0]),
];

pub(super) fn make(folder: &Folder) -> Result<()> {
    let chimes = |midi| Note::new(Wave::Bell(3.0), hz(midi), 0.7).gain(0.5);
    folder.sound("music_title", 0.7, band(&STROLL, 116.0, chimes))?;
    let pluck = |midi| Note::new(Wave::Square, hz(midi), 0.26).lowpass(3200.0, 500.0).gain(0.55);
    folder.sound("music_flight", 0.55, band(&TIPTOE, 144.0, pluck))
}

fn band(bars: &[Bar], beats_per_minute: f32, lead: impl Fn(i32) -> Note) -> Track {
    const SWING: f32 = 0.6;
    let beat_s = 60.0 / beats_per_minute;
    let mut track = Track::looped(bars.len() as f32 * 4.0 * beat_s);
    for (bar, &(root, third, tune)) in bars.iter().enumerate() {
        for (quaver, midi) in tune.into_iter().enumerate() {
            let at_s = ((bar * 4 + quaver / 2) as f32 + (quaver % 2) as f32 * SWING) * beat_s;
            if midi != 0 {
                track.add(at_s, lead(midi));
            }
            track.add(at_s, Note::new(Wave::Noise, 7000.0, 0.035).gain(0.12));
            if quaver % 4 == 0 {
                let tuba = Note::new(Wave::Saw, hz(root - 5 * (quaver as i32 / 4)), beat_s * 0.8);
                track.add(at_s, tuba.attack(0.02).decay(2.0).lowpass(700.0, 200.0).gain(0.7));
                track.add(at_s, Note::new(Wave::Sine, 110.0, 0.1).slide(50.0).gain(0.4));
            } else if quaver % 4 == 2 {
                for step in [0, third, 7] {
                    track
                        .add(at_s, Note::new(Wave::Triangle, hz(root + 12 + step), 0.18).gain(0.2));
                }
                track.add(at_s, Note::new(Wave::Noise, 2200.0, 0.07).gain(0.22));
            }
        }
    }
    track.reverb(0.7, 0.22).bits(BITS)
}
