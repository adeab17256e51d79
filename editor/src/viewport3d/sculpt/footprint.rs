//! Which pixels of an image over the map a brush covers, and how much.

use glam::Vec2;
use nightjar_scene::Region;

/// Where a layer's pixels lie in the map.
pub(super) struct Pixels {
    last: Vec2,
    pub step_m: Vec2,
}

impl Pixels {
    pub(super) fn new(size: [usize; 2], arena_m: Vec2) -> Self {
        let last = Vec2::from(size.map(|side| (side - 1).max(1) as f32));
        Self { last, step_m: arena_m / last }
    }

    pub(super) fn place(&self, x: usize, z: usize) -> Vec2 {
        (Vec2::new(x as f32, z as f32) - self.last / 2.0) * self.step_m
    }

    pub(super) fn at(&self, place: Vec2) -> Vec2 {
        (place / self.step_m + self.last / 2.0).clamp(Vec2::ZERO, self.last)
    }

    /// A rectangle that holds every pixel within `radius_m` of the line between two places.
    pub(super) fn round(&self, [from, to]: [Vec2; 2], radius_m: f32) -> Region {
        let first = self.at(from.min(to) - radius_m).as_usizevec2();
        let end = self.at(from.max(to) + radius_m).as_usizevec2() + 1;
        Region { x: first.x..end.x, z: first.y..end.y }
    }
}

/// Takes a share from 0 to 1 smoothly between the same ends.
pub(super) fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}
