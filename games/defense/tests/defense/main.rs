//! Cluster Defense, tested through its public interface.

mod balance;
mod game;
mod lockstep;
mod problems;
mod properties;
mod reload;
mod rules;
mod view;
