//! The Nightjar editor and command line.
//!
//! This library serves the `nightjar` program and its tests. It is internal as a whole, and may
//! change in any release.

pub mod cli;
pub mod games;
pub mod ship;
