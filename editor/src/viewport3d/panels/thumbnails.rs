//! The palette's pictures of glTF models: drawn on another thread, and again when their files change.

use std::collections::{BTreeMap, BTreeSet};

use egui::{ColorImage, TextureHandle, TextureOptions, Ui};
use nightjar_core::{Files, Job, LinkedFiles};
use nightjar_scene::AssetPath;

use super::model_picture;

/// One job draws no more than this, so that the first appear soon.
const AT_ONCE: usize = 8;

type Drawn = (AssetPath, Option<ColorImage>, LinkedFiles);

#[derive(Default)]
pub(super) struct Thumbnails {
    /// Each with the files that it was drawn from. A model that cannot be read has no picture.
    drawn: BTreeMap<AssetPath, (Option<TextureHandle>, LinkedFiles)>,
    /// Those that have been asked for in this frame.
    wanted: BTreeSet<AssetPath>,
    job: Option<Job<Vec<Drawn>>>,
}

impl Thumbnails {
    /// The picture of the model at `path`, once it has been drawn.
    pub(super) fn get(&mut self, path: AssetPath) -> Option<&TextureHandle> {
        self.wanted.insert(path);
        self.drawn.get(&path)?.0.as_ref()
    }

    /// Takes what has been drawn, and starts on what was asked for and is not up to date.
    pub(super) fn update(&mut self, ui: &Ui, files: &Files, game: &'static str) {
        if let Some(ended) = self.job.as_ref().and_then(Job::take) {
            self.job = None;
            for (path, image, sources) in
                ended.unwrap_or_else(|panic| panic!("drawing a thumbnail {panic}"))
            {
                let texture = image
                    .map(|image| ui.load_texture(path.as_str(), image, TextureOptions::LINEAR));
                self.drawn.insert(path, (texture, sources));
            }
            ui.request_repaint();
        }
        let is_current =
            |path: &AssetPath| self.drawn.get(path).is_some_and(|it| it.1.are_as_in(files));
        let due: Vec<_> = std::mem::take(&mut self.wanted)
            .into_iter()
            .filter(|it| !is_current(it))
            .take(AT_ONCE)
            .collect();
        if self.job.is_none() && !due.is_empty() {
            let (files, context) = (files.clone(), ui.ctx().clone());
            let work =
                move |_: &_| Some(due.into_iter().map(|path| draw(&files, game, path)).collect());
            self.job = Some(Job::spawn(work, move || context.request_repaint()));
        }
    }
}

fn draw(files: &Files, game: &str, path: AssetPath) -> Drawn {
    let read = path.read_model(files, game);
    (path, read.asset.ok().map(model_picture::draw), read.sources)
}
