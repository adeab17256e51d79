//! Night Paintball's sounds: compressed air, wet paint and snow, with chimes in D minor.

use anyhow::Result;

use crate::{
    Folder,
    synth::{
        Note, Track,
        Wave::{Bell, Noise, Saw, Sine, Triangle},
        hz,
    },
};

pub(super) fn make(folder: &Folder) -> Result<()> {
    arena(folder)?;
    props(folder)?;
    signals(folder)?;
    lantern(folder)?;
    folder.sound("wind", 0.1, wind())?;
    folder.sound("menu", 0.4, nocturne())
}

/// What is heard from a place.
fn arena(folder: &Folder) -> Result<()> {
    let pop = Note::new(Sine, 420.0, 0.07).slide(110.0).decay(5.0);
    let air = Note::new(Noise, 4200.0, 0.11).slide(1300.0).gain(0.7).decay(7.0);
    let bolt = Note::new(Triangle, 1500.0, 0.02).gain(0.2);
    folder.sound(
        "shot",
        0.5,
        Track::once().with(0.0, pop).with(0.0, air).with(0.05, bolt).reverb(0.25, 0.1),
    )?;
    folder.sound("splat", 0.45, splat(0.13))?;
    folder.sound("step", 0.2, crunch(5))?;
    folder.sound(
        "land",
        0.4,
        crunch(8).with(0.0, Note::new(Sine, 110.0, 0.12).slide(55.0).gain(1.5)),
    )?;
    let click = |pitch_hz| Note::new(Triangle, pitch_hz, 0.015).decay(8.0);
    folder.sound("torch", 0.25, Track::once().with(0.0, click(2400.0)).with(0.04, click(1700.0)))
}

/// What `props.toml` names for loose props and jump pads.
fn props(folder: &Folder) -> Result<()> {
    // Wood rings briefly, at pitches that are not in tune with each other.
    let wood = |pitch_hz: f32, length_s: f32| {
        let modes = [(1.0, 1.0), (1.6, 0.55), (2.7, 0.35), (4.1, 0.15)];
        let rap = Track::once().with(0.0, Note::new(Noise, 2200.0, 0.025).slide(700.0).gain(0.6));
        modes.into_iter().fold(rap, |track, (ratio, gain)| {
            track.with(
                0.0,
                Note::new(Sine, pitch_hz * ratio, length_s / ratio.sqrt()).decay(6.0).gain(gain),
            )
        })
    };
    folder.sound("keg", 0.6, wood(130.0, 0.3).reverb(0.3, 0.12))?;
    folder.sound("box", 0.55, wood(240.0, 0.14).reverb(0.3, 0.12))?;
    let twang = Note::new(Triangle, 110.0, 0.4).slide(520.0).decay(3.0);
    let air = Note::new(Noise, 500.0, 0.45).slide(3200.0).attack(0.08).gain(0.35);
    folder.sound("pad", 0.5, Track::once().with(0.0, twang).with(0.0, air).reverb(0.4, 0.2))
}

/// What tells the player about their own match.
fn signals(folder: &Folder) -> Result<()> {
    folder.sound("hit", 0.4, chime(&[86], 0.0, 0.11))?;
    folder.sound(
        "hurt",
        0.7,
        splat(0.2).with(0.0, Note::new(Sine, 150.0, 0.25).slide(50.0).gain(1.6)),
    )?;
    folder.sound("knockout", 0.55, chime(&[74, 81, 86], 0.07, 0.4).reverb(0.5, 0.25))?;
    let slump = Note::new(Saw, hz(50), 0.8).slide(hz(31)).lowpass(1500.0, 120.0).decay(2.0);
    folder.sound("out", 0.6, splat(0.3).with(0.03, slump).reverb(0.6, 0.25))?;
    folder.sound("return", 0.35, chime(&[62, 69, 74], 0.09, 0.5).reverb(0.6, 0.3))?;
    folder.sound("tick", 0.25, chime(&[81], 0.0, 0.08))?;

    let horn = |midi, length_s| {
        Note::new(Saw, hz(midi), length_s).attack(0.05).decay(1.0).lowpass(1500.0, 700.0)
    };
    let call = |first, second| {
        Track::once()
            .with(0.0, horn(first, 0.25))
            .with(0.25, horn(second, 0.9))
            .with(0.25, horn(second - 12, 0.9))
    };
    folder.sound("begin", 0.45, call(57, 62).reverb(0.9, 0.35))?;
    folder.sound("over", 0.45, call(62, 57).reverb(0.9, 0.35))
}

