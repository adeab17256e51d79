//! Writing one game to a folder, to hand to a friend.

mod contents;
mod record;
mod start;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use contents::Contents;
use nightjar_core::{Problems, Project};
use record::Record;
use start::StartFile;

use crate::{
    GameEntry,
    cli::{Choice, CommandLine},
    folder::{self, FolderError},
};

pub(crate) use contents::LeftOut;
pub(crate) use start::exported;

/// The terms that the program comes under: its own, and those of the libraries in it.
const NOTICES: [(&str, &str); 2] = [
    ("nightjar-licenses/nightjar.txt", include_str!("../../../LICENSE")),
    ("nightjar-licenses/third-party.txt", include_str!("../../../THIRD-PARTY.txt")),
];

/// Why a game was not exported. The folder is then as it was.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    /// What the export would play has errors.
    #[error("{0}")]
    Broken(Problems),
    /// The folder is an earlier export, in which someone has changed something.
    #[error(
        "{} is an earlier export, but {} has been changed, added or deleted since: name a new or an empty folder",
        .0.display(), .1
    )]
    Changed(PathBuf, String),
    /// The folder would become part of the project.
    #[error("{} is among the project's own files: name a folder outside assets and shaders", .0.display())]
    Inside(PathBuf),
    /// The folder could not be written.
    #[error(transparent)]
    Folder(#[from] FolderError),
}

/// An export that has been written.
#[derive(Debug)]
pub(crate) struct Export {
    /// The path of the program in it.
    pub program: PathBuf,
    /// What `check` says of it. A shader's error is among them, since the built-in one stands in.
    pub warnings: Problems,
    /// What the project has and it does not.
    pub left_out: Vec<LeftOut>,
}

impl Export {
    /// A line for each warning, and for each thing that was left out.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
        let left_out =
            self.left_out.iter().map(|it| format!("left out: {}: {}", it.path, it.reason));
        warnings.chain(left_out).collect()
    }
}

/// Writes a folder in which a copy of this `program` plays `game`, with `map` chosen in its menu.
///
/// `folder` is new, or empty, or an earlier export that nobody has changed.
pub(crate) fn export(
    program: &CommandLine,
    game: &GameEntry,
    map: Option<&str>,
    project: &Project,
    folder: &Path,
) -> anyhow::Result<Export> {
    may_replace(folder)?;
    if project.root().is_some_and(|root| is_among_files(folder, root)) {
        return Err(ExportError::Inside(folder.to_owned()).into());
    }
    (game.require)(project.files(), &Choice { map: map.map(str::to_owned), seed: None })?;
    let Contents { mut files, warnings, left_out } =
        Contents::of(game, &program.games, project).map_err(ExportError::Broken)?;
    let start = StartFile { game: game.name().into(), map: map.map(str::to_owned) };
    files.insert(StartFile::NAME, start.to_bytes());
    for (path, text) in NOTICES {
        files.insert(path, text.as_bytes());
    }
    let program = format!("{}{}", program.name, std::env::consts::EXE_SUFFIX);
    let write = |staged: &Path| -> io::Result<()> {
        folder::write_files(&files, staged)?;
        fs::copy(std::env::current_exe()?, staged.join(&program))?;
        Record::of(staged)?.write(staged)
    };
    folder::replace(folder, write).map_err(ExportError::Folder)?;
    Ok(Export { program: folder.join(program), warnings, left_out })
}

/// Whether `folder`, which need not exist, is under those that the project at `root` is read from.
fn is_among_files(folder: &Path, root: &Path) -> bool {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let nearest = folder.ancestors().find_map(|it| it.canonicalize().ok()).unwrap_or_default();
    ["assets", "shaders"].iter().any(|own| nearest.starts_with(root.join(own)))
}

fn may_replace(folder: &Path) -> Result<(), ExportError> {
    if folder::entries(folder).is_empty() {
        return Ok(());
    }
    let written = Record::read(folder).ok_or_else(|| FolderError::NotEmpty(folder.to_owned()))?;
    let now = Record::of(folder).map_err(|error| FolderError::Unwritable(folder.into(), error))?;
    match now.first_difference(&written) {
        Some(path) => Err(ExportError::Changed(folder.to_owned(), path.to_owned())),
        None => Ok(()),
    }
}
