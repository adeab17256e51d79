//! The effects.

use anyhow::Result;

use super::BITS;
use crate::{
    Folder,
    synth::{Note, Track, Wave, hz},
};

pub(super) fn make(folder: &Folder) -> Result<()> {
    let save = |name, peak, track: Track| folder.sound(name, peak, track.bits(BITS));
    save("jingle", 0.55, run(&[67, 72, 76, 74, 79, 84], 0.13, 0.9).reverb(0.8, 0.3))?;
    save("ready", 0.3, run(&[72, 79], 0.08, 0.25))?;
    save("thrust", 0.4, roar(&[(110.0, 1.0), (420.0, 0.45), (2400.0, 0.08)]))?;
    save("turn", 0.13, roar(&[(3400.0, 1.0), (900.0, 0.3)]))?;
    save("dock", 0.65, dock())?;
    save("crash", 0.8, crash())?;
    save("reveal", 0.5, reveal())?;
    save("empty", 0.45, empty())?;
    save("count", 0.18, Track::once().with(0.0, Note::new(Wave::Triangle, hz(84), 0.04)))?;
    save("total", 0.4, run(&[88, 95], 0.07, 0.6))?;
    let fanfare = run(&[60, 64, 67, 72, 67, 72, 76, 79, 76, 79, 84], 0.11, 1.4);
    save("win", 0.6, fanfare.reverb(1.0, 0.3))?;
    save("bonk", 0.8, bonk())?;
    save("refuel", 0.5, refuel())?;
    save("wind", 0.2, wind())?;
    save("hover", 0.13, hover())?;
    save("step", 0.3, step())?;
    save("lose", 0.5, trombone())
}

/// Notes one after another, of which the last rings on.
fn run(notes: &[i32], step_s: f32, ring_s: f32) -> Track {
    let mut track = Track::once();
    for (index, &midi) in notes.iter().enumerate() {
        let length_s = if index + 1 == notes.len() { ring_s } else { step_s * 2.0 };
        let at_s = index as f32 * step_s;
        track.add(at_s, Note::new(Wave::Bell(2.0), hz(midi), length_s));
        track.add(at_s, Note::new(Wave::Triangle, hz(midi - 12), length_s).gain(0.5));
    }
    track
}

/// Steady noise: overlapping swells in each band, so that the loop has neither seam nor pulse.
fn roar(bands: &[(f32, f32)]) -> Track {
    let mut track = Track::looped(1.0);
    for swell in 0..8 {
        for &(hz, gain) in bands {
            let note = Note::new(Wave::Noise, hz, 1.0).attack(0.25).decay(0.0).gain(gain);
            track.add(swell as f32 / 8.0, note);
        }
    }
    track
}

/// A clunk, the ratchet that screws the head on, and a chord.
fn dock() -> Track {
    let mut track = Track::once().with(0.0, Note::new(Wave::Sine, 170.0, 0.16).slide(60.0));
    for click in 0..5 {
        let note = Note::new(Wave::Noise, 1800.0 + 300.0 * click as f32, 0.03).gain(0.7);
        track.add(0.04 * click as f32, note);
    }
    for (index, midi) in [72, 76, 79, 84].into_iter().enumerate() {
        track.add(0.24 + 0.07 * index as f32, Note::new(Wave::Bell(2.0), hz(midi), 0.8).gain(0.4));
    }
    track.reverb(0.6, 0.25)
}

/// A bang, a spring, and a hubcap that takes its time to settle.
fn crash() -> Track {
    let mut track = Track::once()
        .with(0.0, Note::new(Wave::Noise, 1600.0, 0.6).slide(70.0).gain(1.4))
        .with(0.0, Note::new(Wave::Sine, 130.0, 0.35).slide(38.0))
        .with(0.0, Note::new(Wave::Bell(1.41), 310.0, 0.5).gain(0.5))
        .with(
            0.16,
            Note::new(Wave::Triangle, 190.0, 0.6).slide(330.0).vibrato(17.0, 4.0).gain(0.5),
        );
    let (mut at_s, mut gap_s) = (0.55, 0.19);
    for _ in 0..12 {
        track.add(at_s, Note::new(Wave::Bell(2.76), 880.0, 0.1).gain(0.08 + gap_s));
        at_s += gap_s;
        gap_s *= 0.8;
    }
    track.reverb(0.4, 0.2)
}

