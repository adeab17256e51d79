//! `nightjar bench start`: from the editor's process being spawned to its first frame.
//!
//! This same program is started as `edit GAME` on a copy of the project, each time with no settings.
//! Each pair of starts shares a folder for Mesa's shader cache, which is empty for the first of them.

use std::{
    env,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use nightjar_core::{Progress, ProjectId};
use nightjar_editor::{
    cli::{CommandLine, ProjectOption, Report},
    folder,
};
use serde::Serialize;
use serde_json::json;

use super::quantile_ms;

#[derive(Args)]
pub(super) struct Start {
    /// The game [default: each in turn]
    game: Option<String>,
    /// How many starts to time with an empty shader cache, and as many with a warm one
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..=1000))]
    starts: u32,
    #[command(flatten)]
    project_option: ProjectOption,
}

/// How long one start took to show each of these.
struct Times {
    first_frame: Duration,
    viewport: Duration,
}

#[derive(Serialize)]
struct Figures {
    first_frame_ms: f64,
    worst_first_frame_ms: f64,
    viewport_ms: f64,
}

impl Start {
    pub(super) fn run(self, program: &CommandLine, progress: &Progress) -> anyhow::Result<Report> {
        let files = self.project_option.open(program)?.files().clone();
        let named = self.game.as_deref().map(|name| program.game(name)).transpose()?;
        let games = named.map_or(program.games_in(&files), |game| vec![game]);
        let project = tempfile::tempdir()?;
        folder::write_project(&files, &ProjectId::fresh(), &games, project.path())?;
        progress.set_total(games.len() as u64 * u64::from(self.starts));

        let mut text = format!("From the spawn to the screen (medians of {})\n", self.starts);
        let mut json = json!({});
        for game in games.iter().map(|game| game.name()) {
            let (mut cold, mut warm, mut is_cached) = (Vec::new(), Vec::new(), true);
            for _ in 0..self.starts {
                let cache = tempfile::tempdir()?;
                cold.push(time_start(game, project.path(), cache.path())?);
                is_cached &= cache.path().read_dir()?.next().is_some();
                warm.push(time_start(game, project.path(), cache.path())?);
                progress.advance();
            }
            let (cold, warm) = (Figures::of(&cold), Figures::of(&warm));
            text += &format!("{game:<10} shader cache empty: {}\n", cold.describe());
            text += &format!("{game:<10} shader cache warm:  {}\n", warm.describe());
            if !is_cached {
                text += "           The driver kept nothing there, so any cache of its own was warm in both.\n";
            }
            json[game] = json!({ "cold": cold, "warm": warm, "driver_uses_cache": is_cached });
        }
        Ok(Report::new(text, json))
    }
}

fn time_start(game: &str, project: &Path, cache: &Path) -> anyhow::Result<Times> {
    let user_folder = tempfile::tempdir()?;
    let mut command = Command::new(env::current_exe()?);
    command.args(["edit", game, "--project"]).arg(project);
    command.arg("--report-start").arg(user_folder.path());
    command.env("MESA_SHADER_CACHE_DIR", cache).stdout(Stdio::piped()).stderr(Stdio::piped());

    let began = Instant::now();
    let mut editor = command.spawn()?;
    let lines = BufReader::new(editor.stdout.take().expect("it is piped")).lines();
    let (shown, ended) = std::thread::scope(|scope| {
        let ending = scope.spawn(|| editor.wait_with_output());
        let shown: Vec<_> = lines.map_while(Result::ok).map(|it| (it, began.elapsed())).collect();
        (shown, ending.join().expect("waiting does not panic"))
    });
    let ended = ended?;
    ensure!(
        ended.status.success(),
        "the editor says: {}",
        String::from_utf8_lossy(&ended.stderr).trim()
    );
    let time_of = |what: &str| shown.iter().find(|(line, _)| line == what).map(|(_, time)| *time);
    Ok(Times {
        first_frame: time_of("frame").context("the editor was closed before its first frame")?,
        viewport: time_of("viewport").with_context(|| {
            format!(
                "the editor showed no picture of {game}: `check` says what is wrong with its data"
            )
        })?,
    })
}

impl Figures {
    fn of(starts: &[Times]) -> Self {
        let first_frames: Vec<_> = starts.iter().map(|start| start.first_frame).collect();
        let viewports: Vec<_> = starts.iter().map(|start| start.viewport).collect();
        Self {
            first_frame_ms: quantile_ms(&first_frames, 0.5),
            worst_first_frame_ms: quantile_ms(&first_frames, 1.0),
            viewport_ms: quantile_ms(&viewports, 0.5),
        }
    }

    fn describe(&self) -> String {
        let Self { first_frame_ms, worst_first_frame_ms, viewport_ms } = self;
        format!(
            "first frame {first_frame_ms:.0} ms (worst {worst_first_frame_ms:.0} ms), viewport {viewport_ms:.0} ms"
        )
    }
}
