//! The wgpu renderer: a 2D canvas, a 3D scene, particles and capture.
