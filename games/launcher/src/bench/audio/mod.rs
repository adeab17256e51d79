//! `nightjar bench audio GAME`: from a key press to its sound, and the gaps in a steady tone.
//!
//! The game runs in its window with its usual settings. Keys are pressed through the X server, and
//! the sound is recorded from the sound server's sink, so all that lies between those is measured.

mod keyboard;
mod mix;
mod recorder;
mod recording;
mod report;
mod subject;
mod window;

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use clap::{Args, value_parser};
use nightjar_core::{Files, Progress};
use nightjar_defense::DefenseView;
use nightjar_editor::cli::{Choice, CommandLine, ProjectOption, Report, Start};
use nightjar_lander::LanderView;
use nightjar_paintball::PaintballView;
use rand::{RngExt, SeedableRng};

pub use self::recording::Recording;
use self::{keyboard::Keyboard, recorder::Recorder, subject::Subject};

/// The longest wait for a window that has the keys and a sound device.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long the game plays before anything counts. Its tone fades in, and its pipelines are compiled.
const WARM_UP: Duration = Duration::from_secs(2);
const HELD: Duration = Duration::from_millis(100);
/// The time from letting a key go to its next press. It varies, so that presses fall on every part of a frame.
const RELEASED_US: std::ops::Range<u64> = 400_000..500_000;

#[derive(Args)]
pub(super) struct Audio {
    /// The game
    #[arg(default_value = "defense")]
    game: String,
    /// For how long to play
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=600))]
    seconds: u32,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
}

/// What the window and the thread that presses its key tell each other.
#[derive(Default)]
struct Signals {
    /// The window has the keys and a sound device, and its game would answer the key.
    is_listening: AtomicBool,
    /// Either of them has finished.
    is_over: AtomicBool,
}

/// The part of the play that counts.
struct Presses {
    during: std::ops::Range<Instant>,
    at: Vec<Instant>,
}

impl Audio {
    pub(super) fn run(self, program: &CommandLine, progress: &Progress) -> anyhow::Result<Report> {
        let project = self.project_option.open(program)?;
        match self.game.as_str() {
            "defense" => self.measure::<DefenseView>(project.files(), progress),
            "lander" => self.measure::<LanderView>(project.files(), progress),
            "paintball" => self.measure::<PaintballView>(project.files(), progress),
            _ => bail!("that game has no benchmarks"),
        }
    }

    fn measure<V: Subject>(&self, files: &Files, progress: &Progress) -> anyhow::Result<Report> {
        let start = Start::new(&mix::for_measuring(files, &self.game, V::SOUND)?, &self.choice)?;
        let recorder = Recorder::start()?;
        let mut keyboard = Keyboard::start()?;
        let signals = Signals::default();
        let (played, presses) = thread::scope(|scope| {
            let pressing = scope.spawn(|| {
                let presses = self.press(&mut keyboard, V::KEY_NAME, &signals, progress);
                signals.is_over.store(true, Relaxed);
                presses
            });
            let played = window::play::<V>(start, &signals);
            signals.is_over.store(true, Relaxed);
            (played, pressing.join().expect("pressing keys does not panic"))
        });
        let played = played?;
        let buffer_ms = played.buffer_ms.context(
            "the game found no sound device. It plays through ALSA, which needs the sound server's plug-in",
        )?;
        report::of(&self.game, &presses?, &played, buffer_ms, &recorder.finish())
    }

    /// Presses `key` about twice a second, whenever the game is listening.
    fn press(
        &self,
        keyboard: &mut Keyboard,
        key: &str,
        signals: &Signals,
        progress: &Progress,
    ) -> anyhow::Result<Presses> {
        let (opened, mut random) = (Instant::now(), nightjar_core::Rng::seed_from_u64(1));
        let goes_on = || !signals.is_over.load(Relaxed);
        while goes_on() && !signals.is_listening.load(Relaxed) {
            ensure!(
                opened.elapsed() < PATIENCE,
                "the window did not get the keyboard. It needs a window manager, and to be in front"
            );
            thread::sleep(HELD);
        }
        thread::sleep(WARM_UP);
        let (began, mut at, mut seconds) = (Instant::now(), Vec::new(), 0);
        progress.set_total(self.seconds.into());
        while seconds < u64::from(self.seconds) {
            ensure!(goes_on(), "the window was closed before the end");
            if signals.is_listening.load(Relaxed) {
                at.push(keyboard.press(key, HELD)?);
            }
            thread::sleep(Duration::from_micros(random.random_range(RELEASED_US)));
            while seconds < began.elapsed().as_secs() {
                seconds += 1;
                progress.advance();
            }
        }
        let during = began..Instant::now();
        // The last of it has yet to reach the recorder.
        thread::sleep(HELD);
        Ok(Presses { during, at })
    }
}
