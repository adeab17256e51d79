//! Props that are made once and drawn in many frames.

use std::{collections::BTreeSet, sync::Arc};

use nightjar_scene::{AssetPath, ModelInstance, Solid};

/// Props that cannot change, so that a frame costs only what it shows of them. To change any, make
/// a new list: the renderer then finds what differs, and redraws only the shadows there.
#[derive(Clone, Debug, Default)]
pub struct StaticProps(Arc<Lists>);

#[derive(Debug, Default)]
struct Lists {
    solids: Vec<Solid>,
    models: Vec<ModelInstance>,
    texture_paths: BTreeSet<AssetPath>,
    model_paths: BTreeSet<AssetPath>,
}

impl StaticProps {
    /// These solids and glTF models.
    pub fn new(solids: Vec<Solid>, models: Vec<ModelInstance>) -> Self {
        let (mut texture_paths, mut model_paths) = (BTreeSet::new(), BTreeSet::new());
        texture_paths.extend(solids.iter().filter_map(|solid| Some(solid.texture?.image)));
        model_paths.extend(models.iter().map(|model| model.path));
        Self(Arc::new(Lists { solids, models, texture_paths, model_paths }))
    }

    /// Its solids.
    pub fn solids(&self) -> &[Solid] {
        &self.0.solids
    }

    /// Its glTF models.
    pub fn models(&self) -> &[ModelInstance] {
        &self.0.models
    }

    pub(crate) fn texture_paths(&self) -> impl Iterator<Item = AssetPath> {
        self.0.texture_paths.iter().copied()
    }

    pub(crate) fn model_paths(&self) -> impl Iterator<Item = AssetPath> {
        self.0.model_paths.iter().copied()
    }

    /// Whether `other` is a clone of this one.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
