//! The files of the 3D example.

mod farm;
mod farmer;

use anyhow::Result;

use crate::{
    Folder,
    synth::{
        Note, Track,
        Wave::{Bell, Noise, Sine, Triangle},
        hz,
    },
};

pub(crate) fn make(folder: &Folder) -> Result<()> {
    folder.model("characters", "farmer", farmer::farmer())?;
    folder.model("models", "barn", farm::barn())?;
    folder.model("models", "cart", farm::cart())?;
    let hollow = Note::new(Sine, 170.0, 0.14).slide(85.0).decay(5.0);
    let skin = Note::new(Noise, 900.0, 0.04).slide(300.0).gain(0.35);
    folder.sound("bump", 0.5, Track::once().with(0.0, hollow).with(0.0, skin))?;
    let pluck = Note::new(Triangle, hz(67), 0.06).slide(hz(79));
    let chime = Note::new(Bell(2.0), hz(86), 0.22).gain(0.6);
    folder.sound("pick", 0.4, Track::once().with(0.0, pluck).with(0.05, chime))
}
