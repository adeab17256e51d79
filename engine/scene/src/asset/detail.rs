//! A dense model's levels of detail. They share its vertices, and each has only indices of its own.

/// A model's triangles at one level of detail.
#[derive(Clone, Debug)]
pub struct DetailLevel {
    /// The smallest size of pixel at which it may be drawn.
    pub least_pixel_m: f32,
    /// The triangles of each material.
    pub parts: Vec<Vec<[u32; 3]>>,
}

impl DetailLevel {
    pub(super) fn count(&self) -> usize {
        self.parts.iter().map(Vec::len).sum()
    }

    pub(super) fn each_edge(&self, mut visit: impl FnMut(usize, usize)) {
        for triangle in self.parts.iter().flatten() {
            let [a, b, c] = triangle.map(|corner| corner as usize);
            visit(a, b);
            visit(b, c);
            visit(c, a);
        }
    }

    /// A vertex that none of its triangles has is in no part.
    pub(super) fn part_of_each_vertex(&self, vertices: usize) -> Vec<Option<u16>> {
        let mut parts = vec![None; vertices];
        for (part, triangles) in (0..).zip(&self.parts) {
            triangles.as_flattened().iter().for_each(|&corner| parts[corner as usize] = Some(part));
        }
        parts
    }

    /// Its triangles with other corners, less those that have come to have two alike.
    pub(super) fn renumbered(&self, least_pixel_m: f32, renumber: impl Fn(u32) -> u32) -> Self {
        let parts = self.parts.iter().map(|triangles| {
            let moved = triangles.iter().map(|corners| corners.map(&renumber));
            moved.filter(|[a, b, c]| a != b && b != c && c != a).collect()
        });
        Self { least_pixel_m, parts: parts.collect() }
    }
}
