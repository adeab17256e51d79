//! The game as a player meets it: by its labels, keys, pictures and sounds.

mod behaviours;
mod look;
mod player;
mod playing;
mod projects;
mod screens;
