//! The program that an export for another system runs: one that came with this, or one built now.

mod build;
mod toolchain;

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use nightjar_app::internal::{PLAYERS, carried_player, read_folder};
use nightjar_core::{Files, Progress, UserFolders};

use self::build::Build;
use super::Target;
use crate::{GameEntry, cli::CommandLine};

/// The program in a Windows player.
pub(super) const WINDOWS_PROGRAM: &str = "player.exe";

/// The file in which a player says what it can run. Another program's may lie beside this one.
const LABEL: &str = "player.txt";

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
        "there is no {} player of this release in `{PLAYERS}` beside this program, and no source to build one from. \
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
    /// The release and the games of a player that can run its exports.
    label: String,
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
        let games = Vec::from_iter(program.games.iter().map(GameEntry::name));
        let mut manifests = folders.into_iter().flatten().map(|it| it.join("Cargo.toml"));
        Self {
            manifest: manifests.find(|it| it.is_file()),
            is_engines: program.player_package.is_some(),
            label: format!("{} {}\n", env!("CARGO_PKG_VERSION"), games.join(" ")),
        }
    }

    /// The player for `target` that came with this program.
    pub(super) fn carried(&self, target: Target) -> Option<Files> {
        read_folder(&self.carried_folder(target)?)
    }

    fn carried_folder(&self, target: Target) -> Option<PathBuf> {
        let is_ours = |folder: &PathBuf| {
            fs::read_to_string(folder.join(LABEL)).is_ok_and(|it| it == self.label)
        };
        carried_player(target.name()).filter(is_ours)
    }

    /// Whether there is a player for `target`, or the source of one.
    pub(super) fn may_have(&self, target: Target) -> bool {
        self.carried_folder(target).is_some() || self.manifest.is_some()
    }

    /// The files of the player for `target`. Cargo builds nothing that is up to date.
    pub(crate) fn get(&self, target: Target, progress: &Progress) -> Result<Files, PlayerError> {
        if let Some(carried) = self.carried(target) {
            return Ok(carried);
        }
        let mut built = self.build(target, progress)?;
        built.insert(LABEL, self.label.as_bytes());
        Ok(built)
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
        // After `cargo install --git`, the engine is in cargo's own folder, which is no place to build in.
        let is_cargos = self.is_engines && Path::new(ENGINE).join(".cargo-ok").exists();
        let data = UserFolders::of_system().data.filter(|_| is_cargos);
        let builds = data.map(|data| data.join("builds").to_string_lossy().into_owned());
        arguments.extend(builds.iter().flat_map(|builds| ["--target-dir", builds]));
        if target == Target::Web {
            arguments.extend(WEB_PROFILE.into_iter().flat_map(|setting| ["--config", setting]));
            arguments.push("--profile=web");
            tracing::info!(
                "step 1 of 2: building the web player, whose last crate can take minutes"
            );
            let wasm = build.run(manifest, &arguments)?;
            return bind_to_page(&wasm, &mut build);
        }
        // MSVC's C runtime would otherwise be a DLL to install.
        arguments.extend(["--release", "--", "-Cstrip=symbols", "-Ctarget-feature=+crt-static"]);
        let program = build.run(manifest, &arguments)?;
        Ok([(WINDOWS_PROGRAM, fs::read(program)?)].into_iter().collect())
    }
}

/// The web player of `wasm`: that, its JavaScript, and the page.
fn bind_to_page(wasm: &Path, build: &mut Build<'_>) -> Result<Files, PlayerError> {
    let (engine, folder) = (Path::new(ENGINE), tempfile::tempdir()?);
    let mut player =
        read_folder(&engine.join("web/page")).ok_or(PlayerError::NoEngine(Target::Web))?;
    // The tool is built beside the game, and never in cargo's copy of the engine.
    let builds = wasm.ancestors().nth(3).unwrap_or(engine).to_string_lossy();
    let [wasm, out] = [wasm, folder.path()].map(Path::to_string_lossy);
    let arguments = ["run", "--locked", "--target-dir", &builds, "--", &wasm, &out];
    tracing::info!("step 2 of 2: building the tool that joins the player to its page");
    build.run(&engine.join("tools/bindgen/Cargo.toml"), &arguments)?;
    let bound = read_folder(folder.path()).unwrap_or_default();
    for (name, bytes) in bound.readable() {
        player.insert(name, bytes.clone());
    }
    Ok(player)
}
