//! The maps that a player has won, in one game of one project.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::SettingsFile;
use crate::{UserFolders, Win};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
struct ProgressFile {
    /// A map that has been won.
    #[serde(default)]
    wins: Vec<StoredWin>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
struct StoredWin {
    /// The project's identity.
    project: String,
    /// The game.
    game: String,
    /// The map.
    map: String,
    /// The most stars that a win on it has had.
    stars: u8,
}

/// They have a file of their own, since an older export would refuse a `scores.toml` with more in it.
pub(super) struct Wins {
    file: SettingsFile<ProgressFile>,
    owner: Owner,
}

struct Owner {
    project: String,
    game: &'static str,
}

impl Owner {
    fn has(&self, win: &StoredWin, map: &str) -> bool {
        win.project == self.project && win.game == self.game && win.map == map
    }

    fn raise(&self, file: &mut ProgressFile, map: &str, stars: u8) {
        if let Some(win) = file.wins.iter_mut().find(|win| self.has(win, map)) {
            win.stars = win.stars.max(stars);
        } else {
            let (project, game) = (self.project.clone(), self.game.to_owned());
            file.wins.push(StoredWin { project, game, map: map.to_owned(), stars });
        }
    }
}

impl Wins {
    pub(super) fn open(folders: &UserFolders, project: String, game: &'static str) -> Self {
        let file = SettingsFile::open(folders.data.as_deref(), "progress.toml");
        Self { file, owner: Owner { project, game } }
    }

    pub(super) fn stars(&self, map: &str) -> Option<u8> {
        let win = self.file.get().wins.iter().find(|win| self.owner.has(win, map));
        win.map(|win| win.stars.min(Win::MAX_STARS))
    }

    /// Touches the file only if `win` is news, so it can be called in every frame.
    pub(super) fn record(&mut self, win: &Win) {
        if self.stars(&win.map) < Some(win.stars) {
            self.file.update(|file| self.owner.raise(file, &win.map, win.stars));
        }
    }

    pub(super) fn apply_renames(&mut self, renames: &[(String, String)]) {
        let owner = &self.owner;
        self.file.update(|file| {
            let mut moved = Vec::new();
            for (from, to) in renames {
                let index = file.wins.iter().position(|win| owner.has(win, from));
                moved.extend(index.map(|index| (to, file.wins.remove(index).stars)));
            }
            for (to, stars) in moved {
                owner.raise(file, to, stars);
            }
        });
    }

    pub(super) fn trouble(&self) -> Option<&str> {
        self.file.trouble()
    }
}
