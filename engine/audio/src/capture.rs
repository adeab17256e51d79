//! A kira backend whose output is taken from outside: by a device's thread, or by a test.

use std::{
    convert::Infallible,
    sync::{Arc, Mutex},
};

use kira::backend::{Backend, Renderer};

/// A mixer's output. Time passes for its sounds only as that is taken.
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Option<(Renderer, u32)>>>);

impl Capture {
    /// Frames in a second.
    pub const SAMPLE_RATE: u32 = 48_000;

    /// The next `frames` frames of output, left and right interleaved.
    pub fn render(&self, frames: usize) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * frames];
        self.fill(&mut samples, 2, Self::SAMPLE_RATE);
        samples
    }

    /// Only one stream takes the output at a time, so the lock is never waited for.
    pub(crate) fn fill(&self, samples: &mut [f32], channels: u16, rate_hz: u32) {
        let mut held = self.0.lock().expect("rendering does not panic");
        let Some((renderer, last_rate_hz)) = held.as_mut() else { return };
        if std::mem::replace(last_rate_hz, rate_hz) != rate_hz {
            renderer.on_change_sample_rate(rate_hz);
        }
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }

    /// The loudest sample of the next `frames` frames.
    pub fn peak(&self, frames: usize) -> f32 {
        self.render(frames).iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }
}

impl Backend for Capture {
    type Settings = Self;
    type Error = Infallible;

    fn setup(capture: Self, _internal_buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((capture, Self::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *self.0.lock().expect("rendering does not panic") = Some((renderer, Self::SAMPLE_RATE));
        Ok(())
    }
}
