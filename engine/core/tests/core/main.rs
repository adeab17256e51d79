//! The engine's core, tried on a toy game.

mod checking;
mod exports;
mod jobs;
mod long_lists;
mod overrides;
mod preloading;
mod progress;
mod reading;
mod reloading;
mod runs;
mod saves;
mod timeline;
mod toy;
mod user_files;
mod words;
mod writing;
