//! The settings that every game shares.

use nightjar_audio::Volumes;
use nightjar_core::{UserFolders, internal::SettingsFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, Button, Preferences};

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
    pub vsync: bool,
    /// Whether to still what moves only for show: flowing lines, bursts, shaking.
    pub reduced_motion: bool,
    /// An action that is not on its usual key.
    keys: Vec<Binding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Binding {
    /// The game.
    game: String,
    /// The action.
    action: String,
    /// The key at this position on a US keyboard, or a mouse button.
    key: String,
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
    pub(crate) fn volumes(&self) -> Volumes {
        let share = |percent| f64::from(percent) / 100.0;
        Volumes {
            master: share(self.volume_percent),
            effects: share(self.effects_percent),
            music: share(self.music_percent),
        }
    }

    /// The `actions` of `game`, on the player's buttons.
    pub(crate) fn bound(&self, game: &str, actions: &[Action]) -> Vec<Action> {
        let button = |action: &Action| {
            let chosen = self.keys.iter().find(|key| key.game == game && key.action == action.name);
            chosen.and_then(|chosen| Button::named(&chosen.key)).unwrap_or(action.button)
        };
        let is_free = |spare: &Button| actions.iter().all(|action| button(action) != *spare);
        let bind = |action: &Action| Action {
            button: button(action),
            spare: action.spare.filter(is_free),
            ..*action
        };
        actions.iter().map(bind).collect()
    }

    /// Puts `actions[index]` on `button`. An action that had that button gets this one's in
    /// return, and is returned as it then is.
    pub(crate) fn bind(
        &mut self,
        game: &str,
        actions: &[Action],
        index: usize,
        button: Button,
    ) -> Option<Action> {
        let mut buttons: Vec<_> =
            self.bound(game, actions).iter().map(|bound| bound.button).collect();
        let holder = buttons.iter().position(|&other| other == button);
        match holder {
            Some(other) => buttons.swap(index, other),
            None => buttons[index] = button,
        }
        let swapped = holder.filter(|&other| other != index);
        let swapped = swapped.map(|other| Action { button: buttons[other], ..actions[other] });
        self.unbind(game);
        let moved = actions.iter().zip(buttons).filter(|(action, button)| action.button != *button);
        self.keys.extend(moved.map(|(action, button)| Binding {
            game: game.into(),
            action: action.name.into(),
            key: button.to_string(),
        }));
        swapped
    }

    /// Puts every action of `game` back on its usual button.
    pub(crate) fn unbind(&mut self, game: &str) {
        self.keys.retain(|key| key.game != game);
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
        let stored = SettingsFile::<T>::open(folders.config.as_deref(), name);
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
