//! A desktop's window.

use egui::{PlatformOutput, Pos2, RawInput, ViewportBuilder};
use glam::UVec2;
use winit::{
    dpi::PhysicalPosition,
    error::OsError,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{CursorGrabMode, Window},
};

use crate::{
    Platform, Program, WindowError, WindowOptions,
    window::{App, placement::fitted_size},
};

/// Opens a window and runs the program that `make` gives until it closes.
///
/// # Errors
/// If there is no display, or no graphics adapter.
pub fn run_window<P: Program>(
    options: WindowOptions,
    make: impl FnOnce(&egui::Context, &mut Platform) -> P,
) -> Result<(), WindowError> {
    let mut builder = EventLoop::with_user_event();
    // Its Quit ends the process with no word to the program. Without it, Cmd+Q arrives as a key.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = builder.build().map_err(|_| WindowError::NoDisplay)?;
    let mut app = App::new(options, &event_loop, make);
    event_loop.run_app(&mut app).map_err(WindowError::refused)?;
    app.failure.map_or(Ok(()), Err)
}

pub(crate) fn create_window(
    event_loop: &ActiveEventLoop,
    context: &egui::Context,
    options: &WindowOptions,
) -> Result<Window, OsError> {
    let builder = ViewportBuilder::default().with_app_id("nightjar");
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let size = monitor.map_or(options.size, |monitor| {
        let screen_px: [f32; 2] = monitor.size().into();
        fitted_size(options.size, screen_px.into(), monitor.scale_factor() as f32)
    });
    let mut builder = builder.with_title(&options.title).with_inner_size(size);
    if let Some(place) = options.place {
        builder = place.apply(builder);
    }
    egui_winit::create_window(context, event_loop, &builder)
}

pub(crate) fn size_px(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}

/// Whether a window that is not asked to draw should run its frames all the same.
pub(crate) fn runs_undrawn() -> bool {
    true
}

/// winit has told all that there is to tell.
pub(crate) fn before_frame(_: &egui::Context, _: &mut RawInput, _: &mut Platform) {}

pub(crate) fn after_frame(_: &egui::Context, _: &PlatformOutput) {}

/// Holds the pointer `at` a pixel, or lets it go where it `was`. Returns whether that was granted.
pub(crate) fn grab_pointer(window: &Window, was: Option<Pos2>, at: Option<Pos2>) -> bool {
    let move_to = |at: Pos2| window.set_cursor_position(PhysicalPosition::new(at.x, at.y)).ok();
    let granted = match (was, at) {
        (None, Some(at)) => {
            move_to(at);
            // macOS grants only the first of these, and X11 only the second.
            let locked = window.set_cursor_grab(CursorGrabMode::Locked);
            locked.or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
        }
        (Some(at), None) => {
            move_to(at);
            window.set_cursor_grab(CursorGrabMode::None)
        }
        _ => Ok(()),
    };
    granted.is_ok()
}
