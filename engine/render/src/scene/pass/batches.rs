//! A frame's instances, gathered into draw calls.

use std::{collections::BTreeMap, ops::Range};

use bytemuck::Pod;

use super::instance::View;
use crate::{Gpu, buffer::Stream};

/// Instances of `T`. Those of one view and one `Key` are one draw call.
pub(super) struct Batches<Key, T> {
    /// Each instance comes with its distance's bits. The lists' memory is kept for the next frame.
    gathered: BTreeMap<(View, Key), Vec<(u32, T)>>,
    draws: Vec<(View, Key, Range<u32>)>,
    instances: Vec<T>,
    stream: Stream,
}

impl<Key: Clone + Ord, T: Pod> Batches<Key, T> {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let (gathered, draws, instances) = Default::default();
        Self { gathered, draws, instances, stream: Stream::of_vertices(gpu) }
    }

    /// Within a draw the nearest come first, so that they hide the others before those are shaded.
    pub(super) fn add(&mut self, view: View, key: Key, distance_m: f32, instance: T) {
        self.gathered.entry((view, key)).or_default().push((distance_m.to_bits(), instance));
    }

    /// Makes what has been added the frame's draws.
    pub(super) fn upload(&mut self, gpu: &Gpu) {
        self.draws.clear();
        self.instances.clear();
        self.gathered.retain(|_, gathered| !gathered.is_empty());
        for ((view, key), gathered) in &mut self.gathered {
            gathered.sort_unstable_by_key(|(distance, _)| *distance);
            let start = self.instances.len() as u32;
            self.instances.extend(gathered.drain(..).map(|(_, instance)| instance));
            self.draws.push((*view, key.clone(), start..self.instances.len() as u32));
        }
        self.stream.write(gpu, &self.instances);
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.draws.iter().map(|(_, key, _)| key)
    }

    /// The draws of `view`, each with its instances' place in the [buffer](Self::buffer).
    pub(super) fn of(&self, view: View) -> impl Iterator<Item = (&Key, Range<u32>)> {
        let rest = &self.draws[self.draws.partition_point(|draw| draw.0 < view)..];
        rest.iter().take_while(move |draw| draw.0 == view).map(|draw| (&draw.1, draw.2.clone()))
    }

    pub(super) fn buffer(&self) -> wgpu::BufferSlice<'_> {
        self.stream.slice()
    }
}
