//! Tests of the renderer, most of which look at the picture.

mod camera;
mod canvas;
mod particles;
mod picture;
mod reload;
