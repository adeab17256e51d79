//! The program that an export for another system runs: one that came with this, or one built now.

mod build;
mod toolchain;

use std::{
    env, io,
    path::{Path, PathBuf},
};

use nightjar_app::internal::{PLAYERS, carried_player, read_player};
use nightjar_core::{Files, Progress};

use self::build::Build;
use super::Target;
use crate::cli::CommandLine;

/// The one file of a Windows player.
pub(super) const WINDOWS_PROGRAM: &str = "player.exe";

/// The source that this editor was built from: a checkout, or cargo's copy of one.
const ENGINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// How a web player is built, in any project. The download counts for more than speed does: this
/// code is far from what limits a frame.
const WEB_PROFILE: [&str; 4] = [
    "profile.web.inherits='release'",
    "profile.web.opt-level='z'",
    "profile.web.package.'*'.opt-level='z'",
    "profile.web.lto=true",
];

/// Why there is no player.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayerError {
    #[error(
        "there is no {} player in `{PLAYERS}` beside this program, and no source to build one from. \
         Install the whole of Nightjar's archive, which carries it, or export from a checkout",
        .0.name()
    )]
    NoEngine(Target),
    #[error("a {} player is built from the game's code: export with `cargo run` in its folder", .0.name())]
    NoGame(Target),
    #[error("the {} player must be built first. For that, install:{}", .0.name(), .1.iter().map(|it| format!("\n  {it}")).collect::<String>())]
    Lacking(Target, Vec<String>),
    #[error("the player could not be built:\n{0}")]
    Failed(String),
    #[error("the player could not be built: {0}")]
    System(#[from] io::Error),
}

/// Where a program gets its players.
#[derive(Clone)]
pub(crate) struct Players {
    /// The package that is its games without the editor, if that is at hand.
    manifest: Option<PathBuf>,
    /// Whether that is one of the engine's, and not a game's own.
    is_engines: bool,
}

impl Players {
    /// Those of `program`, which has the project at `root` open.
    pub(crate) fn of(program: &CommandLine, root: Option<&Path>) -> Self {
        let folders = match program.player_package {
            Some(folder) => [Some(Path::new(ENGINE).join(folder)), None],
            None => {
                [env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from), root.map(Path::to_owned)]
            }
        };
        let mut manifests = folders.into_iter().flatten().map(|it| it.join("Cargo.toml"));
        Self {
            manifest: manifests.find(|it| it.is_file()),
            is_engines: program.player_package.is_some(),
        }
    }

    /// The player for `target` that came with this program.
    pub(super) fn carried(target: Target) -> Option<Files> {
        read_player(carried_player(target.name())?)
    }

    /// Whether an export for `target` begins with a build.
    pub(crate) fn needs_build(target: Target) -> bool {
        target != Target::Native && !carried_player(target.name()).is_some_and(|it| it.is_dir())
    }

    /// Whether there is a player for `target`, or the source of one.
    pub(super) fn may_have(&self, target: Target) -> bool {
        !Self::needs_build(target) || self.manifest.is_some()
    }

    /// The files of the player for `target`. Cargo builds nothing that is up to date.
    pub(crate) fn get(&self, target: Target, progress: &Progress) -> Result<Files, PlayerError> {
        Self::carried(target).map_or_else(|| self.build(target, progress), Ok)
    }

    fn build(&self, target: Target, progress: &Progress) -> Result<Files, PlayerError> {
        let no_source = if self.is_engines { PlayerError::NoEngine } else { PlayerError::NoGame };
        let manifest = self.manifest.as_deref().ok_or(no_source(target))?;
        let triple = toolchain::triple(target);
        let lacking = toolchain::lacking(&triple);
        if !lacking.is_empty() {
            return Err(PlayerError::Lacking(target, lacking));
        }
        let mut build = Build::new(progress);
        let mut arguments = vec!["rustc", "--no-default-features", "--target", &triple];
        let own_name = nightjar_core::internal::program_name();
        arguments.extend(if self.is_engines { vec!["--locked"] } else { vec!["--bin", &own_name] });
        if target == Target::Web {
            arguments.extend(WEB_PROFILE.into_iter().flat_map(|setting| ["--config", setting]));
            arguments.push("--profile=web");
            let wasm = build.run(manifest, &arguments)?;
            return bind_to_page(&wasm, &mut build);
        }
        // MSVC's C runtime would otherwise be a DLL to install.
        arguments.extend(["--release", "--", "-Cstrip=symbols", "-Ctarget-feature=+crt-static"]);
        let program = build.run(manifest, &arguments)?;
        Ok([(WINDOWS_PROGRAM, std::fs::read(program)?)].into_iter().collect())
    }
}

/// The web player of `wasm`: that, its JavaScript, and the page.
fn bind_to_page(wasm: &Path, build: &mut Build<'_>) -> Result<Files, PlayerError> {
    let (engine, folder) = (Path::new(ENGINE), tempfile::tempdir()?);
    let mut player =
        read_player(engine.join("web/page")).ok_or(PlayerError::NoEngine(Target::Web))?;
    // The tool is built beside the game, and never in cargo's copy of the engine.
    let builds = wasm.ancestors().nth(3).unwrap_or(engine).to_string_lossy();
    let [wasm, out] = [wasm, folder.path()].map(Path::to_string_lossy);
    let arguments = ["run", "--locked", "--target-dir", &builds, "--", &wasm, &out];
    build.run(&engine.join("tools/bindgen/Cargo.toml"), &arguments)?;
    let bound = read_player(folder.path().to_owned()).unwrap_or_default();
    for (name, bytes) in bound.readable() {
        player.insert(name, bytes.clone());
    }
    Ok(player)
}
