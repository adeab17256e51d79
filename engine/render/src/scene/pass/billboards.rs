//! Balls, glows and particles: quads that face the eye.
//!
//! They are never culled, by frustum or by winding, so one that is in view is drawn however the
//! camera is turned.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::vertex_attr_array;

use super::recorder::{Buffers, Pass};
use crate::{
    Gpu, ParticleShape, Scene,
    buffer::{self, Stream},
    shader::{Pipeline, Program},
};

pub(super) const PROGRAM: Program = &["shaders/frame.wgsl", "shaders/billboard.wgsl"];

const INSTANCES: Buffers = &[buffer::per_instance::<Billboard>(
    &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4, 3 => Float32x2],
)];

/// Balls are bright enough to find in the dark, but not so bright that tone mapping pales them.
const BALL_BRIGHTNESS: f32 = 1.1;
const SPARK_BRIGHTNESS: f32 = 2.0;
const DROPLET_BRIGHTNESS: f32 = 0.6;

/// See `Billboard` in billboard.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Billboard {
    position: Vec3,
    radius_m: f32,
    trail_m: Vec3,
    brightness: f32,
    color: [u8; 4],
    soft: f32,
    additive: f32,
}

pub(super) struct Billboards {
    instances: Vec<Billboard>,
    stream: Stream,
}

impl Billboards {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { instances: Vec::new(), stream: Stream::of_vertices(gpu) }
    }

    pub(super) fn update(&mut self, gpu: &Gpu, scene: &Scene) {
        self.instances.clear();
        self.instances.extend(scene.glows.iter().map(|glow| Billboard {
            position: glow.position,
            radius_m: glow.radius_m,
            trail_m: Vec3::ZERO,
            brightness: glow.brightness,
            color: glow.color.0,
            soft: 1.0,
            additive: 1.0,
        }));
        self.instances.extend(scene.particles.alive.iter().map(|particle| Billboard {
            position: particle.position,
            radius_m: particle.radius(),
            trail_m: if particle.shape == ParticleShape::Streak {
                particle.tail() - particle.position
            } else {
                Vec3::ZERO
            },
            brightness: if particle.additive { SPARK_BRIGHTNESS } else { DROPLET_BRIGHTNESS },
            color: particle.color().0,
            soft: (particle.shape == ParticleShape::Puff).into(),
            additive: particle.additive.into(),
        }));
        self.instances.extend(scene.balls.iter().map(|ball| Billboard {
            position: ball.position,
            radius_m: ball.radius_m,
            trail_m: ball.trail_m,
            brightness: BALL_BRIGHTNESS,
            color: ball.color.0,
            soft: 0.0,
            additive: 0.0,
        }));
        self.stream.write(gpu, &self.instances);
    }

    pub(super) fn draw(&self, pass: &mut Pass) {
        if self.instances.is_empty() {
            return;
        }
        let blended = pass.blended(("billboard_vertex", "billboard_fragment"), INSTANCES);
        pass.use_pipeline(
            PROGRAM,
            &Pipeline { topology: wgpu::PrimitiveTopology::TriangleStrip, ..blended },
        );
        pass.inner.set_vertex_buffer(0, self.stream.slice());
        pass.draw(0..4, 0..self.instances.len() as u32);
    }
}
