//! The Nightjar editor and command line.
//!
//! The shell knows no game. Each game adds its own part by implementing [`Tools`], and is one line
//! in [`games::all`].
//!
//! This library serves the `nightjar` program and its tests. It is internal as a whole, and may
//! change in any release.

mod action;
mod audit;
pub mod balance;
pub mod cli;
mod context;
mod documents;
mod entry;
pub mod export;
pub mod folder;

mod ghost;
mod inspector;
mod kit;
pub mod objects;
mod picker;

mod play;

mod preferences;
mod recovery;
mod selection;
mod shell;
mod status;
mod tools;
pub mod viewport2d;
#[cfg(feature = "3d")]
pub mod viewport3d;
mod viewport_camera;
mod wheel;
pub mod widgets;
mod workspace;

pub use action::MapAction;
pub use context::{Context, EditContext, ViewportCommands};
pub use documents::{Documents, SaveStep, Side, Unsaved, ValueId};
pub use entry::GameEntry;
pub use ghost::{Ending, GhostOptions};
pub use kit::{ObjectList, tidy};
pub use picker::{Picked, Picker, Want};
pub use play::{Mode, Play};
pub use selection::{Selection, ValuePath};
pub use shell::{Editor, Options};
pub use tools::{DataOf, MapChange, NoTools, Panel, RulesOf, Tool, Tools};
pub use viewport_camera::ViewportCamera;
pub use workspace::{LiveFiles, Validation, change_maps, is_covered};
