//! The best results on each map of one game in one project.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{SettingsFile, wins::Wins};
use crate::{MapInfo, Project, ProjectId, UserFolders, Win};

/// How many results a map shows.
const SHOWN: usize = 5;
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
    /// The project's identity, or its folder if a release that knew no identities wrote this.
    project: String,
    /// The game.
    game: String,
    /// The map.
    map: String,
    /// The results, best first.
    best: Vec<i64>,
}

/// One game's best results and wins in one project, with the running game's among them.
pub struct Scores {
    file: SettingsFile<ScoresFile>,
    wins: Wins,
    project: String,
    game: &'static str,
    /// The map and result that the running game has entered so far.
    entered: Option<(String, i64)>,
}

impl Scores {
    /// One more is kept than is shown, so that taking a result back restores the one that it pushed out.
    pub(crate) const KEPT: usize = SHOWN + 1;

    /// Reads the scores of `game` in `project`.
    pub fn open(folders: &UserFolders, project: &Project, game: &'static str) -> Self {
        let id = project.id();
        let mut file = SettingsFile::<ScoresFile>::open(folders.data.as_deref(), "scores.toml");
        let is_our_folder = |table: &&Table| {
            let folder = Path::new(&table.project);
            table.game == game
                && (project.root() == Some(folder) || ProjectId::of_folder(folder) == id)
        };
        // The tables under a folder stay, for the older program that may still be in it.
        file.update(|file| {
            let earlier: Vec<_> = file.tables.iter().filter(is_our_folder).cloned().collect();
            for Table { map, best, .. } in earlier {
                file.table(&id.to_string(), game, &map).absorb(&best);
            }
        });
        let wins = Wins::open(folders, id.to_string(), game);
        Self { file, wins, project: id.to_string(), game, entered: None }
    }

    /// The most stars that `map` has been won with, or `None` if it has not been won.
    pub fn stars(&self, map: &str) -> Option<u8> {
        self.wins.stars(map)
    }

    /// Whether `map` waits for a win on another.
    pub fn is_locked(&self, map: &MapInfo) -> bool {
        let is_unwon = |map: &str| self.stars(map).is_none();
        // A map that is put before it later takes nothing away.
        map.unlocked_by.as_deref().is_some_and(is_unwon) && is_unwon(&map.name)
    }

    /// Keeps each of `wins` that is better than any before it on its map.
    pub fn record_wins(&mut self, wins: &[Win]) {
        wins.iter().for_each(|win| self.wins.record(win));
    }

    /// Whether the running game's result is better than any other on its map.
    pub fn is_new_best(&self) -> bool {
        self.entered.as_ref().is_some_and(|(map, score)| match self.best(map) {
            [best, second, ..] => best == score && second < score,
            _ => *score > 0,
        })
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
            file.table(project, game, map).add(score);
            file.tables.retain(|table| !table.best.is_empty());
        });
    }

    /// Moves each map's results from its old name to its new one, all at once, so two may swap.
    pub fn apply_renames(&mut self, renames: &[(String, String)]) {
        self.wins.apply_renames(renames);
        let (project, game) = (&self.project, self.game);
        self.file.update(|file| {
            let take = |(from, to)| (to, std::mem::take(&mut file.table(project, game, from).best));
            let moved: Vec<_> = renames.iter().map(|(from, to)| (&**from, to)).map(take).collect();
            for (to, best) in moved {
                file.table(project, game, to).absorb(&best);
            }
            file.tables.retain(|table| !table.best.is_empty());
        });
    }

    /// Takes `score` on `map` for the running game's result so far, which an earlier sitting entered.
    pub fn resume(&mut self, map: &str, score: Option<i64>) {
        let mut tables = self.file.get().tables.iter();
        let table = tables.find(|table| table.is(&self.project, self.game, map));
        let entered = score.filter(|score| table.is_some_and(|table| table.best.contains(score)));
        self.entered = entered.map(|score| (map.into(), score));
    }

    /// Lets the running game's result stand, so that the next one entered is another run's.
    pub fn end_run(&mut self) {
        self.entered = None;
    }

    /// Why scores are not being kept, if they are not.
    pub fn trouble(&self) -> Option<&str> {
        self.file.trouble().or(self.wins.trouble())
    }
}

impl Table {
    fn add(&mut self, scores: impl IntoIterator<Item = i64>) {
        self.best.extend(scores);
        self.best.sort_by(|a, b| b.cmp(a));
        self.best.truncate(Scores::KEPT);
    }

    /// Adds those of `scores` that it lacks, so that doing it again changes nothing.
    fn absorb(&mut self, scores: &[i64]) {
        let mut lacking = scores.to_vec();
        for own in &self.best {
            if let Some(place) = lacking.iter().position(|score| score == own) {
                lacking.remove(place);
            }
        }
        self.add(lacking);
    }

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
