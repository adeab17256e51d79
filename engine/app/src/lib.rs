//! Runs any game in a window.
//!
//! A game's author implements [`View`] beside the game's rules, and hands it to [`run`]. The window,
//! input, menus, settings, scores, replays and hot reload come from here. With no window, [`screenshot`]
//! draws a game, and a [`GameRunner`] plays one frame by frame.
//!
//! ```no_run
//! use std::process::ExitCode;
//!
//! use nightjar_app::{Action, Button, Frame, View, egui::Key};
//!
//! const JUMP: Action = Action::new("jump", "Jump", Button::Key(Key::Space));
//!
//! /// For `View::input`. The player may have put the action on another key.
//! fn wants_to_jump<V: View>(frame: &Frame<'_, V>) -> bool {
//!     frame.controls.pressed(JUMP)
//! }
//!
//! /// The whole of a game's `main`.
//! fn play<V: View>() -> ExitCode {
//!     nightjar_app::run::<V>()
//! }
//! ```

pub mod coverage;
mod export;
mod fonts;
mod hud_sprites;
mod input;
pub mod menus;
pub mod online;
mod paint;
mod platform;
mod player;
mod runner;
mod settings;
mod star;
mod system;
pub mod theme;
mod view;
mod window;
mod words;

/// The version of egui that a HUD is written in.
pub use egui;
pub use hud_sprites::paint_sprite;
pub use input::{
    Action, Button, Controls, InputDevice, PadButton, PadEvent, Side, TouchControl, send_pad_event,
};
pub use platform::{Platform, watch_project};
pub use player::{Game, Launch, Player, fresh_seed, play, run, run_one_of};
pub use runner::{
    GameRunner, Pilot, Remote, RunOptions, StateView, Viewpoint, map_screenshot, screenshot,
};
pub use settings::{GamepadSettings, LiveSettings, Settings};
pub use star::paint_star;
pub use system::run_window;
pub use view::{Frame, HudLayout, NoOptions, Preferences, Request, View};
pub use window::{Program, WindowError, WindowOptions, WindowPlace};

/// What the engine's other crates and the editor need of this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        export::{
            PLAYERS, SiteMaker, StartFile, carried_player, icon, icon_problem, png, read_folder,
            web_site,
        },
        fonts::{font_problems, letters_without_font},
        menus::keys::EDITOR_KEYS,
        platform::set_unsaved,
        system::report_failure,
        window::{
            pacing::{Alarm, shortest_frame},
            placement::{fitted_size, pin_pointer},
        },
        words::{file_kinds, vocabulary},
    };
}
