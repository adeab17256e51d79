//! What a 3D world is made of: models, materials, the environment, rays and boxes.
//!
//! Nothing here needs a GPU, so rules, physics, the renderer and a server all use the same types.
//! Lengths are in metres, y points up, and a yaw of 0 looks along -Z.
//!
//! ```
//! use nightjar_core::{Color, glam::Vec3};
//! use nightjar_scene::{Placement, Primitive, Solid};
//!
//! // A post, about its own foot.
//! let post = Solid::new(Primitive::Cylinder, Vec3::Y, Vec3::new(0.2, 2.0, 0.2), Color::WHITE);
//!
//! let placement = Placement::new(Some(0), Vec3::new(5.0, 1.0, 0.0), 90.0, Vec3::splat(2.0));
//! assert_eq!(placement.place(&post).bounds().max.y, 5.0);
//! ```

mod animation;
mod asset;
mod asset_path;
mod asset_read;
mod bounds;
mod bounds_tree;
mod daylight;
mod environment;
mod gltf;
mod ground_material;
mod ground_png;
mod heightmap;
mod model;
mod model_file;
mod model_instance;
mod placement;
mod prepared_model;
mod ray;
mod solid;
mod texture_file;
mod tiles;
mod triangle_mesh;
mod weight_map;

pub use self::gltf::GltfError;
pub use animation::{
    Animator, Channel, Clip, ClipTime, Interpolation, Joint, Node, Property, Rig, Transform,
};
pub use asset::{
    Alpha, DetailLevel, ImageError, ImageFile, Mesh, MeshMaterial, ModelAsset, TextureMap, Vertex,
    Wrap,
};
pub use asset_path::AssetPath;
pub use asset_read::AssetRead;
pub use bounds::Bounds;
pub use bounds_tree::BoundsTree;
pub use daylight::TimeOfDay;
pub use environment::{Aurora, Bloom, Environment, Fog, GroundLook, Sky, Stars, Sun};
pub use ground_material::{GroundMaterial, GroundPattern};
pub use heightmap::Heightmap;
pub use model::{Model, Part};
pub use model_file::ModelFile;
pub use model_instance::ModelInstance;
pub use placement::{ObjectRef, Placement};
pub use prepared_model::PreparedModel;
pub use ray::Ray;
pub use solid::{Material, Primitive, Solid, Tiling};
pub use texture_file::TextureFile;
pub use tiles::Region;
pub use triangle_mesh::{Crossing, TriangleMesh};
pub use weight_map::{WeightMap, Weights};
