//! The options that several commands share.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;
use nightjar_app::internal::StartFile;
use nightjar_core::{
    Files, GameData, Loader, Problems, Progress, Project, ProjectError, Rules, Session, Version,
};

use super::CommandLine;

/// An error that is the caller's, and ends the program with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Which project to use.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct ProjectOption {
    /// The project's folder [default: this folder if it is a project, or else any built-in data]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
}

impl ProjectOption {
    /// The folder that was named, or an export's own, or one near by that holds the program's only
    /// game, or the current one if that is a project.
    fn folder(&self, program: &CommandLine) -> anyhow::Result<Option<PathBuf>> {
        let exported = StartFile::beside_program()?.map(|(_, folder)| folder);
        let own = program.only_game().and_then(|game| Project::folder_of(game.name()));
        let current = Project::is_in(Path::new(".")).then(|| ".".into());
        Ok(self.project.clone().or(exported).or(own).or(current))
    }

    /// Opens the project, or else the program's built-in one.
    pub fn open(&self, program: &CommandLine) -> anyhow::Result<Project> {
        if let Some(folder) = self.folder(program)? {
            let project = Project::open(&folder)?;
            if let Some(other) = another_programs_game(program, project.files())
                .filter(|_| folder.join("Cargo.toml").is_file())
            {
                anyhow::bail!(
                    "{} has no game called {other}. If that is this project's own game, use `cargo run` in its folder.",
                    program.name
                );
            }
            return Ok(project);
        }
        match program.only_game().filter(|_| !program.has_built_in()) {
            Some(game) => Err(ProjectError::NoGame(game.name()).into()),
            None => Ok(Project::built_in(program.built_in.clone())),
        }
    }
}

/// The name of a folder in `assets/`, if none of them is of the program's games.
fn another_programs_game<'a>(program: &CommandLine, files: &'a Files) -> Option<&'a str> {
    let first =
        files.paths().find_map(|path| Some(path.strip_prefix("assets/")?.split_once('/')?.0));
    first.filter(|_| program.games_in(files).is_empty())
}

/// The seed of a command that names none. The Balance panels start from it too, to agree with `sim`.
pub const FIRST_SEED: u64 = 1;

/// Which map and seed to play.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Choice {
    /// The map [default: the game's first]
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
    /// The seed of all that is random [default: 1, or a new one for each game in a window]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Choice {
    /// The maps of the game's menu, and the chosen one if the game has it but does not list it.
    /// Broken ones are among them.
    pub(crate) fn maps_of<R: Rules>(&self, data: &Version<R::Data>) -> Vec<String> {
        let mut maps: Vec<_> = R::maps(data).into_iter().map(|map| map.name).collect();
        let is_unlisted = |map: &String| !maps.contains(map) && data.has_map::<R>(map);
        maps.extend(self.map.clone().filter(is_unlisted));
        maps
    }

    /// The chosen one among `maps`, which are a game's in menu order.
    pub(super) fn map_among(&self, game: &str, maps: &[String]) -> anyhow::Result<String> {
        let Some(wanted) = &self.map else {
            return maps.first().cloned().ok_or_else(|| anyhow::anyhow!("{game} has no maps"));
        };
        let unknown = || {
            UsageError(format!("{game} has no map called {wanted:?}: it has {}", maps.join(", ")))
        };
        Ok(maps.iter().find(|map| *map == wanted).ok_or_else(unknown)?.clone())
    }
}

/// Valid data, one of its maps and a seed: all that a game starts from.
pub struct Start<R: Rules> {
    /// The project's files.
    pub files: Files,
    /// The game's data. Other maps in it may be broken: [`require`](Self::require) each that is used.
    pub data: Version<R::Data>,
    /// The name of one of its maps.
    pub map: String,
    /// The seed.
    pub seed: u64,
    /// What was asked for, before defaults were filled in.
    pub asked: Choice,
    /// A `sim` that counts its games here has a bar in the terminal.
    pub progress: Arc<Progress>,
    loader: Loader<R::Data>,
}

impl<R: Rules> Start<R> {
    /// Reads the game's data and picks the map. Only errors in what that map uses stop it.
    pub fn new(files: &Files, choice: &Choice) -> anyhow::Result<Self> {
        let loader = Loader::<R::Data>::new(files);
        let data = loader.version().cloned().ok_or_else(|| loader.problems())?;
        let map = choice.map_among(R::Data::NAME, &choice.maps_of::<R>(&data))?;
        let seed = choice.seed.unwrap_or(FIRST_SEED);
        let (files, asked, progress) = (files.clone(), choice.clone(), Arc::default());
        let start = Self { files, data, map, seed, asked, progress, loader };
        start.require(&start.map)?;
        Ok(start)
    }

    /// The errors that keep `map` from being played, if there are any.
    pub fn require(&self, map: &str) -> Result<(), Problems> {
        let errors = self.loader.errors_for(map);
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// The map's world.
    pub fn world(&self) -> R::World {
        R::build(&self.data, &self.map).expect("a game builds each map that it lists")
    }

    /// A new game that is to be written to a run file, and never gone back through.
    pub fn recorded_session(&self) -> Session<R> {
        const RECORD_BYTES: usize = 256_000_000;
        let mut session = self.session();
        session.limit_record(RECORD_BYTES);
        session
    }

    /// A new game.
    pub fn session(&self) -> Session<R> {
        Session::new(self.data.clone(), &self.map, self.seed)
            .expect("a game builds each map that it lists")
    }
}
