//! A tree of boxes over a list of things, such as a mesh's triangles or a scene's props.
//!
//! The things are sorted along a Morton curve, and split where their codes first differ. Such a
//! tree is a little slower to ask than the best one, and so quick to build that an edit holds no frame.

use glam::Vec3;

use crate::Bounds;

const LEAF_ITEMS: usize = 4;
const AXIS_BITS: u32 = 10;

/// Finds the items of a list that lie in some part of space, without looking at the others.
#[derive(Clone, Debug, Default)]
pub struct BoundsTree {
    /// Each node is followed by those under it.
    nodes: Vec<Node>,
    /// The items' indices, leaf by leaf.
    order: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Node {
    bounds: Bounds,
    /// The first node that is not under it.
    next: u32,
    /// Its part of `order`, which is empty unless it is a leaf.
    leaf: [u32; 2],
}

impl BoundsTree {
    /// A tree over `items`, each of which has the box that `bounds` gives.
    pub fn new<T>(items: &[T], bounds: impl Fn(&T) -> Bounds) -> Self {
        let centers = || items.iter().map(|item| bounds(item).center());
        let all = Bounds::of_points(centers()).unwrap_or_default();
        Self::of_centers(centers(), all, |index| bounds(&items[index as usize]))
    }

    /// A tree over items whose `centers` lie within `all`.
    pub(crate) fn of_centers(
        centers: impl Iterator<Item = Vec3>,
        all: Bounds,
        bounds: impl Fn(u32) -> Bounds,
    ) -> Self {
        let Bounds { min, max } = all;
        let cells_per_m = ((1 << AXIS_BITS) - 1) as f32 / (max - min).max_element().max(1e-9);
        let code = |center: Vec3| {
            let cell = ((center - min) * cells_per_m).as_uvec3();
            spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)
        };
        let mut keys: Vec<(u32, u32)> = centers.map(code).zip(0..).collect();
        keys.sort_unstable_by_key(|&(code, index)| u64::from(code) << 32 | u64::from(index));
        let mut tree = Self { nodes: Vec::new(), order: keys.iter().map(|key| key.1).collect() };
        if !keys.is_empty() {
            tree.add(&keys, 0, &bounds);
        }
        tree
    }

    /// Adds the nodes over `keys`, which start at `first` in the order.
    fn add(&mut self, keys: &[(u32, u32)], first: usize, of: &impl Fn(u32) -> Bounds) -> Bounds {
        let index = self.nodes.len();
        self.nodes.push(Node { bounds: Bounds::default(), next: 0, leaf: [0; 2] });
        let bounds = if keys.len() <= LEAF_ITEMS {
            self.nodes[index].leaf = [first as u32, (first + keys.len()) as u32];
            keys.iter().map(|key| of(key.1)).reduce(Bounds::union).unwrap_or_default()
        } else {
            let middle = match (keys[0].0 ^ keys[keys.len() - 1].0).checked_ilog2() {
                Some(bit) => keys.partition_point(|key| key.0 >> bit & 1 == 0),
                None => keys.len() / 2,
            };
            let low = self.add(&keys[..middle], first, of);
            low.union(self.add(&keys[middle..], first + middle, of))
        };
        self.nodes[index].bounds = bounds;
        self.nodes[index].next = self.nodes.len() as u32;
        bounds
    }

    /// The box that holds every item, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.nodes.first().map(|root| root.bounds)
    }

    /// Visits the index of each item in the boxes that `enters` accepts, which are ever smaller. The
    /// smallest holds a few items, so an item's own box has yet to be tested.
    pub fn visit(&self, enters: impl Fn(&Bounds) -> bool, mut visit: impl FnMut(u32)) {
        let mut index = 0;
        while let Some(Node { bounds, next, leaf: [start, end] }) = self.nodes.get(index) {
            if enters(bounds) {
                self.order[*start as usize..*end as usize].iter().for_each(|&it| visit(it));
                index += 1;
            } else {
                index = *next as usize;
            }
        }
    }
}

/// The low bits of `value`, with two zeros after each.
fn spread(value: u32) -> u32 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    steps.into_iter().fold(value, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
