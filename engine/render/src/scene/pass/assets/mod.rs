//! The models and textures that a scene names: read when it first does, and again when their files change.
//!
//! In a window that is done on another thread, and the old one is drawn meanwhile.

mod check;
mod images;
mod model;
mod reader;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

pub(crate) use check::check;
pub(super) use model::{GpuModel, GpuPart, MaterialUniform};
use nightjar_core::{Files, Job, LinkedFiles, Problem};
use nightjar_scene::{AssetPath, ModelInstance};

use reader::{GpuTexture, Read, Reader};

use super::layouts::Layouts;
use crate::{Gpu, Scene};

/// What has not been drawn for this many frames is let go.
const FORGET_AFTER_FRAMES: u64 = 300;
/// How long the frame of a reload waits for what changed, so that it is not shown a frame after the rules have it.
const RELOAD_PATIENCE: Duration = Duration::from_millis(15);

pub(crate) struct Assets {
    reader: Arc<Reader>,
    game: &'static str,
    files: Files,
    /// Whether those are the project's, and not a scene's own.
    shows_project: bool,
    models: Slots<GpuModel>,
    textures: Slots<GpuTexture>,
    /// For shapes that no file has, each with the frame in which it was last wanted.
    stand_ins: Vec<(Arc<GpuModel>, u64)>,
    /// Those of the last scene.
    missing_clips: Vec<Problem>,
    /// For a texture that has not been read.
    plain: wgpu::BindGroup,
    job: Option<Job<Loaded>>,
    /// How long the next look at the job waits for it.
    patience: Duration,
    frame: u64,
    /// Grows whenever what a path stands for may have changed.
    pub(super) revision: u64,
}

struct Slots<T>(BTreeMap<AssetPath, Slot<T>>);

struct Slot<T> {
    current: Option<Arc<T>>,
    /// A model's last version with other triangles. Rules keep those while errors hold a change back.
    previous: Option<Arc<T>>,
    problems: Vec<Problem>,
    /// The files that it was last read from, or `None` if it is to be read.
    sources: Option<LinkedFiles>,
    last_frame: u64,
}

struct Loaded {
    models: Vec<(AssetPath, Read<GpuModel>)>,
    textures: Vec<(AssetPath, Read<GpuTexture>)>,
}

impl<T> Slots<T> {
    fn want(&mut self, paths: impl Iterator<Item = AssetPath>, frame: u64) {
        let mut last = None;
        for path in paths.filter(|path| last.replace(*path) != Some(*path)) {
            let fresh = || Slot {
                current: None,
                previous: None,
                problems: Vec::new(),
                sources: None,
                last_frame: frame,
            };
            self.0.entry(path).or_insert_with(fresh).last_frame = frame;
        }
        self.0.retain(|_, slot| frame - slot.last_frame < FORGET_AFTER_FRAMES);
    }

    fn compare_with(&mut self, files: &Files) {
        for slot in self.0.values_mut() {
            slot.sources.take_if(|sources| !sources.are_as_in(files));
        }
    }

    fn unread(&self, frame: u64) -> Vec<AssetPath> {
        let is_due = |slot: &Slot<T>| slot.sources.is_none() && slot.last_frame == frame;
        self.0.iter().filter(|(_, slot)| is_due(slot)).map(|(path, _)| *path).collect()
    }

    /// What has a fault takes the old one's place only if `is_reshaped` says that it must.
    fn take(&mut self, read: Vec<(AssetPath, Read<T>)>, is_reshaped: impl Fn(&T, &T) -> bool) {
        for (path, Read { asset, problems, sources }) in read {
            let Some(slot) = self.0.get_mut(&path) else { continue };
            match (asset, &slot.current) {
                (Some(new), Some(old)) if is_reshaped(old, &new) => {
                    slot.previous = slot.current.replace(Arc::new(new))
                }
                (Some(new), old) if problems.is_empty() || old.is_none() => {
                    slot.current = Some(Arc::new(new))
                }
                _ => {}
            }
            slot.problems = problems;
            slot.sources = Some(sources);
        }
    }

    fn problems(&self, frame: u64) -> impl Iterator<Item = &Problem> {
        self.0.values().filter(move |slot| slot.last_frame == frame).flat_map(|slot| &slot.problems)
    }
}

