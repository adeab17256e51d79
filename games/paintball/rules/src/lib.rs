//! The rules of Night Paintball, with no GPU.
