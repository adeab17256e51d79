//! An open window: its events go into egui, and egui's frames go onto it.

use std::{sync::Arc, time::Duration};

use egui::{Pos2, ViewportEvent, ViewportId, ViewportInfo};
use glam::UVec2;
use nightjar_audio::Audio;
use nightjar_core::Files;
use nightjar_render::Renderer;
use web_time::Instant;
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

use super::{
    HIDDEN_FRAME, Program, WindowError, WindowOptions, pacing::shortest_frame,
    placement::pin_pointer, swapchain::Swapchain,
};
use crate::{
    Platform, Settings,
    input::{Gamepads, InputQueue},
    paint::{Painter, Surface},
    platform::Graphics,
    system,
};

/// A device that has failed is made again at most this often, in case it fails at once.
const RECOVER_EVERY: Duration = Duration::from_secs(1);

/// A desktop that takes longer to tell its own settings is taken to have none.
const SETTINGS_PATIENCE: Duration = Duration::from_secs(2);

/// How soon a frame looks again whether the sounds have been decoded.
const SOUNDS_POLL: Duration = Duration::from_millis(100);

pub(super) struct Screen {
    pub(super) platform: Platform,
    swapchain: Swapchain,
    gamepads: Gamepads,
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
        let settings = Settings::start_reading(&options.folders);
        let window = system::create_window(event_loop, context, options);
        let window = Arc::new(window.map_err(WindowError::refused)?);
        let swapchain = Swapchain::new(&window)?;

        let mut platform = Platform::headless(Some(&swapchain.gpu), options.folders.clone());
        platform.renderer = platform.renderer.map(Renderer::loading_in_background);
        platform.audio = Audio::open(&Files::default());
        if swapchain.gpu.is_software() {
            platform.audio.allow_for_busy_processor();
        }
        platform.painter = Some(Painter::new(&swapchain.gpu, swapchain.config.format));
        platform.is_opening = true;
        if let Some(Ok(settings)) = settings.take_within(SETTINGS_PATIENCE) {
            platform.settings = settings;
        }
        // A page can fill the screen only when the person asks.
        platform.settings.value.fullscreen &= !system::IS_WEB;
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
            gamepads: Gamepads::start(context),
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
            + if self.platform.settings.value.vsync && !system::IS_WEB {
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
        system::before_frame(&context, &mut input, &mut self.platform);
        self.gamepads.poll(&context);
        self.platform.fonts.install(&context);
        let has_device = self.recover();

        let mut output = context.run_ui(input, |ui| program.ui(ui, &mut self.platform));
        system::after_frame(&context, &output.platform_output);
        self.platform.is_opening = false;
        if self.platform.audio.is_loading() {
            context.request_repaint_after(SOUNDS_POLL);
        }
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

        let size_px = system::size_px(&self.window);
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
        let graphics = self.platform.graphics;
        let lost = (graphics != Graphics::Present).then_some("the browser took it away");
        let Some(cause) = lost.or(self.swapchain.gpu.failure()).map(str::to_owned) else {
            return true;
        };
        self.platform.renderer = None;
        if Instant::now() < self.next_recovery || graphics == Graphics::Lost {
            return false;
        }
        self.next_recovery = Instant::now() + RECOVER_EVERY;
        if let Err(error) = self.swapchain.renew() {
            tracing::warn!("the graphics device has failed ({cause}), and {error}");
            return false;
        }
        tracing::warn!("the graphics device failed ({cause}), and has been made again");
        self.platform.graphics = Graphics::Present;
        self.platform.move_to(&self.swapchain.gpu, self.swapchain.config.format);
        true
    }

    fn grab_pointer(&mut self, at: Option<Pos2>, pixels_per_point: f32) {
        let [was_px, at_px] = [self.grabbed_at, at].map(|at| Some(at? * pixels_per_point));
        let is_granted = system::grab_pointer(&self.window, was_px, at_px);
        // A grab is refused while the window manager has the pointer, and is then asked for again.
        self.grabbed_at = at.filter(|_| is_granted);
    }
}