/// A puff, and a jeer.
fn reveal() -> Track {
    let jeer = |midi| Note::new(Wave::Square, hz(midi), 0.16).lowpass(2400.0, 900.0).decay(1.0);
    Track::once()
        .with(0.0, Note::new(Wave::Noise, 500.0, 0.3).slide(2400.0).attack(0.02).gain(1.5))
        .with(0.14, jeer(79).gain(0.5))
        .with(0.3, jeer(76).gain(0.5).vibrato(12.0, 0.6))
}

/// The motor coughs, and there is a small "uh-oh".
fn empty() -> Track {
    let mut track = Track::once();
    for at_s in [0.0, 0.08, 0.19] {
        track.add(at_s, Note::new(Wave::Noise, 260.0, 0.08).gain(1.5));
    }
    let voice = |midi, length_s| Note::new(Wave::Triangle, hz(midi), length_s).decay(1.0);
    track.with(0.34, voice(76, 0.12)).with(0.52, voice(71, 0.3).slide(hz(69)))
}

fn trombone() -> Track {
    let mut track = Track::once();
    for (index, midi) in [58, 57, 56, 55].into_iter().enumerate() {
        let (length_s, waver) = if index == 3 { (1.3, 0.6) } else { (0.36, 0.0) };
        let note = Note::new(Wave::Saw, hz(midi), length_s).attack(0.05).decay(0.8);
        track.add(0.4 * index as f32, note.lowpass(1500.0, 420.0).vibrato(6.0, waver));
    }
    track.reverb(0.5, 0.2)
}

/// A hollow knock, a spring, and grit that trickles down.
fn bonk() -> Track {
    let spring = Note::new(Wave::Triangle, 330.0, 0.5).slide(150.0).vibrato(15.0, 3.0).gain(0.45);
    let mut track = Track::once()
        .with(0.0, Note::new(Wave::Bell(1.5), 240.0, 0.22).slide(150.0).gain(1.2))
        .with(0.0, Note::new(Wave::Sine, 120.0, 0.3).slide(45.0))
        .with(0.0, Note::new(Wave::Noise, 900.0, 0.25).slide(120.0))
        .with(0.14, spring);
    for (at_s, hz) in
        [(0.34, 1900.0), (0.45, 1300.0), (0.52, 2400.0), (0.66, 1500.0), (0.74, 2100.0)]
    {
        track.add(at_s, Note::new(Wave::Noise, hz, 0.04).gain(0.3));
    }
    track.reverb(0.6, 0.3)
}

/// Three gulps, each higher, and a ding.
fn refuel() -> Track {
    let mut track = Track::once();
    for (at_s, hz) in [(0.0, 240.0), (0.09, 300.0), (0.18, 380.0)] {
        track.add(at_s, Note::new(Wave::Sine, hz, 0.1).slide(2.2 * hz).attack(0.01).decay(2.0));
    }
    track.with(0.29, Note::new(Wave::Bell(2.0), hz(88), 0.35).gain(0.55))
}

/// Swells of air that rise and fall in pitch, and overlap all round the loop.
fn wind() -> Track {
    let mut track = Track::looped(2.0);
    for (swell, (from, to)) in
        [(380.0, 820.0), (700.0, 420.0), (480.0, 1000.0), (880.0, 360.0)].into_iter().enumerate()
    {
        let note = Note::new(Wave::Noise, from, 1.5).slide(to).lowpass(from, to);
        track.add(0.5 * swell as f32, note.attack(0.375).decay(0.0));
    }
    track
}

/// A low chord that throbs. Every pitch is a whole number of hertz, so the loop has no seam.
fn hover() -> Track {
    let mut track = Track::looped(1.0);
    for (hz, gain) in [(110.0, 1.0), (113.0, 0.5), (165.0, 0.5), (220.0, 0.35), (331.0, 0.15)] {
        track.add(0.0, Note::new(Wave::Sine, hz, 2.0).attack(0.5).decay(0.0).gain(gain));
    }
    track
}

/// A small tin foot.
fn step() -> Track {
    Track::once()
        .with(0.0, Note::new(Wave::Bell(2.76), 420.0, 0.07).decay(7.0))
        .with(0.0, Note::new(Wave::Sine, 150.0, 0.06).slide(90.0))
}
