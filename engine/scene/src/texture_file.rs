//! An image in a game's folder of textures.

use nightjar_core::{Import, ImportedFile};

use crate::ImageFile;

/// A PNG or JPEG that blocks and ground can show. Rules keep nothing of it: listing it among a game's
/// kinds, as `FileKind::imported::<TextureFile>("assets/GAME/textures/*")`, lets the inspector offer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureFile;

impl ImportedFile for TextureFile {
    const ENDINGS: &'static [&'static str] = &ImageFile::ENDINGS;

    fn import(bytes: &[u8], import: &mut Import<'_>) -> Result<Self, String> {
        let image = ImageFile { name: import.file_name().to_owned(), bytes: Ok(bytes.into()) };
        image.unpacked_bytes().map(|_| Self).map_err(|error| error.to_string())
    }

    fn encode(&self) -> Vec<u8> {
        Vec::new()
    }

    fn weight(&self) -> usize {
        0
    }
}
