//! Keeping a mixer on a sound device, while devices come and go.
//!
//! kira's own backend stays silent once the only device has gone, and gives up on one that refuses
//! its buffer's size.

use std::{
    any::Any,
    error::Error,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use crate::{Capture, buffer::BufferLength};

/// How often the device is looked at, or looked for.
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// Fills a buffer of interleaved samples, given its number of channels and its rate.
pub type Fill = Box<dyn FnMut(&mut [f32], u16, u32) + Send>;

/// Called when a device has run out of sound.
pub type OnUnderrun = Box<dyn Fn() + Send>;

/// A machine's sound devices.
pub trait Devices: Send + 'static {
    /// What tells the default device from others, if there is one.
    fn default_id(&self) -> Option<String>;

    /// Plays on the default device until the result is dropped, in buffers of `frames` or else of
    /// the device's own size.
    ///
    /// # Errors
    /// If there is no device, or it refuses.
    fn open(
        &self,
        frames: Option<u32>,
        fill: Fill,
        on_underrun: OnUnderrun,
    ) -> Result<Box<dyn Any>, Box<dyn Error>>;
}

#[derive(Default)]
struct Status {
    is_connected: AtomicBool,
    /// Whether the device has asked for sound since it was last looked at.
    has_asked: AtomicBool,
    /// Whether it has run out of sound since then.
    has_run_out: AtomicBool,
    is_processor_busy: AtomicBool,
    buffer_us: AtomicU32,
}

/// A thread that plays a mixer on the default device. Dropping this ends it.
pub(crate) struct Output {
    status: Arc<Status>,
    /// Has the thread look at the status now.
    wake: mpsc::Sender<()>,
}

impl Output {
    pub(crate) fn start(devices: impl Devices, source: Capture) -> Self {
        let (status, (wake, woken)) = (Arc::<Status>::default(), mpsc::channel());
        let shared = status.clone();
        std::thread::spawn(move || {
            // With no card, ALSA prints eight lines of its own at each try.
            #[cfg(target_os = "linux")]
            let _chatter = alsa::Output::local_error_handler();
            let (mut playing, mut has_warned) = (None, false);
            let (mut length, mut is_woken) = (BufferLength::default(), false);
            loop {
                // It may have been looked at only a moment ago.
                let has_asked = is_woken || shared.has_asked.swap(false, Relaxed);
                let frames = length.frames();
                if shared.has_run_out.swap(false, Relaxed) {
                    length.note_underrun();
                }
                if shared.is_processor_busy.load(Relaxed) {
                    length.allow_for_busy_processor();
                }
                let can_go_on = has_asked && length.frames() == frames;
                // macOS moves the stream by itself, and crackles if it is asked while it plays.
                let is_default =
                    |id: &Option<String>| cfg!(target_os = "macos") || *id == devices.default_id();
                if !playing.as_ref().is_some_and(|(id, _)| can_go_on && is_default(id)) {
                    // Some devices take one stream at a time.
                    drop(playing.take());
                    let opened = open(&devices, length.frames(), &source, &shared);
                    if let (Err(error), false) = (&opened, has_warned) {
                        tracing::warn!("no sound device, so the game is silent ({error})");
                    }
                    has_warned = opened.is_err();
                    playing = opened.ok().map(|stream| (devices.default_id(), stream));
                    shared.is_connected.store(playing.is_some(), Relaxed);
                }
                is_woken = match woken.recv_timeout(CHECK_EVERY) {
                    Ok(()) => true,
                    Err(RecvTimeoutError::Timeout) => false,
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Self { status, wake }
    }

    pub(crate) fn allow_for_busy_processor(&self) {
        if !self.status.is_processor_busy.swap(true, Relaxed) {
            self.wake.send(()).ok();
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.status.is_connected.load(Relaxed)
    }

    /// The length of the last buffer that the device asked for.
    pub(crate) fn buffer_ms(&self) -> f32 {
        self.status.buffer_us.load(Relaxed) as f32 / 1e3
    }
}

fn open(
    devices: &impl Devices,
    frames: u32,
    source: &Capture,
    status: &Arc<Status>,
) -> Result<Box<dyn Any>, Box<dyn Error>> {
    let fill = || -> Fill {
        let (source, status) = (source.clone(), status.clone());
        Box::new(move |samples, channels, rate_hz| {
            let frames = samples.len() / usize::from(channels.max(1));
            status.buffer_us.store((frames as f32 * 1e6 / rate_hz as f32) as u32, Relaxed);
            status.has_asked.store(true, Relaxed);
            source.fill(samples, channels, rate_hz);
        })
    };
    let shared = status.clone();
    let on_underrun = Box::new(move || shared.has_run_out.store(true, Relaxed));
    // Nothing can be done about an underrun in a buffer of the device's own size.
    let opened = devices.open(Some(frames), fill(), on_underrun);
    opened.or_else(|_| devices.open(None, fill(), Box::new(|| {})))
}
