//! The formats of the textures that a 3D frame passes through.

use wgpu::TextureFormat;

/// Red, green and blue in linear light. Alpha holds the depth in metres, for beams and lines.
pub(super) const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
