//! What the page's `page.js` does for the player. Each function is explained there.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeBundle)]
    pub(super) fn take_bundle() -> Vec<u8>;
    pub(super) fn option(key: &str) -> Option<String>;
    #[wasm_bindgen(js_name = setWake)]
    pub(super) fn set_wake(wake: JsValue);
    #[wasm_bindgen(js_name = takeEvent)]
    pub(super) fn take_event() -> Option<String>;
    #[wasm_bindgen(js_name = canvasSize)]
    pub(super) fn canvas_size() -> Vec<u32>;
    #[wasm_bindgen(js_name = isHidden)]
    pub(super) fn is_hidden() -> bool;
    #[wasm_bindgen(js_name = hasFocus)]
    pub(super) fn has_focus() -> bool;
    #[wasm_bindgen(js_name = endFrame)]
    pub(super) fn end_frame(text_field: Option<Vec<f32>>, is_password: bool);
    #[wasm_bindgen(js_name = holdPointer)]
    pub(super) fn hold_pointer(holds: bool);
    #[wasm_bindgen(js_name = canFillScreen)]
    pub(crate) fn can_fill_screen() -> bool;
    #[wasm_bindgen(js_name = fillScreen)]
    pub(super) fn fill_screen(fills: bool);
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub(crate) fn prefers_reduced_motion() -> bool;
    pub(super) fn download(name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(js_name = chooseRun)]
    pub(super) fn choose_run();
    pub(super) fn fail(cause: &str);
    pub(super) fn log(line: &str);
}
