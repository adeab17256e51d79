//! The best results on each map of one game in one project.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Stored, UserFolders};
use crate::Project;

/// How many results a map shows.
const SHOWN: usize = 5;
/// One more is kept, so that taking back a run's result brings back the one that it pushed out.
const KEPT: usize = SHOWN + 1;
/// The greatest whole number that a data file holds.
const MAX_SCORE: i64 = 1_000_000_000_000_000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
struct ScoresFile {
    /// The best results on one map.
    #[serde(default)]
    tables: Vec<Table>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Table {
    /// The project's folder, or "built-in".
    project: String,
    /// The game.
    game: String,
    /// The map.
    map: String,
    /// The results, best first.
    best: Vec<i64>,
}

/// One game's best results in one project, with the running game's among them.
pub struct Scores {
    file: Stored<ScoresFile>,
    project: String,
    game: &'static str,
    /// The map and result that the running game has entered so far.
    entered: Option<(String, i64)>,
}

impl Scores {
    /// Reads the scores of `game` in `project`.
    pub fn open(folders: &UserFolders, project: &Project, game: &'static str) -> Self {
        let project = project.root().map_or("built-in".into(), |root| root.display().to_string());
        let file = Stored::open(folders.data.as_deref(), "scores.toml");
        Self { file, project, game, entered: None }
    }

    /// The best five on `map`, best first.
    pub fn best(&self, map: &str) -> &[i64] {
        let mut tables = self.file.get().tables.iter();
        let table = tables.find(|table| table.is(&self.project, self.game, map));
        table.map_or(&[], |table| &table.best[..table.best.len().min(SHOWN)])
    }

    /// Makes `score` the running game's result, in place of any that it had. `None` takes that back.
    pub fn enter(&mut self, map: &str, score: Option<i64>) {
        let score = score.map(|score| score.clamp(-MAX_SCORE, MAX_SCORE));
        if self.entered.as_ref().map(|(_, score)| *score) == score {
            return;
        }
        let replaced = std::mem::replace(&mut self.entered, score.map(|score| (map.into(), score)));
        let (project, game) = (&self.project, self.game);
        self.file.update(|file| {
            if let Some((map, score)) = replaced {
                let best = &mut file.table(project, game, &map).best;
                best.iter().rposition(|&other| other == score).map(|place| best.remove(place));
            }
            let best = &mut file.table(project, game, map).best;
            best.extend(score);
            best.sort_by(|a, b| b.cmp(a));
            best.truncate(KEPT);
            file.tables.retain(|table| !table.best.is_empty());
        });
    }

    /// Lets the running game's result stand, so that the next one entered is another run's.
    pub fn end_run(&mut self) {
        self.entered = None;
    }

    /// Why scores are not being kept, if they are not.
    pub fn trouble(&self) -> Option<&str> {
        self.file.trouble()
    }
}

impl Table {
    fn is(&self, project: &str, game: &str, map: &str) -> bool {
        self.project == project && self.game == game && self.map == map
    }
}

impl ScoresFile {
    fn table(&mut self, project: &str, game: &str, map: &str) -> &mut Table {
        let index = self.tables.iter().position(|table| table.is(project, game, map));
        let index = index.unwrap_or_else(|| {
            let (project, game, map) = (project.into(), game.into(), map.into());
            self.tables.push(Table { project, game, map, best: Vec::new() });
            self.tables.len() - 1
        });
        &mut self.tables[index]
    }
}
