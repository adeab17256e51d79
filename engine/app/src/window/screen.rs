//! An open window: its events go into egui, and egui's frames go onto it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use egui::{Pos2, ViewportBuilder, ViewportEvent, ViewportId, ViewportInfo};
use glam::UVec2;
use nightjar_audio::Audio;
use nightjar_core::Files;
use nightjar_render::Renderer;
use winit::{
    dpi::PhysicalPosition,
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{CursorGrabMode, Window},
};

use super::{
    HIDDEN_FRAME, Program, WindowError, WindowOptions,
    pacing::shortest_frame,
    placement::{fitted_size, pin_pointer},
    swapchain::Swapchain,
};
use crate::{
    Platform,
    input_queue::InputQueue,
    paint::{Painter, Surface},
};

/// A device that has failed is made again at most this often, in case it fails at once.
const RECOVER_EVERY: Duration = Duration::from_secs(1);

pub(super) struct Screen {
    pub(super) platform: Platform,
    swapchain: Swapchain,
    state: egui_winit::State,
    info: ViewportInfo,
    window: Arc<Window>,
    /// Where the pointer is being held.
    grabbed_at: Option<Pos2>,
    /// When a failed device may next be made again.
    next_recovery: Instant,
    last_frame: Instant,
    redraw_asked: Option<Instant>,
}

