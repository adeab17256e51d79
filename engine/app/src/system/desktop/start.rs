//! The command line of a program that only plays.

use std::{env, error::Error, ffi::OsString, path::Path, process::ExitCode, sync::Arc};

use nightjar_core::{
    Project, ProjectError,
    internal::catch_panic,
    run::{RunFile, is_run_file},
};

use super::report_failure;
use crate::{
    Game, Launch,
    export::{SiteMaker, StartFile, carried_player, read_folder, web_site},
    play,
};

const LICENSES: &str = "nightjar-licenses";
const USAGE: &str = "this build only plays: it takes a run file, `replay F.run`, --map, --seed, --join, \
    --name and --listen. Build it with the feature `editor` for the other commands";

pub(crate) fn run_player(games: &[Game]) -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let ran = catch_panic(|| match &arguments[..] {
        [command, file] if command == "replay" => replay(games, Path::new(file)),
        [command, rest @ ..] if command == "play" => start(games, rest),
        all => start(games, all),
    });
    match ran {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => report_failure(&error.to_string()),
        Err(panic) => report_failure(&format!("it {panic}")),
    }
    ExitCode::FAILURE
}

fn replay(games: &[Game], path: &Path) -> Result<(), Box<dyn Error>> {
    let file = RunFile::open(path)?;
    let game = Game::called(&file.info().game, games)?;
    println!("{}", game.replay(file)?);
    Ok(())
}

fn start(games: &[Game], arguments: &[OsString]) -> Result<(), Box<dyn Error>> {
    let mut launch = launch(arguments)?;
    let (game, folder) = match StartFile::beside_program()? {
        Some((start, folder)) => {
            launch.menu_map = start.map;
            (Game::called(&start.game, games)?, folder)
        }
        None => {
            let found = games.iter().find_map(|it| Some((*it, Project::folder_of(it.name())?)));
            // Windows runs a program from a zip file with nothing else unpacked.
            found.ok_or_else(|| match games {
                [only] if !cfg!(windows) => ProjectError::NoGame(only.name()).to_string(),
                _ => "its files are not beside it. Unpack the whole folder, and start it there"
                    .into(),
            })?
        }
    };
    let project = Project::open(&folder)?;
    launch.site_maker = carried_player("web").filter(|it| it.is_dir()).map(|player| {
        SiteMaker(Arc::new(move |game, _| {
            let player = read_folder(&player).unwrap_or_default();
            let project = Project::open(&folder).map_err(|error| error.to_string())?;
            let (mut files, game_name) = (project.files().clone(), game.name().to_owned());
            files.insert(StartFile::NAME, StartFile { game: game_name, map: None }.to_bytes());
            for (name, notice) in read_folder(&folder.join(LICENSES)).unwrap_or_default().readable()
            {
                files.insert(format!("{LICENSES}/{name}"), notice.clone());
            }
            web_site(&player, game, &files, true)
        }))
    });
    Ok(play(&[game], project, &launch)?)
}

fn launch(arguments: &[OsString]) -> Result<Launch, String> {
    let (mut launch, mut arguments) = (Launch::default(), arguments.iter());
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let Some(option) = text.strip_prefix("--") else {
            // What a file manager passes for a file that is dropped on the program.
            launch.replay =
                Some(is_run_file(argument.as_ref()).then(|| argument.into()).ok_or(USAGE)?);
            continue;
        };
        let (key, value) = match option.split_once('=') {
            Some((key, value)) => (key, value.into()),
            None => (option, arguments.next().ok_or(USAGE)?.to_string_lossy()),
        };
        if !launch.set(key, &value) {
            return Err(format!("--{key} {value} is not understood: {USAGE}"));
        }
    }
    Ok(launch)
}
