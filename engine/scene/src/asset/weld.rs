//! Joining the vertices that are one but for flat shading, which gives each face corners of its own.

use xxhash_rust::xxh3::xxh3_64;

use crate::Vertex;

/// The cosine of the widest angle between two faces of one smooth surface: Blender's 30 degrees.
const LEAST_SMOOTHNESS: f32 = 0.866;
/// Bounds the search where thousands of unlike vertices lie in one place.
const MAX_PROBES: usize = 16;
const EMPTY: u32 = u32::MAX;

/// Some vertices, with one standing for all that have its place, texture coordinates and colour, and
/// that face nearly as it does.
pub(super) struct Welded {
    pub(super) vertices: Vec<Vertex>,
    /// For each of those, its index among the originals.
    pub(super) originals: Vec<u32>,
    /// For each original, the index of the one that stands for it.
    pub(super) twins: Vec<u32>,
}

impl Welded {
    /// Only those with the same group are joined. One with no group stays by itself.
    pub(super) fn new(vertices: &[Vertex], groups: &[Option<u16>]) -> Self {
        let mut welded = Self { vertices: Vec::new(), originals: Vec::new(), twins: Vec::new() };
        // An open hash table of the welded vertices, by place.
        let mut table = vec![EMPTY; vertices.len().next_power_of_two()];
        for ((vertex, group), index) in vertices.iter().zip(groups).zip(0..) {
            let is_twin = |twin: usize| {
                let it = &welded.vertices[twin];
                (it.position, it.uv, it.color) == (vertex.position, vertex.uv, vertex.color)
                    && it.normal.dot(vertex.normal) >= LEAST_SMOOTHNESS
                    && groups[welded.originals[twin] as usize] == *group
            };
            // Adding zero turns -0 into 0.
            let hash = xxh3_64(bytemuck::bytes_of(&(vertex.position + 0.0))) as usize;
            let slot = (0..MAX_PROBES)
                .map(|probe| hash.wrapping_add(probe) & (table.len() - 1))
                .find(|&slot| table[slot] == EMPTY || is_twin(table[slot] as usize))
                .filter(|_| group.is_some());
            let fresh = welded.vertices.len() as u32;
            if let Some(slot) = slot.filter(|&slot| table[slot] == EMPTY) {
                table[slot] = fresh;
            }
            let twin = slot.map_or(fresh, |slot| table[slot]);
            if twin == fresh {
                welded.vertices.push(*vertex);
                welded.originals.push(index);
            }
            welded.twins.push(twin);
        }
        welded
    }
}
