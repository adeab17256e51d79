//! A page's canvas as a window. winit brings keys, pointers and frames, and the page the rest.

use std::path::PathBuf;

use egui::{Event, IMEPurpose, Key, PlatformOutput, Pos2, RawInput, Rect, vec2};
use glam::UVec2;
use serde::Deserialize;
use wasm_bindgen::closure::Closure;
use winit::{
    error::OsError,
    event_loop::{ActiveEventLoop, EventLoop},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::Window,
};

use super::page;
use crate::{
    Platform, Program, WindowError, WindowOptions, input::key_stroke, platform::Graphics,
    window::App,
};

/// What has happened to the page. `events.js` has the same list.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum PageEvent {
    /// The tab was hidden, or the browser took the pointer back.
    Interrupted,
    Fullscreen {
        fills: bool,
    },
    Text {
        text: String,
    },
    Key {
        name: String,
    },
    /// A run file was dropped or chosen, and can be read at `path`.
    Run {
        path: PathBuf,
    },
    GraphicsLost,
    GraphicsRestored,
}

/// Has the page run the program that `make` gives, and returns at once.
///
/// # Errors
/// If that has been asked before.
pub fn run_window<P: Program + 'static>(
    options: WindowOptions,
    make: impl FnOnce(&egui::Context, &mut Platform) -> P + 'static,
) -> Result<(), WindowError> {
    let event_loop = EventLoop::with_user_event().build().map_err(WindowError::refused)?;
    let app = App::new(options, &event_loop, make);
    event_loop.spawn_app(app);
    Ok(())
}

/// The page's style gives it its size.
pub(crate) fn create_window(
    event_loop: &ActiveEventLoop,
    context: &egui::Context,
    options: &WindowOptions,
) -> Result<Window, OsError> {
    let context = context.clone();
    page::set_wake(Closure::<dyn Fn()>::new(move || context.request_repaint()).into_js_value());
    event_loop
        .create_window(Window::default_attributes().with_title(&options.title).with_append(true))
}

pub(crate) fn size_px(_: &Window) -> UVec2 {
    UVec2::from_slice(&page::canvas_size())
}

/// A page that can be seen gets its frames as fast as the browser can show them, and no faster.
pub(crate) fn runs_undrawn() -> bool {
    page::is_hidden()
}

pub(crate) fn before_frame(context: &egui::Context, input: &mut RawInput, platform: &mut Platform) {
    let scale = input.viewport().native_pixels_per_point.unwrap_or(1.0) * context.zoom_factor();
    let size = UVec2::from_slice(&page::canvas_size()).max(UVec2::ONE).as_vec2() / scale;
    input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(size.x, size.y)));
    // winit knows only of the canvas, which gives the focus up to the page's text field.
    input.focused = page::has_focus();
    input.events.retain(|event| !matches!(event, Event::WindowFocused(_)));
    platform.is_hidden = page::is_hidden();
    while let Some(event) = page::take_event() {
        match serde_json::from_str(&event).expect("the page comes with the player") {
            PageEvent::Interrupted => platform.is_interrupted = true,
            PageEvent::Fullscreen { fills } => platform.settings.value.fullscreen = fills,
            PageEvent::Text { text } => input.events.push(Event::Text(text)),
            PageEvent::Key { name } => {
                input.events.extend(Key::from_name(&name).into_iter().flat_map(key_stroke));
            }
            PageEvent::Run { path } => platform.chosen_run = Some(path),
            PageEvent::GraphicsLost => {
                platform.graphics = Graphics::Lost;
                platform.is_interrupted = true;
            }
            PageEvent::GraphicsRestored => platform.graphics = Graphics::Restored,
        }
    }
}

pub(crate) fn after_frame(context: &egui::Context, output: &PlatformOutput) {
    let field = output.ime.map(|ime| ime.rect * context.zoom_factor());
    let is_password = output.ime.is_some_and(|ime| ime.purpose == IMEPurpose::Password);
    page::end_frame(
        field.map(|it| vec![it.left(), it.top(), it.width(), it.height()]),
        is_password,
    );
}

/// The page asks again at the next click if the browser refuses.
pub(crate) fn grab_pointer(_: &Window, was: Option<Pos2>, at: Option<Pos2>) -> bool {
    if was.is_some() != at.is_some() {
        page::hold_pointer(at.is_some());
    }
    true
}
