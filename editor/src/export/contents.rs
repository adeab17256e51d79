//! Which of a project's files go into an export.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use nightjar_app::internal::letters_without_font;
use nightjar_core::{
    Files, Problem, Problems, Project,
    internal::{MANIFEST, relative_path},
    names,
};
use walkdir::WalkDir;

use crate::{
    GameEntry,
    audit::{self, GameAudit},
    folder,
};

const MOST_LETTERS_SHOWN: usize = 6;

/// A file or folder that an export does not carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LeftOut {
    /// Its path in the project.
    pub path: String,
    /// Why.
    pub reason: String,
}

pub(super) struct Contents {
    pub files: Files,
    pub warnings: Problems,
    pub left_out: Vec<LeftOut>,
}

impl Contents {
    /// All that `game` can read in `project`, with its credits and identity. `games` are all
    /// that the program has.
    ///
    /// # Errors
    /// If the game cannot do without something that is broken.
    pub(super) fn of(
        game: &GameEntry,
        games: &[GameEntry],
        project: &Project,
    ) -> Result<Self, Problems> {
        let all = folder::with_id(project.files(), &project.id());
        let audit = (game.audit)(&all);
        let others: Vec<_> = games.iter().filter(|it| it.name() != game.name()).collect();
        let (mut files, mut left_out) = (Files::default(), BTreeMap::new());
        let unread = all.unread().map(|path| (path, Err("no game reads this type of file")));
        for (path, bytes) in all.entries().chain(unread) {
            let other = others.iter().find(|other| other.owns(path) && !audit.used.contains(path));
            match (other, bytes) {
                (Some(other), _) => {
                    left_out
                        .insert(format!("assets/{}", other.name()), "another game's".to_owned());
                }
                (None, Err(refusal)) => {
                    left_out.insert(path.to_owned(), refusal.to_owned());
                }
                (None, Ok(_)) if audit.broken.contains(path) => {
                    left_out.insert(path.to_owned(), why_broken(&audit, path));
                }
                (None, Ok(bytes)) => files.insert(path, bytes.clone()),
            }
        }
        let carried = (game.audit)(&files);
        // Without a broken file, a set would skip its stage, or another map become the default.
        let is_needed =
            |map: &String| carried.maps.contains(map) || audit.maps.first() == Some(map);
        // Without its words, a game would go out under the names that it was made from.
        let loses_presentation = (game.kinds)()
            .iter()
            .filter(|kind| kind.is_presentation())
            .any(|kind| all.find(kind.pattern()).is_some_and(|path| files.get(path).is_none()));
        if carried.problems.iter().any(Problem::is_error)
            || loses_presentation
            || audit.broken_maps.iter().any(is_needed)
        {
            return Err(errors(&audit, &carried.problems, &all));
        }
        let warnings = audit::problems(&files, &[*game], games, [carried]);
        for (path, read) in project.root().map(credits_beside_assets).unwrap_or_default() {
            match read {
                Ok(bytes) => files.insert(path, bytes),
                Err(reason) => {
                    left_out.insert(path, reason);
                }
            }
        }
        let left_out = left_out.into_iter().map(|(path, reason)| LeftOut { path, reason });
        Ok(Self { files, warnings, left_out: left_out.collect() })
    }

    /// Adds a warning for each file whose text a web page would show as empty boxes, and each shader
    /// that it cannot run.
    pub(super) fn warn_of_web_limits(&mut self, game: &GameEntry) {
        let mut texts = (game.texts)(&self.files);
        texts.push((MANIFEST.to_owned(), game.game.title_in(&self.files)));
        let warning = |(path, text): (String, String)| {
            let letters = BTreeSet::from_iter(
                text.chars().filter(|it| !it.is_ascii() && !it.is_whitespace()),
            );
            let missing = letters_without_font(&self.files, letters.into_iter());
            let shown = String::from_iter(missing.iter().take(MOST_LETTERS_SHOWN));
            let message = format!(
                "a browser cannot show letters such as {shown}: put a font that has them in assets"
            );
            (!missing.is_empty()).then(|| Problem::warning(path, message))
        };
        let warnings = texts
            .into_iter()
            .filter_map(warning)
            .chain(nightjar_render::internal::check_for_web(&self.files));
        self.warnings = self.warnings.iter().cloned().chain(warnings).collect();
    }
}

fn why_broken(audit: &GameAudit, path: &str) -> String {
    let error = audit.problems.iter().find(|problem| problem.is_error() && problem.file == path);
    error.map_or("it goes with a file that has an error".into(), |it| {
        format!("it has an error: {}", it.message)
    })
}

/// The game's own errors, which are the cause of any that leaving their files out has brought.
fn errors(audit: &GameAudit, after: &[Problem], files: &Files) -> Problems {
    let has_own = audit.problems.iter().any(|problem| problem.is_error());
    let found = if has_own { &audit.problems[..] } else { after };
    let mut errors: Problems = found.iter().filter(|it| it.is_error()).cloned().collect();
    errors.locate(files);
    errors
}

/// The credits and licences that lie beside `assets/`, loose or in a folder named for them.
fn credits_beside_assets(root: &Path) -> Vec<(String, Result<Vec<u8>, String>)> {
    // The project's README is for those who work on it.
    let is_credits =
        |name: &str| names::is_credits(name) && !name.to_lowercase().starts_with("readme");
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
    let entries = walk.filter_entry(|entry| {
        entry.depth() > 1 || is_credits(&entry.file_name().to_string_lossy())
    });
    let file = |entry: walkdir::DirEntry| {
        let path = relative_path(root, entry.path())?;
        let read =
            fs::read(entry.path()).map_err(|error| format!("the file cannot be read: {error}"));
        Some((path, read))
    };
    entries.flatten().filter(|entry| entry.file_type().is_file()).filter_map(file).collect()
}
