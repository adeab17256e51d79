//! The real server and real clients, on loopback.
#![allow(clippy::unwrap_used, reason = "the tests' helpers are not #[test] functions")]

mod bad_links;
mod cluster;
mod direct;
mod nginx;
mod programs;
mod relay;
