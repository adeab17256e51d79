//! What a game calls to be heard.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use kira::{
    Panning, PlaybackRate, StartTime, Tween,
    sound::{PlaybackState, static_sound::StaticSoundHandle},
    track::TrackHandle,
};
use nightjar_core::{Files, Problem};

use crate::{
    Capture, Listener, Sound, Volumes,
    levels::Levels,
    mixer::{Mixer, decibels, fade_in, fade_out},
    output::Output,
    preload::PreloadedLibrary,
};

/// More copies of one sound than this are only louder, so the oldest gives way.
const MAX_COPIES: usize = 6;
/// Just long enough to avoid a click.
const QUICK_FADE: Duration = Duration::from_millis(20);
const MUSIC_FADE: Duration = Duration::from_millis(900);

const LONGEST_PREVIEW: Duration = Duration::from_secs(5);

/// A loop that was asked for. It has no handle while its file or a device is missing.
type Loop = Option<StaticSoundHandle>;

/// Plays a project's sounds. No call waits for a device.
pub struct Audio {
    mixer: Option<Mixer>,
    output: Option<Output>,
    library: PreloadedLibrary,
    levels: Levels,
    listener: Listener,
    volumes: Volumes,
    copies: BTreeMap<String, VecDeque<StaticSoundHandle>>,
    held: BTreeMap<String, Loop>,
    music: Option<(String, Loop)>,
    preview: Option<StaticSoundHandle>,
}

impl Audio {
    /// Plays on the default sound device, whichever that comes to be. While there is none, it logs
    /// one notice and stays silent.
    ///
    /// The sounds of the first [`reload`](Self::reload) are decoded on another thread. Playing one
    /// waits for that.
    pub fn open(files: &Files) -> Self {
        let (mut audio, source) = Self::capturing(files);
        audio.library.preload_next();
        Self { output: Some(Output::on_default_device(source)), ..audio }
    }

    /// As [`open`](Self::open), on these devices.
    #[doc(hidden)]
    #[cfg(not(target_arch = "wasm32"))]
    pub fn on_devices(devices: impl crate::internal::Devices, files: &Files) -> Self {
        let (audio, source) = Self::capturing(files);
        Self { output: Some(Output::start(devices, source)), ..audio }
    }

    /// Plays nothing and opens no device.
    pub fn silent() -> Self {
        Self {
            mixer: None,
            output: None,
            library: PreloadedLibrary::default(),
            levels: Levels::default(),
            listener: Listener::default(),
            volumes: Volumes::default(),
            copies: BTreeMap::new(),
            held: BTreeMap::new(),
            music: None,
            preview: None,
        }
    }

    /// Plays into a [`Capture`] instead of a device, for tests.
    pub fn capturing(files: &Files) -> (Self, Capture) {
        let capture = Capture::default();
        let mut audio = Self { mixer: Some(Mixer::new(capture.clone())), ..Self::silent() };
        audio.reload(files);
        (audio, capture)
    }

    /// Takes in the sounds that have changed. Loops among them start again, as they now are.
    pub fn reload(&mut self, files: &Files) {
        self.reload_levels(files);
        for path in self.library.reload(files) {
            if self.held.contains_key(&path) {
                self.hold(&path, false);
                self.hold(&path, true);
            }
            if self.music.as_ref().is_some_and(|(playing, _)| *playing == path) {
                self.music(None);
                self.music(Some(&path));
            }
        }
        // A loop asks for its file only once, so it would never notice that the file has gone.
        for path in self.held.keys().chain(self.music.iter().map(|(path, _)| path)) {
            self.library.get(path);
        }
    }

    /// Takes in each game's `sounds.toml` alone. Loops follow it as they play.
    pub fn reload_levels(&mut self, files: &Files) {
        if !self.levels.reload(files) {
            return;
        }
        let music = self.music.iter_mut().map(|(path, playing)| (&*path, playing));
        for (path, playing) in self.held.iter_mut().chain(music) {
            let Some(playing) = playing else { continue };
            let sound = self.levels.apply(path, Sound::default());
            playing.set_volume(decibels(sound.volume), Tween::default());
            playing.set_playback_rate(PlaybackRate(sound.pitch.into()), Tween::default());
        }
    }

    /// A warning for each sound that is corrupt, or was asked for and is missing.
    pub fn problems(&self) -> Vec<Problem> {
        self.library.problems()
    }

    /// Whether sounds are being decoded. Their [`problems`](Self::problems) come with a later
    /// [`update`](Self::update).
    pub fn is_loading(&self) -> bool {
        self.library.is_loading()
    }

    /// Plays a sound once.
    pub fn play(&mut self, path: &str) {
        self.play_with(path, Sound::default());
    }

