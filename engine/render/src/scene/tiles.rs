//! Colours that an editor lays on a map's floors.

use std::{ops::Deref, sync::Arc};

use glam::{Vec2, Vec3};
use nightjar_core::Color;

/// A translucent patch that light and fog do not touch, and that whatever is in front of it hides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// Its middle, on the surface that it marks.
    pub center: Vec3,
    /// The way that surface faces, which must be upward.
    pub normal: Vec3,
    /// Its size along x and z as seen from above, so tiles on a grid meet on any slope.
    pub size_m: Vec2,
    /// Its colour on the screen.
    pub color: Color,
}

/// A list of tiles that is cheap to clone and to compare: it equals only its own clones.
///
/// Keep it from frame to frame, and the renderer uploads it once.
#[derive(Clone, Debug, Default)]
pub struct Tiles(Arc<[Tile]>);

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Tiles {
    type Target = [Tile];

    fn deref(&self) -> &[Tile] {
        &self.0
    }
}

impl FromIterator<Tile> for Tiles {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        Self(tiles.into_iter().collect())
    }
}
