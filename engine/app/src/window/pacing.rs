//! When a window's frames run.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use web_time::Instant;

/// Not every driver waits for the display when asked to, so with vsync on, frames are also held to
/// this multiple of its rate. The margin keeps the timer from fighting a driver that does wait.
const MOST_FRAMES_PER_REFRESH: f32 = 1.25;
const USUAL_REFRESH_HZ: f32 = 60.0;

/// The least time between two frames, on the screen that the window is on now.
pub fn shortest_frame(window: &egui::ViewportInfo) -> Duration {
    let refresh_hz = window.monitor_refresh_rate.unwrap_or_default().max(USUAL_REFRESH_HZ);
    Duration::from_secs_f32(1.0 / (refresh_hz * MOST_FRAMES_PER_REFRESH))
}

/// A timer on a thread of its own.
///
/// While a window's title bar is dragged, Windows runs a loop of its own. That passes messages on,
/// but the event loop's timer stands still, and so would an online game.
pub struct Alarm(mpsc::Sender<Option<Instant>>);

impl Alarm {
    /// An alarm that calls `ring` once each time that it goes off.
    pub fn new(ring: impl Fn() + Send + 'static) -> Self {
        let (setter, settings) = mpsc::channel::<Option<Instant>>();
        std::thread::spawn(move || {
            let mut at: Option<Instant> = None;
            loop {
                let left =
                    at.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
                at = match settings.recv_timeout(left) {
                    Ok(at) => at,
                    Err(RecvTimeoutError::Timeout) => {
                        ring();
                        None
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Self(setter)
    }

    /// Has it go off `at` that time, or not at all, in place of any earlier setting.
    pub fn set(&self, at: Option<Instant>) {
        self.0.send(at).ok();
    }
}