impl Screen {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        context: &egui::Context,
        options: &WindowOptions,
    ) -> Result<Self, WindowError> {
        let builder = ViewportBuilder::default().with_app_id("nightjar");
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let size = monitor.map_or(options.size, |monitor| {
            let screen_px: [f32; 2] = monitor.size().into();
            fitted_size(options.size, screen_px.into(), monitor.scale_factor() as f32)
        });
        let mut builder = builder.with_title(&options.title).with_inner_size(size);
        if let Some(place) = options.place {
            builder = place.apply(builder);
        }
        let window = egui_winit::create_window(context, event_loop, &builder);
        let window = Arc::new(window.map_err(WindowError::refused)?);
        let swapchain = Swapchain::new(&window)?;

        let mut platform = Platform::headless(Some(&swapchain.gpu), options.folders.clone());
        platform.renderer = platform.renderer.map(Renderer::loading_in_background);
        platform.audio = Audio::open(&Files::default());
        platform.painter = Some(Painter::new(&swapchain.gpu, swapchain.config.format));
        platform.attach(context);

        let scale = Some(window.scale_factor() as f32);
        let side = Some(swapchain.gpu.device.limits().max_texture_dimension_2d as usize);
        let state =
            egui_winit::State::new(context.clone(), ViewportId::ROOT, &window, scale, None, side);
        let mut info = ViewportInfo::default();
        egui_winit::update_viewport_info(&mut info, context, &window, true);
        Ok(Self {
            platform,
            swapchain,
            state,
            info,
            window,
            grabbed_at: None,
            next_recovery: Instant::now(),
            last_frame: Instant::now(),
            redraw_asked: None,
        })
    }

    pub(super) fn passes(&self) -> u64 {
        self.state.egui_ctx().cumulative_pass_nr()
    }

    pub(super) fn earliest_frame(&self) -> Instant {
        self.last_frame
            + if self.platform.settings.value.vsync {
                shortest_frame(&self.info)
            } else {
                Duration::ZERO
            }
    }

    /// Asks the window system for a frame, and returns how long that has gone unanswered.
    pub(super) fn ask_for_redraw(&mut self) -> Duration {
        self.window.request_redraw();
        self.redraw_asked.get_or_insert_with(Instant::now).elapsed()
    }

    /// Returns whether the event calls for a frame.
    pub(super) fn take_event(&mut self, event: &WindowEvent) -> bool {
        self.state.on_window_event(&self.window, event).repaint
    }

    /// Whether the last frame left some input for the next.
    pub(super) fn has_backlog(&self) -> bool {
        InputQueue::has_backlog(self.state.egui_ctx())
    }

    pub(super) fn take_motion(&mut self, (x, y): (f64, f64)) {
        if self.grabbed_at.is_some() {
            let motion = egui::Event::MouseMoved(egui::vec2(x as f32, y as f32));
            self.state.egui_input_mut().events.push(motion);
        }
    }

    /// Runs a frame, and returns how soon the next is wanted, or `None` if the program has closed.
    pub(super) fn frame(&mut self, program: &mut impl Program, is_drawn: bool) -> Option<Duration> {
        self.last_frame = Instant::now();
        self.redraw_asked = None;
        let context = self.state.egui_ctx().clone();
        egui_winit::update_viewport_info(&mut self.info, &context, &self.window, false);
        self.state.egui_input_mut().viewports.insert(ViewportId::ROOT, self.info.clone());
        let mut input = self.state.take_egui_input(&self.window);
        if let Some(at) = self.grabbed_at {
            pin_pointer(&mut input.events, at);
        }
        let has_device = self.recover();

        let mut output = context.run_ui(input, |ui| program.ui(ui, &mut self.platform));
        self.platform.audio.update(self.platform.settings.value.volumes());
        // Ctrl with C, X or V would reach nobody as a key.
        self.state.set_clipboard_shortcuts(!InputQueue::game_has_keys(&context));
        let held_at = self.platform.pointer_held_at.take();
        if held_at.is_some() {
            output.platform_output.cursor_icon = egui::CursorIcon::None;
        }
        self.state
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        self.grab_pointer(held_at, output.pixels_per_point);
        let root = output.viewport_output.remove(&ViewportId::ROOT)?;
        egui_winit::process_viewport_commands(
            &context,
            &mut self.info,
            root.commands,
            &self.window,
            &mut Vec::new(),
        );

        let size_px = UVec2::from(<[u32; 2]>::from(self.window.inner_size()));
        let has_room = is_drawn && size_px.min_element() > 0;
        let vsync = self.platform.settings.value.vsync;
        let texture =
            (has_room && has_device).then(|| self.swapchain.acquire(size_px, vsync)).flatten();
        let view = texture.as_ref().map(|texture| texture.texture.create_view(&Default::default()));
        let size_px = UVec2::new(self.swapchain.config.width, self.swapchain.config.height);
        let load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        self.platform.painter.as_mut()?.paint(
            &context,
            output,
            view.as_ref().map(|view| Surface { view, size_px, load }),
        );
        let repaint_after = match texture {
            Some(texture) => {
                self.window.pre_present_notify();
                self.swapchain.gpu.queue.present(texture);
                root.repaint_delay
            }
            // Nothing else paces the frames, and one that was missed must be tried again.
            None if has_room => HIDDEN_FRAME,
            None => root.repaint_delay.max(shortest_frame(&self.info)),
        };
        (!self.info.events.contains(&ViewportEvent::Close)).then_some(repaint_after)
    }

    /// Makes the device again if it has failed, and returns whether there is one to draw with.
    fn recover(&mut self) -> bool {
        let Some(cause) = self.swapchain.gpu.failure().map(str::to_owned) else { return true };
        self.platform.renderer = None;
        if Instant::now() < self.next_recovery {
            return false;
        }
        self.next_recovery = Instant::now() + RECOVER_EVERY;
        if let Err(error) = self.swapchain.renew() {
            tracing::warn!("the graphics device has failed ({cause}), and {error}");
            return false;
        }
        tracing::warn!("the graphics device failed ({cause}), and has been made again");
        self.platform.move_to(&self.swapchain.gpu, self.swapchain.config.format);
        true
    }

    fn grab_pointer(&mut self, at: Option<Pos2>, pixels_per_point: f32) {
        let in_pixels =
            |at: Pos2| PhysicalPosition::new(at.x * pixels_per_point, at.y * pixels_per_point);
        let window = &self.window;
        let granted = match (self.grabbed_at.map(in_pixels), at.map(in_pixels)) {
            (None, Some(at)) => {
                window.set_cursor_position(at).ok();
                // macOS grants only the first of these, and X11 only the second.
                let locked = window.set_cursor_grab(CursorGrabMode::Locked);
                locked.or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
            }
            (Some(at), None) => {
                window.set_cursor_position(at).ok();
                window.set_cursor_grab(CursorGrabMode::None)
            }
            _ => Ok(()),
        };
        // A grab is refused while the window manager has the pointer, and is then asked for again.
        self.grabbed_at = at.filter(|_| granted.is_ok());
    }
}