/// What `looks.toml` names for the lantern: brass, glass and a flame.
fn lantern(folder: &Folder) -> Result<()> {
    let clink = |pitch_hz, length_s| Note::new(Bell(2.76), pitch_hz, length_s).decay(6.0).gain(0.5);
    let flame =
        |from_hz, to_hz| Note::new(Noise, from_hz, 0.35).slide(to_hz).attack(0.08).gain(0.5);
    let taken = chime(&[69, 77, 81], 0.06, 0.25).with(0.0, clink(1900.0, 0.08));
    folder.sound("lantern_taken", 0.5, taken.with(0.02, flame(500.0, 1500.0)))?;
    let bounces = [(0.0, 1.0), (0.13, 0.6), (0.21, 0.4), (0.26, 0.25)];
    let thud = Track::once().with(0.0, Note::new(Sine, 140.0, 0.12).slide(70.0));
    let dropped = bounces.into_iter().fold(thud, |track, (at_s, gain)| {
        track.with(at_s, clink(1250.0 - 900.0 * at_s, 0.16).gain(gain))
    });
    folder.sound("lantern_dropped", 0.5, dropped)?;
    let lit = Track::once().with(0.0, flame(250.0, 1800.0));
    folder.sound("lantern_lit", 0.4, lit.with(0.18, Note::new(Bell(2.0), hz(74), 0.4)))?;
    let swell = |midi| {
        Note::new(Saw, hz(midi), 0.6).attack(0.04).decay(1.5).lowpass(1400.0, 600.0).gain(0.5)
    };
    let won = chime(&[74, 78, 81, 86], 0.08, 0.5).with(0.16, swell(50)).with(0.16, swell(57));
    folder.sound("lantern_won", 0.6, won)?;
    let lost = chime(&[69, 65, 61], 0.12, 0.45).with(0.2, swell(45));
    folder.sound("lantern_lost", 0.5, lost)
}

fn splat(length_s: f32) -> Track {
    let slap = Note::new(Noise, 2600.0, length_s).slide(500.0).decay(7.0);
    let drip = Note::new(Sine, 520.0, 0.05).slide(900.0).gain(0.2);
    let body = Note::new(Sine, 260.0, length_s / 2.0).slide(90.0).gain(0.7);
    Track::once().with(0.0, slap).with(0.0, body).with(length_s / 2.0, drip)
}

/// Snow gives way in several small collapses, each duller than the last.
fn crunch(grains: u8) -> Track {
    (0..grains).map(f32::from).fold(Track::once(), |track, grain| {
        let note =
            Note::new(Noise, 2600.0 - 230.0 * grain, 0.04).attack(0.004).gain(1.0 - grain / 10.0);
        track.with(0.017 * grain + 0.001 * grain * grain, note)
    })
}

fn chime(notes: &[i32], step_s: f32, length_s: f32) -> Track {
    let mut track = Track::once();
    for (nth, &midi) in (0_u8..).zip(notes) {
        track.add(f32::from(nth) * step_s, Note::new(Bell(2.0), hz(midi), length_s));
    }
    track
}

fn wind() -> Track {
    let mut track = Track::looped(8.0);
    for (at_s, from_hz, to_hz) in
        [(0.0, 260.0, 480.0), (2.1, 520.0, 300.0), (3.9, 220.0, 400.0), (6.0, 640.0, 280.0)]
    {
        let gust = Note::new(Noise, from_hz, 5.5).slide(to_hz).attack(2.4).decay(1.2);
        track.add(at_s, gust.lowpass(900.0, 600.0));
    }
    track
}

fn nocturne() -> Track {
    const BAR_S: f32 = 4.0;
    let chords = [[38, 57, 65, 76], [34, 53, 62, 72], [41, 57, 60, 67], [36, 55, 64, 74]];
    let mut track = Track::looped(4.0 * BAR_S);
    for (bar, chord) in (0_u8..).zip(chords) {
        let at_s = f32::from(bar) * BAR_S;
        for &midi in &chord[..3] {
            track.add(
                at_s,
                Note::new(Triangle, hz(midi), 1.4 * BAR_S).attack(1.2).decay(1.5).gain(0.5),
            );
        }
        for (beat, voice) in [(0.0, 3), (0.375, 2), (0.5, 1), (0.75, 2)] {
            track.add(
                at_s + beat * BAR_S,
                Note::new(Bell(2.0), hz(chord[voice] + 12), 1.6).gain(0.22),
            );
        }
    }
    track.echo(0.75, 0.3).reverb(1.2, 0.35)
}
