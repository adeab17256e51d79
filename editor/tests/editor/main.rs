//! The editor's and the command line's tests.

#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod benches;
mod commands;
mod defense;
mod documents;
mod editor_window;
mod formats;
mod fourth_game;
mod game_window;
mod hosting_window;
mod inspector;
mod lander;
mod limits;
mod mutations;
mod online;
mod paintball;
mod projects;
mod rig;
mod timeline;
mod toy;
mod undo;
mod viewport;
