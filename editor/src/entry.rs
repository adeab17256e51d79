//! All that the editor and the command line do with a game, its types hidden.

use glam::UVec2;
use image::RgbaImage;
use nightjar_app::{Game, View, Viewpoint, internal::file_kinds};
use nightjar_core::{
    FileKind, Files, Loader, Parsed, Problem, Rules, internal::is_in_folder_of, names, run::RunFile,
};
use nightjar_render::Gpu;

use crate::{
    RulesOf, Tools,
    audit::GameAudit,
    balance::BalanceSim,
    cli::{Choice, Report, Sim, SimCommand, Start, UsageError},
    presentation::PresentationFile,
    widgets,
    workspace::Editable,
};

/// Gives the path and the bytes of a game's words or sounds, with all that a project leaves out.
type Complete = fn(PresentationFile, &Files) -> Result<(String, Vec<u8>), Vec<Problem>>;

/// A game, as the editor and the command line are given it.
#[derive(Clone, Copy)]
pub struct GameEntry {
    /// The game, for a window of its own.
    pub game: Game,
    /// The game, for the editor.
    pub(crate) editable: Editable,
    /// Finds every problem in its data, the slow kinds included.
    pub(crate) audit: fn(&Files) -> GameAudit,
    /// The path of each of its data files, with the values in that as text.
    pub(crate) texts: fn(&Files) -> Vec<(String, String)>,
    /// Fails if the chosen map cannot be played.
    pub(crate) require: fn(&Files, &Choice) -> anyhow::Result<()>,
    /// The names of its maps, unless an error stops them all.
    pub(crate) maps: fn(&Files, &Choice) -> Option<Vec<String>>,
    pub(crate) shot: fn(&Files, &Choice, UVec2, Option<Viewpoint>) -> anyhow::Result<RgbaImage>,
    pub(crate) sim: SimCommand,
    /// Plays a run under its own data, or that in these files.
    pub(crate) replay: fn(RunFile, Option<&Files>) -> anyhow::Result<Report>,
    /// The types of its files.
    pub(crate) kinds: fn() -> Vec<FileKind>,
    pub(crate) completed: Complete,
    pub(crate) check_tools: fn() -> Result<(), String>,
    /// The crate of its view, whose logs are shown.
    pub(crate) crate_name: &'static str,
}

impl GameEntry {
    /// The game that `T` edits. For one with no tools of its own, `T` is [`NoTools`](crate::NoTools).
    pub fn of<T: Tools>() -> Self {
        Self {
            game: Game::of::<T::View>(),
            editable: Editable::of::<T>(),
            audit: GameAudit::of::<T::View>,
            texts: texts::<T::View>,
            require: |files, choice| Start::<RulesOf<T>>::new(files, choice).map(drop),
            maps: maps::<RulesOf<T>>,
            shot: shot::<T::View>,
            sim: SimCommand::of::<BalanceSim<RulesOf<T>>>(),
            replay: crate::cli::replay::play::<RulesOf<T>>,
            kinds: file_kinds::<T::View>,
            completed: PresentationFile::completed::<T::View>,
            check_tools: T::check,
            crate_name: std::any::type_name::<T::View>().split("::").next().unwrap_or_default(),
        }
    }

    /// This game with a `sim` of its own, in place of the Balance table.
    pub fn with_sim<S: Sim>(self) -> Self {
        Self { sim: SimCommand::of::<S>(), ..self }
    }

    /// Its name on the command line, and its folder under `assets/`.
    pub fn name(&self) -> &'static str {
        self.game.name()
    }

    /// Its name as the editor's tab shows it.
    pub(crate) fn label(&self) -> String {
        widgets::name_in_words(self.name())
    }

    /// Whether the file at `path` is in its folder.
    pub fn owns(&self, path: &str) -> bool {
        is_in_folder_of(self.name(), path)
    }

    /// Whether the project has any file of this game. An exported one has only one game's.
    pub fn is_in(&self, files: &Files) -> bool {
        files.paths().any(|path| self.owns(path) && !names::is_credits(path))
    }
}

fn texts<V: View>(files: &Files) -> Vec<(String, String)> {
    let parsed = Parsed::of_kinds(file_kinds::<V>(), files);
    parsed.paths().filter_map(|path| Some((path.into(), parsed.tree(path)?.to_string()))).collect()
}

fn maps<R: Rules>(files: &Files, choice: &Choice) -> Option<Vec<String>> {
    Loader::<R::Data>::new(files).version().map(|data| choice.maps_of::<R>(data))
}

fn shot<V: View>(
    files: &Files,
    choice: &Choice,
    size_px: UVec2,
    viewpoint: Option<Viewpoint>,
) -> anyhow::Result<RgbaImage> {
    let (session, gpu) = (Start::<V::Rules>::new(files, choice)?.session(), Gpu::headless()?);
    match viewpoint {
        Some(viewpoint) => nightjar_app::map_screenshot::<V>(
            &gpu, files, session, size_px, viewpoint,
        )
        .ok_or_else(|| UsageError("--eye is for 3D games, and this one is flat".into()).into()),
        None => Ok(nightjar_app::screenshot::<V>(&gpu, files, session, size_px)),
    }
}
