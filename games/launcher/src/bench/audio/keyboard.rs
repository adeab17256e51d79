//! Key presses that come from the X server, as a keyboard's do.

use std::{
    env,
    io::Write,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};

/// One xdotool for all presses, so that none waits for a program to start.
pub(super) struct Keyboard(Child);

impl Keyboard {
    pub(super) fn start() -> anyhow::Result<Self> {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        ensure!(
            is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"),
            "keys can be pressed only on an X11 display: set DISPLAY, and unset WAYLAND_DISPLAY"
        );
        let mut xdotool = Command::new("xdotool");
        xdotool.arg("-").stdin(Stdio::piped()).stdout(Stdio::null());
        xdotool.spawn().map(Self).context("xdotool, which presses the keys, could not be started")
    }

    /// Holds down the key that X11 calls `name`, and returns the moment just before it went down.
    pub(super) fn press(&mut self, name: &str, held: Duration) -> anyhow::Result<Instant> {
        let commands = self.0.stdin.as_mut().expect("it is piped");
        let mut send = |line: String| commands.write_all(line.as_bytes());
        let pressed = Instant::now();
        send(format!("keydown --delay 0 {name}\n")).context("xdotool has ended")?;
        thread::sleep(held);
        send(format!("keyup --delay 0 {name}\n")).context("xdotool has ended")?;
        Ok(pressed)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // This closes its input, so it lets go of any key and ends.
        self.0.wait().ok();
    }
}
