//! A kira backend whose output a test can read. kira's own mock hides its samples.

use std::{
    convert::Infallible,
    sync::{Arc, Mutex},
};

use kira::backend::{Backend, Renderer};

/// Stands where the sound device would: time passes only in [`render`](Self::render).
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Option<Renderer>>>);

impl Capture {
    /// Frames in a second.
    pub const SAMPLE_RATE: u32 = 48_000;

    /// The next `frames` frames of output, left and right interleaved.
    pub fn render(&self, frames: usize) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * frames];
        if let Some(renderer) = self.0.lock().expect("rendering does not panic").as_mut() {
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
        }
        samples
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
        *self.0.lock().expect("rendering does not panic") = Some(renderer);
        Ok(())
    }
}
