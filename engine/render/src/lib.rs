//! Draws plain lists of things into a texture, with wgpu.
//!
//! A game fills a 2D [`Canvas`] or a 3D [`Scene`], and hands it to the [`Renderer`] with a camera
//! and a [`Target`]. The renderer knows no window and no game.
//!
//! ```
//! use nightjar_core::{Color, Files};
//! use nightjar_render::{Camera2d, Canvas, Gpu, Renderer, Style, Target, glam::{UVec2, Vec2}};
//!
//! let mut canvas = Canvas::new(Color::hex(0x000000));
//! canvas.circle(Vec2::ZERO, 1.0, Style::fill(Color::hex(0xff0000)));
//! let camera = Camera2d::fit(Vec2::splat(-2.0), Vec2::splat(2.0), Vec2::splat(64.0));
//!
//! // A game's view is given the renderer and the target. A test makes its own.
//! let gpu = Gpu::headless()?;
//! let target = Target::new(&gpu, UVec2::splat(64));
//! Renderer::new(&gpu, &Files::default()).draw_canvas(&target, &canvas, &camera);
//! assert_eq!(target.capture(&gpu)[(32, 32)].0, [255, 0, 0, 255]);
//! # Ok::<(), nightjar_render::GpuError>(())
//! ```

mod buffer;
mod camera;
mod canvas;
mod gpu;
mod particles;
mod renderer;
mod scene;
mod shader;
mod sheet;
mod target;
mod texture;

pub use camera::{Camera, Camera2d, Camera3d, Projection};
pub use canvas::{Canvas, Sprite, Style};
/// The vector types that this crate's functions take.
pub use glam;
pub use gpu::{AdapterKind, Gpu, GpuError};
pub use particles::{Emitter, Origin, ParticleShape, Particles};
pub use renderer::Renderer;
pub use scene::{
    AutoQuality, Ball, CarriedDecals, Decal, Glow, Line, Overlay3d, PointLight, Preset, Quality,
    Scene, SpotLight, StaticProps, TerrainMesh, TerrainPaint, Tile, Tiles, solid_mesh,
};
pub use sheet::Animation;
pub use target::Target;

/// What the engine's other crates need of this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        buffer::Stream,
        canvas::sprite_source,
        renderer::{check, check_for_web, shader_texts},
        sheet::{SpriteBytes, SpriteSheet, decode_picture},
    };
}
