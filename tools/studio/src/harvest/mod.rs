//! The files of the 3D example.

mod farm;
mod farmer;

use anyhow::Result;

use crate::{
    Folder,
    synth::{
        Note, Track,
        Wave::{Bell, Triangle},
        hz,
    },
};

pub(crate) fn make(folder: &Folder) -> Result<()> {
    folder.model("characters", "farmer", farmer::farmer())?;
    folder.model("models", "barn", farm::barn())?;
    folder.model("models", "cart", farm::cart())?;
    let pluck = Note::new(Triangle, hz(67), 0.06).slide(hz(79));
    let chime = Note::new(Bell(2.0), hz(86), 0.22).gain(0.6);
    folder.sound("pick", 0.4, Track::once().with(0.0, pluck).with(0.05, chime))
}
