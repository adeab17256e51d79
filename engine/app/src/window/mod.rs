//! The window and its event loop. It draws only when its program asks to.

pub(crate) mod pacing;
pub(crate) mod placement;
mod screen;
mod swapchain;

use std::time::Duration;

use nightjar_core::UserFolders;
use nightjar_render::GpuError;
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    window::WindowId,
};

use self::{pacing::Alarm, screen::Screen};
use crate::{Platform, system};

pub use self::placement::WindowPlace;

/// A hidden window is not asked to draw, so after this long its program runs a frame undrawn.
const HIDDEN_FRAME: Duration = Duration::from_millis(50);

/// A frame that is this late is taken to be held up by the window system.
const OVERDUE: Duration = Duration::from_millis(100);

/// The time between frames for as long as that lasts.
const HELD_UP_FRAME: Duration = Duration::from_millis(20);

/// What fills a window.
pub trait Program {
    /// Runs one frame. Another comes after input, or when the context is asked to repaint.
    /// [`egui::ViewportCommand::Close`] ends the program.
    fn ui(&mut self, ui: &mut egui::Ui, platform: &mut Platform);

    /// The person wants to close the window. To refuse is to promise to ask them why not.
    fn may_close(&mut self) -> bool {
        true
    }
}

/// How a window opens.
#[derive(Clone, Debug)]
pub struct WindowOptions {
    /// Its title.
    pub title: String,
    /// Its size in points.
    pub size: egui::Vec2,
    /// Where its settings are.
    pub folders: UserFolders,
    /// Where an earlier window was, whose place this one takes.
    pub place: Option<WindowPlace>,
}

impl WindowOptions {
    /// A window of 1280 by 720 with the person's own settings.
    pub fn titled(title: &str) -> Self {
        Self {
            title: title.into(),
            size: egui::vec2(1280.0, 720.0),
            folders: UserFolders::of_system(),
            place: None,
        }
    }
}

/// Why a window could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no X11 or Wayland display to open it on.
    #[error(
        "there is no display to open a window on.\n\
         `{program} check`, `{program} sim` and `{program} shot` need none.", program = nightjar_core::internal::program_name()
    )]
    NoDisplay,
    /// There is nothing to draw with.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The window system refused.
    #[error("the window could not be opened: {0}")]
    Refused(String),
}

impl WindowError {
    pub(crate) fn refused(cause: impl ToString) -> Self {
        Self::Refused(cause.to_string())
    }
}

/// A request from any thread for a frame.
pub(crate) enum Wake {
    /// egui's, for a time, with the number of passes that it had run when it asked.
    Requested { at: Instant, after_pass: u64 },
    /// The alarm's.
    Overdue,
}

pub(crate) struct App<P, F> {
    options: WindowOptions,
    proxy: EventLoopProxy<Wake>,
    /// A web page has no thread for one, and no title bar to call for it.
    alarm: Option<Alarm>,
    make: Option<F>,
    open: Option<(P, Screen)>,
    /// When the next frame is wanted.
    due: Option<Instant>,
    /// When the alarm is to run that frame, if nothing else has.
    overdue: Option<Instant>,
    /// The close button has been pressed, and waits for the input that came before it.
    is_close_asked: bool,
    pub(crate) failure: Option<WindowError>,
}

impl<P: Program, F> App<P, F> {
    pub(crate) fn new(options: WindowOptions, event_loop: &EventLoop<Wake>, make: F) -> Self {
        let (proxy, alarms) = (event_loop.create_proxy(), event_loop.create_proxy());
        Self {
            options,
            proxy,
            alarm: (!system::IS_WEB)
                .then(|| Alarm::new(move || _ = alarms.send_event(Wake::Overdue))),
            make: Some(make),
            open: None,
            due: None,
            overdue: None,
            is_close_asked: false,
            failure: None,
        }
    }

    fn want_frame(&mut self, at: Instant) {
        self.due = Some(self.due.map_or(at, |due| due.min(at)));
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop, is_drawn: bool) {
        let Some((program, screen)) = &mut self.open else { return };
        match screen.frame(program, is_drawn) {
            Some(repaint_after) => self.due = Instant::now().checked_add(repaint_after),
            None => event_loop.exit(),
        }
        if !screen.has_backlog() && std::mem::take(&mut self.is_close_asked) {
            if program.may_close() {
                event_loop.exit();
            } else {
                self.want_frame(Instant::now());
            }
        }
        self.set_alarm(OVERDUE);
    }

    fn set_alarm(&mut self, lateness: Duration) {
        let earliest = self.open.as_ref().map(|(_, screen)| screen.earliest_frame());
        self.overdue = self
            .due
            .zip(earliest)
            .and_then(|(due, earliest)| due.max(earliest).checked_add(lateness));
        if let Some(alarm) = &self.alarm {
            alarm.set(self.overdue);
        }
    }
}

impl<P: Program, F: FnOnce(&egui::Context, &mut Platform) -> P> ApplicationHandler<Wake>
    for App<P, F>
{
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(make) = self.make.take() else { return };
        let (context, proxy) = (egui::Context::default(), self.proxy.clone());
        context.set_request_repaint_callback(move |request| {
            if let Some(at) = Instant::now().checked_add(request.delay) {
                proxy
                    .send_event(Wake::Requested {
                        at,
                        after_pass: request.current_cumulative_pass_nr,
                    })
                    .ok();
            }
        });
        match Screen::open(event_loop, &context, &self.options) {
            Ok(mut screen) => {
                self.open = Some((make(&context, &mut screen.platform), screen));
                self.want_frame(Instant::now());
            }
            Err(error) => {
                if system::IS_WEB {
                    // There, nothing waits for the loop to end.
                    system::report_failure(&error.to_string());
                }
                self.failure = Some(error);
                event_loop.exit();
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        match wake {
            // A request from before the last pass began has been met by that pass.
            Wake::Requested { at, after_pass } => {
                if self.open.as_ref().is_some_and(|(_, screen)| screen.passes() <= after_pass + 1) {
                    self.want_frame(at);
                }
            }
            Wake::Overdue => {
                if self.overdue.is_some_and(|overdue| overdue <= Instant::now()) {
                    self.frame(event_loop, false);
                    // Whatever held this frame up will hold up the next.
                    self.set_alarm(HELD_UP_FRAME);
                }
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((_, screen)) = &mut self.open else { return };
        match event {
            WindowEvent::RedrawRequested => self.frame(event_loop, true),
            WindowEvent::CloseRequested => {
                self.is_close_asked = true;
                self.want_frame(Instant::now());
            }
            WindowEvent::Destroyed => event_loop.exit(),
            event => {
                if screen.take_event(&event) {
                    self.want_frame(Instant::now());
                }
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some((_, screen)), DeviceEvent::MouseMotion { delta }) = (&mut self.open, event) {
            screen.take_motion(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(((_, screen), due)) = self.open.as_mut().zip(self.due) else {
            return event_loop.set_control_flow(ControlFlow::Wait);
        };
        let (now, due) = (Instant::now(), due.max(screen.earliest_frame()));
        if now < due {
            event_loop.set_control_flow(ControlFlow::WaitUntil(due));
        } else if screen.ask_for_redraw() < HIDDEN_FRAME || !system::runs_undrawn() {
            event_loop.set_control_flow(ControlFlow::WaitUntil(now + HIDDEN_FRAME));
        } else {
            self.frame(event_loop, false);
            event_loop.set_control_flow(ControlFlow::Poll);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.open = None;
    }
}