impl Assets {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let reader = Reader::new(gpu, layouts);
        Self {
            plain: reader.texture_group(&reader.images.white),
            reader: Arc::new(reader),
            game: "",
            files: Files::default(),
            shows_project: true,
            models: Slots(BTreeMap::new()),
            textures: Slots(BTreeMap::new()),
            stand_ins: Vec::new(),
            missing_clips: Vec::new(),
            job: None,
            patience: Duration::ZERO,
            frame: 0,
            revision: 0,
        }
    }

    /// Starts to read again what the last scene named, while the rules read the same files.
    pub(crate) fn reload(&mut self, project: &Files) {
        if self.shows_project && self.job.is_none() {
            self.set_files(project);
            self.read_due(true);
            self.patience = if self.is_loading() { RELOAD_PATIENCE } else { Duration::ZERO };
        }
    }

    /// Reads, or starts to read, what `scene` names and is not up to date.
    pub(crate) fn update(&mut self, scene: &Scene, project: &Files, in_background: bool) {
        if std::mem::replace(&mut self.game, scene.game) != scene.game {
            self.models.0.clear();
            self.textures.0.clear();
            self.job = None;
        }
        self.shows_project = scene.asset_files.is_none();
        self.set_files(scene.asset_files.as_ref().unwrap_or(project));
        self.take_loaded();
        let is_first = self.frame == 0;
        self.frame += 1;
        let models = scene.model_props.iter().chain(&scene.model_figures);
        let models = models.map(|model| model.path).chain(scene.static_props.model_paths());
        self.models.want(models, self.frame);
        let solids = scene.props.iter().chain(&scene.figures).chain(&scene.view_model);
        let ground = scene.terrain_paint.iter().flat_map(|paint| &paint.materials);
        let tilings =
            solids.filter_map(|solid| solid.texture).chain(ground.filter_map(|it| it.tiling()));
        let textures = tilings.map(|tiling| tiling.image).chain(scene.static_props.texture_paths());
        self.textures.want(textures, self.frame);
        self.stand_ins.retain(|(model, frame)| {
            Arc::strong_count(model) > 1 || self.frame - frame < FORGET_AFTER_FRAMES
        });

        self.read_due(in_background && !is_first);
        self.find_missing_clips(scene);
    }

    fn set_files(&mut self, files: &Files) {
        if self.files != *files {
            self.files = files.clone();
            self.compare_with_files();
        }
    }

    fn read_due(&mut self, in_background: bool) {
        let (models, textures) = (self.models.unread(self.frame), self.textures.unread(self.frame));
        if self.job.is_none() && !(models.is_empty() && textures.is_empty()) {
            let (reader, files, game) = (self.reader.clone(), self.files.clone(), self.game);
            let read = move || Loaded {
                models: models.into_iter().map(|it| (it, reader.model(&files, game, it))).collect(),
                textures: textures
                    .into_iter()
                    .map(|it| (it, reader.texture(&files, game, it)))
                    .collect(),
            };
            match in_background {
                true => self.job = Some(Job::spawn(|_| Some(read()), || {})),
                false => self.take(read()),
            }
        }
    }

    /// The paths of the models that the scene names, and that there is nothing to draw for.
    pub(crate) fn absent_models(&self) -> Vec<AssetPath> {
        let is_absent = |slot: &Slot<_>| slot.last_frame == self.frame && slot.current.is_none();
        self.models.0.iter().filter(|(_, slot)| is_absent(slot)).map(|(path, _)| *path).collect()
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.job.is_some()
    }

    /// Takes what the other thread has read, and returns whether it had finished.
    pub(crate) fn take_loaded(&mut self) -> bool {
        let patience = std::mem::take(&mut self.patience);
        let Some(ended) = self.job.as_ref().and_then(|job| job.take_within(patience)) else {
            return false;
        };
        self.job = None;
        // A panic there is a bug here.
        self.take(ended.unwrap_or_else(|panic| panic!("reading a model {panic}")));
        true
    }

    fn take(&mut self, loaded: Loaded) {
        self.models.take(loaded.models, |old, new| old.shape != new.shape);
        self.textures.take(loaded.textures, |_, _| false);
        // They may have changed again meanwhile.
        self.compare_with_files();
        self.revision += 1;
    }

    fn compare_with_files(&mut self) {
        self.models.compare_with(&self.files);
        self.textures.compare_with(&self.files);
    }

    fn find_missing_clips(&mut self, scene: &Scene) {
        self.missing_clips.clear();
        for instance in scene.model_figures.iter().filter(|it| !it.pose.is_empty()) {
            let Some(Slot { current: Some(model), .. }) = self.models.0.get(&instance.path) else {
                continue;
            };
            let clips = model.rig.as_ref().map_or(&[][..], |rig| &rig.clips);
            let lacks = |name: &&String| clips.iter().all(|clip| clip.name != **name);
            if let Some(name) = instance.pose.iter().map(|it| &it.clip).find(lacks) {
                let known: Vec<_> = clips.iter().map(|clip| clip.name.as_str()).collect();
                let fault = format!(
                    "this model has no clip called {name:?}. Its clips are: {}",
                    known.join(", ")
                );
                self.missing_clips.push(reader::warning(
                    &instance.path.in_project(self.game).unwrap_or_default(),
                    &fault,
                ));
            }
        }
    }

    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.models
            .problems(self.frame)
            .chain(self.textures.problems(self.frame))
            .chain(&self.missing_clips)
    }

    /// What to draw `instance` with: the version of its file that has the triangles which the rules have.
    pub(super) fn model(&mut self, instance: &ModelInstance) -> Option<Arc<GpuModel>> {
        let slot = self.models.0.get(&instance.path)?;
        let Some(shape) = &instance.shape else { return slot.current.clone() };
        let fitting = slot.current.iter().chain(&slot.previous).find(|model| model.shape == *shape);
        if fitting.is_some() || slot.sources.is_none() {
            return fitting.or(slot.current.as_ref()).cloned();
        }
        let known = self.stand_ins.iter().position(|(model, _)| model.shape == *shape);
        let index = known.unwrap_or_else(|| {
            self.stand_ins.push((Arc::new(self.reader.stand_in(instance.path, shape)), 0));
            self.stand_ins.len() - 1
        });
        self.stand_ins[index].1 = self.frame;
        Some(self.stand_ins[index].0.clone())
    }

    /// The group of a block's texture.
    pub(super) fn texture_group(&self, path: AssetPath) -> &wgpu::BindGroup {
        self.texture(path).map_or(&self.plain, |texture| &texture.group)
    }

    /// A texture of the ground's, which is white if there is none.
    pub(super) fn texture_view(&self, path: Option<AssetPath>) -> &wgpu::TextureView {
        path.and_then(|path| self.texture(path))
            .map_or(&self.reader.images.white, |it| &it.image.view)
    }

    pub(super) fn tiling_sampler(&self) -> &wgpu::Sampler {
        &self.reader.tiling
    }

    fn texture(&self, path: AssetPath) -> Option<&GpuTexture> {
        self.textures.0.get(&path)?.current.as_deref()
    }
}
