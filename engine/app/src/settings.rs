//! The settings that every game shares.

use nightjar_audio::Volumes;
use nightjar_core::{UserFolders, internal::SettingsFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, Button, PadButton, Preferences};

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
    /// How far a gamepad's sticks and triggers move before they count. Raise it if one drifts.
    #[schemars(range(min = 0, max = 60))]
    pub dead_zone_percent: u32,
    /// An action that is not on its usual key.
    keys: Vec<Binding>,
    /// An action that is not on its usual button of a gamepad.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gamepad: Vec<Binding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Binding {
    /// The game.
    game: String,
    /// The action.
    action: String,
    /// The key at this position on a US keyboard, or a mouse's or a gamepad's button.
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
            dead_zone_percent: 15,
            keys: Vec::new(),
            gamepad: Vec::new(),
        }
    }
}

impl Settings {
    pub(crate) const FILE: &str = "settings.toml";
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
        let chosen = |bindings: &[Binding], action: &Action| {
            let chosen = bindings.iter().find(|key| key.game == game && key.action == action.name);
            chosen.map(|chosen| Button::named(&chosen.key))
        };
        let button =
            |action: &Action| chosen(&self.keys, action).flatten().unwrap_or(action.button);
        let pad = |action: &Action| match chosen(&self.gamepad, action) {
            None => action.pad,
            Some(Some(Button::Pad(button))) => Some(button),
            Some(_) => None,
        };
        let is_free = |spare: &Button| actions.iter().all(|action| button(action) != *spare);
        // An action that a later version of the game adds must not act on a key that the player chose.
        let is_chosen_for_another = |action: &Action| {
            let has_it = |other: &Action| chosen(&self.keys, other) == Some(Some(action.button));
            chosen(&self.keys, action).is_none() && actions.iter().any(has_it)
        };
        let bind = |action: &Action| Action {
            has_lost_button: is_chosen_for_another(action),
            button: button(action),
            spare: action.spare.filter(is_free),
            pad: pad(action),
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
        let bound = self.bound(game, actions);
        let mut buttons: Vec<_> = bound.iter().map(|bound| bound.button).collect();
        let holder =
            bound.iter().position(|other| other.button == button && !other.has_lost_button);
        match holder {
            Some(other) => buttons.swap(index, other),
            None => buttons[index] = button,
        }
        let swapped = holder.filter(|&other| other != index);
        let swapped = swapped.map(|other| Action { button: buttons[other], ..actions[other] });
        self.keys.retain(|key| key.game != game);
        let moved = actions.iter().zip(buttons).filter(|(action, button)| action.button != *button);
        self.keys.extend(moved.map(|(action, button)| Binding {
            game: game.into(),
            action: action.name.into(),
            key: button.to_string(),
        }));
        swapped
    }

    /// As [`bind`](Self::bind), on a gamepad. The other action may be left with no button.
    pub(crate) fn bind_pad(
        &mut self,
        game: &str,
        actions: &[Action],
        index: usize,
        button: PadButton,
    ) -> Option<Action> {
        let mut bound = self.bound(game, actions);
        let holder = bound.iter().position(|other| other.pad == Some(button));
        let former = bound[index].pad.replace(button);
        let swapped =
            holder.filter(|&other| other != index).inspect(|&other| bound[other].pad = former);
        self.gamepad.retain(|key| key.game != game);
        let moved = bound.iter().zip(actions).filter(|(now, usual)| now.pad != usual.pad);
        self.gamepad.extend(moved.map(|(action, _)| Binding {
            game: game.into(),
            action: action.name.into(),
            key: action.pad.map_or("none", PadButton::name).into(),
        }));
        swapped.map(|other| bound[other])
    }

    /// Puts every action of `game` back on its usual button.
    pub(crate) fn unbind(&mut self, game: &str) {
        self.gamepad.retain(|key| key.game != game);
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
