//! Cluster Defense, tested through its public interface.

mod balance;
mod game;
mod problems;
mod properties;
mod reload;
mod rules;
