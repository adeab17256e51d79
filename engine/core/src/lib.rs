//! The part of the engine that needs no window, GPU or sound.
//!
//! A game is a set of pure functions ([`Rules`]) over plain data ([`GameData`]). This crate reads
//! that data from a [`Project`], reports its [`Problem`]s, and runs the rules in a [`Session`] that
//! can be changed, rewound, replayed and kept as a [`run`] file.
//!
//! ```
//! use nightjar_core::{Files, Rules, Seat, Session, load};
//! # use std::sync::Arc;
//! # use nightjar_core::{DataFile, FileKind, GameData, MapInfo, Parsed, Preload, Problems};
//!
//! #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
//! struct Tuning {
//!     /// How far a step goes.
//!     #[schemars(range(min = 1, max = 10))]
//!     stride_m: u32,
//! }
//! # impl DataFile for Tuning {
//! #     const PATH: &'static str = "assets/walk/rules.toml";
//! # }
//! # struct Data(Arc<Tuning>);
//! # impl GameData for Data {
//! #     const NAME: &'static str = "walk";
//! #     fn kinds() -> Vec<FileKind> { vec![FileKind::toml::<Tuning>()] }
//! #     fn gather(parsed: &Parsed) -> Option<Self> { parsed.one().map(Self) }
//! #     fn validate(&self, _: &mut Problems) {}
//! # }
//! struct Walk;
//!
//! impl Rules for Walk {
//!     fn step(walked_m: &mut u32, tuning: &Arc<Tuning>, _: &[(Seat, ())], _: &mut Vec<()>) {
//!         *walked_m += tuning.stride_m;
//!     }
//!     // ...
//! #   type Data = Data;
//! #   type World = Arc<Tuning>;
//! #   type State = u32;
//! #   type Input = ();
//! #   type Event = ();
//! #   fn maps(_: &Data) -> Vec<MapInfo> { vec![MapInfo::new("road", "Road", "")] }
//! #   fn build(data: &Data, _: &str) -> Option<Arc<Tuning>> { Some(data.0.clone()) }
//! #   fn tick_rate(_: &Arc<Tuning>) -> u32 { 60 }
//! #   fn start(_: &Arc<Tuning>, _: u64) -> u32 { 0 }
//! #   fn adapt(_: &mut u32, _: &Arc<Tuning>, _: &Arc<Tuning>) {}
//! #   fn bot(_: &u32, _: &Arc<Tuning>) {}
//! }
//!
//! let mut files = Files::default();
//! files.insert("assets/walk/rules.toml", "stride_m = 2".as_bytes());
//! let mut session = Session::<Walk>::new(load(&files)?, "road", 1).expect("a map");
//! for _ in 0..100 {
//!     session.step(&[], &mut Vec::new());
//! }
//! session.seek(30);
//! assert_eq!(*session.state(), 60);
//! # Ok::<(), Problems>(())
//! ```

mod color;
mod data;
mod field;
mod files;
mod job;
mod map_info;
mod media;
mod panics;
mod play;
mod presentation;
mod problem;
mod project;
mod renames;
mod rules;
pub mod run;
pub mod schema;
mod sound_levels;
mod storage;
mod text;
mod toml;
mod usage;
mod user;
mod words;

pub use color::Color;
pub use data::{
    BinaryFile, Broken, DataFile, FileKind, GameData, Import, ImportNotes, ImportedFile, LinkError,
    Loader, Named, Parsed, Preload, Problems, Reload, Validator, Version, load,
};
pub use field::{FieldPath, Step};
pub use files::{Bytes, Files, LinkedFiles, names};
/// The vector types of the engine's functions. They give the same bits on every machine.
pub use glam;
pub use job::{Job, Progress};
/// `sin`, `pow` and their kin, with the same bits on every machine.
pub use libm;
pub use map_info::{MapInfo, Win};
pub use panics::Panicked;
pub use play::{EndedRound, Playback, Session};
pub use problem::{Location, Problem, Severity};
pub use project::{Branding, Project, ProjectError, ProjectId, log_reload};
/// The traits that seed an [`Rng`] and draw from it.
pub use rand;
pub use renames::renames;
pub use rules::{Mark, MarkKind, Rng, Rules, Seat, TestControl, TimelineMarker, state_hash};
pub use storage::{UserFolders, save_atomically};
pub use user::{Saves, Scores};
pub use words::{Plural, Word, WordDeclaration, WordGroup, Words};

/// What the engine's other crates and the editor need of this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        data::{Change, Locator, Review, is_in_folder_of},
        panics::catch_panic,
        play::Clock,
        presentation::PresentationFiles,
        project::{
            MANIFEST, MAX_FILE_MIB, format_problem, pack, project_schemas, relative_path, unpack,
        },
        run::{
            folder::{file_stem, save_as_new},
            named::{StateTree, state_tree},
            opening::OpeningRun,
        },
        sound_levels::{SoundLevel, SoundLevels},
        text::{clean, minutes_and_seconds},
        usage::Usage,
        user::{SettingsFile, program_name},
        words::Vocabulary,
    };

    /// Sprites' and sounds' files.
    pub mod media {
        pub use crate::media::*;
    }

    /// Reading and writing TOML.
    pub mod toml {
        pub use crate::toml::*;
    }
}
