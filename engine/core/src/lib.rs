//! The part of the engine that needs no window, GPU or sound.
//!
//! A game is a set of pure functions ([`Rules`]) over plain data ([`GameData`]). This crate reads
//! that data from a [`Project`], reports its [`Problem`]s, and runs the rules in a [`Session`] that
//! can be changed, rewound and replayed.
//!
//! What this page shows is what a game's author may rely on. Hidden items serve the engine's other
//! crates and the editor, and may change in any release.

mod color;
mod data;
mod field;
mod job;
#[doc(hidden)]
pub mod media;

mod play;
mod problem;
mod project;
mod renames;
mod rules;
#[doc(hidden)]
pub mod schema;
#[doc(hidden)]
pub mod toml;
mod user;

pub use color::Color;
pub use data::{BinaryFile, Broken, DataFile, FileKind, GameData, Named, Parsed, Version, load};
pub use field::{FieldPath, Step};
/// The vector types of the engine's functions. They give the same bits on every machine.
pub use glam;
/// `sin`, `pow` and their kin, with the same bits on every machine.
pub use libm;
pub use play::{Session, TestControl};
pub use problem::{Location, Problem, Problems, Severity};
pub use project::{Bytes, Files, Project, ProjectError};
/// The traits that seed an [`Rng`] and draw from it.
pub use rand;
pub use renames::renames;
pub use rules::{MapInfo, Rng, Rules, Seat, state_hash};
#[doc(hidden)]
pub use {
    data::{Loader, Reload, Review, Usage, Validator, is_in_folder_of},
    job::{Job, Panicked, Progress},
    play::{Clock, EndedRound, Playback, TimelineMarker},
    problem::Locator,
    project::{
        MANIFEST, ProjectId, format_problem, log_reload, names, relative_path, save_atomically,
    },
    user::{Scores, SettingsFile, UserFolders},
};
