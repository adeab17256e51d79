//! A value for each floor that has been visited.

use super::{FloorGrid, Node};

/// How many floors a cell has is known only once it is probed, so its values are added on its first visit.
#[derive(Clone, Debug)]
pub(crate) struct NodeMap<T> {
    /// For each cell, 0 or else one more than the place of its first value.
    starts: Vec<u32>,
    values: Vec<(Node, T)>,
}

impl<T: Default> NodeMap<T> {
    pub(crate) fn new(grid: &FloorGrid<'_>) -> Self {
        Self { starts: vec![0; grid.columns.len()], values: Vec::new() }
    }

    pub(crate) fn entry(&mut self, grid: &FloorGrid<'_>, node: Node) -> &mut T {
        let start = &mut self.starts[node.cell as usize];
        if *start == 0 {
            *start = self.values.len() as u32 + 1;
            self.values.extend(grid.nodes_in(node.cell).map(|node| (node, T::default())));
        }
        &mut self.values[*start as usize - 1 + usize::from(node.level)].1
    }

    /// Every floor of the cells that have been visited.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &(Node, T)> {
        self.values.iter()
    }
}

impl NodeMap<bool> {
    /// Marks `node`, and returns whether that is new.
    pub(super) fn mark(&mut self, grid: &FloorGrid<'_>, node: Node) -> bool {
        !std::mem::replace(self.entry(grid, node), true)
    }
}
