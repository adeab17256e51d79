//! Cluster Defense, tested through its public interface.

mod balance;
mod campaign;
mod enemies;
mod game;
mod garden;
mod lab;
mod lockstep;
mod problems;
mod properties;
mod reload;
mod rules;
mod towers;
mod view;
