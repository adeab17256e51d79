//! Tests of the server, its links, prediction and lockstep, on a small game of their own.
#![allow(clippy::unwrap_used, reason = "the tests' helpers are not #[test] functions")]

mod channel;
mod cluster;
mod decoder;
mod hosting;
mod lobby;
mod lockstep;
mod prediction;
mod queue;
mod tally;
mod transfer;
mod wire;
