//! The commands that open a window: `edit` and `play`.

use std::{
    cell::Cell,
    net::SocketAddr,
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use nightjar_app::{
    Launch, WindowOptions,
    internal::{StartFile, report_failure},
    run_window,
};
use nightjar_core::{Files, Project, ProjectError, UserFolders, internal::catch_panic};

use super::{Choice, CommandLine, ProjectOption, UsageError, start_report::StartReport};
use crate::{
    Editor, GameEntry, Options, export,
    live_code::{Handover, Successor},
};

#[derive(Args)]
pub(super) struct Edit {
    /// The game to open [default: the one last edited]
    game: Option<String>,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
    /// Open this run file on the Timeline
    #[arg(long, value_name = "F.run", conflicts_with_all = ["map", "seed"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    hosting: Hosting,
    /// What the last build of this editor has left
    #[arg(long, hide = true)]
    handover: Option<PathBuf>,
    /// Keep settings in this folder, print a line as the first frames are presented, and close
    #[arg(long, hide = true, value_name = "DIR")]
    report_start: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct PlayCommand {
    /// The game [default: a menu of them]
    game: Option<String>,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
    /// Go straight to a server's lobby: HOST, HOST:PORT, or a ws:// or wss:// URL
    #[arg(long, value_name = "URL", conflicts_with = "map")]
    join: Option<String>,
    /// Your nickname, online and in your runs
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Watch this run file
    #[arg(long, value_name = "F.run", conflicts_with_all = ["map", "seed", "join"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    hosting: Hosting,
    #[arg(skip)]
    menu_map: Option<String>,
}

#[derive(Args)]
#[command(about = None, long_about = None)]
struct Hosting {
    /// Where Host listens, and where Join looks for games [default: 0.0.0.0:4000, which is open to the local network]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
}

/// The options of a call with no command.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct DefaultCommand {
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
    /// In an exported folder, go straight to this server's lobby
    #[arg(long, value_name = "URL", conflicts_with = "map")]
    join: Option<String>,
    /// In an exported folder, your nickname online
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Open this run file or, in an exported folder, watch it
    #[arg(long, value_name = "F.run", conflicts_with_all = ["map", "seed", "join"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    hosting: Hosting,
}

impl DefaultCommand {
    /// An exported program plays its game, and any other opens the editor.
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let has_console = !cfg!(windows) || matches!(StartFile::beside_program(), Ok(None));
        if has_console {
            return self.start(program);
        }
        let ran =
            catch_panic(|| self.start(program)).unwrap_or_else(|panic| Err(anyhow!("it {panic}")));
        ran.inspect_err(|error| report_failure(&format!("{error:#}")))
    }

    fn start(self, program: &CommandLine) -> anyhow::Result<()> {
        let Self { project_option, choice, join, name, replay, hosting } = self;
        match StartFile::beside_program()? {
            Some((start, _)) => {
                let game = Some(start.game);
                PlayCommand {
                    game,
                    project_option,
                    choice,
                    join,
                    name,
                    replay,
                    hosting,
                    menu_map: start.map,
                }
                .run(program)
            }
            None if join.is_some() || name.is_some() => {
                Err(UsageError(format!("--join and --name go with `{} play GAME`", program.name))
                    .into())
            }
            None => Edit {
                game: None,
                project_option,
                choice,
                replay,
                hosting,
                handover: None,
                report_start: None,
            }
            .run(program),
        }
    }
}

impl Edit {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let game = game_of(program, self.game.as_deref(), self.replay.as_deref())?;
        let project = self.project_option.open(program)?;
        check_map(game, &self.choice, project.files())?;
        let handover = self.handover.as_deref().map(Handover::take);
        let place = handover.as_ref().and_then(|taken| Some(taken.as_ref().ok()?.place));
        let mut window = WindowOptions { place, ..WindowOptions::titled("Nightjar") };
        if let Some(folder) = &self.report_start {
            window.folders = UserFolders::at(folder);
        }
        let options = Options {
            program: program.clone(),
            game: game.map(|game| game.name().to_owned()),
            map: self.choice.map,
            seed: self.choice.seed,
            folders: window.folders.clone(),
            listen: self.hosting.listen,
            replay: self.replay,
        };
        if self.report_start.is_some() {
            return Ok(run_window(window, |_, _| StartReport(Editor::new(project, options)))?);
        }
        let successor = Rc::new(Cell::new(None));
        run_window(window, |context, _| {
            Editor::new(project, options).with_live_code(context, handover, successor.clone())
        })?;
        successor.take().map_or(Ok(()), Successor::start).context("the new code did not start")
    }
}

impl PlayCommand {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let game = game_of(program, self.game.as_deref(), self.replay.as_deref())?;
        let mut project = match self.project_option.open(program) {
            // A run needs no project.
            Err(error)
                if self.replay.is_some()
                    && matches!(error.downcast_ref(), Some(ProjectError::NoGame(_))) =>
            {
                Project::built_in(Files::default())
            }
            project => project?,
        };
        if self.replay.is_some() && game.is_some_and(|game| !game.is_in(project.files())) {
            project = Project::built_in(program.built_in.clone());
        }
        if let Some(address) = &self.join {
            let game =
                game.ok_or_else(|| UsageError("--join needs a game: write its name first".into()))?;
            let transport = game
                .game
                .transport()
                .ok_or_else(|| UsageError(format!("{} is for one player", game.name())))?;
            (transport.url)(address).map_err(|fault| UsageError(fault.0))?;
            if (game.maps)(project.files(), &self.choice).is_none() {
                tracing::warn!("the project has no valid {}: joining without it", game.name());
                project = Project::built_in(program.built_in.clone());
            }
        }
        check_map(game, &self.choice, project.files())?;
        let present = program.games_in(project.files());
        let games: Vec<_> =
            game.map_or(present, |game| vec![game]).iter().map(|entry| entry.game).collect();
        ensure!(!games.is_empty(), "the project's assets folder holds no game's files");
        let mut launch = Launch::default();
        launch.map = self.choice.map;
        launch.seed = self.choice.seed;
        launch.join = self.join;
        launch.name = self.name;
        launch.listen = self.hosting.listen;
        launch.menu_map = self.menu_map;
        launch.replay = self.replay;
        launch.site_maker = export::site_maker(program, &project);
        Ok(nightjar_app::play(&games, project, &launch)?)
    }
}

/// The game that was named, or that the run at `replay` is of.
fn game_of(
    program: &CommandLine,
    name: Option<&str>,
    replay: Option<&Path>,
) -> anyhow::Result<Option<GameEntry>> {
    let named = program.chosen_game(name)?;
    let Some(path) = replay else { return Ok(named) };
    let (_, game) = super::replay::open(path, program)?;
    match named.filter(|named| named.name() != game.name()) {
        Some(named) => Err(UsageError(format!(
            "{} is a run of {}, not of {}",
            path.display(),
            game.name(),
            named.name()
        ))
        .into()),
        None => Ok(Some(game)),
    }
}

/// Refuses a map that the game does not have. Broken data is let through, to be fixed while the
/// window is open.
fn check_map(game: Option<GameEntry>, choice: &Choice, files: &Files) -> anyhow::Result<()> {
    match (game, &choice.map) {
        (None, Some(_)) => {
            Err(UsageError("--map needs a game: write its name first".into()).into())
        }
        (Some(game), Some(_)) => (game.maps)(files, choice)
            .map_or(Ok(()), |maps| choice.map_among(game.name(), &maps).map(drop)),
        (_, None) => Ok(()),
    }
}
