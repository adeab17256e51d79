//! Cluster Defense's sounds: the bleeps of a control room, in A minor so that they sit together.

use anyhow::Result;

use crate::{
    Folder,
    synth::{
        Note, Track,
        Wave::{Bell, Noise, Saw, Sine, Square, Triangle},
        hz, run,
    },
};

pub(super) fn make(folder: &Folder) -> Result<()> {
    battle(folder)?;
    specialists(folder)?;
    controls(folder)?;
    waves(folder)
}

/// These repeat many times a second, so they are short and quiet.
fn battle(folder: &Folder) -> Result<()> {
    let zap = Note::new(Square, 1900.0, 0.07).slide(620.0).lowpass(5000.0, 1500.0);
    folder.sound("beam", 0.16, Track::once().with(0.0, zap))?;

    let hum = Note::new(Saw, 110.0, 0.3).slide(82.0).lowpass(1400.0, 160.0).attack(0.015);
    let crackle = Note::new(Noise, 3200.0, 0.08).gain(0.2).decay(7.0);
    folder.sound("pulse", 0.28, Track::once().with(0.0, hum).with(0.0, crackle))?;

    let thump = Note::new(Sine, 240.0, 0.16).slide(70.0);
    let air = Note::new(Noise, 900.0, 0.1).slide(2200.0).gain(0.3);
    folder.sound("launch", 0.34, Track::once().with(0.0, thump).with(0.0, air))?;

    folder.sound("burst", 0.42, boom(0.36))?;

    let pop = Note::new(Triangle, hz(81), 0.05).slide(hz(69));
    let coin = Note::new(Bell(2.0), hz(93), 0.12).gain(0.5);
    folder.sound("stop", 0.22, Track::once().with(0.0, pop).with(0.035, coin))?;

    let alarm = |midi| Note::new(Saw, hz(midi), 0.16).decay(1.0).lowpass(2400.0, 900.0).gain(0.6);
    folder.sound("leak", 0.6, boom(0.3).with(0.0, alarm(58)).with(0.15, alarm(52)))
}

/// The towers and enemies of the campaign. Each has a register and a wave of its own.
fn specialists(folder: &Folder) -> Result<()> {
    let bubble = |from_hz: f32| Note::new(Sine, from_hz, 0.06).slide(from_hz * 2.2).decay(2.0);
    folder.sound(
        "poison",
        0.2,
        Track::once().with(0.0, bubble(330.0)).with(0.05, bubble(440.0)),
    )?;

    let whistle = Note::new(Triangle, hz(88), 0.09).slide(hz(100));
    let air = Note::new(Noise, 5000.0, 0.06).gain(0.35);
    folder.sound("flak", 0.17, Track::once().with(0.0, whistle).with(0.0, air))?;

    let mut arcs = Track::once();
    for (nth, midi) in [81, 76, 84, 72].into_iter().enumerate() {
        let arc = Note::new(Saw, hz(midi), 0.04).vibrato(110.0, 5.0).gain(1.0 - 0.2 * nth as f32);
        arcs.add(0.035 * nth as f32, arc);
    }
    folder.sound("chain", 0.2, arcs)?;

    let clamp = Note::new(Square, hz(52), 0.05).slide(hz(40));
    let ring = Note::new(Bell(1.41), hz(76), 0.3).vibrato(14.0, 0.6).gain(0.6);
    folder.sound("stun", 0.26, Track::once().with(0.0, clamp).with(0.02, ring))?;

    let mut swell = Track::once();
    for (nth, midi) in [57, 64, 69, 72].into_iter().enumerate() {
        swell.add(0.05 * nth as f32, Note::new(Triangle, hz(midi), 0.45).attack(0.1).decay(2.0));
    }
    folder.sound("aura", 0.42, swell)?;

    let rail = Note::new(Saw, 1400.0, 0.26).slide(55.0).lowpass(6000.0, 300.0);
    folder.sound("heavy", 0.5, boom(0.24).with(0.0, rail))?;

    folder.sound("split", 0.24, run(Square, &[57, 69, 81], 0.035, 0.04))?;
    folder.sound("deflect", 0.09, Track::once().with(0.0, Note::new(Bell(2.76), hz(98), 0.06)))?;
    let sink =
        Note::new(Square, hz(57), 0.7).slide(hz(33)).vibrato(18.0, 2.0).lowpass(2500.0, 200.0);
    folder.sound("boss_down", 0.65, boom(0.7).with(0.0, sink.gain(0.6)))
}

fn controls(folder: &Folder) -> Result<()> {
    let clunk = Note::new(Sine, 170.0, 0.09).slide(80.0).gain(1.4);
    folder.sound("build", 0.5, run(Triangle, &[69, 76], 0.06, 0.16).with(0.0, clunk))?;
    folder.sound(
        "upgrade",
        0.45,
        run(Bell(2.0), &[69, 72, 76, 81], 0.055, 0.22).echo(0.11, 0.2),
    )?;
    folder.sound("sell", 0.4, run(Bell(3.0), &[88, 84, 76], 0.05, 0.16))?;
    folder.sound("refuse", 0.3, run(Square, &[46, 45], 0.1, 0.11))?;
    folder.sound("pick", 0.22, run(Sine, &[88], 0.0, 0.045))?;
    folder.sound("pace", 0.26, run(Triangle, &[76, 81], 0.04, 0.05))
}

fn waves(folder: &Folder) -> Result<()> {
    let siren =
        Note::new(Saw, hz(57), 0.26).slide(hz(64)).lowpass(700.0, 2600.0).attack(0.04).decay(0.8);
    folder.sound(
        "wave",
        0.42,
        Track::once().with(0.0, siren).with(0.3, siren).reverb(0.4, 0.25),
    )?;
    folder.sound("clear", 0.45, run(Bell(1.0), &[72, 76, 79, 84], 0.08, 0.35).reverb(0.5, 0.25))?;

    let mut win = run(Bell(2.0), &[69, 73, 76, 81, 85, 88], 0.1, 0.4);
    for midi in [45, 57, 64, 73, 81] {
        win.add(0.6, Note::new(Triangle, hz(midi), 1.2).attack(0.03).decay(2.5).gain(0.45));
    }
    folder.sound("win", 0.65, win.reverb(0.8, 0.3))?;

    let power_down = Note::new(Saw, hz(57), 1.5).slide(hz(26)).lowpass(2600.0, 90.0).decay(1.5);
    folder.sound("lose", 0.7, boom(0.8).with(0.05, power_down).reverb(0.7, 0.3))
}

fn boom(length_s: f32) -> Track {
    let body = Note::new(Sine, 130.0, length_s).slide(42.0);
    Track::once()
        .with(0.0, body)
        .with(0.0, Note::new(Noise, 1100.0, length_s).slide(120.0).gain(0.8).decay(5.0))
}
