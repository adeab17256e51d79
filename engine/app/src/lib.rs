//! Runs any game in a window.
//!
//! A game's author implements [`View`] beside the game's rules, and hands [`Game::of`] it to
//! [`play`]. The window, input, menus, settings, scores and hot reload come from here.
//!
//! What this page shows is what a game's author may rely on. Hidden items serve the editor and the
//! built-in games, and may change in any release.

mod controls;
mod input_queue;
#[doc(hidden)]
pub mod menus;
#[doc(hidden)]
pub mod online;
mod paint;
mod platform;
mod player;
mod runner;
mod settings;
#[doc(hidden)]
pub mod theme;
mod view;
mod window;

pub use controls::{Action, Button, Controls};
/// The version of egui that a HUD is written in.
pub use egui;
pub use player::{Game, Launch, play};
pub use view::{Frame, NoOptions, Preferences, Request, View};
pub use window::WindowError;
#[doc(hidden)]
pub use {
    platform::Platform,
    player::{Player, fresh_seed},
    runner::{GameRunner, Pilot, Remote, RunOptions, StateView, screenshot},
    settings::{LiveSettings, Settings},
    window::{
        Program, WindowOptions,
        pacing::{Alarm, shortest_frame},
        placement::{fitted_size, pin_pointer},
        run_window,
    },
};
