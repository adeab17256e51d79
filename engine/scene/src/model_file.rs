//! A model file as rules have it.

use std::sync::Arc;

use nightjar_core::{Import, ImportedFile, Preload, names};

use crate::{Alpha, MeshMaterial, ModelAsset, PreparedModel, Rig, TriangleMesh};

/// What is collided with in a glTF file: its triangles in its rest pose. List it among a game's
/// kinds as `FileKind::imported::<ModelFile>("assets/GAME/models/*")`.
///
/// Its materials and clips are left to the renderer, so a server and a run file hold none of them.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelFile {
    /// The triangles.
    pub shape: Arc<TriangleMesh>,
    /// Whether none of them can be seen through.
    pub is_opaque: bool,
}

impl ModelFile {
    /// The name of the model at `path`: its file's, with no folder or ending.
    pub fn name(path: &str) -> &str {
        let file = names::file_name(path);
        file.rsplit_once('.').map_or(file, |(name, _)| name)
    }
}

impl ImportedFile for ModelFile {
    const ENDINGS: &'static [&'static str] = PreparedModel::ENDINGS;

    fn import(bytes: &[u8], import: &mut Import<'_>) -> Result<Self, String> {
        if let Some(model) = import.preloaded::<PreparedModel>(bytes) {
            label_clips(model.rig.as_ref(), import);
            return Ok(Self {
                shape: model.shape.clone(),
                is_opaque: are_opaque(&model.materials),
            });
        }
        let asset = ModelAsset::read(bytes, import).map_err(|error| error.to_string())?;
        label_clips(asset.rig.as_ref(), import);
        Ok(Self { shape: Arc::new(asset.rest_shape()), is_opaque: are_opaque(&asset.materials) })
    }

    fn encode(&self) -> Vec<u8> {
        let mut asset = ModelAsset::from(&*self.shape);
        asset.materials[0].alpha = if self.is_opaque { Alpha::Opaque } else { Alpha::Blend };
        asset.to_glb()
    }

    fn weight(&self) -> usize {
        self.shape.weight()
    }
}

fn are_opaque(materials: &[MeshMaterial]) -> bool {
    materials.iter().all(|material| material.alpha == Alpha::Opaque)
}

fn label_clips(rig: Option<&Rig>, import: &mut Import<'_>) {
    rig.iter().flat_map(|rig| &rig.clips).for_each(|clip| import.label(&clip.name));
}
