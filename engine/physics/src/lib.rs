//! Terrain, static colliders, character movement and ray casts.
