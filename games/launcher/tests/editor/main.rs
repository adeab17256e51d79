//! The editor's and the command line's tests.

#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod benches;
mod branding;
mod broken_maps;
mod commands;
mod defense;
mod documents;
mod drags;
mod editor_window;
mod exports;
mod fit;
mod formats;
mod fourth_game;
mod game_window;
mod gamepads;
mod hosting_window;
mod input;
mod inspector;
mod kit_2d;
mod kit_3d;
mod lander;
mod limits;
mod new_game;
mod next_map;
mod number_fields;
mod outliner;
mod own_program;
mod schemas;

mod menus;
mod moving;
mod mutations;
mod online;
mod paintball;
mod pins;
mod player;
mod program;
mod projects;
mod recordings;
mod renaming;
mod rig;
mod runs;
mod selection;
mod several_objects;
mod sheets;
mod slow_frames;
mod timeline;
mod toy;
mod undo;
mod unused_files;
mod viewport;
mod words;
