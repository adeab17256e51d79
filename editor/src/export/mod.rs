//! Writing one game to a folder, to hand to a friend.

mod contents;
mod players;
mod record;
mod target;
mod windows;

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use contents::Contents;
use nightjar_app::{
    Game,
    internal::{PLAYERS, SiteMaker, StartFile, web_site},
};
use nightjar_core::{Branding, Files, Problems, Progress, Project, internal::MANIFEST};
use players::WINDOWS_PROGRAM;
use record::{Record, is_for_publishing};

use crate::{
    GameEntry,
    cli::{Choice, CommandLine},
    folder::{self, FolderError},
};

pub(crate) use contents::LeftOut;
pub(crate) use players::Players;
pub(crate) use target::Target;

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
        "{} is an earlier export, but {} since: name a new or an empty folder",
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
    pub target: Target,
    /// The path of the program in it, or of its page.
    pub start: PathBuf,
    /// What `check` says of it. A shader's error is among them, since the built-in one stands in.
    pub warnings: Problems,
    /// What the project has and it does not.
    pub left_out: Vec<LeftOut>,
}

impl Export {
    pub(crate) fn folder(&self) -> &Path {
        self.start.parent().unwrap_or(&self.start)
    }

    /// What to do with it.
    pub(crate) fn next_step(&self) -> String {
        let (start, folder) = (&self.start, self.folder());
        match self.target {
            Target::Native => format!("To play it, run {start:?}"),
            Target::Windows => {
                format!("Zip the whole folder. To play it on Windows, unpack it and run {start:?}")
            }
            Target::Web => format!(
                "Put the whole of {folder:?} on a static host, such as GitHub Pages or itch.io. To try it first, run this and open http://127.0.0.1:8000\n\n    {}",
                self.serve_command()
            ),
        }
    }

    /// A command that serves a web export to this machine alone.
    pub(crate) fn serve_command(&self) -> String {
        format!("python3 -m http.server --bind 127.0.0.1 --directory {:?}", self.folder())
    }

    /// A line for each warning, and for each thing that was left out.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
        let left_out =
            self.left_out.iter().map(|it| format!("left out: {}: {}", it.path, it.reason));
        warnings.chain(left_out).collect()
    }
}

/// An export that has been checked, and has yet to get its player.
pub(crate) struct Plan {
    game: Game,
    target: Target,
    folder: PathBuf,
    contents: Contents,
    /// What its program is called, with no ending.
    program_name: String,
    players: Players,
}

impl Plan {
    /// A folder that plays `game` on `target`, with `map` chosen in its menu.
    ///
    /// `folder` is new, or empty, or an earlier export that nobody has changed.
    pub(crate) fn new(
        program: &CommandLine,
        (game, map): (&GameEntry, Option<&str>),
        project: &Project,
        target: Target,
        folder: &Path,
    ) -> anyhow::Result<Self> {
        may_replace(folder)?;
        if project.root().is_some_and(|root| is_among_files(folder, root)) {
            return Err(ExportError::Inside(folder.to_owned()).into());
        }
        let branding = Branding::of(game.name(), project.files());
        if let Some(fault) = branding.program_fault().filter(|_| target != Target::Web) {
            anyhow::bail!("{MANIFEST}: {fault}");
        }
        let mut contents = contents(program, game, map, project)?;
        if target == Target::Web {
            contents.warn_of_web_limits(game);
        }
        Ok(Self {
            game: game.game,
            target,
            folder: folder.to_owned(),
            contents,
            program_name: branding.program.unwrap_or_else(|| program.name.to_owned()),
            players: Players::of(program, project.root()),
        })
    }

