//! The frame's joint matrices, in a texture that vertex shaders read.

use glam::{Affine3A, Mat4, UVec2, Vec4};

use super::layouts::Layouts;
use crate::{Gpu, buffer, texture};

/// As in mesh.wgsl.
const JOINTS_IN_A_ROW: usize = 512;
/// The tallest texture that every WebGL2 device takes.
const MAX_ROWS: usize = 2048;

pub(super) struct Joints {
    /// The three rows of each matrix.
    matrices: Vec<[Vec4; 3]>,
    texture: wgpu::Texture,
    pub(super) group: wgpu::BindGroup,
}

impl Joints {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts, rows: usize) -> Self {
        let size = UVec2::new(3 * JOINTS_IN_A_ROW as u32, rows as u32);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.device.create_texture(&texture::describe(
            "joints",
            size,
            wgpu::TextureFormat::Rgba32Float,
            usage,
        ));
        let view = texture.create_view(&Default::default());
        let group =
            buffer::group(gpu, &layouts.joints, &[wgpu::BindingResource::TextureView(&view)]);
        Self { matrices: Vec::new(), texture, group }
    }

    /// Adds a pose for this frame, and returns the index of its first joint. `None` if there is no room.
    pub(super) fn add(&mut self, pose: &[Affine3A]) -> Option<u32> {
        let first = Some(self.matrices.len())
            .filter(|first| first + pose.len() <= JOINTS_IN_A_ROW * MAX_ROWS)?;
        self.matrices
            .extend(pose.iter().map(|&joint| [0, 1, 2].map(|row| Mat4::from(joint).row(row))));
        Some(first as u32)
    }

    /// Sends this frame's poses, and starts on the next's.
    pub(super) fn upload(&mut self, gpu: &Gpu, layouts: &Layouts) {
        let mut matrices = std::mem::take(&mut self.matrices);
        let rows = matrices.len().div_ceil(JOINTS_IN_A_ROW);
        if rows == 0 {
            return;
        } else if rows > self.texture.height() as usize {
            *self = Self::new(gpu, layouts, rows.next_power_of_two());
        }
        matrices.resize(rows * JOINTS_IN_A_ROW, [Vec4::ZERO; 3]);
        let bytes_per_row = Some((JOINTS_IN_A_ROW * size_of::<[Vec4; 3]>()) as u32);
        gpu.queue.write_texture(
            self.texture.as_image_copy(),
            bytemuck::cast_slice(&matrices),
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            wgpu::Extent3d { height: rows as u32, ..self.texture.size() },
        );
    }
}
