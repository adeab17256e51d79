//! Harvest: run and jump round an island, and gather its apples before time runs out.

pub mod data;
mod physics;
pub mod rules;
#[cfg(feature = "editor")]
pub mod tools;
pub mod view;
