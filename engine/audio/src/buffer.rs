//! How much sound a device is given at a time.
//!
//! ALSA keeps two buffers queued, and a new sound waits behind them. Through PulseAudio, three threads
//! must each get a core before that queue runs out. Those of a player's program have no real-time
//! priority, so the buffer starts short and grows where it proves too short.

use std::time::{Duration, Instant};

/// The first is about 5 ms: short enough that a sound seems to start with its key.
const BUFFER_FRAMES: [u32; 4] = [256, 384, 512, 768];

/// Underruns that are further apart are accidents, such as the machine waking from sleep.
const RECURRENCE: Duration = Duration::from_secs(60);

/// One of [`BUFFER_FRAMES`]. It never gets shorter.
#[derive(Default)]
pub(crate) struct BufferLength {
    step: usize,
    /// When a buffer of this length last ran out.
    last_underrun: Option<Instant>,
}

impl BufferLength {
    pub(crate) fn frames(&self) -> u32 {
        BUFFER_FRAMES[self.step]
    }

    pub(crate) fn note_underrun(&mut self) {
        let last = self.last_underrun.replace(Instant::now());
        if last.is_some_and(|last| last.elapsed() < RECURRENCE) {
            self.grow_to(self.step + 1);
        }
    }

    pub(crate) fn allow_for_busy_processor(&mut self) {
        self.grow_to(1);
    }

    fn grow_to(&mut self, step: usize) {
        if (self.step + 1..BUFFER_FRAMES.len()).contains(&step) {
            *self = Self { step, last_underrun: None };
        }
    }
}