    /// Plays a sound once, with a volume, pitch or place.
    pub fn play_with(&mut self, path: &str, sound: Sound) {
        let sound = self.levels.apply(path, sound);
        // With no device, it would wait in the mixer and be heard long after its event.
        let is_silent = self.is_silent();
        let mixer = self.mixer.as_mut().filter(|_| !is_silent);
        let (Some(data), Some(mixer), Some(heard)) =
            (self.library.get(path), mixer, sound.heard_by(self.listener))
        else {
            return;
        };
        let data = data
            .volume(decibels(heard.volume))
            .playback_rate(PlaybackRate(heard.pitch.into()))
            .panning(Panning(heard.pan));
        // With every voice busy, nobody will miss one more.
        let Ok(copy) = mixer.effects.play(data) else { return };
        let copies = self.copies.entry(path.to_owned()).or_default();
        copies.retain(|copy| copy.state() != PlaybackState::Stopped);
        copies.push_back(copy);
        if copies.len() > MAX_COPIES {
            stop(copies.pop_front(), QUICK_FADE);
        }
    }

    /// Plays the first seconds of a sound, in place of the last one that was previewed.
    pub fn preview(&mut self, path: &str) {
        stop(self.preview.take(), QUICK_FADE);
        self.play(path);
        self.preview = self.copies.get_mut(path).and_then(VecDeque::pop_back);
        if let Some(preview) = &mut self.preview {
            let start_time = StartTime::Delayed(LONGEST_PREVIEW);
            preview.stop(Tween { start_time, ..fade_out(MUSIC_FADE) });
        }
    }

    /// Moves the ears that hear placed sounds.
    pub fn set_listener(&mut self, listener: Listener) {
        self.listener = listener;
    }

    /// Loops a sound for as long as `held` is true. Call it in every frame.
    pub fn hold(&mut self, path: &str, held: bool) {
        if !held {
            stop(self.held.remove(path).flatten(), 4 * QUICK_FADE);
        } else if self.held.get(path).is_none_or(Option::is_none) {
            let playing = self.start_loop(path, |mixer| &mut mixer.effects, QUICK_FADE);
            self.held.insert(path.to_owned(), playing);
        }
    }

    fn start_loop(
        &mut self,
        path: &str,
        track: fn(&mut Mixer) -> &mut TrackHandle,
        fade: Duration,
    ) -> Loop {
        let is_silent = self.is_silent();
        let data = self.library.get(path).filter(|_| !is_silent)?;
        let sound = self.levels.apply(path, Sound::default());
        let data =
            data.volume(decibels(sound.volume)).playback_rate(PlaybackRate(sound.pitch.into()));
        track(self.mixer.as_mut()?).play(data.loop_region(..).fade_in_tween(fade_in(fade))).ok()
    }

    /// Stops every held loop, as when the game pauses or loses the keyboard.
    pub fn hush(&mut self) {
        for playing in std::mem::take(&mut self.held).into_values() {
            stop(playing, QUICK_FADE);
        }
    }

    /// Fades to this music, which loops with no gap, or to none. Naming the same again changes nothing.
    pub fn music(&mut self, path: Option<&str>) {
        if self.music.as_ref().map(|(playing, _)| playing.as_str()) == path {
            return;
        }
        stop(self.music.take().and_then(|(_, playing)| playing), MUSIC_FADE);
        let Some(path) = path else { return };
        let playing = self.start_loop(path, |mixer| &mut mixer.music, MUSIC_FADE);
        self.music = Some((path.to_owned(), playing));
    }

    /// Applies the player's volume settings, also to what is playing, and starts any music that was
    /// waiting for a device. Call it in every frame.
    pub fn update(&mut self, volumes: Volumes) {
        self.library.take_loaded(Duration::ZERO);
        if let Some(mixer) = self.mixer.as_mut().filter(|_| volumes != self.volumes) {
            mixer.set_volumes(volumes);
            self.volumes = volumes;
        }
        if let Some((path, _)) = self.music.take_if(|(_, playing)| playing.is_none()) {
            self.music(Some(&path));
        }
    }

    /// Says that drawing keeps every core busy. Sounds then start a few milliseconds later, which
    /// keeps gaps out of them.
    pub fn allow_for_busy_processor(&self) {
        if let Some(output) = &self.output {
            output.allow_for_busy_processor();
        }
    }

    /// The length of the device's buffer, which is how late a sound can start. `None` if silent.
    pub fn buffer_ms(&self) -> Option<f32> {
        self.output.as_ref().filter(|output| output.is_connected()).map(Output::buffer_ms)
    }

    /// Whether there is no device to play on.
    pub fn is_silent(&self) -> bool {
        self.mixer.is_none() || self.output.as_ref().is_some_and(|output| !output.is_connected())
    }
}

fn stop(playing: Option<StaticSoundHandle>, fade: Duration) {
    if let Some(mut playing) = playing {
        playing.stop(fade_out(fade));
    }
}
