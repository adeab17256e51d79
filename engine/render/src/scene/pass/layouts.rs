//! What the 3D shaders' groups hold.

use wgpu::BindingType;

use crate::{
    Gpu,
    buffer::{
        self, DEPTH_SAMPLER, DEPTH_TEXTURE, DEPTH_TEXTURES, FLOAT_TABLE, SAMPLER, TEXTURE,
        uniform_binding,
    },
};

/// The bindings of the uniforms whose sizes other modules know.
pub(super) struct Uniforms {
    pub(super) frame: BindingType,
    pub(super) details: BindingType,
    pub(super) shadow_views: BindingType,
    pub(super) lamp_grid: BindingType,
    pub(super) spot_lights: BindingType,
    pub(super) paint: BindingType,
    pub(super) material: BindingType,
}

pub(crate) struct Layouts {
    pub(super) frame: wgpu::BindGroupLayout,
    pub(super) spot_lights: wgpu::BindGroupLayout,
    pub(super) sources: wgpu::BindGroupLayout,
    pub(super) light_view: wgpu::BindGroupLayout,
    pub(super) paint: wgpu::BindGroupLayout,
    pub(super) painted: wgpu::PipelineLayout,
    pub(super) texture: wgpu::BindGroupLayout,
    pub(super) textured: wgpu::PipelineLayout,
    pub(super) material: wgpu::BindGroupLayout,
    pub(super) joints: wgpu::BindGroupLayout,
    pub(super) model: wgpu::PipelineLayout,
    pub(super) model_shadow: wgpu::PipelineLayout,
    pub(super) scene: wgpu::PipelineLayout,
    pub(super) post: wgpu::PipelineLayout,
    pub(super) shadow: wgpu::PipelineLayout,
}

impl Layouts {
    pub(super) fn new(gpu: &Gpu, uniforms: Uniforms) -> Self {
        let frame = [
            uniforms.frame,
            TEXTURE,
            SAMPLER,
            DEPTH_TEXTURE,
            DEPTH_SAMPLER,
            uniform_binding::<f32>(),
            uniforms.details,
            uniforms.shadow_views,
            DEPTH_TEXTURES,
            DEPTH_TEXTURES,
            DEPTH_TEXTURE,
            uniforms.lamp_grid,
        ];
        let spot_lights =
            [uniforms.spot_lights, DEPTH_TEXTURE, DEPTH_TEXTURE, DEPTH_TEXTURE, DEPTH_SAMPLER];
        let (frame, spot_lights) =
            (buffer::group_layout(gpu, &frame), buffer::group_layout(gpu, &spot_lights));
        let sources = buffer::group_layout(gpu, &[TEXTURE, TEXTURE, SAMPLER]);
        let light_view = buffer::group_layout(gpu, &[uniform_binding::<glam::Mat4>()]);
        let paint = [&[uniforms.paint, TEXTURE, SAMPLER][..], &[TEXTURE; 4], &[SAMPLER]];
        let paint = buffer::group_layout(gpu, &paint.concat());
        let texture = buffer::group_layout(gpu, &[TEXTURE, SAMPLER]);
        let material = [&[uniforms.material], [[TEXTURE, SAMPLER]; 4].as_flattened()];
        let material = buffer::group_layout(gpu, &material.concat());
        let joints = buffer::group_layout(gpu, &[FLOAT_TABLE]);
        let model_shadow = [Some(&light_view), None, Some(&material), Some(&joints)];
        Self {
            textured: buffer::pipeline_layout(gpu, &[&frame, &spot_lights, &texture]),
            model: buffer::pipeline_layout(gpu, &[&frame, &spot_lights, &material, &joints]),
            model_shadow: buffer::pipeline_layout_with_gaps(gpu, &model_shadow),
            texture,
            material,
            joints,
            painted: buffer::pipeline_layout(gpu, &[&frame, &spot_lights, &paint]),
            paint,
            scene: buffer::pipeline_layout(gpu, &[&frame, &spot_lights]),
            post: buffer::pipeline_layout(gpu, &[&frame, &spot_lights, &sources]),
            shadow: buffer::pipeline_layout(gpu, &[&light_view]),
            frame,
            spot_lights,
            sources,
            light_view,
        }
    }
}
