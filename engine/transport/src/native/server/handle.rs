//! Steering a running server.

use std::{io, time::Duration};

use nightjar_core::Files;
use tokio::sync::watch;

/// How a server is to stop.
#[derive(Clone, Default)]
pub(super) struct Stop {
    /// What its players are told.
    pub(super) reason: String,
    /// How long its matches have to end first.
    pub(super) drain: Duration,
}

/// Steers a [`ServerThread`](super::ServerThread) from any thread.
#[derive(Clone, Default)]
pub struct ServerHandle {
    pub(super) files: watch::Sender<Files>,
    pub(super) stop: watch::Sender<Stop>,
}

impl ServerHandle {
    /// Gives the server a new version of its project.
    pub fn reload(&self, files: &Files) {
        self.files.send_replace(files.clone());
    }

    /// Tells the players why, and stops the server.
    pub fn stop(&self, reason: &str) {
        self.stop_after_matches(Duration::ZERO, reason);
    }

    /// Has the server take no new rooms, and [`stop`](Self::stop) when it has none or `limit` has passed.
    pub fn stop_after_matches(&self, limit: Duration, reason: &str) {
        self.stop.send_replace(Stop { reason: reason.to_owned(), drain: limit });
    }

    /// Has SIGTERM or Ctrl+C call [`stop_after_matches`](Self::stop_after_matches), rather than end
    /// the program, and a second one stop the server at once. The hang-up of its terminal does neither.
    pub fn stop_on_signal(&self, limit: Duration, reason: &'static str) -> io::Result<()> {
        let runtime = crate::system::runtime()?;
        let _inside = runtime.enter();
        #[cfg(unix)]
        let [first, second] = {
            use tokio::signal::unix::{SignalKind, signal};
            // tokio's handler stays in place when its stream is dropped.
            drop(signal(SignalKind::hangup())?);
            [SignalKind::terminate(), SignalKind::interrupt()].map(signal)
        };
        #[cfg(windows)]
        let (first, second) =
            (tokio::signal::windows::ctrl_close(), tokio::signal::windows::ctrl_c());
        let (mut first, mut second, handle) = (first?, second?, self.clone());
        std::thread::spawn(move || {
            for limit in [limit, Duration::ZERO] {
                runtime.block_on(async {
                    tokio::select! {
                        _ = first.recv() => {}
                        _ = second.recv() => {}
                    }
                });
                handle.stop_after_matches(limit, reason);
            }
        });
        Ok(())
    }
}
