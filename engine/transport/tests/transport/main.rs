//! The real transport, on loopback and in a network namespace.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod addresses;
#[cfg(target_os = "linux")]
mod discovery;
mod keys;
mod sockets;
