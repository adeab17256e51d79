//! Reading the PNGs that are stretched over a terrain.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, codecs::png::PngDecoder};

/// The image in `bytes`, unless a side is longer than `max_side`. `contents` names what it should hold.
pub(crate) fn decode(
    bytes: &[u8],
    contents: &str,
    max_side: usize,
) -> Result<DynamicImage, String> {
    let unreadable = |error| format!("this is not a readable PNG of {contents}: {error}");
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) as usize > max_side {
        return Err(format!(
            "this image is {width} by {height}; the limit is {max_side} pixels a side"
        ));
    }
    DynamicImage::from_decoder(decoder).map_err(unreadable)
}
