//! Finding and reading the file that an [`AssetPath`] names.

use std::sync::Arc;

use nightjar_core::{Bytes, Files, Import, LinkError, LinkedFiles};

use crate::{AssetPath, ImageFile, ModelAsset, PreparedModel};

/// What came of reading a model or a texture.
#[derive(Debug)]
pub struct AssetRead<T> {
    /// Its path in the project, as the disk spells it.
    pub file: String,
    /// It, or what is wrong with it.
    pub asset: Result<T, String>,
    /// The files that went into it. It is out of date once they differ.
    pub sources: LinkedFiles,
}

impl AssetPath {
    /// Reads the model at this path, for the game called `game`.
    pub fn read_model(self, files: &Files, game: &str) -> AssetRead<ModelAsset> {
        self.read(files, game, |_, bytes, import| {
            ModelAsset::read(bytes, import).map_err(|error| error.to_string())
        })
    }

    /// The same model, ready to be drawn.
    pub fn prepare_model(self, files: &Files, game: &str) -> AssetRead<Arc<PreparedModel>> {
        self.read(files, game, |_, bytes, import| {
            PreparedModel::read(bytes, import).map_err(|error| error.to_string())
        })
    }

    /// Finds the image at this path, for the game called `game`.
    pub fn read_image(self, files: &Files, game: &str) -> AssetRead<ImageFile> {
        self.read(files, game, |file, bytes, _| Ok(ImageFile::at(file, bytes)))
    }

    fn read<T>(
        self,
        files: &Files,
        game: &str,
        decode: impl FnOnce(&str, &Bytes, &mut Import<'_>) -> Result<T, String>,
    ) -> AssetRead<T> {
        let folder = format!("assets/{game}/");
        let wanted = self.in_project(game).unwrap_or_else(|| self.to_string());
        let file = files.find(&wanted).unwrap_or(&wanted);
        let (mut finding, mut import) = (Import::new(files, &folder), Import::new(files, file));
        let asset = match finding.read(self.as_str()) {
            Ok((_, bytes)) => decode(file, &bytes, &mut import),
            Err(LinkError::Refused(_, why)) => Err(why),
            Err(LinkError::Outside(_)) => Err("this is outside the project".into()),
            Err(LinkError::Missing(_) | LinkError::TooMany) => {
                Err("the game uses this file, but it is missing".into())
            }
        };
        let sources = finding.linked_files().merged(import.linked_files());
        AssetRead { file: file.to_owned(), asset, sources }
    }
}