    /// Writes it. Building its player first can take many minutes, which `progress` follows.
    pub(crate) fn write(self, progress: &Progress) -> anyhow::Result<Export> {
        let Self { game, target, folder, contents, program_name, players } = self;
        let Contents { mut files, warnings, left_out } = contents;
        let mut start = format!("{program_name}.exe");
        let program = match target {
            Target::Web => {
                let site = web_site(&players.get(target, progress)?, &game, &files, false);
                files = site.map_err(anyhow::Error::msg)?;
                start = "index.html".to_owned();
                None
            }
            Target::Windows => {
                let player = players.get(target, progress)?;
                let program = player.get(WINDOWS_PROGRAM).map_or(&[][..], |it| it);
                Some(windows::branded(program, &game, &files)?)
            }
            Target::Native if cfg!(windows) => {
                Some(windows::branded(&fs::read(env::current_exe()?)?, &game, &files)?)
            }
            Target::Native => {
                start = program_name;
                None
            }
        };
        // With it, the export's Host can serve the game to phones.
        let can_host = target != Target::Web && game.transport().is_some();
        let web_player = can_host.then(|| players.carried(Target::Web)).flatten();
        let write = |staged: &Path| -> io::Result<()> {
            folder::write_files(&files, staged)?;
            folder::write_files(
                &web_player.unwrap_or_default(),
                &staged.join(PLAYERS).join(Target::Web.name()),
            )?;
            match program {
                Some(program) => fs::write(staged.join(&start), program)?,
                None if target == Target::Native => {
                    _ = fs::copy(env::current_exe()?, staged.join(&start))?
                }
                None => {}
            }
            Record::of(staged)?.write(staged)
        };
        anyhow::ensure!(!progress.is_cancelled(), "the export was cancelled");
        // The build may have left time for someone to put work there.
        may_replace(&folder)?;
        folder::replace(&folder, is_for_publishing, write).map_err(ExportError::Folder)?;
        Ok(Export { target, start: folder.join(start), warnings, left_out })
    }
}

/// All that an export of `game` holds beside its player.
fn contents(
    program: &CommandLine,
    game: &GameEntry,
    map: Option<&str>,
    project: &Project,
) -> anyhow::Result<Contents> {
    (game.require)(project.files(), &Choice { map: map.map(str::to_owned), seed: None })?;
    let mut contents = Contents::of(game, &program.games, project).map_err(ExportError::Broken)?;
    let start = StartFile { game: game.name().into(), map: map.map(str::to_owned) };
    contents.files.insert(StartFile::NAME, start.to_bytes());
    for (path, text) in NOTICES {
        contents.files.insert(path, text.as_bytes());
    }
    Ok(contents)
}

/// What makes the page that Host serves, from `project` as it is saved by then. `None` if
/// `program` can get no web player.
pub(crate) fn site_maker(program: &CommandLine, project: &Project) -> Option<SiteMaker> {
    let (program, root) = (program.clone(), project.root().map(Path::to_owned));
    let players =
        Some(Players::of(&program, root.as_deref())).filter(|it| it.may_have(Target::Web))?;
    let make = move |game: &Game, progress: &Progress| -> anyhow::Result<Files> {
        let saved = root.as_deref().map(Project::open).transpose()?;
        let saved = saved.unwrap_or_else(|| Project::built_in(program.built_in.clone()));
        let files = contents(&program, &program.game(game.name())?, None, &saved)?.files;
        web_site(&players.get(Target::Web, progress)?, game, &files, true)
            .map_err(anyhow::Error::msg)
    };
    Some(SiteMaker(Arc::new(move |game, progress| {
        make(game, progress).map_err(|it| format!("{it:#}"))
    })))
}

/// Whether `folder`, which need not exist, is under those that the project at `root` is read from.
fn is_among_files(folder: &Path, root: &Path) -> bool {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let nearest = folder.ancestors().find_map(|it| it.canonicalize().ok()).unwrap_or_default();
    ["assets", "shaders"].iter().any(|own| nearest.starts_with(root.join(own)))
}

fn may_replace(folder: &Path) -> Result<(), ExportError> {
    if folder::entries(folder).iter().all(|name| is_for_publishing(&name.to_string_lossy())) {
        return Ok(());
    }
    let written = Record::read(folder).ok_or_else(|| FolderError::NotEmpty(folder.to_owned()))?;
    let now = Record::of(folder).map_err(|error| FolderError::Unwritable(folder.into(), error))?;
    match now.change_since(&written) {
        Some(change) => Err(ExportError::Changed(folder.to_owned(), change)),
        None => Ok(()),
    }
}
