//! Playing a mixer in a web page, through the page's `sound.js`.
//!
//! cpal's own backend there keeps two buffers of a fixed size, so any long frame leaves a gap, and
//! it cannot start inside the first touch, which Safari demands.

use wasm_bindgen::prelude::*;

use crate::Capture;

type Render = Closure<dyn FnMut(usize, u32) -> Vec<f32>>;

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    /// Has the page play what `render` gives for a number of frames and a rate, or nothing.
    #[wasm_bindgen(js_name = setSource)]
    fn set_source(render: &JsValue);
    /// How far ahead it has been played, while it is.
    #[wasm_bindgen(js_name = leadMs)]
    fn lead_ms() -> Option<f32>;
}

/// Keeps a mixer playing until it is dropped.
pub(crate) struct Output {
    _render: Render,
}

impl Output {
    pub(crate) fn on_default_device(source: Capture) -> Self {
        let render = Render::new(move |frames: usize, rate_hz| {
            let mut samples = vec![0.0; 2 * frames];
            source.fill(&mut samples, 2, rate_hz);
            samples
        });
        set_source(render.as_ref());
        Self { _render: render }
    }

    /// The page finds out for itself how far ahead to play.
    pub(crate) fn allow_for_busy_processor(&self) {}

    pub(crate) fn is_connected(&self) -> bool {
        lead_ms().is_some()
    }

    pub(crate) fn buffer_ms(&self) -> f32 {
        lead_ms().unwrap_or_default()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        set_source(&JsValue::UNDEFINED);
    }
}
