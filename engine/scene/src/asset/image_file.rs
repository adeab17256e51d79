//! A texture's image, still packed.

use std::io::Cursor;

use image::{ImageReader, RgbaImage};
use nightjar_core::{Bytes, names};

/// A PNG or a JPEG.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageFile {
    /// What a message calls it: its path, or its name in a model.
    pub name: String,
    /// Its bytes, or why they could not be had.
    pub bytes: Result<Bytes, String>,
}

/// Why an image cannot be a texture.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// There are no bytes, for this reason.
    #[error("{0}")]
    Absent(String),
    /// It is not whole, or of another format.
    #[error("the image {0} is not a whole PNG or JPEG ({1})")]
    Unreadable(String, String),
    /// It has this width and height.
    #[error("the image {0} is {1} by {2} pixels, and the limit is {most} a side: scale it down", most = ImageFile::MAX_SIDE_PX)]
    TooLarge(String, u32, u32),
}

impl ImageFile {
    /// The longest side of a texture.
    pub const MAX_SIDE_PX: u32 = 4096;

    /// The endings of the files that can be textures.
    pub const ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];

    /// The file at `path` in a project.
    pub fn at(path: &str, bytes: &Bytes) -> Self {
        Self { name: names::file_name(path).to_owned(), bytes: Ok(bytes.clone()) }
    }

    /// Whether the file at `path` is an image in a game's `textures` folder, or in one under that.
    pub fn is_texture(path: &str) -> bool {
        path.split('/').nth(2).is_some_and(|folder| names::is_same_name(folder, "textures"))
            && Self::ENDINGS.contains(&names::ending(path).as_str())
    }

    /// The bytes that it takes unpacked, which its header alone tells.
    pub fn unpacked_bytes(&self) -> Result<u64, ImageError> {
        let (width, height) = self.reader()?.into_dimensions().map_err(|it| self.unreadable(it))?;
        if width.max(height) > Self::MAX_SIDE_PX {
            return Err(ImageError::TooLarge(self.name.clone(), width, height));
        }
        Ok(u64::from(width) * u64::from(height) * 4)
    }

    /// Its pixels.
    pub fn decode(&self) -> Result<RgbaImage, ImageError> {
        self.unpacked_bytes()?;
        Ok(self.reader()?.decode().map_err(|error| self.unreadable(error))?.into_rgba8())
    }

    fn reader(&self) -> Result<ImageReader<Cursor<&[u8]>>, ImageError> {
        let bytes = self.bytes.as_deref().map_err(|why| ImageError::Absent(why.clone()))?;
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|it| self.unreadable(it))
    }

    fn unreadable(&self, cause: impl ToString) -> ImageError {
        ImageError::Unreadable(self.name.clone(), cause.to_string())
    }
}
