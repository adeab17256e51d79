//! What a program gets from the machine: a GPU, sound and the person's settings.

use std::{collections::BTreeMap, path::PathBuf};

use egui::{Pos2, TextureId};
use nightjar_audio::Audio;
use nightjar_core::{Bytes, Files, GameData, Problem, Project, Rules, UserFolders, Words, names};
use nightjar_render::{Gpu, Renderer, Target};
use nightjar_scene::PreparedModel;

use crate::{
    Action, GamepadSettings, LiveSettings, Settings, View,
    fonts::Fonts,
    input::{Bound, Devices, InputQueue},
    paint::Painter,
    theme,
    words::LiveWords,
};

/// The devices and settings that everything in one window shares.
pub struct Platform {
    /// `None` where there is no GPU: games then run, but draw nothing.
    pub renderer: Option<Renderer>,
    /// The sound output.
    pub audio: Audio,
    /// The settings that all games share.
    pub settings: LiveSettings<Settings>,
    /// Those of gamepads.
    pub gamepad: LiveSettings<GamepadSettings>,
    /// Where the person's own files go.
    pub folders: UserFolders,
    /// The window's egui renderer.
    pub(crate) painter: Option<Painter>,
    /// Where a game that has taken the mouse in this frame holds the pointer.
    pub(crate) pointer_held_at: Option<Pos2>,
    /// What was last [reloaded](Self::reload).
    pub(crate) files: Files,
    /// The editor's `words.toml` and `sounds.toml`, which count in place of the saved ones.
    unsaved: BTreeMap<&'static str, Option<Bytes>>,
    /// By game.
    words: BTreeMap<&'static str, LiveWords>,
    pub(crate) fonts: Fonts,
    /// Whether the player has just been taken away from the game, which should then pause.
    pub(crate) is_interrupted: bool,
    /// Whether this is a web page that cannot be seen.
    pub(crate) is_hidden: bool,
    /// Whether this is a window's first frame.
    pub(crate) is_opening: bool,
    /// A run file that a web page has been given, and that has yet to be opened.
    pub(crate) chosen_run: Option<PathBuf>,
    pub(crate) graphics: Graphics,
}

/// What a browser has done with a page's graphics, which it may take away to save memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Graphics {
    Present,
    Lost,
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    Restored,
}

impl Platform {
    /// A host with no window and no sound, for screenshots and tests.
    pub fn headless(gpu: Option<&Gpu>, folders: UserFolders) -> Self {
        Self {
            renderer: gpu.map(|gpu| Renderer::new(gpu, &Files::default())),
            audio: Audio::silent(),
            settings: LiveSettings::open(&folders, Settings::FILE),
            gamepad: LiveSettings::open(&folders, "gamepad.toml"),
            folders,
            painter: None,
            pointer_held_at: None,
            files: Files::default(),
            unsaved: BTreeMap::new(),
            words: BTreeMap::new(),
            fonts: Fonts::default(),
            is_interrupted: false,
            is_hidden: false,
            is_opening: false,
            chosen_run: None,
            graphics: Graphics::Present,
        }
    }

    /// The GPU.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.renderer.as_ref().map(Renderer::gpu)
    }

    /// The `actions` of `game`, on the player's buttons.
    pub(crate) fn bound(&self, game: &str, actions: &[Action]) -> Vec<Bound> {
        Bound::all(game, actions, &self.settings.value.keys, &self.gamepad.value.buttons)
    }

    /// Goes on with another GPU. Each runner moves to it when it is next shown.
    pub(crate) fn move_to(&mut self, gpu: &Gpu, window_format: wgpu::TextureFormat) {
        self.renderer = Some(Renderer::new(gpu, &self.files).loading_in_background());
        if let Some(painter) = &mut self.painter {
            painter.move_to(gpu, window_format);
        }
    }

    /// Makes `context` a window's: [dressed](Self::apply_theme), and taking its input in order.
    pub fn attach(&self, context: &egui::Context) {
        self.apply_theme(context);
        context.add_plugin(Devices::default());
        context.add_plugin(InputQueue::default());
    }

    /// Gives `context` the theme, and the project's and the system's fonts for scripts that egui's own lack.
    pub fn apply_theme(&self, context: &egui::Context) {
        theme::apply(context);
        self.fonts.install(context);
    }

    /// Takes the shaders, sprites, models, textures, fonts, sounds and words of `files`. Call it at the start and after each change.
    pub fn reload(&mut self, files: &Files) {
        self.renderer.iter_mut().for_each(|renderer| renderer.reload(files));
        self.fonts.reload(files);
        self.files = files.clone();
        self.apply_unsaved();
        self.audio.reload(&self.files);
    }

    fn apply_unsaved(&mut self) {
        for (path, bytes) in &self.unsaved {
            let on_disk = self.files.find(path).unwrap_or(path).to_owned();
            match bytes {
                Some(bytes) => self.files.insert(on_disk, bytes.clone()),
                None => self.files.remove(&on_disk),
            }
        }
        self.words.values_mut().for_each(LiveWords::note_change);
    }

    /// The words of the game `V`. While their file has errors, they are the last that were valid.
    pub fn words<V: View>(&mut self) -> Words {
        self.words.entry(<V::Rules as Rules>::Data::NAME).or_default().get::<V>(&self.files)
    }

    /// Keeps those of the `changed` paths that the last [`reload`](Self::reload) applied. Leave out
    /// the files that a game reads as data.
    pub fn keep_applied(&self, changed: &mut Vec<String>) {
        let broken = self.problems();
        changed.retain(|path| {
            names::ending(path) != "toml" && broken.iter().all(|problem| problem.file != *path)
        });
    }

    /// What is wrong with the shaders and fonts, and with the sprites, models and sounds that have been used.
    pub fn problems(&self) -> Vec<Problem> {
        self.renderer
            .iter()
            .flat_map(Renderer::problems)
            .chain(self.audio.problems())
            .chain(self.fonts.problems.clone())
            .collect()
    }

    /// The id under which the window's egui context can draw `target` in this frame.
    pub fn show(&mut self, target: &Target) -> Option<TextureId> {
        Some(self.painter.as_mut()?.show(target))
    }

    /// Takes the mouse for this frame: it is hidden and stays at `at`, and its motion arrives as
    /// [`egui::Event::MouseMoved`].
    pub fn hold_pointer(&mut self, at: Pos2) {
        self.pointer_held_at = Some(at);
    }
}

/// Has `context` draw a frame whenever `project` is to be refreshed. Changed models are read by then.
pub fn watch_project(project: &mut Project, context: &egui::Context) {
    let context = context.clone();
    project.watch_and_preload::<PreparedModel>(move || context.request_repaint());
}

/// Has the `words.toml` or `sounds.toml` at `path` hold `bytes`, or be absent, whatever is saved.
pub fn set_unsaved(platform: &mut Platform, path: &'static str, bytes: Option<Bytes>) {
    if platform.unsaved.insert(path, bytes.clone()) != Some(bytes) {
        platform.apply_unsaved();
        platform.audio.reload_levels(&platform.files);
    }
}
