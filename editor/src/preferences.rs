//! What comes back at the next start: the layout, the switches, and where the designer was.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MAX_RECENT: usize = 8;

/// The contents of `editor.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Preferences {
    /// Whether drags are free of the grid.
    pub free_drags: bool,
    /// Whether each change is saved as soon as its gesture ends.
    pub save_on_every_change: bool,
    /// The panels.
    pub layout: Layout,
    /// The projects last opened, the newest first.
    pub recent: Vec<Recent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Layout {
    /// The width of the tools.
    pub left_px: f64,
    /// The width of the inspector and the outliner.
    pub right_px: f64,
    /// The height of the outliner.
    pub outliner_px: f64,
    /// Whether the outliner is folded away.
    pub outliner_folded: bool,
    /// The height of Problems and the Timeline.
    bottom_px: f64,
    /// The height of a game's own tabs.
    game_tabs_px: f64,
    /// The open tab of the bottom panel. Empty if it is folded away.
    pub tab: String,
}

impl Layout {
    /// The height of the bottom panel while it shows one of the game's own tabs, or does not.
    pub(crate) fn bottom_mut(&mut self, is_games: bool) -> &mut f64 {
        if is_games { &mut self.game_tabs_px } else { &mut self.bottom_px }
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            left_px: 216.0,
            right_px: 330.0,
            outliner_px: 246.0,
            outliner_folded: false,
            bottom_px: 164.0,
            game_tabs_px: 236.0,
            tab: "Timeline".to_owned(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Recent {
    /// The project's folder.
    pub folder: String,
    /// The map last open in each game, the game last open first.
    pub maps: Vec<OpenMap>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct OpenMap {
    /// The game's name.
    pub game: String,
    /// The map's name.
    pub map: String,
}

impl Preferences {
    /// Where the designer was in the project at `root`.
    pub(crate) fn maps(&self, root: &Path) -> &[OpenMap] {
        let recent = self.recent.iter().find(|recent| Path::new(&recent.folder) == root);
        recent.map_or(&[], |recent| &recent.maps)
    }

    /// Notes where the designer is.
    pub(crate) fn visit(&mut self, root: &Path, game: &str, map: &str) {
        let others = self.maps(root).iter().filter(|other| other.game != game).cloned();
        let here = OpenMap { game: game.to_owned(), map: map.to_owned() };
        let maps = [here].into_iter().chain(others).collect();
        self.recent.retain(|recent| Path::new(&recent.folder) != root);
        self.recent.insert(0, Recent { folder: root.display().to_string(), maps });
        self.recent.truncate(MAX_RECENT);
    }
}
