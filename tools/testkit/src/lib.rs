//! What the workspace's tests share. Nothing here is offered to a game's author.

mod gltf;
mod project;
mod seeded;
mod window;

use std::{
    process::{Child, Command},
    time::{Duration, Instant},
};

pub use gltf::{Gltf, box_corners, png};
pub use project::{Scratch, assembled, edited, shipped};
pub use seeded::seeded;
pub use serde_json::json;
pub use window::{Desktop, Running};

/// Only a test that is going to fail waits this long, so it can be generous to a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// Calls `probe` until it gives something.
///
/// # Panics
/// If it gives nothing for two minutes. `what` completes "gave up waiting for".
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_millis(2), Duration::from_millis(250)),
        );
    }
}

/// Waits, as [`wait_for`] does, until `holds`.
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// Sends `child` the signal called `name`, such as `STOP`.
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().expect("a shell").success());
}
