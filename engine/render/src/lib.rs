//! Draws plain lists of things into a texture, with wgpu.
//!
//! A game fills a [`Canvas`] and hands it to the [`Renderer`] with a camera and a [`Target`]. The
//! renderer knows no window and no game.
//!
//! What this page shows is what a game's author may rely on. Hidden items serve the engine's other
//! crates and the editor, and may change in any release.

mod buffer;
mod camera;
mod canvas;
mod gpu;
mod particles;
mod renderer;
mod scene;
mod shader;
mod target;
mod texture;

#[doc(hidden)]
pub use buffer::Stream;
pub use camera::{Camera, Camera2d};
#[doc(hidden)]
pub use camera::{Camera3d, Projection, Ray};
pub use canvas::{Canvas, Sprite, Style};
/// The vector types that this crate's functions take.
pub use glam;
#[doc(hidden)]
pub use gpu::Gpu;
pub use gpu::{AdapterKind, GpuError};
pub use particles::{Emitter, Origin, ParticleShape, Particles};
pub use renderer::Renderer;
#[doc(hidden)]
pub use renderer::check;
#[doc(hidden)]
pub use scene::{
    Aurora, AutoQuality, Ball, Bloom, Decal, Fog, Glow, Ground, Line, Material, Moon, Night,
    PointLight, Preset, Primitive, Quality, Scene, Sky, Solid, SpotLight, Stars, TerrainMesh,
};
pub use target::Target;
