//! Cluster Defense's part of the editor and of the command line.

mod sim;

pub(crate) use sim::DefenseSim;
