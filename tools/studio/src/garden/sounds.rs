//! The garden's sounds and music: wood, water and birds, in G major.

use anyhow::Result;

use crate::{
    Folder,
    synth::{
        Note, Track,
        Wave::{self, Bell, Noise, Saw, Sine, Triangle},
        hz, run,
    },
};

const MARIMBA: Wave = Bell(4.0);

/// A bass note, a chord's third above it, and the tune's six quavers as MIDI notes (0 rests).
type Bar = (i32, i32, [i32; 6]);

const MORNING: [Bar; 8] = [
    (43, 4, [74, 0, 71, 74, 79, 0]),
    (48, 4, [76, 0, 72, 76, 79, 0]),
    (43, 4, [74, 0, 71, 67, 69, 71]),
    (50, 4, [69, 0, 0, 0, 0, 0]),
    (52, 3, [71, 0, 76, 79, 83, 0]),
    (48, 4, [81, 0, 79, 76, 72, 0]),
    (50, 4, [74, 0, 78, 81, 78, 0]),
    (43, 4, [79, 0, 0, 0, 0, 0]),
];

const WEEDING: [Bar; 16] = [
    (43, 4, [67, 0, 71, 74, 0, 71]),
    (43, 4, [79, 0, 74, 71, 0, 0]),
    (48, 4, [72, 0, 76, 79, 0, 76]),
    (50, 4, [74, 72, 71, 69, 0, 0]),
    (43, 4, [67, 0, 71, 74, 0, 71]),
    (52, 3, [79, 0, 76, 71, 0, 0]),
    (50, 4, [69, 71, 72, 74, 0, 66]),
    (43, 4, [67, 0, 0, 0, 0, 0]),
    (52, 3, [76, 0, 76, 79, 78, 76]),
    (47, 3, [74, 0, 71, 0, 0, 0]),
    (48, 4, [72, 0, 72, 76, 74, 72]),
    (43, 4, [71, 0, 67, 0, 0, 0]),
    (45, 3, [69, 0, 72, 76, 0, 72]),
    (48, 4, [67, 0, 72, 76, 0, 79]),
    (50, 4, [78, 0, 74, 81, 0, 78]),
    (50, 4, [74, 0, 0, 72, 71, 69]),
];

pub(super) fn make(folder: &Folder) -> Result<()> {
    battle(folder)?;
    signals(folder)?;
    folder.sound(
        "music_menu",
        0.42,
        band(&MORNING, 0.3).with(6.0, chirp(2800.0)).with(6.14, chirp(3100.0)),
    )?;
    folder.sound("music_play", 0.3, band(&WEEDING, 0.24))
}

fn battle(folder: &Folder) -> Result<()> {
    let pop = |from_hz: f32| Note::new(Sine, from_hz, 0.05).slide(from_hz * 2.4);
    let rustle = |hz, length_s| Note::new(Noise, hz, length_s).attack(0.02).decay(3.0);
    let alone = |note| Track::once().with(0.0, note);
    folder.sound("beam", 0.2, alone(pop(380.0)))?;
    folder.sound("pulse", 0.16, alone(rustle(5200.0, 0.1)).with(0.1, rustle(4600.0, 0.16)))?;
    folder.sound("spores", 0.18, alone(rustle(900.0, 0.18).slide(400.0)))?;
    folder.sound(
        "caw",
        0.16,
        alone(
            Note::new(Saw, 620.0, 0.13)
                .slide(430.0)
                .vibrato(70.0, 2.0)
                .decay(1.5)
                .lowpass(2400.0, 1400.0),
        ),
    )?;
    folder.sound(
        "launch",
        0.32,
        alone(Note::new(Triangle, 130.0, 0.16).slide(330.0).vibrato(28.0, 1.0)),
    )?;
    folder.sound(
        "burst",
        0.38,
        alone(Note::new(Sine, 150.0, 0.16).slide(55.0)).with(0.0, rustle(1400.0, 0.18).gain(0.5)),
    )?;
    folder.sound(
        "stop",
        0.2,
        alone(Note::new(Sine, 900.0, 0.06).slide(260.0))
            .with(0.04, Note::new(MARIMBA, hz(86), 0.09).gain(0.4)),
    )?;
    folder.sound("split", 0.24, alone(pop(500.0)).with(0.05, pop(640.0)).with(0.1, pop(800.0)))?;
    folder.sound("deflect", 0.1, alone(Note::new(Bell(2.3), 1300.0, 0.03)))?;
    let bite = rustle(1500.0, 0.09).slide(500.0);
    folder.sound("leak", 0.55, alone(bite).with(0.14, bite).with(0.28, bite))
}

