//! An array of shadow maps.

use glam::UVec2;
use wgpu::TextureView;

use crate::{Gpu, scene::pass::formats::DEPTH, texture};

/// Shadow maps of one size, which a shader picks from.
pub(crate) struct DepthLayers {
    pub(crate) all: TextureView,
    pub(super) layers: Vec<TextureView>,
}

impl DepthLayers {
    pub(super) fn new(gpu: &Gpu, size_px: UVec2, count: usize) -> Self {
        let mut descriptor = texture::describe("shadows", size_px, DEPTH, texture::DRAWN_AND_READ);
        // OpenGL takes a texture of one layer for a plain one.
        descriptor.size.depth_or_array_layers = count.max(2) as u32;
        let texture = gpu.device.create_texture(&descriptor);
        let layer = |base_array_layer| {
            let (dimension, array_layer_count) = (Some(wgpu::TextureViewDimension::D2), Some(1));
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension,
                base_array_layer,
                array_layer_count,
                ..Default::default()
            })
        };
        Self {
            all: texture.create_view(&Default::default()),
            layers: (0..count as u32).map(layer).collect(),
        }
    }
}
