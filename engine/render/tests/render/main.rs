//! Tests of the renderer, most of which look at the picture.

mod camera;
mod canvas;
mod editing;
mod ground_paint;
mod lights;
mod night;
mod paint;
mod particles;
mod picture;
mod reload;
mod screens;
mod sky;
mod solids;
mod terrain;
