//! The settings that every game shares.

use nightjar_audio::Volumes;
use nightjar_core::{Job, UserFolders, internal::SettingsFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Preferences, input::Binding, system};

/// What `settings.toml` holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    /// The loudness of everything.
    #[schemars(range(min = 0, max = 100))]
    pub volume_percent: u32,
    /// The loudness of sound effects.
    #[schemars(range(min = 0, max = 100))]
    pub effects_percent: u32,
    /// The loudness of music.
    #[schemars(range(min = 0, max = 100))]
    pub music_percent: u32,
    /// Whether games fill the screen. F11 switches this too.
    pub fullscreen: bool,
    /// Whether frames wait for the display. Off, input shows sooner but the picture may tear.
    #[cfg_attr(target_arch = "wasm32", serde(skip))]
    pub vsync: bool,
    /// Whether to still what moves only for show: flowing lines, bursts, shaking.
    pub reduced_motion: bool,
    /// An action that is not on its usual key.
    pub(crate) keys: Vec<Binding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume_percent: 80,
            effects_percent: 100,
            music_percent: 70,
            fullscreen: false,
            vsync: true,
            reduced_motion: false,
            keys: Vec::new(),
        }
    }
}

impl Settings {
    pub(crate) const FILE: &str = "settings.toml";

    /// Starts reading the person's settings. If they have none, the desktop is asked about motion,
    /// which takes a program of its own.
    pub(crate) fn start_reading(folders: &UserFolders) -> Job<LiveSettings<Self>> {
        let folders = folders.clone();
        let initial =
            || Self { reduced_motion: system::prefers_reduced_motion(), ..Self::default() };
        Job::spawn(move |_| Some(LiveSettings::open_or(&folders, Self::FILE, initial)), || {})
    }

    pub(crate) fn volumes(&self) -> Volumes {
        let share = |percent| f64::from(percent) / 100.0;
        Volumes {
            master: share(self.volume_percent),
            effects: share(self.effects_percent),
            music: share(self.music_percent),
        }
    }
}

/// What `gamepad.toml` holds. It is a file of its own, since an export of release 0.1.0 on the same
/// machine would refuse a `settings.toml` with more in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct GamepadSettings {
    /// How far a gamepad's sticks and triggers move before they count. Raise it if one drifts.
    #[schemars(range(min = 0, max = 60))]
    pub dead_zone_percent: u32,
    /// An action that is not on its usual button.
    pub(crate) buttons: Vec<Binding>,
}

impl Default for GamepadSettings {
    fn default() -> Self {
        Self { dead_zone_percent: 15, buttons: Vec::new() }
    }
}

/// Settings that apply as they are changed, and reach their file when they are [kept](Self::keep).
pub struct LiveSettings<T> {
    /// The settings in force.
    pub value: T,
    stored: SettingsFile<T>,
}

impl<T: Preferences> LiveSettings<T> {
    /// Reads the file called `name` among the person's settings.
    pub fn open(folders: &UserFolders, name: &str) -> Self {
        Self::open_or(folders, name, T::default)
    }

    /// As [`open`](Self::open), but if there is no file the value is what `initial` gives.
    pub(crate) fn open_or(folders: &UserFolders, name: &str, initial: impl FnOnce() -> T) -> Self {
        let stored = SettingsFile::open_or(folders.config.as_deref(), name, initial);
        Self { value: stored.get().clone(), stored }
    }

    /// Saves the value, if it has changed.
    pub fn keep(&mut self) {
        self.stored.store(&mut self.value);
    }

    /// Why the settings are not being kept, if they are not.
    pub fn trouble(&self) -> Option<&str> {
        self.stored.trouble()
    }
}
