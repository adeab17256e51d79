//! The Nightjar editor and its command line, for any game.
//!
//! A game's `main` ends in [`run`], which gives it `edit`, `play`, `check`, `sim`, `replay`,
//! `shot` and `export`. What it passes says what the viewport can do:
//!
//! | Tools | Give |
//! |---|---|
//! | [`NoTools`] | The inspector, Problems, undo, the Timeline, the ghost, Balance and Fit |
//! | [`Tools2d`](viewport2d::Tools2d), or `Tools3d` with the feature `3d` | Those, and picking, moving and placing a map's objects |
//! | Your own [`Tools`] | Those, and your own tools and panels |
//!
//! ```no_run
//! use std::{marker::PhantomData, process::ExitCode};
//!
//! use nightjar_app::View;
//! use nightjar_core::{DataFile, glam::DVec2};
//! use nightjar_editor::{
//!     ObjectList,
//!     viewport2d::{Level2d, Tools2d},
//! };
//!
//! #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
//! struct Garden {
//!     /// Where each lamp hangs.
//!     lamps: Vec<[f64; 2]>,
//! }
//!
//! impl DataFile for Garden {
//!     const PATH: &'static str = "assets/moths/gardens/*.toml";
//! }
//!
//! struct Level<V>(PhantomData<V>);
//!
//! impl<V: View> Level2d for Level<V> {
//!     type View = V;
//!     type Map = Garden;
//!
//!     const LISTS: &'static [ObjectList] = &[ObjectList::new("lamps")];
//!
//!     fn extent(_: &Garden) -> [DVec2; 2] {
//!         [DVec2::new(-8.0, -4.5), DVec2::new(8.0, 4.5)]
//!     }
//! }
//!
//! fn edit<V: View>() -> ExitCode {
//!     nightjar_editor::run::<Tools2d<Level<V>>>()
//! }
//! ```

mod action;
mod audit;
pub mod balance;
mod cargo;
pub mod cli;
mod context;
mod documents;
mod entry;
mod export;
pub mod fit;
pub mod folder;
mod ghost;
mod import;
mod inspector;
mod kit;
mod live_code;
pub mod objects;
mod picker;
mod play;
mod preferences;
mod presentation;
mod projection;
mod recovery;
mod runs;
pub mod schemas;
mod selection;
pub mod sheet;
mod shell;
mod status;
mod tool_state;
mod tools;
mod value_path;
pub mod viewport2d;
#[cfg(feature = "3d")]
pub mod viewport3d;
mod viewport_camera;
mod wheel;
pub mod widgets;
mod workspace;

pub use action::MapAction;
/// The error type of a game's own [`Sim`](cli::Sim).
pub use anyhow;
/// What the options of a game's own [`Sim`](cli::Sim) are derived with.
pub use clap;
pub use cli::run;
pub use context::{Context, EditContext, ViewportCommands};
pub use documents::{Documents, SaveStep, Side, Unsaved, ValueId};
/// The version of egui_plot that [`widgets::small_plot`] gives a plot of.
pub use egui_plot;
pub use entry::GameEntry;
pub use ghost::{Ending, GhostOptions};
pub use kit::{ObjectList, Pose, tidy};
pub use picker::{Picked, Picker, Want};
pub use play::{Mode, Play};
pub use selection::Selection;
/// What a file's values are in a [`Documents::tree`].
pub use serde_json::Value;
pub use shell::{Editor, Options};
pub use tool_state::ToolState;
pub use tools::{DataOf, MapChange, NoTools, Panel, RulesOf, Tool, Tools};
pub use value_path::ValuePath;
pub use viewport_camera::ViewportCamera;
pub use workspace::{LiveFiles, Validation, change_maps, is_covered};
