//! Which of a project's files go into an export.

use std::{collections::BTreeMap, fs, path::Path};

use nightjar_core::{Files, Problems, Project, names};

use crate::{
    audit::{self, GameAudit},
    folder,
    games::{self, Entry},
};

/// A file or folder that an export does not carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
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
    /// All that `game` can read in `project`, with its credits and identity.
    ///
    /// # Errors
    /// If the game cannot do without something that is broken.
    pub(super) fn of(game: &Entry, project: &Project) -> Result<Self, Problems> {
        let all = folder::with_id(project.files(), &project.id());
        let audit = (game.audit)(&all);
        let others: Vec<_> =
            games::all().into_iter().filter(|it| it.name() != game.name()).collect();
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
        let warnings = audit::problems(&files, &[*game]);
        if warnings.has_errors() {
            return Err(errors(&audit, &warnings, &all));
        }
        for (name, read) in project.root().map(credits_in).unwrap_or_default() {
            match read {
                Ok(bytes) => files.insert(name, bytes),
                Err(error) => {
                    drop(left_out.insert(name, format!("the file cannot be read: {error}")))
                }
            }
        }
        let left_out = left_out.into_iter().map(|(path, reason)| LeftOut { path, reason });
        Ok(Self { files, warnings, left_out: left_out.collect() })
    }
}

fn why_broken(audit: &GameAudit, path: &str) -> String {
    let error = audit.problems.iter().find(|problem| problem.is_error() && problem.file == path);
    error.map_or("it goes with a file that has an error".into(), |it| {
        format!("it has an error: {}", it.message)
    })
}

/// The game's own errors, which are the cause of any that leaving their files out has brought.
fn errors(audit: &GameAudit, after: &Problems, files: &Files) -> Problems {
    let has_own = audit.problems.iter().any(|problem| problem.is_error());
    let found = if has_own { &audit.problems[..] } else { after };
    let mut errors: Problems = found.iter().filter(|it| it.is_error()).cloned().collect();
    errors.locate(files);
    errors
}

/// The credits and licences that lie beside `assets/`, by name.
fn credits_in(root: &Path) -> Vec<(String, std::io::Result<Vec<u8>>)> {
    let names = folder::entries(root).into_iter().filter_map(|name| name.into_string().ok());
    // The project's README is for those who work on it.
    let is_credits = |name: &String| {
        names::is_credits(name)
            && !name.to_lowercase().starts_with("readme")
            && root.join(name).is_file()
    };
    names.filter(is_credits).map(|name| (name.clone(), fs::read(root.join(name)))).collect()
}