fn signals(folder: &Folder) -> Result<()> {
    let dig = Note::new(Noise, 600.0, 0.1).gain(0.7);
    folder.sound("build", 0.45, run(MARIMBA, &[67, 74], 0.08, 0.2).with(0.0, dig))?;
    folder.sound("upgrade", 0.45, run(MARIMBA, &[67, 71, 74, 79], 0.06, 0.22))?;
    folder.sound("sell", 0.4, run(MARIMBA, &[79, 74, 67], 0.06, 0.16))?;
    folder.sound("refuse", 0.32, run(MARIMBA, &[50, 49], 0.11, 0.12))?;
    folder.sound("pick", 0.22, run(MARIMBA, &[83], 0.0, 0.06))?;
    folder.sound("pace", 0.25, run(MARIMBA, &[74, 79], 0.05, 0.07))?;
    let buzz = Note::new(Saw, hz(50), 0.7).slide(hz(55)).vibrato(9.0, 0.7).attack(0.2).decay(0.6);
    folder.sound("wave", 0.34, Track::once().with(0.0, buzz.lowpass(900.0, 1800.0)))?;
    let song = [2400.0, 3000.0, 2700.0, 3400.0].into_iter().enumerate();
    folder.sound(
        "clear",
        0.3,
        song.fold(Track::once(), |track, (nth, hz)| track.with(0.11 * nth as f32, chirp(hz))),
    )?;
    folder.sound(
        "win",
        0.6,
        run(MARIMBA, &[67, 71, 74, 79, 74, 79, 83, 86, 91], 0.1, 0.6).reverb(0.7, 0.25),
    )?;
    folder.sound("lose", 0.55, run(Triangle, &[62, 61, 60, 55], 0.32, 0.7).reverb(0.6, 0.25))
}

fn chirp(from_hz: f32) -> Note {
    Note::new(Sine, from_hz, 0.08).slide(from_hz * 1.3).attack(0.015).decay(1.5).gain(0.2)
}

/// A flute over a marimba, in six-eight time.
fn band(bars: &[Bar], quaver_s: f32) -> Track {
    let mut track = Track::looped(bars.len() as f32 * 6.0 * quaver_s);
    for (bar, &(bass, third, tune)) in bars.iter().enumerate() {
        let chord = [0, 12 + third, 19, 7, 12 + third, 19];
        for (quaver, (midi, step)) in tune.into_iter().zip(chord).enumerate() {
            let at_s = (bar * 6 + quaver) as f32 * quaver_s;
            let gain = if quaver % 3 == 0 { 0.5 } else { 0.2 };
            track.add(at_s, Note::new(MARIMBA, hz(bass + step), 2.0 * quaver_s).gain(gain));
            if midi != 0 {
                let rests = tune[quaver + 1..].iter().take_while(|&&next| next == 0).count();
                let flute = Note::new(Triangle, hz(midi), (1 + rests) as f32 * quaver_s);
                track.add(at_s, flute.attack(0.04).decay(1.2).vibrato(5.5, 0.14).gain(0.4));
            }
        }
    }
    track.reverb(0.6, 0.18).bits(12)
}
