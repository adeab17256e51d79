//! Tests of the renderer, most of which look at the picture.

mod camera;
mod canvas;
mod editing;
mod ground_paint;
mod kept;
mod lights;
mod model_detail;
mod model_files;
mod model_materials;
mod model_meshes;
mod night;
mod paint;
mod panel;
mod particles;
mod picture;
mod pixel_lights;
mod portability;
mod reload;
mod screens;
mod sheets;
mod sky;
mod solids;
mod terrain;
